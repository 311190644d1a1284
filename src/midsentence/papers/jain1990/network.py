"""The 1990 network: three modules assembled into one, running it, and reading a parse from its units."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import permutations

import numpy as np

from midsentence.papers.activity import Activity, present, share_parameters
from midsentence.papers.analysis import NOUN_ROLES, Analysis, Block, ClauseLink
from midsentence.papers.buffers import CLOSING_STEPS, Spoken
from midsentence.papers.errors import CapacityError
from midsentence.papers.formalism import Floats, Network, Trace, Units
from midsentence.papers.jain1990.phrase_level import BLOCKS, SLOTS, build_phrase_level
from midsentence.papers.jain1990.routing import CLAUSES, PLACES, add_routing
from midsentence.papers.labeller import ACTIVE, Labeller
from midsentence.papers.lexicon import FeatureLexicon

ROLES = (*NOUN_ROLES, "action")
STRUCTURE_GROUPS = {"mapping": (BLOCKS, CLAUSES), "relative": (CLAUSES, BLOCKS), "subordinate": (CLAUSES, CLAUSES)}
ROLE_GROUPS = {"roles": (PLACES, len(ROLES)), "modifies": (PLACES, PLACES)}
STRUCTURE_HIDDEN, ROLE_HIDDEN = 48, 32
_VERBS = {"verb", "be", "have"}


@dataclass(frozen=True)
class Design1990:
    """Which weights are shared.

    Attributes:
        slaved_blocks: The Phrase level's blocks learn as one.
        slaved_slots: The Clause Roles level weighs a word alike in any slot of its block.
    """

    slaved_blocks: bool = True
    slaved_slots: bool = True


class Network1990:
    """The 1990 parser. It is untrained until `training.train_network` has run or a `WeightsFile` has filled it.

    In an Activity, "roles" and "modifies" are (steps, clauses, ...): one set of weights labels all three clauses.
    "gates" are the routing's, as (steps, blocks, clauses, places).
    """

    def __init__(self, lexicon: FeatureLexicon, design: Design1990 | None = None, *, seed: int = 0) -> None:
        self.lexicon, self.seed = lexicon, seed
        self.design = design = design or Design1990()
        self.buffers = build_phrase_level(lexicon, seed=seed, shared=design.slaved_blocks)
        contents = self.buffers.contents
        self.structure = Labeller(len(contents), STRUCTURE_HIDDEN, STRUCTURE_GROUPS, seed=seed + 1000)
        place_inputs = len(self.buffers.features) * (1 if design.slaved_slots else SLOTS)
        self.roles = Labeller(PLACES * place_inputs, ROLE_HIDDEN, ROLE_GROUPS, seed=seed + 2000)

        self.assembled = deepcopy(self.buffers.network)
        (self.structure_units,) = self.structure.install(self.assembled, [[[contents]]])
        self.routing = add_routing(self.assembled, contents, mapping=self.structure_units[: BLOCKS * CLAUSES])
        clauses = [self._role_inputs(clause) for clause in self.routing.places.split(CLAUSES)]
        self.role_units = self.roles.install(self.assembled, clauses)
        share_parameters(self.assembled, self.modules().values())

    def _role_inputs(self, clause: Units) -> list[list[Units]]:
        """List a clause's input spans, grouping those that share their weights."""
        return [place.split(SLOTS) for place in clause.split(PLACES)] if self.design.slaved_slots else [[clause]]

    def modules(self) -> dict[str, Network]:
        return {"phrase": self.buffers.network, "structure": self.structure.network, "roles": self.roles.network}

    def with_lexicon(self, lexicon: FeatureLexicon) -> "Network1990":
        other = Network1990(lexicon, self.design, seed=self.seed)
        other.assembled.parameters[:] = self.assembled.parameters
        return other

    def run(self, speech: Sequence[Spoken], silence: int = CLOSING_STEPS, after: Activity | None = None) -> Activity:
        return present(self, speech, silence, after, self._labels)

    def _labels(self, trace: Trace) -> dict[str, Floats]:
        structure = self.structure.groups(trace.output(self.structure_units).copy())
        roles = self.roles.groups(np.stack([trace.output(units) for units in self.role_units], axis=1))
        gates = trace.output(self.routing.gates).reshape(-1, BLOCKS, CLAUSES, PLACES).copy()
        return {**structure, **roles, "gates": gates}

    def read(self, activity: Activity) -> Analysis:
        slots = self.buffers.read(activity.state.output, activity.words, activity.openness)
        held = [[word for word in slots[block * SLOTS :][:SLOTS] if word] for block in range(BLOCKS)]
        phrase_of = {block: phrase for phrase, block in enumerate(b for b in range(BLOCKS) if held[b])}
        labels = {name: trace[-1] for name, trace in activity.labels.items()}
        clause_of = labels["mapping"].argmax(axis=1).tolist()
        members = [[block for block in phrase_of if clause_of[block] == clause] for clause in range(CLAUSES)]
        gates = {block: labels["gates"][block, clause_of[block]] for block in phrase_of}
        place_of = {block: int(gates[block].argmax()) for block in phrase_of if gates[block].max() > 0.5}

        blocks = []
        for block in phrase_of:
            word_indices, words = zip(*held[block], strict=True)
            clause = clause_of[block]
            unlabelled = Block(words=words, clause=clause, word_indices=word_indices, strength=ACTIVE)
            rivals = [unlabelled]
            if block in place_of:
                for role, output in zip(ROLES, labels["roles"][clause, place_of[block]], strict=True):
                    rivals.append(replace(unlabelled, role=role, strength=float(output)))
                for other in members[clause]:
                    if other < block and other in place_of:
                        output = labels["modifies"][clause, place_of[block], place_of[other]]
                        rivals.append(replace(unlabelled, modifies=phrase_of[other], strength=float(output)))
            outputs = tuple(rival.strength for rival in rivals if rival.role in NOUN_ROLES)
            blocks.append(replace(max(rivals, key=lambda rival: rival.strength), outputs=outputs))

        expected = tuple(
            (clause, role)
            for clause in range(CLAUSES)
            for column, role in enumerate(NOUN_ROLES)
            if members[clause] and (labels["roles"][clause, len(members[clause]) :, column] > 0.5).any()
        )
        return Analysis(tuple(blocks), _read_links(labels, members, phrase_of), expected)

    def role_outputs(self, activity: Activity) -> dict[str, Floats]:
        return {role: activity.labels["roles"][..., column] for column, role in enumerate(ROLES)}

    def check_capacity(self, activity: Activity, analysis: Analysis) -> None:
        verbs = {at for at, word in enumerate(activity.words) if self.lexicon.features_of(word) & _VERBS}
        # A set, because noise can put one verb into two blocks.
        if len({min(held) for block in analysis.blocks if (held := verbs & set(block.word_indices))}) > CLAUSES:
            raise CapacityError(f"too many clauses: the 1990 network has room for {CLAUSES}")
        if any(sum(block.clause == clause for block in analysis.blocks) > PLACES for clause in range(CLAUSES)):
            raise CapacityError(f"too many phrases in one clause: the 1990 network has room for {PLACES}")
        stored = {word_index for block in analysis.blocks for word_index in block.word_indices}
        if len(stored) < len(activity.words) and len(analysis.blocks) == BLOCKS:
            raise CapacityError(f"too many phrases: the 1990 network has room for {BLOCKS}")


def _read_links(
    labels: dict[str, Floats], members: list[list[int]], phrase_of: dict[int, int]
) -> tuple[ClauseLink, ...]:
    """Choose the strongest links, allowing each clause one parent and skipping any link that would make a cycle."""
    rivals = []
    for clause, other in permutations((clause for clause in range(CLAUSES) if members[clause]), 2):
        rivals.append((labels["subordinate"][clause, other], other, ClauseLink(clause, "subordinate", other)))
        for block in members[other]:
            rivals.append((labels["relative"][clause, block], other, ClauseLink(clause, "relative", phrase_of[block])))
    links, above = [], dict[int, int]()
    for output, other, link in sorted(rivals, key=lambda rival: -rival[0]):
        top = other
        while top in above:
            top = above[top]
        if output > ACTIVE and link.clause not in above and top != link.clause:
            above[link.clause] = other
            links.append(link)
    return tuple(sorted(links, key=lambda link: link.clause))
