"""Finds the day, month and year that a date's words state, with no look at the clock."""

from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from midsentence.values.numbers import SMALL, TENS, digits_of, ordinal, pair, two_digits, whole
from midsentence.values.reading import Words, without_ends

MONTH_NAMES = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
MONTHS = {name[:size]: at + 1 for at, name in enumerate(MONTH_NAMES) for size in (3, 9)} | {"sept": 9}
MOST_WORDS = 16  # no date has more, "the" aside; the ways to part them grow with the square
_SEPARATORS = ("/", "-", "slash", "dash", "stroke", "dot", "'")
_LINKS = ("of", "in", "year", "day")
_HOMOPHONES = {"for": "four", "to": "two", "too": "two", "won": "one", "ate": "eight", "or": "oh"}
_LEAP_YEAR = 2000
_NUMERIC_YEARS = range(1850, 2100)  # in a date of nothing but numbers, "seventeen eighty" is a day and a year


class Stated(NamedTuple):
    """The parts of a date that were said. A year under 100 lacks its century."""

    year: int | None = None
    month: int | None = None
    day: int | None = None


@lru_cache(maxsize=256)
def stated_dates(words: Words, *, day_first: bool, is_expiry: bool = False) -> tuple[Stated, ...]:
    """Every real date that the words may state, the likeliest first. `words` hold no "the"."""
    if len(words) == 3 and words[0] in MONTHS and words[1] == "'" and (year := two_digits(words[2:])) is not None:
        return (Stated(year, MONTHS[words[0]]),)  # "June '08"
    parted = (part for word in words for part in (word.split(".") if word[0].isdigit() else (word,)))
    words = tuple("/" if word in _SEPARATORS else word for word in parted)
    if len(words) > MOST_WORDS:
        return ()
    months = [at for at, word in enumerate(words) if word in MONTHS]
    if len(months) == 1:
        before, after = (_bare(side) for side in (words[: months[0]], words[months[0] + 1 :]))
        found = _with_month_name(before, MONTHS[words[months[0]]], after, is_expiry)
    else:
        found = _in_numbers(words, day_first, is_expiry)
    return tuple(dict.fromkeys(stated for stated in found if _is_real(stated)))


@lru_cache(maxsize=256)  # each way of parting a date's words asks about the same few runs
def year_of(words: Words) -> int | None:
    """A year of four digits, or of two."""
    words = _bare(words)
    if (short := two_digits(words)) is not None:
        return short
    digits = digits_of(words) or ""
    if len(digits) == 2 and len(words) == 2:
        return int(digits)
    year = int(digits) if len(digits) == 4 else None if digits else whole(words)
    if words[:1] == ("thousand",):  # the rest of "July two thousand"
        return None
    if year is None and (halves := pair(words)):
        year = 100 * halves[0] + halves[1]
    if year is None and words[:2] == ("2000", "and") and (rest := day_of(words[2:])):
        year = 2000 + rest
    if year is None and len(words) == 2 and len(digits) == 5 and digits[3] == "0" and len(words[1]) == 1:
        year = int(digits[:3] + digits[4])  # recognisers write "nineteen fifty... five" as "1950 5"
    return year if year is not None and 1000 < year < 2200 else None


def day_of(words: Words) -> int | None:
    words = _bare(words)
    day = ordinal(words)
    if day is None and len(words) == 2 and words[0] in ("20", "30") and (last := ordinal(words[1:]) or 10) < 10:
        day = int(words[0]) + last
    return _count(words) if day is None else day


def _bare(words: Words) -> Words:
    return without_ends(words, (*_LINKS, "/"))


def _count(words: Words) -> int | None:
    """A day or a month as a plain number: "nine", "oh nine", "09", "two nine"."""
    words = _bare(words)
    digits = digits_of(words)
    if digits is not None:
        return int(digits) if len(digits) <= 2 and int(digits) else None
    number = two_digits(words)
    return number if number is not None and number <= 31 else None


def _is_real(stated: Stated) -> bool:
    year = _LEAP_YEAR if stated.year is None else stated.year if stated.year >= 100 else _LEAP_YEAR + stated.year
    try:
        date(year, 1 if stated.month is None else stated.month, 1 if stated.day is None else stated.day)
    except (ValueError, OverflowError):
        return False
    return True


def _with_month_name(before: Words, month: int, after: Words, is_expiry: bool) -> Iterator[Stated]:
    year = year_of(after)
    if before:
        first_year, day = year_of(before), day_of(before)
        if first_year is not None and first_year > 100:
            if last_day := day_of(after):
                yield Stated(first_year, month, last_day)
        elif day is not None and (year is not None or not after):
            yield Stated(year, month, day)
        return
    if not after:
        yield Stated(month=month)
    if year is not None and (year > 31 or is_expiry):
        yield Stated(year, month)
    if (day := day_of(after)) is not None:
        yield Stated(None, month, day)
    if year is not None and year < 10 and after[0] in ("oh", "o"):  # "June oh eight"
        yield Stated(year, month)
    splits = [(day_of(after[:at]), year_of(after[at:])) for at in range(len(after) - 1, 0, -1) if _may_part(after, at)]
    whole_dates = [Stated(year, month, day) for day, year in splits if day is not None and year is not None]
    yield from _fullest(whole_dates)


