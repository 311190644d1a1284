"""Signed amounts, ranges and offsets, spelled in several ways, read back as themselves."""

import datetime
from random import Random

from hypothesis import given
from hypothesis import strategies as st
from marking import marked_values

from recipes.english.augmentation import spoken_numbers as numbers
from recipes.english.augmentation import spoken_times as times

days = st.dates(datetime.date(1990, 1, 1), datetime.date(2080, 12, 31))
randoms = st.integers(0, 10**6).map(Random)
links = st.sampled_from(("{} to {}", "between {} and {}", "from {} until {}", "{} - {}"))
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def resolved(marked, now=None, prompt=None):
    return [value.resolve(now) for value in marked_values(marked, prompt)]


@given(st.integers(1, 10**7), randoms, st.sampled_from(("minus {}", "negative {}", "{} overdrawn", "{} in the red")))
def test_signed_money(amount, random, sign):
    for words in (sign.format(numbers.spell_money(amount, "USD", random)), f"-${amount:,}", f"$-{amount}"):
        (value,) = marked_values(f"[money {words}]")
        assert (value.resolve(), value.unit) == (-amount, "USD"), words


@given(st.integers(1, 99), randoms, st.sampled_from(("minus {} degrees", "{} degrees below zero", "{} below")))
def test_temperatures_below_zero(degrees, random, wording):
    assert resolved(f"[quantity {wording.format(numbers.spell_number(degrees, random))}]") == [-degrees]


@given(st.integers(1, 40), st.integers(1, 9), st.sampled_from(("thousand", "grand", "million")), links, randoms)
def test_a_range_shares_its_scale_and_unit(low, more, scale, link, random):
    ends = [low, low + more]
    first, last = (numbers.spell_number(end, random) for end in ends)
    found = marked_values(link.format(f"[money {first}]", f"[money {last} {scale} euros]"))
    size = 10**6 if scale == "million" else 1000
    assert [(value.resolve(), value.unit, value.ambiguous) for value in found] == [
        (end * size, "EUR", False) for end in ends
    ]


@given(days, days, st.integers(1, 60), st.sampled_from(("days", "weeks")), randoms)
def test_offsets_from_a_date(today, anchor, count, unit, random):
    length, said = f"{numbers.spell_number(count, random)} {unit}", f"{anchor:%B} {anchor.day}, {anchor.year}"
    offset = datetime.timedelta(**{unit: count})
    for link, alone, sign in (("after", "later", 1), ("from", "after that", 1), ("before", "earlier", -1)):
        assert resolved(f"[date {length} {link} {said}]", today) == [anchor + sign * offset]
        assert resolved(f"[date {length} {alone}]", today, f"It is on {said}.") == [anchor + sign * offset]


@given(st.times(), st.integers(1, 600), randoms)
def test_offsets_from_a_time(anchor, minutes, random):
    start = datetime.datetime(2000, 1, 2, anchor.hour, anchor.minute)
    offset = datetime.timedelta(minutes=minutes)
    length, said = times.spell_duration(offset, random), f"{start:%I:%M %p}".lstrip("0")
    for link, alone, sign in (("after", "later", 1), ("before", "sooner", -1)):
        expected = [(start + sign * offset).time()]
        assert resolved(f"[time {length} {link} {said}]") == expected
        assert resolved(f"[time {length} {alone}]", prompt=f"It starts at {said} today.") == expected


@given(days, st.integers(0, 300), st.integers(1, 25), links, randoms)
def test_a_range_of_dates_needs_its_month_only_once(today, ahead, length, link, random):
    ends = [today + datetime.timedelta(days=ahead), today + datetime.timedelta(days=ahead + length)]
    full = [times.spell_date(end, random, year=False) for end in ends]
    short = [f"the {numbers.spell_ordinal(end.day, random)}" for end in ends]
    for first, last in ((full[0], short[1]), (short[0], full[1]), full):
        assert resolved(link.format(f"[date {first}]", f"[date {last}]"), today) == ends, (first, last)


@st.composite
def loose_dates(draw):
    day = draw(days)
    weekday = WEEKDAYS[day.weekday()]
    numbered = (f"the {day.day}th", f"{day:%B} {day.day}", f"{day:%B}", f"{day:%B} {day.day} {day.year}")
    return draw(st.sampled_from((weekday, f"next {weekday}", f"last {weekday}", "today", "next week", *numbered)))


@given(days, loose_dates(), loose_dates(), *[st.sampled_from(("", ":past", ":unsure"))] * 2)
def test_a_range_of_dates_never_ends_before_it_starts(today, first, last, first_hint, last_hint):
    found = marked_values(f"from [date:from{first_hint} {first}] to [date:to{last_hint} {last}]")
    for prefer in (None, "future", "past"):
        start, end = (value.resolve(today, prefer=prefer) for value in found)
        assert start is None or end is None or start <= end, found


@given(st.integers(0, 23), st.integers(1, 11), links)
def test_a_range_of_times_needs_its_half_of_the_day_only_once(hour, length, link):
    ends = [datetime.time(hour), datetime.time((hour + length) % 24)]
    full, short = ([f"{end:{form}}".lstrip("0") for end in ends] for form in ("%I %p", "%I"))
    for first, last in ((full[0], short[1]), (short[0], full[1])):
        assert resolved(link.format(f"[time {first}]", f"[time {last}]")) == ends
