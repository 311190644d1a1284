"""Dates in context. It is Wednesday 11 March 2026."""

import datetime
import subprocess
import sys
from datetime import date

import pytest
from marking import NOW, marked_values, shown

from midsentence import InputError, Value, load
from midsentence.values import readings


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[date the 26th]", "2026-03-26"),
        ("[date:past the 26th]", "2026-02-26"),
        ("[date:unsure the 26th]", "2026-03-26 or 2026-02-26?"),
        ("[date:past:probably Monday]", "2026-03-09 or 2026-03-16?"),
        ("[date:unsure tomorrow]", "2026-03-12"),
        ("[date:unsure last Monday]", "2026-03-09"),
        ("[date:unsure June 3rd 2024]", "2024-06-03"),
        ("[date:unsure 6/30/26]", "2026-06-30"),
        ("[date:past 6/30/26]", "2026-06-30"),
        ("[date 8/21/39]", "2039-08-21"),
        ("[date:birth 8/21/26]", "1926-08-21"),
        ("[date:birth May fifth]", "None"),
        ("[date:expiry oh nine twenty seven]", "2027-09-01 month"),
        ("[date:past March twenty-two]", "2025-03-22 or 2022-03-01?"),
        ("[date next Friday]", "2026-03-20 or 2026-03-13?"),
    ],
)
def test_direction(marked, expected):
    assert shown(marked) == expected


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("three weeks from Saturday", "2026-04-04"),
        ("four days before the second of May", "2026-04-28"),
        ("a fortnight tomorrow", "2026-03-26"),
        ("this time next week", "2026-03-18"),
        ("Monday week", "2026-03-23"),
        ("a year ago today", "2025-03-11"),
        ("the day after tomorrow", "2026-03-13"),
        ("two Saturdays from now", "2026-03-21"),
        ("the Monday after Easter", "2026-04-06"),
        ("two weeks after March 3rd", "2026-03-17"),
        ("three days before Friday", "2026-03-17"),
        ("a month after January 31st 2027", "2027-02-28"),
        ("the last Friday in October", "2026-10-30"),
        ("the first Monday in March", "2027-03-01"),
        ("the first Tuesday after the first Monday in November", "2026-11-03"),
        ("the last working day of May", "2026-05-29"),
        ("the Thursday in the week of May 4th", "2026-05-07"),
        ("next week Tuesday", "2026-03-17"),
        ("the first of the month", "2026-04-01"),
        ("Christmas Eve next year", "2027-12-24"),
        ("the end of April", "2026-04-30?"),
        ("in three business days", "2026-03-16?"),
        ("the fifth Monday in April", "None"),
        ("two days later", "None"),
        ("two days before the wedding", "None"),
        ("in a few days", "None"),
        ("the next day or two", "None"),
        ("one evening", "None"),
    ],
)
def test_a_date_is_read_whole(words, expected):
    assert shown(f"[date {words}]") == expected


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("[date Tuesday] to [date Friday]", "2026-03-17; 2026-03-20"),
        ("[date:past:from Friday] right up to [date:past:to Sunday]", "2026-03-06; 2026-03-08"),
        ("[date:past:from Monday] until [date:to Friday]", "2026-03-09; 2026-03-13"),
        ("move it from [date:no Tuesday] to [date Friday]", "2026-03-17; 2026-03-13"),
        ("from [date the 28th] to [date the 2nd of July]", "2026-06-28; 2026-07-02"),
        ("[date June 28th] until [date the 2nd]", "2026-06-28; 2026-07-02"),
        ("between [date:past May 5] and [date:past July 9, 2023]", "2023-05-05; 2023-07-09"),
        ("[date Monday] to [date June 3rd]", "2026-03-16; 2026-06-03"),
        ("[date Monday] at [time:am 9] to [date Thursday]", "2026-03-16; 09:00; 2026-03-19"),
        ("[date the 3rd] or [date the 5th of June]", "2026-06-03; 2026-06-05"),
        ("[date Thursday] or [date Friday next week]", "2026-03-19; 2026-03-20"),
        ("[date in two] or [date three weeks]", "2026-03-25; 2026-04-01?"),
        ("[date:past:from ninety-eight] to [date:past:to twelve]", "1998-01-01 year?; 2012-01-01 year?"),
        ("[date June 5th 2027] to [date June 1st 2027]", "2027-06-05; None"),
        ("out on [date April 7] and home [date four days later]", "2026-04-07; 2026-04-11"),
        ("it was on [date:past Monday], so come [date ten days later]", "2026-03-09; 2026-03-19"),
        ("born [date:birth June 3rd 1980], and I'd like [date the 12th]", "1980-06-03; 2026-03-12"),
        ("on [date Friday] [date June 5th]", "2026-03-13?; 2026-06-05"),
        ("[date the 12th], [date the 13th], [date the 14th]", "2026-03-12; 2026-03-13; 2026-03-14"),
        ("book it two days before [date the 20th]", "2026-03-20?"),
    ],
)
def test_dates_complete_each_other(marked, expected):
    assert shown(marked) == expected


