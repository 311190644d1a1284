"""The 1990 parser is one network, in which the mapping units gate phrase blocks into clauses."""

from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from midsentence.papers import load_model
from midsentence.papers.buffers import speak
from midsentence.papers.formalism import Network, Signal
from midsentence.papers.jain1990.phrase_level import BLOCKS
from midsentence.papers.jain1990.routing import CLAUSES, PLACES, add_routing

mappings = st.lists(st.integers(0, CLAUSES - 1), min_size=BLOCKS, max_size=BLOCKS)


@cache
def bare_routing():
    """Each block has one unit of its own that is on, so a place shows which block it holds."""
    network = Network()
    inputs = network.inputs(BLOCKS * BLOCKS + BLOCKS * CLAUSES)
    return network, inputs, add_routing(network, inputs[: BLOCKS * BLOCKS], inputs[BLOCKS * BLOCKS :])


def held_blocks(*mappings_in_turn):
    network, inputs, routing = bare_routing()
    rows = [np.r_[np.eye(BLOCKS).ravel(), 0.3 + 0.05 * np.eye(CLAUSES)[each].ravel()] for each in mappings_in_turn]
    places = network.run(clamp=Signal(inputs, np.repeat(rows, 8, axis=0))).output(routing.places)[-1]
    return [np.nonzero(clause > 0.5)[1].tolist() for clause in places.reshape(CLAUSES, PLACES, BLOCKS)]


@given(earlier=mappings, mapping=mappings)
def test_a_clause_holds_its_blocks_in_order_whatever_it_held_before(earlier, mapping):
    wanted = [[block for block in range(BLOCKS) if mapping[block] == clause][:PLACES] for clause in range(CLAUSES)]
    assert held_blocks(earlier, mapping) == wanted


def test_one_run_of_the_formalism_takes_words_to_roles():
    parser = load_model("jain1990").network
    stimulus = parser.buffers.stimulus(speak(["the", "dog", "who", "slept", "was", "given", "a", "bone"]))

    def subject_as_recipient(clamp=None):
        outputs = parser.assembled.run(stimulus, clamp=clamp).output(parser.role_units[0])[-1]
        return parser.roles.groups(outputs)["roles"][0, 2]

    all_in_the_last_clause = np.tile([0.0, 0.0, 1.0], (len(stimulus.values), BLOCKS))
    mapping = Signal(parser.structure_units[: BLOCKS * CLAUSES], all_in_the_last_clause)
    assert subject_as_recipient() > 0.8
    assert subject_as_recipient(mapping) == pytest.approx(0, abs=0.3)
