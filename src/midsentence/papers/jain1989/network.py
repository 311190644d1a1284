"""The 1989 network: its wiring, running it, and reading a parse from its units."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace

from midsentence.papers.activity import Activity, present, share_parameters
from midsentence.papers.analysis import NOUN_ROLES, Analysis, Block, ClauseLink
from midsentence.papers.buffers import CLOSING_STEPS, Buffers, Spoken
from midsentence.papers.errors import CapacityError
from midsentence.papers.formalism import Floats, Network, Trace
from midsentence.papers.labeller import ACTIVE, Labeller
from midsentence.papers.lexicon import FeatureLexicon

NOUN_BLOCKS, VERB_BLOCKS = 3, 2
NOUN_SLOTS = ("preposition", "determiner", "adjective", "adjective", "noun")
VERB_SLOTS = ("auxiliary", "adverb", "verb")
SLOT_CLASSES = NOUN_SLOTS * NOUN_BLOCKS + VERB_SLOTS * VERB_BLOCKS
# Noun blocks are numbered 0 to 2, and verb blocks 3 and 4.
BLOCK_SLOTS = (range(0, 5), range(5, 10), range(10, 15), range(15, 18), range(18, 21))
STRUCTURE_GROUPS = {
    **dict.fromkeys(NOUN_ROLES, (NOUN_BLOCKS, VERB_BLOCKS)),
    "modifies": (NOUN_BLOCKS, NOUN_BLOCKS),
    "relative": (VERB_BLOCKS, NOUN_BLOCKS),
    "subordinate": (VERB_BLOCKS, VERB_BLOCKS),
}
HIDDEN, FORMAT_1_HIDDEN = 32, 24  # at each level


class Network1989:
    """The 1989 parser. It is untrained until `training.train_network` has run or a `WeightsFile` has filled it."""

    def __init__(
        self, lexicon: FeatureLexicon, *, seed: int = 0, velocity: bool = True, hidden_count: int = HIDDEN
    ) -> None:
        self.lexicon, self.seed, self.velocity, self.hidden_count = lexicon, seed, velocity, hidden_count
        self.buffers = buffers = Buffers(lexicon, SLOT_CLASSES, seed)
        hidden = buffers.network.group(hidden_count, learn_bias=True)
        for source, target in ((buffers.visible, hidden), (buffers.gates, hidden), (hidden, buffers.gates)):
            buffers.network.learn(source, target, velocity=velocity)
        self.structure = Labeller(
            len(buffers.visible), hidden_count, STRUCTURE_GROUPS, seed=seed + 1000, velocity=velocity
        )
        self.assembled = deepcopy(buffers.network)
        (self.structure_units,) = self.structure.install(self.assembled, [[[buffers.visible]]])
        share_parameters(self.assembled, self.modules().values())

    def modules(self) -> dict[str, Network]:
        return {"phrase": self.buffers.network, "structure": self.structure.network}

    def with_lexicon(self, lexicon: FeatureLexicon) -> "Network1989":
        other = Network1989(lexicon, seed=self.seed, velocity=self.velocity, hidden_count=self.hidden_count)
        other.assembled.parameters[:] = self.assembled.parameters
        return other

    def run(self, speech: Sequence[Spoken], silence: int = CLOSING_STEPS, after: Activity | None = None) -> Activity:
        return present(self, speech, silence, after, self._labels)

    def _labels(self, trace: Trace) -> dict[str, Floats]:
        return self.structure.groups(trace.output(self.structure_units).copy())

    def read(self, activity: Activity) -> Analysis:
        slots = self.buffers.read(activity.state.output, activity.words, activity.openness)
        held = [sorted(word for slot in span if (word := slots[slot])) for span in BLOCK_SLOTS]
        held = [_as_last_said(block, activity.words) for block in held]
        order = sorted((block for block, words in enumerate(held) if words), key=lambda block: held[block][-1])
        phrase_of = {block: phrase for phrase, block in enumerate(order)}
        labels = {name: trace[-1] for name, trace in activity.labels.items()}

        blocks = []
        for block in order:
            word_indices, words = zip(*held[block], strict=True)
            if block >= NOUN_BLOCKS:
                blocks.append(Block(words=words, clause=block - NOUN_BLOCKS, role="action", word_indices=word_indices))
                continue
            unlabelled = Block(words=words, clause=None, word_indices=word_indices, strength=ACTIVE)
            rivals = [
                replace(unlabelled, clause=verb, role=role, strength=float(labels[role][block, verb]))
                for role in NOUN_ROLES
                for verb in range(VERB_BLOCKS)
            ] + [
                replace(unlabelled, modifies=phrase_of[other], strength=float(labels["modifies"][block, other]))
                for other in range(block)
                if other in phrase_of
            ]
            outputs = tuple(float(labels[role][block].max()) for role in NOUN_ROLES)
            blocks.append(replace(max([unlabelled, *rivals], key=lambda rival: rival.strength), outputs=outputs))

        expected = tuple(
            (verb, role)
            for verb in range(VERB_BLOCKS)
            for role in NOUN_ROLES
            if any(labels[role][block, verb] > 0.5 for block in range(NOUN_BLOCKS) if block not in phrase_of)
        )
        return Analysis(tuple(blocks), _read_links(labels, phrase_of), expected)

    def role_outputs(self, activity: Activity) -> dict[str, Floats]:
        return {role: activity.labels[role].swapaxes(1, 2) for role in NOUN_ROLES}

    def check_capacity(self, activity: Activity, analysis: Analysis) -> None:
        # A phrase too many may overwrite a block and leave no mark there, so the heads are counted as they are heard.
        nouns = verbs = 0
        before: frozenset[str] = frozenset()
        in_predicate = False  # adjectives straight after a copula take a block, with or without a noun
        for features in map(self.lexicon.features_of, activity.words):
            if "adverb" in features:
                continue
            nouns += ("noun" in features and not in_predicate) or ("adjective" in features and "copula" in before)
            verbs += "verb" in features and "auxiliary" not in before
            in_predicate = "adjective" in features and (in_predicate or "copula" in before)
            before = features
        for count, limit, what in ((nouns, NOUN_BLOCKS, "noun phrases"), (verbs, VERB_BLOCKS, "clauses")):
            if count > limit:
                raise CapacityError(f"too many {what}: the 1989 network has room for {limit}")


def _as_last_said(block: list[tuple[int, str]], heard: Sequence[str]) -> list[tuple[int, str]]:
    """Move a repeated word's position to its repeat, since a gate need not reopen for a word that its slot holds."""
    placed = block[-1:]
    for word_index, word in reversed(block[:-1]):
        repeats = (index for index in range(word_index, placed[0][0]) if heard[index] == word)
        placed.insert(0, (max(repeats, default=word_index), word))
    return placed


def _read_links(labels: dict[str, Floats], phrase_of: dict[int, int]) -> tuple[ClauseLink, ...]:
    """Choose the strongest link unit. All are rivals, because two clauses have only one link between them."""
    verbs = [verb for verb in range(VERB_BLOCKS) if NOUN_BLOCKS + verb in phrase_of]
    rivals = {}
    for verb in verbs:
        for noun in set(range(NOUN_BLOCKS)) & set(phrase_of):
            rivals[ClauseLink(verb, "relative", phrase_of[noun])] = labels["relative"][verb, noun]
        for other in set(verbs) - {verb}:
            rivals[ClauseLink(verb, "subordinate", other)] = labels["subordinate"][verb, other]
    best = max(rivals, key=lambda link: rivals[link], default=None)
    return (best,) if best and rivals[best] > ACTIVE else ()
