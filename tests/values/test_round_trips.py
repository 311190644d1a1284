"""Any value, spelled in any of the ways that the recipe knows, reads back as itself."""

import datetime
from decimal import Decimal
from random import Random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from midsentence.text.annotation import VALUE_KINDS
from midsentence.values import Mention, describe, interpret, is_well_formed, resolve, write
from recipes.english.augmentation import spoken_codes as codes
from recipes.english.augmentation import spoken_numbers as numbers
from recipes.english.augmentation import spoken_times as times
from recipes.english.augmentation.spoken_values import KINDS, say

NOW = datetime.datetime(2022, 3, 15, 9)
WAYS = range(25)
days = st.dates(datetime.date(1900, 1, 1), datetime.date(2099, 12, 31))


def hundredths(least, most):
    return st.integers(100 * least, 100 * most).map(lambda count: Decimal(count) / 100)


def spellings(spell, *arguments, **options):
    return {spell(*arguments, Random(seed), **options) for seed in WAYS}


@given(st.integers(-(10**14), 10**14) | st.integers(0, 10_000) | hundredths(-50, 2000))
def test_numbers(number):
    for text in spellings(numbers.spell_number, number):
        assert resolve("number", text) == number, text


@given(st.integers(1, 3000))
def test_ordinals(number):
    for text in spellings(numbers.spell_ordinal, number):
        assert resolve("ordinal", text) == number, text


@given(hundredths(0, 200))
def test_percentages(number):
    for text in spellings(numbers.spell_percent, number):
        assert resolve("percent", text) == number, text


@given(hundredths(0, 500) | st.integers(1, 10**10), st.sampled_from(sorted(numbers.CURRENCIES)))
def test_money(amount, currency):
    for text in spellings(numbers.spell_money, amount, currency):
        assert (resolve("money", text), describe("money", text)[0]) == (amount, currency), text


@given(hundredths(0, 100) | st.integers(1, 5000), st.sampled_from(sorted(numbers.UNITS)))
def test_quantities(number, unit):
    for text in spellings(numbers.spell_quantity, number, unit):
        assert (resolve("quantity", text), describe("quantity", text)[0]) == (number, unit), text


@given(st.integers(49, 83).filter(lambda inches: inches % 12))
def test_heights(inches):
    for text in spellings(numbers.spell_height, inches):
        assert (resolve("quantity", text), describe("quantity", text)[0]) == (inches, "in"), text


@given(days, st.booleans())
def test_whole_dates(day, day_first):
    for text in spellings(times.spell_date, day, day_first=day_first):
        assert resolve("date", text, now=NOW, day_first=day_first) == day, text


@given(days, st.integers(0, 364), st.booleans())
def test_a_date_with_no_year_is_the_nearest_such_day(today, distance, past):
    day = today + datetime.timedelta(days=-distance if past else distance)
    for text in spellings(times.spell_date, day, year=False):
        assert resolve("date", text, now=today, past=past) == day, text


@given(st.integers(0, 23), st.integers(0, 59) | st.sampled_from((0, 15, 30, 45)), st.booleans())
def test_times(hour, minute, exact):
    for text in spellings(times.spell_time, datetime.time(hour, minute), exact=exact):
        found, is_ambiguous = resolve("time", text), describe("time", text)[1]
        assert is_ambiguous or exact, text
        assert (found.hour % 12, found.minute) == (hour % 12, minute), text
        assert found.hour == hour or not exact, text


@given(st.integers(1, 10**6) | st.integers(1, 200).map(lambda quarters: 900 * quarters))
def test_durations(seconds):
    length = datetime.timedelta(seconds=seconds)
    for text in spellings(times.spell_duration, length):
        assert resolve("duration", text) == length, text


@given(st.sampled_from([shape for shapes in codes.SHAPES.values() for shape in shapes]), st.integers(0, 10**6))
def test_codes(shape, seed):
    code = codes.make_code(shape, Random(seed))
    assume(set(filter(str.isalpha, code)) != {"O"})  # among digits alone, a spoken "o" is a zero
    for text in spellings(codes.spell_code, code):
        assert resolve("code", text) == code.replace(" ", ""), text


@given(st.integers(0, 10**6))
def test_addresses(seed):
    for kind, address in (("email", codes.make_email(Random(seed))), ("url", codes.make_url(Random(seed)))):
        for text in spellings(codes.spell_address, address):
            assert resolve(kind, text) == address.replace(" ", ""), text


@pytest.mark.parametrize("kind", KINDS)
def test_all_that_training_says_can_be_read(kind):
    random = Random(0)
    assert [text for text in (say(kind, random) for _ in range(300)) if not is_well_formed(kind, text)] == []


@given(
    st.sampled_from(("number", "ordinal", "percent", "money", "quantity", "date", "time", "duration")),
    st.integers(0, 10**6),
    st.sampled_from(("", "on ", "at about ", "It's ", "around ")),
    st.sampled_from(("", " please", ", thanks.", " at")),
)
def test_a_span_may_be_a_word_too_wide(kind, seed, opening, closing):
    text = say(kind, Random(seed))
    wide = opening + text + closing
    assert (resolve(kind, wide, now=NOW), describe(kind, wide)) == (resolve(kind, text, now=NOW), describe(kind, text))


@given(st.sampled_from(KINDS), st.integers(0, 10**6), st.sampled_from((" um ", ", uh, ", ", er ")))
def test_a_hesitation_changes_nothing(kind, seed, hesitation):
    words = say(kind, Random(seed)).split()
    for at in range(1, len(words)):
        text = " ".join(words[:at]) + hesitation + " ".join(words[at:])
        assert resolve(kind, text, now=NOW) == resolve(kind, " ".join(words), now=NOW), text


@st.composite
def jumbles(draw):
    """The words of values of any kinds, shuffled, among any other characters."""
    random = Random(draw(st.integers(0, 10**6)))
    words = [word for kind in random.choices(KINDS, k=3) for word in say(kind, random).split()]
    words += draw(st.lists(st.text(max_size=4), max_size=2))
    return " ".join(random.sample(words, random.randint(0, min(len(words), 6))))


@given(jumbles(), jumbles(), jumbles(), st.dates())
def test_no_words_raise_an_error(text, before, after, today):
    for kind in VALUE_KINDS:
        mention = Mention(kind, len(before) + 1, len(before) + 1 + len(text))
        found = interpret(f"{before} {text} {after}", [mention], prompt=before + after)[0].context
        _, is_ambiguous = describe(kind, text, found)
        resolve(kind, text, now=today, context=found, past=is_ambiguous)
        write(kind, text, found)
        if is_well_formed(kind, text, found) and kind != "date":
            assert resolve(kind, text, now=today, context=found) is not None


@given(jumbles(), jumbles(), st.sampled_from((" to ", " or ", ", not ", " ")), st.sampled_from(KINDS), st.dates())
def test_no_pair_of_values_raises_an_error(first, last, link, kind, today):
    text = first + link + last
    mentions = [Mention(kind, 0, len(first)), Mention(kind, len(first + link), len(text))]
    for words, found in zip((first, last), interpret(text, mentions, prompt=text, earlier_text=last), strict=True):
        assert resolve(kind, words, now=today, context=found.context) is None or words.strip()