@pytest.mark.parametrize(
    ("prompt", "marked", "expected"),
    [
        ("Which day in June?", "[date the eleventh]", "2026-06-11"),
        ("You may choose a day.", "[date the twelfth]", "2026-03-12"),
        ("So that's June 22nd?", "No, [date the 2nd]", "2026-06-02"),
        ("How about June 28th?", "[date the 2nd] is better", "2026-07-02 or 2026-06-02?"),
        ("June 9th or July 2nd?", "[date the 2nd]", "2026-07-02"),
        ("Your last visit was on February 3rd.", "[date the 20th] please", "2026-03-20 or 2027-02-20?"),
        ("Born on 4 April 1982?", "no, [date:birth the fourteenth]", "1982-04-14"),
        ("Born on 4 April 1982?", "no, [date:birth 1983]", "1983-04-04 or 1983-01-01?"),
        ("Which year?", "[date:past twenty three]", "2023-01-01 year?"),
        ("Which day next week?", "[date Thursday]", "2026-03-19"),
        ("We're fully booked next week.", "[date Thursday] then", "2026-03-12 or 2026-03-19?"),
        ("I have Tuesday June 9th or Thursday June 18th.", "[date Thursday]", "2026-06-18"),
        ("How's ten thirty on Monday?", "[date Monday] is fine", "2026-03-16"),
        ("The scan is on May 12.", "[date the day before]", "2026-05-11"),
        ("The scan is on May 12.", "[date the following Monday]", "2026-05-18"),
        ("The scan is on May 12.", "[date a week later than that]", "2026-05-19"),
        ("I can do 4/15.", "[date the day after]", "2026-04-16"),
        ("I have May 12 or May 20.", "[date a day later]", "2026-05-21 or 2026-05-13?"),
    ],
)
def test_the_prompt_completes_a_date(prompt, marked, expected):
    assert shown(marked, prompt) == expected


def test_an_earlier_utterance_completes_a_date():
    last = load().parse("We are coming on August 4th. We need the room until the 9th.")[-1].values[-1]
    assert last.resolve(NOW) == date(2026, 8, 9)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Friday the 13th", "2026-03-13"),
        ("Tuesday the 14th", "2026-04-14"),
        ("Friday February 13th", "2026-02-13"),
        ("Friday June 13th", "None"),
        ("tomorrow, Friday", "None"),
        ("Friday June 13th 2026", "2026-06-13 or 2026-06-12?"),
        ("Saturday June 13th 2026", "2026-06-13"),
    ],
)
def test_a_weekday_is_checked_against_its_date(words, expected):
    assert shown(f"[date {words}]") == expected


def test_a_doubt_that_depends_on_the_day_needs_now():
    (value,) = marked_values("[date Friday June 13th]")
    assert [value.in_doubt(), value.in_doubt(NOW), value.in_doubt(date(2025, 3, 1))] == [False, True, False]
    assert marked_values("[date February 30th]")[0].in_doubt()


def test_prefer_sets_only_a_direction_that_the_words_leave_open():
    bare, fixed = marked_values("[date:past Friday], I mean, [date last Friday]")
    assert (bare.resolve(NOW, prefer="future"), fixed.resolve(NOW, prefer="future")) == (
        date(2026, 3, 13),
        date(2026, 3, 6),
    )
    with pytest.raises(InputError, match="prefer"):
        bare.resolve(NOW, prefer="next")


@pytest.mark.parametrize(
    ("region", "words", "expected"),
    [
        (None, "3/4/2027", "2027-03-04 or 2027-04-03?"),
        ("GB", "3/4/2027", "2027-04-03"),
        ("US", "3/4/2027", "2027-03-04"),
        ("CA", "3/4/2027", "2027-03-04 or 2027-04-03?"),
        (None, "Thanksgiving", "2026-11-26"),
        ("CA", "Thanksgiving", "2026-10-12"),
        ("CA", "Black Friday", "2026-11-27"),
        (None, "Mother's Day", "2026-05-10 or 2026-03-15?"),
        ("GB", "Mother's Day", "2026-03-15"),
        ("GB", "May Day", "2026-05-04"),
        ("GB", "the August bank holiday", "2026-08-31"),
        ("IE", "the August bank holiday", "2026-08-03"),
        (None, "Easter Monday", "2026-04-06"),
        (None, "New Year's Eve", "2026-12-31"),
        (None, "Diwali", "2026-11-08?"),
    ],
)
def test_regions_and_holidays(region, words, expected):
    assert shown(f"[date {words}]", region=region) == expected


@pytest.mark.parametrize("now", [datetime.datetime.min, datetime.datetime.max, date.min, date.max])
def test_the_ends_of_the_calendar_raise_no_error(now):
    dates = ("tomorrow", "yesterday", "next week", "last year", "Easter", "Friday the 13th", "in a month", "5/5/55")
    said = [*(("date", words) for words in dates), ("time", "in ten minutes"), ("time", "an hour ago")]
    for kind, words in said:
        for prefer in ("future", "past"):
            assert isinstance(Value(kind, (0, 1), words, 1.0).resolve(now, prefer=prefer), date | datetime.time | None)


def test_the_readers_and_the_holidays_load_on_use():
    program = """
import sys, midsentence
parser = midsentence.load()
print("midsentence.values" in sys.modules)
parser.parse("the 14th or the day after", prompt="Which day in June suits you?")[0].values[0].resolve()
print("holidays" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["False", "False"]


def test_next_weekday_is_in_doubt_when_it_would_be_tomorrow():
    sunday, friday = date(2026, 3, 15), date(2026, 3, 13)
    assert readings("date", "next Monday", now=sunday) == (date(2026, 3, 16), date(2026, 3, 23))
    assert readings("date", "next Monday", now=friday) == (date(2026, 3, 16),)
