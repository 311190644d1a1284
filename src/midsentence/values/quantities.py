"""Reads a number with its unit of measure. Nothing is converted, except to add the parts of "six foot two"."""

import re
from decimal import Decimal
from fractions import Fraction

from midsentence.values.numbers import (
    count_of_unit,
    has_other_sense,
    is_number_word,
    pair,
    plain_number,
    signed_amount,
    two_digits,
    without_sign,
)
from midsentence.values.reading import Reading, Words, without_ends, words_of
from midsentence.values.trimming import CLOSING_WORDS

_NAMES = {
    "mcg": "microgram, μg, ug",
    "mg": "milligram, milligramme",
    "g": "gram, gramme",
    "kg": "kilo, kilogram, kilogramme",
    "t": "tonne, metric ton",
    "ton": "ton",
    "oz": "ounce",
    "lb": "pound",
    "st": "stone",
    "ml": "millilitre, milliliter, mil, cc",
    "cl": "centilitre, centiliter",
    "l": "litre, liter",
    "fl oz": "fluid ounce",
    "tsp": "teaspoon",
    "tbsp": "tablespoon",
    "cup": "cup",
    "pt": "pint",
    "qt": "quart",
    "gal": "gallon",
    "mm": "millimetre, millimeter",
    "cm": "centimetre, centimeter",
    "m": "metre, meter",
    "km": "kilometre, kilometer",
    "in": "inch, inches, \", ' '",
    "ft": "foot, feet, '",
    "yd": "yard",
    "mi": "mile",
    "ft2": "square foot, square feet, sq ft, sqft, ft 2",
    "m2": "square metre, square meter, sq m, sqm, m 2",
    "km2": "square kilometre, square kilometer, sq km, km 2",
    "m3": "cubic metre, cubic meter, m 3",
    "acre": "acre",
    "ha": "hectare",
    "mph": "miles an hour, miles per hour, m p h",
    "km/h": "kilometres an hour, kilometers an hour, kilometres per hour, kilometers per hour, kph, kmh, km / h",
    "mpg": "miles per gallon, miles to the gallon",
    "°": "degree",
    "°C": "degrees celsius, degrees centigrade, degrees c, celsius, centigrade, ° c, c",
    "°F": "degrees fahrenheit, degrees f, fahrenheit, ° f, f",
    "kB": "kilobyte",
    "MB": "megabyte, meg",
    "GB": "gigabyte, gig",
    "TB": "terabyte",
    "Mbps": "megabit, megabits per second, megabits a second",
    "Gbps": "gigabit, gigabits per second, gigabits a second",
    "mW": "milliwatt",
    "W": "watt",
    "kW": "kilowatt",
    "MW": "megawatt",
    "GW": "gigawatt",
    "kWh": "kilowatt hour",
    "MWh": "megawatt hour",
    "mV": "millivolt",
    "V": "volt",
    "mA": "milliamp, milliampere",
    "mAh": "milliamp hour",
    "A": "amp, ampere",
    "Hz": "hertz",
    "hp": "horsepower",
    "psi": "p s i",
    "dB": "decibel",
    "kcal": "calorie, kilocalorie",
    "mmol": "millimole",
    "bpm": "beats per minute, beats a minute",
    **{age: f"{age}s old, {age}s of age" for age in ("year", "month", "week", "day")},
}
UNITS = {
    tuple(f"{name}{plural}".split()): unit
    for unit, names in _NAMES.items()
    for name in (*names.split(", "), *([unit.lower()] if unit not in ("A", "mW") else []))
    for plural in (("", "s") if len(name) > 1 else ("",))
}
UNITS |= {tuple(unit): unit for unit in ("mg", "kg", "ml", "cm", "mm", "km")}  # spelled out: "m g"
UNITS |= {(name[0].removesuffix("s"), *name[1:]): unit for name, unit in UNITS.items() if len(name) > 1}
# A unit's smaller part, and how many make one.
_PARTS = {"ft": ("in", 12), "st": ("lb", 14), "lb": ("oz", 16), "m": ("cm", 100), "kg": ("g", 1000)}
HEIGHT = "height"
# Symbols whose capitals matter are spelled out before the words are put in lower case.
_CASED_SYMBOLS = {"mW": "milliwatts", "MW": "megawatts", "mWh": "milliwatt hours", "MV": "megavolts", "A": "amps"}
_CASED_SYMBOLS |= {"MB/s": "megabytes per second", "MBps": "megabytes per second", "Mb/s": "mbps"}
_CASED_SYMBOL = re.compile(rf"(?:(?<=\d)|(?<=\w ))(?:{'|'.join(_CASED_SYMBOLS)})(?![\w/]| \w)")
_UNCLEAR_SYMBOL = re.compile(r"(?<![^\W\d])(?:mw|[MG]b)\b(?!/)")  # milli or mega; bits or bytes
_LONGEST_SYMBOL = 4
_FREEZING_FAHRENHEIT = 32
# No unit has these words, which would change the amount.
_NOT_OF_A_UNIT = (
    "and",
    "or",
    "point",
    "below",
    "above",
    "under",
    "over",
    "less",
    "more",
    "minus",
    "plus",
    "few",
    "not",
)


