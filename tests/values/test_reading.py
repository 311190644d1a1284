"""Idioms, what must not be read, and the limits."""

import datetime
import sys
from datetime import date, time, timedelta
from decimal import Decimal

import pytest

from midsentence import values
from midsentence.values.hints import guess_hint

NOW = datetime.datetime(2022, 3, 15, 9)  # a Tuesday


def read(marked, kind, prompt=None, **options):
    """The value, unit and ambiguity of the words in brackets, or of them all."""
    before, _, rest = marked.rpartition("[")
    text, _, after = rest.partition("]")
    whole, start, end = before + text + after, len(before), len(before + text)
    mention = values.Mention(kind, start, end, hint=guess_hint(kind, whole, start, end, prompt, False))
    context = values.interpret(whole, [mention], prompt)[0].context
    return values.resolve(kind, text, now=NOW, context=context, **options), *values.describe(kind, text, context)


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        ("number", "half a dozen", (6, None, False)),
        ("number", "a million and a half", (1_500_000, None, False)),
        ("number", "1½", (Decimal("1.5"), None, False)),
        ("number", "five oh five", (505, None, False)),
        ("percent", "half a percent", (Decimal("0.5"), "%", False)),
        ("number", "40 000", (40_000, None, False)),
        ("money", "12,50 euros", (Decimal("12.50"), "EUR", False)),
        ("money", "a twenty", (20, None, False)),
        ("money", "$7 and 50 cents", (Decimal("7.50"), "USD", False)),
        ("money", "fifty you know five quid", (55, "GBP", True)),
        ("code", "four one, what was it, five", ("415", None, True)),
        ("time", "quarter to twelve in the morning", (time(11, 45), None, False)),
        ("time", "ten to twelve at night", (time(23, 50), None, False)),
        ("time", "ten to twelve p.m.", (time(23, 50), None, True)),
        ("time", "five at night", (time(17), None, False)),
        ("date", "the week of the twelfth", (date(2022, 4, 11), "week", True)),
        ("time", "twelve in the evening", (time(0), None, False)),
        ("money", "$20/month", (20, "USD", False)),
        ("duration", "the last three days", (timedelta(days=3), None, False)),
        ("code", "on 07700 900123", ("07700900123", None, False)),
        ("code", "OH 333", ("OH333", None, False)),
        ("code", "FIVE OH UM FIVE", ("505", None, False)),
        ("code", "ending in 1234", ("1234", None, False)),
        ("code", "two seven o for oscar", ("27O", None, False)),
        ("email", "it's jo at example dot com please", ("jo@example.com", None, False)),
        ("email", "on call at example dot com", ("oncall@example.com", None, False)),
        ("url", "on example.com.", ("example.com", None, False)),
        ("date", "tomorrow the sixteenth", (date(2022, 3, 16), None, False)),
        ("date", "todays", (date(2022, 3, 15), None, False)),
        ("date", "27006 1967", (date(1967, 6, 27), None, False)),
        ("date", "98 1997", (date(1997, 9, 8), None, True)),
        ("money", "a tenner", (10, "GBP", False)),
        ("money", "-$14.02", (Decimal("-14.02"), "USD", False)),
        ("money", "eighteen ninety nine", (Decimal("18.99"), None, True)),
        ("money", "two lakh rupees", (200_000, "INR", False)),
        ("money", "forty pesos", (40, None, False)),
        ("quantity", "eleven stone two", (156, "lb", False)),
        ("quantity", "one metre sixty", (Decimal("1.6"), "m", False)),
        ("quantity", "a mile and a half", (Decimal("1.5"), "mi", False)),
        ("quantity", "two puffs", (2, "puffs", False)),
        ("time", "seven thirty", (time(19, 30), None, True)),
        ("time", "ten to one", (time(12, 50), None, True)),
        ("time", "ten to midnight", (time(23, 50), None, False)),
        ("time", "two at night", (time(2), None, False)),
        ("time", "4:05 PM Eastern", (time(16, 5), "ET", False)),
        ("duration", "two hours twenty", (timedelta(minutes=140), None, False)),
        ("duration", "six months", (timedelta(days=180), None, False)),
        ("date", "3 4 1979", (date(1979, 3, 4), None, True)),
        ("date", "27th of the 9th 1979", (date(1979, 9, 27), None, False)),
        ("date", "oh four eleven eighty six", (date(1986, 4, 11), None, True)),
        ("date", "tuesday", (date(2022, 3, 22), None, False)),
        ("date", "next friday", (date(2022, 3, 25), None, True)),
        ("date", "last monday", (date(2022, 3, 14), None, False)),
        ("date", "a week on friday", (date(2022, 3, 25), None, False)),
        ("date", "the twelfth", (date(2022, 4, 12), None, False)),
        ("date", "saturday the sixteenth", (date(2022, 4, 16), None, False)),
        ("date", "february twenty ninth", (date(2024, 2, 29), None, False)),
        ("date", "two days ago", (date(2022, 3, 13), None, False)),
        ("date", "the first monday in may", (date(2022, 5, 2), None, False)),
        ("date", "last march", (date(2021, 3, 1), "month", True)),
        ("date", "twenty nineteen", (date(2019, 1, 1), "year", True)),
        ("date", "thanksgiving", (date(2022, 11, 24), None, False)),
        ("date", "good friday", (date(2022, 4, 15), None, False)),
        ("date", "easter 2038", (date(2038, 4, 25), None, False)),
        ("date", "easter 1981", (date(1981, 4, 19), None, False)),
        ("code", "one eight hundred five five five oh one nine nine", ("18005550199", None, False)),
        ("code", "b as in bravo, oh, double b", ("BOBB", None, False)),
        ("code", "whiskey romeo for one papa quebec", ("WR41PQ", None, False)),
        ("url", "Example.com/Ab", ("example.com/Ab", None, False)),
        ("person", "Siobhán O'Neill", ("Siobhán O'Neill", None, False)),
    ],
)
def test_idioms(kind, text, expected):
    assert read(text, kind) == expected


