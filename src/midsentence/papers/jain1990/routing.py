"""The fixed units through which the mapping units gate phrase blocks into the places of their clauses.

A block goes to the clause of its strongest mapping unit, and there to the place after the earlier blocks of that
clause. Four layers of threshold units work that out, and the last of them are the gates.
"""

from dataclasses import dataclass
from itertools import permutations, product

import numpy as np

from midsentence.papers.buffers import TOLERANCE
from midsentence.papers.formalism import Floats, Network, Units
from midsentence.papers.jain1990.phrase_level import BLOCKS

CLAUSES, PLACES = 3, 6
COMPARISON_WEIGHT = 1000.0  # tells apart mapping units that differ by a few thousandths
LOGIC_WEIGHT = 40.0  # half of this shuts a gate to within rounding
COPY_WEIGHT, COPY_BIAS = 8.3, -5.5  # a place repeats a slot's outputs at rest and when full


@dataclass(frozen=True)
class Routing:
    """The routing's units. `gates` are ordered as (blocks, clauses, places), `places` as (clauses, places, units)."""

    gates: Units
    places: Units


def add_routing(network: Network, contents: Units, mapping: Units) -> Routing:
    """Wire the blocks in `contents` to the clauses, under the `mapping` units, which lie as (blocks, clauses)."""
    members = _add_winners(network, mapping)
    gates = _add_place_gates(network, members)
    blocks = contents.split(BLOCKS)
    places = network.group(CLAUSES * PLACES * len(blocks[0]), bias=COPY_BIAS, decay=0, tolerance=TOLERANCE)
    targets = places.split(CLAUSES * PLACES)
    for gate, (block, clause, place) in enumerate(product(range(BLOCKS), range(CLAUSES), range(PLACES))):
        if place <= block:
            network.connect(blocks[block], targets[clause * PLACES + place], COPY_WEIGHT, gate=gates[gate])
    # Behind shut gates a place would keep a block that has since been mapped elsewhere. An open gate lets it decay.
    always_open = network.group(1, bias=LOGIC_WEIGHT)
    for target in targets:
        network.connect(target, target, 0.0, gate=always_open)
    return Routing(gates=gates, places=places)


def _add_winners(network: Network, mapping: Units) -> Units:
    """Add, for each mapping unit, a unit that is on while the mapping unit is above both of its rivals."""
    pairs = list(permutations(range(CLAUSES), 2))
    comparing, collecting = np.zeros((CLAUSES, len(pairs))), np.zeros((len(pairs), CLAUSES))
    for pair, (clause, rival) in enumerate(pairs):
        comparing[clause, pair], comparing[rival, pair] = 1, -1
        collecting[pair, clause] = 1
    is_above = network.group(BLOCKS * len(pairs), decay=0, tolerance=TOLERANCE)
    network.connect(mapping, is_above, COMPARISON_WEIGHT * _for_each_block(comparing))
    winners = _add_threshold_units(network, BLOCKS * CLAUSES, at_least=CLAUSES - 1)
    network.connect(is_above, winners, LOGIC_WEIGHT * _for_each_block(collecting))
    return winners


def _add_place_gates(network: Network, members: Units) -> Units:
    """Add the gates. The gate to place n opens if its block is in the clause, after exactly n other blocks."""
    earlier_in_clause = np.kron(np.triu(np.ones((BLOCKS, BLOCKS)), 1), np.eye(CLAUSES))
    gates = _add_threshold_units(network, len(members) * PLACES, at_least=2)
    for count in range(PLACES + 1):
        reached = _add_threshold_units(network, len(members), at_least=count)
        network.connect(members, reached, LOGIC_WEIGHT * earlier_in_clause)
        opens_or_shuts = (np.arange(PLACES) == count) * 1.0 - (np.arange(PLACES) == count - 1)
        network.connect(reached, gates, LOGIC_WEIGHT * np.kron(np.eye(len(members)), opens_or_shuts))
    network.connect(members, gates, LOGIC_WEIGHT * np.kron(np.eye(len(members)), np.ones(PLACES)))
    return gates


def _add_threshold_units(network: Network, size: int, at_least: int) -> Units:
    return network.group(size, bias=LOGIC_WEIGHT * (0.5 - at_least), decay=0, tolerance=TOLERANCE)


def _for_each_block(weights: Floats) -> Floats:
    return np.kron(np.eye(BLOCKS), weights)