def read_quantity(text: str, context: str | None) -> Reading | None:
    """`context` is the unit of a number that names none, or `HEIGHT`."""
    words = words_of(_CASED_SYMBOL.sub(lambda found: f" {_CASED_SYMBOLS[found[0]]}", text))
    sign, unsigned = without_sign(words)
    reading = _unsigned(unsigned, context)
    if reading is None or not isinstance(reading.value, int | Decimal) or reading.value < 0:
        return None
    value = reading.value if sign > 0 else type(reading.value)(f"-{reading.value}")
    if "freezing" in words and reading.unit == "°F":
        value += _FREEZING_FAHRENHEIT
    is_doubtful = reading.ambiguous or _UNCLEAR_SYMBOL.search(text) is not None
    return reading._replace(value=value, unit=_with_capitals(reading.unit, text), ambiguous=is_doubtful)


def _with_capitals(unit: str | None, text: str) -> str | None:
    """A symbol that is not known here stays as it was written, since "Nm" is not "nm"."""
    if unit is None or unit in _NAMES or len(unit) > _LONGEST_SYMBOL:
        return unit
    found = re.search(rf"{re.escape(unit)}(?=\W*$)", text, re.IGNORECASE)
    return found[0] if found else unit


def _unsigned(words: Words, context: str | None) -> Reading | None:
    words = without_ends(words, ("tall", "long", "wide", "high", "deep", "away"))
    if context in (None, HEIGHT) and (found := _height(words)):
        return found._replace(ambiguous=context is None)
    if words[-1:] in (("k",), ("k's",)):  # a distance, not a thousand
        words = (*words[:-1], "km")
    if (amount := signed_amount(words)) is not None:
        return Reading(plain_number(amount), unit=context if context != HEIGHT else None, ambiguous=bool(pair(words)))
    for at in range(1, len(words)):
        for end in range(min(at + 4, len(words)), at, -1):
            if words[at:end] in UNITS and (found := _measure(words[:at], UNITS[words[at:end]], words[end:])):
                # "Two fifty milligram" may be a count and a size. "One eighty pounds" cannot.
                is_plural = any(word.endswith("s") or word == "feet" for word in words[at:end])
                return found._replace(ambiguous=has_other_sense(words[:at]) or bool(pair(words[:at]) and not is_plural))
    return _in_own_unit(words)


def _measure(before: Words, unit: str, after: Words) -> Reading | None:
    if (count := count_of_unit(before, after)) is not None:
        return Reading(plain_number(count), unit=unit)
    if unit not in _PARTS or (count := count_of_unit(before)) is None or count < 0:
        return None
    small_unit, size = _PARTS[unit]
    is_named = UNITS.get(after[-1:]) == small_unit
    small = without_ends(after[: len(after) - is_named], ("and",))
    part = count_of_unit(small)
    # Without its name, the part of "one metre six" might be sixty centimetres.
    if part is None or not 0 <= part < size or (size >= 100 and not is_named and (size > 100 or not two_digits(small))):
        return None
    if size >= 100:
        return Reading(plain_number(count + part / size), unit=unit)
    return Reading(plain_number(count * size + part), unit=small_unit)


def _height(words: Words) -> Reading | None:
    """As in "five eleven"."""
    if len(words) != 2:
        return None
    feet, inches = (signed_amount((word,)) for word in words)
    if feet is None or inches is None or feet not in range(4, 8) or inches not in range(1, 12):
        return None
    return Reading(plain_number(12 * feet + inches), unit="in")


def _in_own_unit(words: Words) -> Reading | None:
    """A unit that has no symbol here, such as "puffs" or "milligrams per kilo", stays as it was said."""
    for at in range(len(words) - 1, max(len(words) - 5, 0), -1):
        count: Fraction | None = count_of_unit(words[:at])
        name = words[at:]
        is_name = all((word.isalpha() or word == "/") and word not in _NOT_OF_A_UNIT for word in name)
        is_name = is_name and not any(is_number_word(word) and word != "second" for word in name)
        is_name = is_name and name[-1] not in ("a", "of", "to", "from", *CLOSING_WORDS)
        if count is not None and is_name and words[:at] not in (("a",), ("an",)):
            unit = " ".join(name).replace(" / ", "/")
            return Reading(plain_number(count), unit=unit, ambiguous=pair(words[:at]) is not None)
    return None
