from datetime import date, time, timedelta
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from midsentence.actions.amending import shifted, with_part
from midsentence.actions.amounts import as_amount
from midsentence.actions.beliefs import Setting, candidates
from midsentence.actions.codes import fitted
from midsentence.actions.fields import Field
from midsentence.actions.names import as_name

SETTING = Setting(now=date(2026, 5, 13))
DATE, TIME, NAME, EMAIL, PHONE = (Field("x", kind) for kind in ("date", "time", "string", "email", "phone"))
CODE = Field("x", "pattern", pattern=r"^[A-Z]{2}-\d{4}$")


@pytest.mark.parametrize(
    ("field", "value", "operation", "text", "old", "wanted"),
    [
        (DATE, date(2026, 8, 20), "part", "the twenty-third", None, date(2026, 8, 23)),
        (DATE, date(2026, 8, 20), "part", "September", None, date(2026, 9, 20)),
        (DATE, date(2026, 8, 20), "part", "January", None, date(2027, 1, 20)),
        (DATE, date(2026, 8, 20), "part", "Tuesday", None, date(2026, 8, 18)),
        (DATE, date(2026, 5, 15), "part", "Monday", None, date(2026, 5, 18)),
        (DATE, date(1971, 7, 6), "part", "seventy-four", None, date(1974, 7, 6)),
        (DATE, date(1971, 7, 6), "part", "August", None, date(1971, 8, 6)),
        (TIME, time(7, 15), "part", "in the evening", None, time(19, 15)),
        (TIME, time(19, 15), "part", "a.m.", None, time(7, 15)),
        (TIME, time(19, 15), "part", "forty-five", None, time(19, 45)),
        (TIME, time(19, 0), "part", "half past", None, time(19, 30)),
        (CODE, "KT-4471", "end", "nine two", None, "KT-4492"),
        (CODE, "KT-4471", "start", "Q", None, "QT-4471"),
        (CODE, "KT-4471", "part", "eight", "seven", "KT-4481"),
        (CODE, "KT44", "more", "seven one", None, "KT-4471"),
        (PHONE, "07700900461", "end", "four seven one", None, "07700900471"),
        (NAME, "Steven Clarke", "part", "S T E P H E N", None, "Stephen Clarke"),
        (NAME, "Anita Shaw", "part", "Shah", None, "Anita Shah"),
        (NAME, "Carl Meyer", "part", "K", "C", "Karl Meyer"),
        (EMAIL, "jo.marino@example.com", "part", "dot org", None, "jo.marino@example.org"),
        (EMAIL, "jo.marino@example.com", "part", "sample dot net", None, "jo.marino@sample.net"),
        (EMAIL, "jo.marino@example.com", "part", "M O R E N O", None, "jo.moreno@example.com"),
    ],
)
def test_a_part_is_replaced(field, value, operation, text, old, wanted):
    assert with_part(field, value, operation, text, old, SETTING) == {wanted: 1.0}


@pytest.mark.parametrize(
    ("field", "value", "text", "old"),
    [
        (CODE, "KT-4471", "five", "four"),  # which four?
        (CODE, "KT-4471", "five", "six"),  # there is none
        (DATE, date(2026, 6, 20), "the 31st", None),
        (TIME, time(19, 30), "eight", None),
        (NAME, "Oliver Marsh", "Dawson", None),
    ],
)
def test_a_part_with_no_one_place_is_in_doubt(field, value, text, old):
    belief = with_part(field, value, "part", text, old, SETTING)
    assert all(belief[candidate] < 0.6 for candidate in candidates(belief))


@pytest.mark.parametrize(
    ("field", "value", "sign", "amount", "wanted"),
    [
        (TIME, time(19, 30), 1, "an hour", time(20, 30)),
        (TIME, time(19, 30), -1, "fifteen", time(19, 15)),
        (DATE, date(2026, 6, 1), -1, "day", date(2026, 5, 31)),
        (DATE, date(2026, 1, 31), 1, "a month", date(2026, 2, 28)),
        (Field("x", "duration"), timedelta(hours=1), 1, "half an hour", timedelta(minutes=90)),
        (Field("x", "integer"), 4, 1, 2, 6),
    ],
)
def test_a_value_is_shifted(field, value, sign, amount, wanted):
    assert shifted(field, value, sign, amount) == {wanted: 1.0}


def test_a_time_that_is_shifted_past_midnight_is_in_doubt():
    assert shifted(TIME, time(23, 30), 1, "an hour")[time(0, 30)] < 0.6


@given(st.from_regex(r"[A-Z]{2}-[0-9]{3} [0-9]{2}", fullmatch=True))
def test_a_code_is_written_with_its_patterns_separators(written):
    field = Field("x", "pattern", pattern=r"^[A-Z]{2}-\d{3} \d{2}$")
    assert fitted(field, written.replace("-", "").replace(" ", "")) == [written]


@pytest.mark.parametrize(
    ("pattern", "code", "wanted"),
    [(r"^[a-z]\d\d$", "B12", ["b12"]), (r"^[A-Z]{2}\d\d$", "B0O7", ["BO07"]), (r"^INV-\d{3}$", "204", ["INV-204"])],
)
def test_a_pattern_settles_case_the_letter_o_and_a_fixed_prefix(pattern, code, wanted):
    assert fitted(Field("x", "pattern", pattern=pattern), code) == wanted


@pytest.mark.parametrize(
    ("text", "wanted"),
    [("Keogh, K-E-O-G-H", "Keogh"), ("ann k e o g h", "ann Keogh"), ("a table for two", "a table for two")],
)
def test_a_spelled_name_is_one_word(text, wanted):
    assert as_name(text) == wanted


@pytest.mark.parametrize(
    ("name", "kind", "text", "reading", "unit", "wanted"),
    [
        ("minutes", "duration", "two hours", timedelta(hours=2), None, 120),
        ("nights", "duration", "a week", timedelta(days=7), None, 7),
        ("term_months", "duration", "two years", timedelta(days=730), None, 24),
        ("amount_cents", "money", "five dollars", 5, "USD", 500),
        ("weight_kg", "quantity", "five kilos", 5, "kg", 5),
    ],
)
def test_an_amount_is_given_in_the_fields_unit(name, kind, text, reading, unit, wanted):
    assert as_amount(Field(name, "number"), kind, text, [reading], unit, False) == {Decimal(wanted): 1.0}


@pytest.mark.parametrize(
    ("name", "kind", "text", "unit"),
    [("weight_kg", "quantity", "five ounces", "oz"), ("usd", "money", "five euros", "EUR")],
)
def test_an_amount_in_another_unit_is_in_doubt(name, kind, text, unit):
    assert as_amount(Field(name, "number"), kind, text, [5], unit, False)[5] < 0.6
