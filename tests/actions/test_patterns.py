import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from midsentence.actions.patterns import matches, needs_backtracking


@pytest.mark.parametrize("pattern", [r"^[A-Z]{2}-?\d{1,3}$", r"\d\s\w", r"(?i)^ab", r"^(?=.*\d)[A-Z\d]+$", r"(.)\1"])
@given(text=st.text("ABab12- ", max_size=5))
def test_a_pattern_matches_what_python_matches(pattern, text):
    assert matches(pattern, text) == bool(re.search(pattern, text))


def test_nested_repeats_need_no_backtracking():
    assert not needs_backtracking(r"^(\d+-?)+X$")
    assert not matches(r"^(\d+-?)+X$", "1" * 100)
