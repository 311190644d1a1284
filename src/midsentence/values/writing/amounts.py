"""Writes numbers, with their currencies and units."""

import re
from collections.abc import Iterator
from decimal import Decimal

from midsentence.values.context import Context
from midsentence.values.currencies import HUNDREDTHS, find_currency
from midsentence.values.numbers import SCALES, SMALL, digits_of, is_number_word, ordinal, plain_number, signed_amount
from midsentence.values.quantities import UNITS
from midsentence.values.reading import Words, words_of
from midsentence.values.resolving import read_timelessly

_LEAST_IN_FIGURES = 10
_MOST_PLACES = 12  # a third has more, and stays in words
_LARGE_SCALES = ("million", "billion", "trillion", "lakh", "crore")
_IDIOMS = ("couple", "pair", "single", "dozen")
_CURRENCY_SIGNS = ("$", "£", "€", "₹", "¥", "₩", "US$", "A$", "C$", "NZ$", "HK$", "S$")
# Other units, such as miles and pounds, are commonly left in words.
_SYMBOLS = "mcg mg g kg ml mm cm km km/h mph mpg kB MB GB TB Mbps Gbps mW kW MW kWh MWh mAh Hz psi dB bpm ° °C °F"
_AFTER_SUM = re.compile(
    r" (?:(?:an?|per) (?!half|quarter|cent|penny)\w+|overdrawn|in (?:the red|credit|debit)|even|flat)$"
)


def written_amounts(kind: str, text: str, context: Context, region: str | None) -> Iterator[str | None]:
    """The ways to write an amount, the best first. Not all need be right."""
    words = words_of(text)
    if any(word in _IDIOMS for word in words) or not any(map(str.isalpha, words)):
        return
    if kind == "ordinal":
        yield _ordinal(words)
        return
    number, rest = _parted(words)
    figures = _figures(number)
    if figures is None:
        return
    # The start of a range is written like its end.
    is_small = figures.isdigit() and int(figures) < _LEAST_IN_FIGURES and not (context.endings and kind != "duration")
    if kind == "money":
        yield from _sums(words, figures, context, region)
    elif kind == "percent" and rest in (("percent",), ("per", "cent"), ("%",)):
        yield f"{figures}%"
    elif kind == "quantity" and UNITS.get(rest) in _SYMBOLS.split():
        yield figures + ("" if UNITS[rest].startswith("°") else " ") + UNITS[rest]
    is_measure = kind == "quantity" and rest in UNITS  # "2 feet", but "two puffs"
    is_wanted = (is_measure or not is_small) and any(map(str.isalpha, number))
    if is_wanted and not any(is_number_word(word) and word not in ("zero", "second") for word in rest):
        yield " ".join((figures, *_as_written(rest, text)))


def ordinal_figures(number: int) -> str:
    """Such as "21st"."""
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def _ordinal(words: Words) -> str | None:
    article = "the " * (words[0] == "the")
    number = ordinal(words[bool(article) :])
    return article + ordinal_figures(number) if number and number >= _LEAST_IN_FIGURES else None


def _parted(words: Words) -> tuple[Words, Words]:
    """The opening number, and the words after it."""
    end = next((end for end in range(len(words), 0, -1) if signed_amount(words[:end]) is not None), 0)
    while end and not is_number_word(words[end - 1].removesuffix("s")):  # "five below" keeps its "below"
        end -= 1
    return words[:end], words[end:]


def _as_written(words: Words, text: str) -> list[str]:
    """The last words of a text, with their capitals."""
    last = text.replace("-", " ").split()[-len(words) :] if words else []
    return last if words_of(" ".join(last)) == words else list(words)


def _figures(words: Words) -> str | None:
    """None for a number that reads better in words, such as "half" or "a million"."""
    amount = signed_amount(words)
    if amount is None or not any(word in SMALL or word[0].isdigit() or word == "hundred" for word in words):
        return None
    if words[-1] in _LARGE_SCALES and signed_amount(words[:-1]) == amount / SCALES[words[-1]]:
        count = _figures(words[:-1])
        return count and f"{count} {words[-1]}"
    if abs(amount) < 1 and amount and "point" not in words:
        return None
    if len(words) > 1 and (digits := digits_of(words)):  # read out one by one
        return digits
    value = Decimal(plain_number(amount))
    said = digits_of(words[words.index("point") + 1 :]) if "point" in words else None
    places = max(len(said or ""), -int(value.as_tuple().exponent))
    return f"{value:,.{places}f}" if places <= _MOST_PLACES else None


def _sums(words: Words, figures: str, context: Context, region: str | None) -> Iterator[str]:
    """With each currency's sign."""
    said = " ".join(words)
    ending = found[0] if (found := _AFTER_SUM.search(said)) else ""
    said = said.removesuffix(ending)
    reading = read_timelessly("money", said, None, region)
    if reading is None or not isinstance(reading.value, int | Decimal) or reading.ambiguous:
        return
    if not find_currency(words) and not (context.unit and context.endings):
        return
    if not figures[-1].isalpha():
        has_cents = reading.value % 1 or words[-1] in HUNDREDTHS
        figures = f"{reading.value:,.2f}" if has_cents and reading.value * 100 % 1 == 0 else f"{reading.value:,}"
    sign, size = "-" * figures.startswith("-"), figures.removeprefix("-")
    yield from (f"{sign}{currency}{size}{ending}" for currency in _CURRENCY_SIGNS)
