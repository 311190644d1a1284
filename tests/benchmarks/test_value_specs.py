"""The scoring of dates, times and written values."""

from datetime import date

import pytest

from benchmarks.value_specs import Found, Spec, outcome, written_outcome

RANGE = Spec(kind="daterange", sentence="", start=5, end=20, now=None, allowed=[("2020-05-01", "2020-05-07")])


@pytest.mark.parametrize(
    ("days", "is_flagged", "expected"),
    [
        ((1, 7), False, "right"),
        ((1, 8), True, "flagged"),
        ((1, 8), False, "wrong"),
        ((7, 1), False, "wrong"),
        ((1,), False, "missed"),
    ],
)
def test_a_range_needs_both_its_ends_in_order(days, is_flagged, expected):
    assert outcome(RANGE, [Found(6, 9, date(2020, 5, day), is_flagged) for day in days]) == expected


def test_a_written_value_is_judged_by_its_numbers_and_not_its_style():
    golds = ("$1200", "$1,200.00", "$120", "£1200")
    assert [written_outcome("money", "twelve hundred dollars", gold) for gold in golds] == [
        "right",
        "right",
        "wrong",
        "wrong",
    ]
