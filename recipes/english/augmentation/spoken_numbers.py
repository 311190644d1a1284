"""Spells a given number, amount or measure in one of the ways that people say it or recognisers write it."""

from decimal import Decimal
from random import Random

DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TEENS = ("ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SCALES = ((10**12, "trillion"), (10**9, "billion"), (10**6, "million"), (1000, "thousand"))
_IRREGULAR_ORDINALS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}
_FRACTIONS = {
    Decimal("0.5"): ("and a half",),
    Decimal("0.25"): ("and a quarter",),
    Decimal("0.75"): ("and three quarters",),
}
# For each currency: its symbol, its names, and the names of its hundredth part.
CURRENCIES = {
    "USD": ("$", ("dollar", "dollar", "dollar", "buck", "us dollar"), ("cent", "cents")),
    "GBP": ("£", ("pound", "pound", "pound", "quid"), ("penny", "pence")),
    "EUR": ("€", ("euro",), ("cent", "cents")),
    "INR": ("₹", ("rupee",), ("paisa", "paise")),
    "CAD": ("", ("canadian dollar",), ("cent", "cents")),
    "AUD": ("", ("australian dollar",), ("cent", "cents")),
    "CHF": ("", ("swiss franc",), ("centime", "centimes")),
}
# For each unit: its names in the plural, and its written abbreviations.
UNITS = {
    "mg": (("milligrams",), ("mg",)),
    "mcg": (("micrograms",), ("mcg",)),
    "g": (("grams",), ("g",)),
    "kg": (("kilos", "kilograms"), ("kg",)),
    "lb": ((), ("lbs", "lb")),
    "oz": (("ounces",), ("oz",)),
    "st": (("stone",), ()),
    "t": (("tonnes",), ()),
    "ml": (("millilitres", "milliliters"), ("ml",)),
    "l": (("litres", "liters"), ("L",)),
    "gal": (("gallons",), ()),
    "pt": (("pints",), ()),
    "cup": (("cups",), ()),
    "tsp": (("teaspoons",), ("tsp",)),
    "tbsp": (("tablespoons",), ("tbsp",)),
    "mm": (("millimetres", "millimeters"), ("mm",)),
    "cm": (("centimetres", "centimeters"), ("cm",)),
    "m": (("metres", "meters"), ("m",)),
    "km": (("kilometres", "kilometers"), ("km",)),
    "in": (("inches",), ()),
    "ft": (("feet",), ("ft",)),
    "yd": (("yards",), ()),
    "mi": (("miles",), ()),
    "ft2": (("square feet",), ("sq ft",)),
    "m2": (("square metres", "square meters"), ()),
    "acre": (("acres",), ()),
    "mph": (("miles an hour", "miles per hour"), ("mph",)),
    "km/h": (("kilometres an hour", "kilometers per hour"), ("km/h", "kph")),
    "°": (("degrees",), ()),
    "°C": (("degrees celsius", "degrees centigrade", "degrees c"), ("°C",)),
    "°F": (("degrees fahrenheit",), ("°F",)),
    "MB": (("megabytes",), ("MB",)),
    "GB": (("gigabytes", "gigs"), ("GB",)),
    "TB": (("terabytes",), ("TB",)),
    "kW": (("kilowatts",), ("kW",)),
    "kWh": (("kilowatt hours",), ("kWh",)),
    "W": (("watts",), ()),
    "V": (("volts",), ()),
    "kcal": (("calories",), ("kcal",)),
    "bpm": (("beats per minute", "beats a minute"), ("bpm",)),
    "year": (("years old",), ()),
}
_SINGULARS = {"feet": "foot", "inches": "inch", "celsius": "celsius"}


def cardinal(number: int, *, british: bool = False) -> str:
    """The plain name of a whole number: "one hundred six", or in British speech "one hundred and six"."""
    if number < 20:
        return (*DIGITS, *_TEENS)[number]
    if number < 100:
        tens, rest = divmod(number, 10)
        return _TENS[tens - 2] + (f" {DIGITS[rest]}" if rest else "")
    size, name = next((size, name) for size, name in (*_SCALES, (100, "hundred")) if number >= size)
    count, rest = divmod(number, size)
    head = f"{cardinal(count, british=british)} {name}"
    link = " and " if british and rest < 100 else " "
    return head + link + cardinal(rest, british=british) if rest else head


def ordinal(number: int, *, british: bool = False) -> str:
    """The plain name of a place in order: "twenty first"."""
    *front, last = cardinal(number, british=british).split()
    last = _IRREGULAR_ORDINALS.get(last) or (f"{last[:-1]}ieth" if last.endswith("y") else f"{last}th")
    return " ".join([*front, last])


def written_ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def hyphenate(words: str) -> str:
    """As print has it: "twenty-one", "thirty-first"."""
    for tens in _TENS:
        for digit in range(1, 10):
            words = words.replace(f"{tens} {ordinal(digit)}", f"{tens}-{ordinal(digit)}")
            words = words.replace(f"{tens} {DIGITS[digit]}", f"{tens}-{DIGITS[digit]}")
    return words


