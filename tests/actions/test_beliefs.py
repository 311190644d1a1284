import pytest
from hypothesis import given
from hypothesis import strategies as st

from midsentence.actions.beliefs import EMPTY, UNKNOWN, Blank, mixed, pruned

WEIGHTS = st.dictionaries(st.integers(0, 20) | st.sampled_from(Blank), st.floats(0.01, 1), min_size=1)


@given(WEIGHTS)
def test_pruning_makes_no_value_surer_and_loses_no_doubt(weights):
    belief = mixed(({value: 1.0}, weight) for value, weight in weights.items())
    shorter = pruned(belief)
    kept = shorter.keys() - {EMPTY, UNKNOWN}
    assert len(kept) <= 4
    assert sum(shorter.values()) == pytest.approx(1)
    assert [shorter[value] for value in kept] == pytest.approx([belief[value] for value in kept])
    assert all(belief[lost] <= belief[value] for lost in belief.keys() - shorter.keys() for value in kept)