def _may_part(words: Words, at: int) -> bool:
    """Not inside "thirty one", unless what follows shows it to be two numbers, as in "twenty two thousand"."""
    is_inside = words[at - 1] in TENS and 0 < SMALL.get(words[at], 0) < 10
    return not is_inside or words[at + 1 : at + 2] == ("thousand",)


def _fullest(dates: list[Stated]) -> list[Stated]:
    """The readings that have the year in full, if there are any."""
    return [stated for stated in dates if (stated.year or 0) >= 100] or dates


def _in_numbers(words: Words, day_first: bool, is_expiry: bool) -> Iterator[Stated]:
    if "day" in words and not any(ordinal((word,)) for word in words):  # "one day", "a day or two"
        return
    is_range = ("to" in words or ("or" in words and len(words) < 5)) and (year_of(words[-1:]) or 0) <= 100  # "3 to 4"
    if len(words) > 2 and not is_range:
        words = tuple(_HOMOPHONES.get(word, word) for word in words)
    year = year_of(words) if "/" not in _bare(words) else None
    is_short_year = len(words) > 1 and ("year" in words or words[0] in ("oh", "o")) and year is not None and year < 100
    if year is not None and (1900 <= year < 2100 or is_short_year):
        yield Stated(year)
        return
    if (day := day_of(words)) is not None and day <= 31:
        yield Stated(day=day)
        if ordinal(_bare(words)) or len(_bare(words)) == 1 or two_digits(words):
            return
    pairs = [(words[:at], words[at:]) for at in range(1, len(words))]
    if is_expiry:
        pairs += [((word[:2],), (word[2:],)) for word in words if len(words) == 1 and len(word) == 4]
        yield from _months_with_years(pairs, 0)
    cuts = sorted(combinations(range(1, len(words)), 2), key=lambda cut: not all(_may_part(words, at) for at in cut))
    triples = [(words[:i], words[i:j], words[j:]) for i, j in cuts]
    found = [stated for triple in triples for stated in _whole_dates(*triple, day_first)]
    found = found or [stated for triple in _cut(words) for stated in _whole_dates(*triple, day_first)]
    yield from _fullest(found)
    if not found:
        for first, second in pairs:
            yield from (Stated(None, month, day) for day, month in _days_and_months(first, second, day_first))
        yield from _months_with_years(pairs, 32)
        if year is not None and year > 31 and (year < 100 or len(words) == 1 or year >= 1300 or year % 100 > 31):
            yield Stated(year)


def _months_with_years(pairs: list[tuple[Words, Words]], least_year: int) -> Iterator[Stated]:
    for first, second in pairs:
        month, year = _count(first), year_of(second)
        if month is not None and year is not None and least_year <= year and not 100 <= year < 1900:
            yield Stated(year, month)


def _cut(words: Words) -> list[tuple[Words, Words, Words]]:
    """Digits that run together, or that a recogniser has grouped at random: "04011 969", "13th 1119 52"."""
    words = tuple(word for word in words if word not in ("/", "and"))
    if not words:
        return []
    day = ordinal(words[:1])
    digits = digits_of(words if day is None else (f"{day:02}", *words[1:])) or ""
    ends_in_year = len(words) > 1 and len(words[-1]) == 4 and (year_of(words[-1:]) or 0) in _NUMERIC_YEARS
    if len(digits) == 9 and ends_in_year and digits[2:4] == "00":  # "oh six" was written twice over, as "0 06"
        digits = digits[:2] + digits[3:]
    places = {8: [(2, 4), (4, 6)], 7: [(2, 3), (1, 3)] * ends_in_year, 6: [(2, 4)] * (not ends_in_year)}
    if len(digits) == 6 and ends_in_year and int(digits[:2]) > 31:  # "98 1997" names neither a day nor a month
        places[6] = [(1, 2)]
    if len(digits) == 7 and len(words) == 2 and len(words[0]) == 2 and int(digits[3:]) in _NUMERIC_YEARS:
        places[7] = [(2, 3)]
    cuts = places.get(len(digits), [])
    if day is not None:
        return [(words[:1], (digits[i:j],), (digits[j:],)) for i, j in cuts if i == 2]
    return [((digits[:i],), (digits[i:j],), (digits[j:],)) for i, j in cuts]


def _whole_dates(first: Words, second: Words, third: Words, day_first: bool) -> Iterator[Stated]:
    if (year := year_of(third)) is not None and (year < 100 or year in _NUMERIC_YEARS):
        yield from (Stated(year, month, day) for day, month in _days_and_months(first, second, day_first))
    if (year := year_of(first)) in _NUMERIC_YEARS and (month := _count(second)) and (day := day_of(third)):
        yield Stated(year, month, day)


def _days_and_months(first: Words, second: Words, day_first: bool) -> list[tuple[int, int]]:
    has_of = first[-1] == "of" or second[0] == "of"
    first_ordinal, second_ordinal = ordinal(_bare(first)), ordinal(_bare(second))
    one, other = day_of(first), day_of(second)
    if one is None or other is None or (first[-1] in TENS and second_ordinal and second_ordinal < 10 and not has_of):
        return []
    if has_of or first_ordinal:
        return [(one, other)]
    if second_ordinal and not day_first:
        return [(other, one)]
    return [(one, other), (other, one)] if day_first else [(other, one), (one, other)]
