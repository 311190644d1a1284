"""Reads amounts of money."""

import re
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from midsentence.values.currencies import HUNDREDTHS, currency_of, find_currency
from midsentence.values.numbers import (
    SIGNS,
    amount_of,
    count_of_unit,
    has_other_sense,
    pair,
    plain_number,
    two_digits,
    whole,
    without_sign,
)
from midsentence.values.reading import Reading, Words, without_ends

_RATES = ("hour", "day", "night", "week", "month", "year", "head", "person")
_DOTTED_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{2}0")
_NOTES = ("five", "ten", "twenty", "fifty")
_SLANG = {
    **{"fiver": ("five", "pounds"), "tenner": ("ten", "pounds"), "nickel": ("five", "cents"), "dime": ("ten", "cents")},
    **{"m": ("million",), "mil": ("million",), "mill": ("million",), "b": ("billion",)},
    **dict.fromkeys(("large", "g", "gs", "g's"), ("grand",)),
}


class _Sum(NamedTuple):
    amount: Fraction
    currency: str | None
    is_doubtful: bool = False
    other: Fraction | None = None


def read_money(words: Words, context: str | None, region: str | None) -> Reading | None:
    """`context` is the currency of an amount that names none."""
    if len(words) > 2 and words[1] in SIGNS and find_currency(words[:1]):  # "$-50"
        words = (words[1], words[0], *words[2:])
    sign, words = without_sign(words)
    if len(words) > 2 and words[-2] in ("a", "an", "per", "/") and words[-1] in _RATES:
        words = words[:-2]
    if words[:1] in (("a",), ("an",)) and words[1:] and _takes_article(words[1:]):
        words = words[1:]
    words = tuple(part for word in words for part in _SLANG.get(word, (word,)))
    found = _sum(without_ends(words, ("even", "exactly", "flat")), context, region)
    if found is None or found.amount < 0:
        return None
    others = () if found.other is None else (_plain(sign * found.other),)
    return Reading(_plain(sign * found.amount), unit=found.currency, ambiguous=found.is_doubtful, others=others)


def _takes_article(words: Words) -> bool:
    """As in "a tenner", "a twenty" and "a $50"."""
    return words[0] in _SLANG or words[0] in _NOTES or words[0][0].isdigit() or words[0][-1] in "$£€"


def _plain(amount: Fraction) -> int | Decimal:
    value = plain_number(amount)
    return Decimal(f"{value}0") if isinstance(value, Decimal) and value.as_tuple().exponent == -1 else value


def _sum(words: Words, context: str | None, region: str | None) -> _Sum | None:
    span = find_currency(words)
    if span is None:
        if words and words[-1] in HUNDREDTHS:
            count, usual = count_of_unit(words[:-1]), currency_of(words[-1:], region)
            has_cents = context not in (None, "GBP") and HUNDREDTHS[words[-1]] == "USD"
            return None if count is None else _Sum(count / 100, context if has_cents else usual)
        return _bare_sum(words, context)
    before, currency, after = words[: span[0]], currency_of(words[slice(*span)], region), words[span[1] :]
    again = find_currency(after)
    if again and again[1] == len(after):  # "$5 million dollars", "$20 CAD", "ten dollars Australian"
        last = currency_of(after[again[0] :], region)
        currency, after = currency if after[again[0]].startswith("dollar") else last, after[: again[0]]
    if not before and words[0] not in ("dollar", "pound", "buck"):
        if after[1:2] == ("and",) and after[-1] in HUNDREDTHS:  # "$7 and 50 cents"
            return _with_hundredths(after[:1], currency, after[1:])
        return _bare_sum(after, currency)
    if not before and not after:
        return None
    count = count_of_unit(before or ("a",), after)
    if count is None:
        return _with_hundredths(before or ("a",), currency, after)
    # "Twelve fifty dollars" may be a price, or twelve notes.
    other = count / 100 if pair(before) else None
    return _Sum(count, currency, is_doubtful=other is not None or has_other_sense(before), other=other)


def _with_hundredths(large: Words, currency: str | None, rest: Words) -> _Sum | None:
    count = count_of_unit(large)
    has_name = bool(rest) and rest[-1] in HUNDREDTHS
    small = without_ends(rest[: len(rest) - has_name], ("and",))
    hundredths = 1 if small == ("a",) and has_name else two_digits(small) or whole(small)
    if count is None or count.denominator != 1 or hundredths is None or hundredths >= 100:
        return None
    return _Sum(count + Fraction(hundredths, 100), currency, is_doubtful=not has_name and two_digits(small) is None)


def _bare_sum(words: Words, currency: str | None) -> _Sum | None:
    if len(words) == 1 and _DOTTED_THOUSANDS.fullmatch(words[0]):  # "€1.250"
        return _Sum(1000 * Fraction(words[0]), currency, is_doubtful=True, other=Fraction(words[0]))
    if (amount := amount_of(words)) is not None:
        return _Sum(amount, currency, is_doubtful=has_other_sense(words))
    # "Twelve fifty" is a price more often than it is 1,250. "One twenty nine ninety nine" can only be a price.
    for at in range(len(words) - 1, max(len(words) - 3, 0), -1):
        large, small = count_of_unit(words[:at]), two_digits(words[at:])
        if large is not None and large.denominator == 1 and small is not None:
            other = 100 * large + small if large < 100 else None
            return _Sum(large + Fraction(small, 100), currency, is_doubtful=other is not None, other=other)
    amount = count_of_unit(words) if words not in (("a",), ("an",)) else None
    return None if amount is None else _Sum(amount, currency, is_doubtful="point" not in words)
