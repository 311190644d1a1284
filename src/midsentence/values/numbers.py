"""Reads numbers, ordinals and percentages. Sums are done in fractions, so nothing is rounded on the way."""

import re
from decimal import Context, Decimal
from fractions import Fraction

from midsentence.values.reading import Reading, Words, is_digits, without_ends

_CARDINALS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
ZEROS = ("zero", "oh", "o", "nought", "naught", "nil")
TENS = {name: 20 + 10 * at for at, name in enumerate(["twenty", "thirty", "forty", "fifty", "sixty", "seventy"])}
TENS |= {"eighty": 80, "ninety": 90, "fourty": 40}
SMALL = {name: number for number, name in enumerate(_CARDINALS.split())} | dict.fromkeys(ZEROS, 0) | TENS
SIGNS = ("minus", "negative", "-")
_BELOW = (
    "below, below zero, below freezing, under zero, below sea level, under par, negative, "
    "overdrawn, in the red, in debit"
)
_CLOSING_SIGNS = dict.fromkeys(_BELOW.split(", "), -1)
_CLOSING_SIGNS |= dict.fromkeys(("above", "above zero", "above freezing", "in credit", "in the black", "over par"), 1)
SCALES = {
    **{"trillion": 10**12, "billion": 10**9, "bn": 10**9, "crore": 10**7, "crores": 10**7, "million": 10**6},
    **{"lakh": 10**5, "lakhs": 10**5, "thousand": 1000, "grand": 1000, "k": 1000, "hundred": 100, "dozen": 12},
}
_CARDINAL_OF = {f"{name}th": name for name in (*SMALL, *SCALES) if len(name) > 2}
_CARDINAL_OF |= {f"{name[:-1]}ieth": name for name in TENS}
_CARDINAL_OF |= {"first": "one", "second": "two", "third": "three", "fifth": "five", "eighth": "eight"}
_CARDINAL_OF |= {"ninth": "nine", "twelfth": "twelve"}
_DENOMINATORS = {"half": 2, "halve": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6, "eighth": 8}
_DENOMINATORS |= {"seventh": 7, "ninth": 9, "tenth": 10, "sixteenth": 16}
_FIGURES = re.compile(r"[0-9]*\.?[0-9]+")
_SPACED_FIGURES = re.compile(r"[1-9][0-9]{0,2}(?: [0-9]{3})* 0[0-9]{2}")  # "40 000"; but "40 500" may be two numbers
_WRITTEN_ORDINAL = re.compile(r"([0-9]+)(?:st|nd|rd|th)")
_ROUNDING = Context(prec=28)  # not the program's own context, which may be coarse


def read_number(words: Words) -> Reading | None:
    amount = signed_amount(without_ends(words, ("the",)))
    return None if amount is None else Reading(plain_number(amount), ambiguous=has_other_sense(words))


def has_other_sense(words: Words) -> bool:
    """Whether a number may be a count and a size, as "four 18" may, or short for more, as "a million two" may."""
    if found := pair(words):
        return found[0] >= 20 or any(map(is_digits, words))
    return len(words) > 1 and words[-2] in SCALES and words[-2] not in ("hundred", "thousand") and words[-1] in SMALL


def read_ordinal(words: Words) -> Reading | None:
    words = without_ends(words, ("the", "number"))
    number = ordinal(words)
    number = whole(words) if number is None else number
    return None if number is None else Reading(number)


def read_percent(words: Words) -> Reading | None:
    """In hundredths: "five percent" is 5."""
    if words[-2:-1] == ("basis",) and words[-1] in ("point", "points"):
        count = count_of_unit(words[:-2])
        return None if count is None else Reading(plain_number(count / 100), unit="%")
    names = ("%", "percent", "per", "percentage", "points")
    at = next((at for at, word in enumerate(words) if word in names), len(words))
    rest = words[at + 1 + (words[at + 1 : at + 2] in (("cent",), ("point",), ("points",))) :]
    amount = None if words[at:] == ("per",) else count_of_unit(words[:at], rest)
    return None if amount is None else Reading(plain_number(amount), unit="%")


def plain_number(amount: Fraction) -> int | Decimal:
    return int(amount) if amount.denominator == 1 else _ROUNDING.divide(amount.numerator, amount.denominator)


def is_number_word(word: str) -> bool:
    """Whether a word is a figure, or one that numbers are made of."""
    return word[0].isdigit() or word in SMALL or word in SCALES or word in _CARDINAL_OF or word in ("half", "quarter")


def whole(words: Words) -> int | None:
    """A whole number said in full, with no sign."""
    amount = amount_of(words)
    return int(amount) if amount is not None and amount.denominator == 1 else None


def ordinal(words: Words) -> int | None:
    if not words:
        return None
    written = _WRITTEN_ORDINAL.fullmatch(words[-1])
    last = written[1] if written else _CARDINAL_OF.get(words[-1])
    return None if last is None else whole((*words[:-1], last))


def two_digits(words: Words) -> int | None:
    """What fills two places, as minutes, cents and the end of a year do: "forty five", "oh five", "05"."""
    if len(words) == 1 and is_digits(words[0]):
        return int(words[0]) if len(words[0]) == 2 else None
    number = _under_hundred(words)
    if number is not None and number >= 10:
        return number
    digits = digits_of(words)
    return int(digits) if digits is not None and len(digits) == 2 and digits[0] == "0" else None


def pair(words: Words) -> tuple[int, int] | None:
    """A number under a hundred and then two places, as in "twelve fifty" and "nineteen oh five"."""
    for at in (2, 1):
        first, second = _under_hundred(words[:at]), two_digits(words[at:])
        if first is not None and second is not None and _under_hundred(words) is None:
            return first, second
    return None


