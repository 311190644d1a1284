"""The 1990 network: three modules assembled, running them, and reading a parse from their units."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

import numpy as np

from midsentence.papers.activity import Activity
from midsentence.papers.analysis import NOUN_ROLES, Analysis, Block, ClauseLink
from midsentence.papers.buffers import CLOSING_STEPS, Spoken
from midsentence.papers.errors import CapacityError
from midsentence.papers.formalism import Floats, Network
from midsentence.papers.jain1990.phrase_level import BLOCKS, SLOTS, build_phrase_level
from midsentence.papers.labeller import ACTIVE, Labeller
from midsentence.papers.lexicon import Lexicon

CLAUSES, CLAUSE_BLOCKS = 3, 6
ROLES = (*NOUN_ROLES, "action")
STRUCTURE_GROUPS = {"mapping": (BLOCKS, CLAUSES), "relative": (CLAUSES, BLOCKS), "subordinate": (CLAUSES, CLAUSES)}
ROLE_GROUPS = {"roles": (CLAUSE_BLOCKS, len(ROLES)), "modifies": (CLAUSE_BLOCKS, CLAUSE_BLOCKS)}
STRUCTURE_HIDDEN, ROLE_HIDDEN = 48, 32
_VERBS = {"verb", "be", "have"}


class Network1990:
    """Untrained until `training.train_network` or `weights.load_weights` has been given it.

    In an Activity, "roles" and "modifies" are (steps, clauses, ...): one set of weights labels all three clauses.
    """

    def __init__(self, lexicon: Lexicon, *, seed: int = 0, velocity: bool = True, shared: bool = True) -> None:
        self.lexicon, self.seed, self.velocity, self.shared = lexicon, seed, velocity, shared
        self.buffers = build_phrase_level(lexicon, seed=seed, velocity=velocity, shared=shared)
        block = len(self.buffers.contents) // BLOCKS
        self.structure = Labeller(
            BLOCKS * block, STRUCTURE_HIDDEN, STRUCTURE_GROUPS, seed=seed + 1000, velocity=velocity
        )
        self.roles = Labeller(CLAUSE_BLOCKS * block, ROLE_HIDDEN, ROLE_GROUPS, seed=seed + 2000, velocity=velocity)

    def modules(self) -> dict[str, Network]:
        return {"phrase": self.buffers.network, "structure": self.structure.network, "roles": self.roles.network}

    def with_lexicon(self, lexicon: Lexicon) -> "Network1990":
        other = Network1990(lexicon, seed=self.seed, velocity=self.velocity, shared=self.shared)
        for name, module in other.modules().items():
            module.parameters[:] = self.modules()[name].parameters
        return other

    def run(self, speech: Sequence[Spoken], silence: int = CLOSING_STEPS, after: Activity | None = None) -> Activity:
        # Nothing feeds back from one level to the level below, so running them in turn equals running them together.
        buffers, states = self.buffers, after.states if after else (None,) * (2 + CLAUSES)
        phrase = buffers.network.run(buffers.stimulus(speech, silence), state=states[0])
        contents = phrase.output(buffers.contents)
        structure = self.structure.run(contents, states[1])
        labels = self.structure.groups(structure.output(self.structure.labels).copy())
        routed = _route(contents, labels["mapping"])
        clauses = [self.roles.run(blocks, state) for blocks, state in zip(routed, states[2:], strict=True)]
        labels |= self.roles.groups(np.stack([clause.output(self.roles.labels) for clause in clauses], axis=1))

        words, openness = tuple(spoken.word for spoken in speech), buffers.openness(phrase, speech)
        if after:
            words, openness = after.words + words, np.vstack([after.openness, openness])
        ends = tuple(trace.state for trace in (phrase, structure, *clauses))
        return Activity(words, openness, ends, phrase.output(buffers.gates).copy(), labels)

    def read(self, activity: Activity) -> Analysis:
        slots = self.buffers.read(activity.states[0].output, activity.words, activity.openness)
        held = [[word for word in slots[block * SLOTS :][:SLOTS] if word] for block in range(BLOCKS)]
        phrase_of = {block: phrase for phrase, block in enumerate(b for b in range(BLOCKS) if held[b])}
        labels = {name: trace[-1] for name, trace in activity.labels.items()}
        clause_of = labels["mapping"].argmax(axis=1).tolist()
        members = [[block for block in phrase_of if clause_of[block] == clause] for clause in range(CLAUSES)]

        blocks = []
        for block in phrase_of:
            positions, words = zip(*held[block], strict=True)
            clause = clause_of[block]
            place = members[clause].index(block)
            rivals = [Block(words, clause, positions=positions, strength=ACTIVE)]
            if place < CLAUSE_BLOCKS:
                for role, output in zip(ROLES, labels["roles"][clause, place], strict=True):
                    rivals.append(Block(words, clause, role, None, positions, float(output)))
                for other, output in zip(members[clause][:place], labels["modifies"][clause, place], strict=False):
                    rivals.append(Block(words, clause, None, phrase_of[other], positions, float(output)))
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
        if len({min(held) for block in analysis.blocks if (held := verbs & set(block.positions))}) > CLAUSES:
            raise CapacityError(f"too many clauses: the 1990 network has room for {CLAUSES}")
        if any(sum(block.clause == clause for block in analysis.blocks) > CLAUSE_BLOCKS for clause in range(CLAUSES)):
            raise CapacityError(f"too many phrases in one clause: the 1990 network has room for {CLAUSE_BLOCKS}")
        stored = {position for block in analysis.blocks for position in block.positions}
        if len(stored) < len(activity.words) and len(analysis.blocks) == BLOCKS:
            raise CapacityError(f"too many phrases: the 1990 network has room for {BLOCKS}")


def _route(contents: Floats, mapping: Floats) -> Floats:
    """At each step, copy every filled block to the next free place in the clause of its strongest mapping unit."""
    blocks = contents.reshape(len(contents), BLOCKS, -1)
    belongs = (mapping.argmax(axis=2)[..., None] == np.arange(CLAUSES)) & (blocks.max(axis=2) > 0.5)[..., None]
    places = belongs.cumsum(axis=1) - 1
    step, block, clause = np.nonzero(belongs & (places < CLAUSE_BLOCKS))
    routed = np.zeros((CLAUSES, len(contents), CLAUSE_BLOCKS, blocks.shape[2]), contents.dtype)
    routed[clause, step, places[step, block, clause]] = blocks[step, block]
    return routed.reshape(CLAUSES, len(contents), -1)


def _read_links(
    labels: dict[str, Floats], members: list[list[int]], phrase_of: dict[int, int]
) -> tuple[ClauseLink, ...]:
    """The strongest link units win, so long as no clause hangs on two things or, in the end, on itself."""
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