@pytest.mark.parametrize(
    ("kind", "texts"),
    [
        ("number", ["", "two three", "10-15", "twenty banana five", "five hundred hundred", "a"]),
        ("money", ["dollars", "five pounds a hundred"]),
        ("date", ["the 31st of February", "february thirty", "30 2 1990", "29/2/2019", "friday the 9th", "the 32nd"]),
        ("date", ["two weeks from", "tomorrow the 17th", "01781", "mondays"]),
        (
            "time",
            [
                "25:00",
                "7:75",
                "quarter past",
                "to eight",
                "3 to 4 pm",
                "10-11 am",
                "fifteen a.m.",
                "twenty four thirty",
            ],
        ),
        ("duration", ["a few days", "last year", "five", "two minutes three hours"]),
        ("code", ["four one banana five", "double", ""]),
        ("email", ["john dot smith at gmail dot", "john at gmail", "a at b at c dot com"]),
        ("url", ["example dot", "example"]),
    ],
)
def test_what_cannot_be_read_is_none(kind, texts):
    assert {text: read(text, kind)[0] for text in texts} == dict.fromkeys(texts)


@pytest.mark.parametrize(
    ("kind", "prompt", "marked", "expected"),
    [
        ("date", "What's your date of birth?", "[may fifth twenty five]", (date(1925, 5, 5), None, False)),
        ("date", "When did it start?", "[friday]", (date(2022, 3, 11), None, False)),
        ("date", "When did you want to come in?", "[friday]", (date(2022, 3, 18), None, False)),
        ("date", "When does the card expire?", "[oh nine twenty seven]", (date(2027, 9, 1), "month", False)),
        ("date", None, "it has hurt since [friday]", (date(2022, 3, 11), None, False)),
        ("time", None, "tonight at [eight]", (time(20), None, False)),
        ("time", None, "tonight [at about eight]", (time(20), None, False)),
        ("time", None, "tonight set the alarm for [six]", (time(18), None, True)),
        ("time", None, "good evening is [nine] free", (time(9), None, True)),
        ("time", None, "move my [ten twenty] to the afternoon", (time(10, 20), None, True)),
    ],
)
def test_hints_that_are_guessed_from_nearby_words(kind, prompt, marked, expected):
    assert read(marked, kind, prompt) == expected


def test_day_first_decides_only_what_is_open():
    assert read("3 4 1979", "date", day_first=True)[0] == date(1979, 4, 3)
    assert read("4 13 1979", "date", day_first=True)[0] == date(1979, 4, 13)


@pytest.mark.parametrize(
    ("kind", "prompt", "whole", "faulty"),
    [
        ("date", "What is your date of birth?", "25th December 1945", "25th December 19"),
        ("date", "What is your date of birth?", "1311 2017", "April 1909"),
        ("code", "What is your postcode?", "s w 4 n 2 y q", "s w 4 n 2 y"),
        ("code", "And the six-digit code?", "one two double three four five", "one two three four five"),
        ("code", "What's your card number?", "4242 4242 4242 4242", "4242 4242 4242 4241"),
        ("code", "The last four digits of your card number?", "4242", "4242 4242 4242 4242"),
    ],
)
def test_well_formed_is_all_that_was_asked_for(kind, prompt, whole, faulty):
    mention = values.Mention(kind, 0, len(whole), hint="birth")
    context = values.interpret(whole, [mention], prompt)[0].context
    verdicts = [values.is_well_formed(kind, text, context) for text in (whole, faulty)]
    assert verdicts == [True, False]


def lines_run(call):
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        call()
    finally:
        sys.settrace(previous)
    return count


@pytest.mark.parametrize("kind", ["number", "money", "quantity", "date", "time", "duration"])
@pytest.mark.parametrize("words", ["7 ", "k ", "1/", "week after "])
def test_a_long_span_of_any_kind_takes_little_work(kind, words):
    for count in range(5, values.LONGEST // len(words), 15):
        assert lines_run(lambda: read(words * count, kind)) < 500_000, count  # noqa: B023


@pytest.mark.parametrize("words", ["seven ", "7", "7 ", "oh ", "double five ", "one thousand two hundred "])
def test_a_thousand_digits_take_linear_work(words):
    def work(count):
        return lines_run(lambda: [read(words * count, kind, "Your zip?") for kind in ("code", "number", "date")])

    work(10)  # fills the caches
    assert work(4000) < 4.5 * work(1000)
    assert len(read(words * 1000, "code")[0]) >= 1000