def digits_of(words: Words) -> str | None:
    """Digits read one by one, or in figures."""
    digits, times = [], 1
    for word in words:
        if word in ("double", "triple", "treble") and times == 1:
            times = 2 if word == "double" else 3
        elif is_digits(word) or SMALL.get(word, 10) < 10:
            digits.append(str(SMALL.get(word, word)) * times)
            times = 1
        else:
            return None
    return "".join(digits) if digits and times == 1 else None


def signed_amount(words: Words) -> Fraction | None:
    """An amount that may have a sign, and may leave out "hundred": "minus four", "six eighty", "one oh one"."""
    sign, words = without_sign(words)
    amount = _colloquial_amount(words)
    return amount and sign * amount


def without_sign(words: Words) -> tuple[int, Words]:
    """1 or -1, and the words less those that give it: "minus", "below zero", "overdrawn"."""
    if words and words[0] in (*SIGNS, "plus", "+", "positive"):
        return -1 if words[0] in SIGNS else 1, words[1:]
    for size in (3, 2, 1):
        if sign := _CLOSING_SIGNS.get(" ".join(words[-size:])):
            return sign, words[:-size]
    return 1, words


def count_of_unit(before: Words, after: Words = ()) -> Fraction | None:
    """How many of a unit, from the words on both sides of it: "half a" mile, "an" hour "and a half"."""
    while len(before) > 1 and before[-1] in ("of", "a", "an"):
        before = before[:-1]
    count = Fraction(1) if before in (("a",), ("an",)) else signed_amount(before)
    if not after or count is None:
        return count
    part = _fraction(after[1:]) if after[0] == "and" else None
    return None if part is None else count - part if count < 0 else count + part


def amount_of(words: Words) -> Fraction | None:
    """A number said in full, whole or not, with no sign."""
    words = tuple("point" if word in ("decimal", "comma") else word for word in words)
    if words[-2:] == ("baker's", "dozen") and words[:-2] in ((), ("a",)):
        return Fraction(13)
    scale = max(words, key=lambda word: SCALES.get(word, 0), default="")
    if scale in SCALES:
        at = words.index(scale)
        return _scaled(words[:at], SCALES[scale], words[at + 1 :]) if words.count(scale) == 1 else None
    if len(words) == 1 and _FIGURES.fullmatch(words[0]):
        return Fraction(words[0])
    if words and is_digits(words[0]) and _SPACED_FIGURES.fullmatch(" ".join(words)):
        return Fraction("".join(words))
    if (number := _under_hundred(words)) is not None:
        return Fraction(number)
    if without_ends(words, ("a", "of")) in (("couple",), ("pair",), ("single",)):
        return Fraction(1 if "single" in words else 2)
    if "point" in words:
        at = words.index("point")
        front, places = whole(words[:at]) if at else 0, _decimal_places(words[at + 1 :])
        return None if front is None or places is None else front + places
    if "and" in words or words[2:3] == ("/",):
        at = words.index("and") if "and" in words else 1
        front, part = whole(words[:at]), _fraction(without_ends(words[at:], ("and",)))
        return None if front is None or part is None else front + part
    return _fraction(words)


def _colloquial_amount(words: Words) -> Fraction | None:
    if (amount := amount_of(words)) is not None:
        return amount
    at = words.index("point") if "point" in words else len(words)
    places = _decimal_places(words[at + 1 :]) if words[at:] else Fraction(0)
    if places is None:
        return None
    if found := pair(words[:at]):
        return 100 * found[0] + found[1] + places
    # Two digits alone, as in "two three days", are a rough count.
    digits = digits_of(words[:at])
    is_read_out = (
        digits
        and len(digits) > (1 if words[at:] else 2)
        and not any(is_digits(word) and len(word) > 1 for word in words)
    )
    return int(digits) + places if digits and is_read_out else None


def _scaled(before: Words, scale: int, after: Words) -> Fraction | None:
    count = count_of_unit(before) if before else Fraction(1)
    if count is None or not 0 < count < max(scale, 100) * (10 if scale == 1000 and not after else 1):
        return None
    if not after:
        return count * scale
    after = after[1:] if after[0] == "and" else after
    part = _fraction(after)
    if part is not None and scale != 100:
        return (count + part) * scale
    rest = _colloquial_amount(after)
    return count * scale + rest if rest and rest < scale and count.denominator == 1 else None


def _under_hundred(words: Words) -> int | None:
    if len(words) == 1:
        return int(words[0]) if is_digits(words[0]) and len(words[0]) <= 2 else SMALL.get(words[0])
    if len(words) == 2 and words[0] in TENS and 0 < SMALL.get(words[1], 0) < 10:
        return TENS[words[0]] + SMALL[words[1]]
    return None


def _decimal_places(words: Words) -> Fraction | None:
    digits = digits_of(words)
    if digits is None and (number := _under_hundred(words)) is not None:
        digits = str(number)
    return None if digits is None else Fraction(f"0.{digits}")


def _fraction(words: Words) -> Fraction | None:
    if len(words) == 3 and words[1] == "/":
        top, bottom = whole(words[:1]), whole(words[2:])
    elif 1 <= len(words) <= 2:
        top = 1 if words[:-1] in (("a",), ("an",)) or words in (("half",), ("quarter",)) else whole(words[:-1])
        bottom = _DENOMINATORS.get(words[-1].removesuffix("s"))
    else:
        return None
    return Fraction(top, bottom) if top and bottom and top < bottom else None