def spell_number(number: int | Decimal, random: Random, *, written: bool | None = None) -> str:
    """In figures if `written`, in words if not, and either way if it is None."""
    written = random.random() < 0.3 if written is None else written
    if number < 0:
        sign = "-" if written else random.choice(("minus ", "minus ", "negative "))
        return sign + spell_number(-number, random, written=written)
    for size, name in _SCALES[:3]:
        if size <= number < 1000 * size and number % (size // 100) == 0 and random.random() < 0.6:
            return f"{spell_number(Decimal(number) / size, random, written=written)} {name}"
    if number != int(number):
        return f"{Decimal(number).normalize():f}" if written else _spoken_decimal(Decimal(number), random)
    if written:
        return f"{int(number):,}" if random.random() < 0.6 else str(int(number))
    return _spoken_whole(int(number), random)


def spell_ordinal(number: int, random: Random) -> str:
    if random.random() < 0.3:
        return written_ordinal(number)
    words = ordinal(number, british=random.random() < 0.5)
    return hyphenate(words) if random.random() < 0.15 else words


def spell_percent(number: int | Decimal, random: Random) -> str:
    if random.random() < 0.3:
        return spell_number(number, random, written=True) + random.choice(("%", "%", "%", " percent"))
    return spell_number(number, random, written=False) + random.choice((" percent", " percent", " per cent"))


def spell_money(amount: int | Decimal, currency: str, random: Random) -> str:
    """An amount of at most two decimal places, always with its currency."""
    symbol, names, (hundredth, hundredths) = CURRENCIES[currency]
    whole, part = divmod(int(amount * 100), 100)
    name = random.choice(names)
    name += "" if whole == 1 or name == "quid" else "s"
    way = random.random()
    if way < 0.35:
        figures = f"{amount:,.2f}" if part else spell_number(whole, random, written=True)
        if symbol and way < 0.25:
            return symbol + figures
        return f"{figures} {currency if way > 0.33 else name}"
    if not part:
        count = "a" if whole == 1 and way < 0.6 and name[0] != "a" else spell_number(whole, random, written=False)
        return f"{count} {name}"
    small = f"{cardinal(part)} {hundredth if part == 1 else hundredths}"
    if currency == "GBP" and random.random() < 0.3:
        small = f"{cardinal(part)} p"
    if not whole and currency in ("USD", "GBP"):
        return small
    large = f"{spell_number(whole, random, written=False)} {name}"
    if way < 0.45:
        return f"{_spoken_decimal(Decimal(amount), random, fractions=False)} {name}"
    if way < 0.72 and part >= 10:
        return f"{large} {cardinal(part)}"
    return large + random.choice((" and ", " and ", " ")) + small


def spell_quantity(number: int | Decimal, unit: str, random: Random) -> str:
    names, abbreviations = UNITS[unit]
    if abbreviations and (not names or random.random() < 0.25):
        return spell_number(number, random, written=True) + random.choice((" ", " ", "")) + random.choice(abbreviations)
    name = random.choice(names)
    singular = " ".join(_SINGULARS.get(word, word.removesuffix("s")) for word in name.split())
    if number == Decimal("0.5") and random.random() < 0.7:
        return f"half {'an' if singular[0] in 'aeiou' else 'a'} {singular}"
    return f"{spell_number(number, random)} {singular if number == 1 else name}"


def spell_height(inches: int, random: Random) -> str:
    feet, rest = divmod(inches, 12)
    large, small = (str(feet), str(rest)) if random.random() < 0.3 else (cardinal(feet), cardinal(rest))
    endings = (f"foot {small}", f"foot {small}", f"feet {small} inches", f"feet and {small} inches", f"feet {small}")
    return f"{large} {random.choice(endings if rest else ('foot', 'feet'))}"


def _spoken_whole(number: int, random: Random) -> str:
    british = random.random() < 0.5
    words = cardinal(number, british=british)
    if 1100 <= number < 10000 and number // 100 % 10 and random.random() < (0.15 if number % 100 else 0.5):
        hundreds, rest = divmod(number, 100)
        words = f"{cardinal(hundreds)} hundred" + (f"{' and' * british} {cardinal(rest)}" if rest else "")
    if number >= 100 and words.startswith("one ") and random.random() < 0.5:
        words = "a" + words.removeprefix("one")
    return hyphenate(words) if random.random() < 0.12 else words


def _spoken_decimal(number: Decimal, random: Random, *, fractions: bool = True) -> str:
    whole = int(number)
    if fractions and whole and number - whole in _FRACTIONS and random.random() < 0.5:
        return f"{_spoken_whole(whole, random)} {random.choice(_FRACTIONS[number - whole])}"
    zero = random.choice(("zero", "oh"))
    places = [DIGITS[int(digit)] if digit != "0" else zero for digit in f"{number.normalize():f}".partition(".")[2]]
    front = _spoken_whole(whole, random) if whole else random.choice(("zero", "nought", ""))
    return " ".join([front, "point", *places]).strip()
