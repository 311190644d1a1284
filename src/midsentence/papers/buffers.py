"""The Word level and the gated slots of the Phrase level, which both papers share."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

import numpy as np

from midsentence.papers.formalism import Episode, Floats, Network, Signal, Trace, Units
from midsentence.papers.lexicon import ID_UNITS, FeatureLexicon

STEPS_ON, STEPS_OFF, CLOSING_STEPS = 7, 3, 15
GATE_DELAY = 3  # a word takes this long to reach a gate, through the feature and hidden units
WORD_STIMULATION, FEATURE_WEIGHT, SLOT_WEIGHT = 14.0, 9.0, 5.0
SLOT_BIAS = -5.5
TOLERANCE = 0.002  # fixed units pass on no smaller change than this, so most of them cost nothing at a step

Contents = Sequence[int | None]  # for each slot, the place in the sentence of the word that it holds


@dataclass(frozen=True)
class Spoken:
    """A word and its timing: its unit is stimulated for `on` steps, and silence follows for `off` steps."""

    word: str
    on: int = STEPS_ON
    off: int = STEPS_OFF


def speak(words: Sequence[str]) -> tuple[Spoken, ...]:
    """Give the words the timing that is used in training."""
    return tuple(Spoken(word) for word in words)


def onsets(speech: Sequence[Spoken]) -> list[int]:
    """Return the step at which each word starts, and then the step at which the last silence ends."""
    return [0, *accumulate(spoken.on + spoken.off for spoken in speech)]


class Buffers:
    """Word units, feature units, and a gated slot for each of `slot_classes`. The gates are yet to be connected."""

    def __init__(self, lexicon: FeatureLexicon, slot_classes: Sequence[str], seed: int) -> None:
        self.lexicon, self.slot_classes = lexicon, slot_classes
        self.network = network = Network(seed=seed)
        self.words = network.group(len(lexicon.words), bias=-9, decay=0.1, tolerance=TOLERANCE)
        self.gates = network.group(len(slot_classes), bias=-4, decay=0.2, learn_bias=True)

        def add_features(size: int) -> Units:
            return network.group(size, bias=-6, decay=0.5, tolerance=TOLERANCE)

        def add_slot(source: Units, gate: Units) -> Units:
            slot = network.group(len(source), bias=SLOT_BIAS, decay=0.85, tolerance=TOLERANCE)
            network.connect(source, slot, SLOT_WEIGHT, gate=gate)
            return slot

        # Feature parts lie together and ID parts elsewhere, so one span holds all that a learning unit may see.
        features = {name: add_features(len(names)) for name, names in lexicon.features.items()}
        self.slots = [add_slot(features[name], self.gates[slot]) for slot, name in enumerate(slot_classes)]
        identities = {name: add_features(ID_UNITS) for name in lexicon.features}
        slot_ids = [add_slot(identities[name], self.gates[slot]) for slot, name in enumerate(slot_classes)]
        self.features = Units(self.gates.stop, self.slots[0].start)
        self.contents = Units(self.slots[0].start, self.slots[-1].stop)
        self.visible = Units(self.features.start, self.contents.stop)

        self._columns = [np.r_[slot.columns, ids.columns] for slot, ids in zip(self.slots, slot_ids, strict=True)]
        self._spellings = list(lexicon.words)
        self._patterns = {}
        for name in lexicon.features:
            feature_part, id_part = lexicon.patterns(name)
            network.connect(self.words, features[name], FEATURE_WEIGHT * feature_part)
            network.connect(self.words, identities[name], FEATURE_WEIGHT * id_part)
            self._patterns[name] = np.hstack([feature_part, id_part])

    def stimulus(self, speech: Sequence[Spoken], silence: int = CLOSING_STEPS) -> Signal:
        """Return the word units' stimulation during the speech and the silence after it."""
        starts = onsets(speech)
        values = np.zeros((starts[-1] + silence, len(self.words)), np.float32)
        for spoken, start in zip(speech, starts, strict=False):
            self.lexicon.require(spoken.word)
            values[start : start + spoken.on, self.lexicon.words[spoken.word]] = WORD_STIMULATION
        return Signal(self.words, values)

    def episode(self, words: Sequence[str], wanted: Sequence[Contents]) -> Episode:
        """Work out each step's gate targets from the contents wanted after each word.

        A gate must be open for as long as a word lasts if that word is to fill, overwrite or empty its slot.
        """
        speech = speak(words)
        stimulus = self.stimulus(speech)
        targets = np.zeros((len(stimulus.values), len(self.gates)), np.float32)
        before: Contents = [None] * len(self.gates)
        for start, after in zip(onsets(speech), wanted, strict=False):
            changes = [old != new for old, new in zip(before, after, strict=True)]
            targets[start + GATE_DELAY : start + GATE_DELAY + STEPS_ON] = changes
            before = after
        return Episode(Signal(self.gates, targets), stimulus)

    def forced(self, episode: Episode) -> Episode:
        """Return the episode with its slots clamped to what ideal gates would put in them.

        An untrained gate fills its slot wrongly, after which the other gates' targets contradict what they see.
        """
        ideal = self.network.run(episode.stimulus, clamp=episode.targets)
        return replace(episode, clamp=Signal(self.contents, ideal.output(self.contents).copy()))

    def openness(self, trace: Trace, speech: Sequence[Spoken]) -> Floats:
        """Return each gate's mean output while each word was on the feature units, as (words, slots)."""
        gates = trace.output(self.gates)[GATE_DELAY:]
        rows = [gates[start:][: spoken.on].mean(axis=0) for spoken, start in zip(speech, onsets(speech), strict=False)]
        return np.reshape(rows, (len(speech), len(self.gates)))

    def read(self, output: Floats, words: Sequence[str], openness: Floats) -> list[tuple[int, str] | None]:
        """Read each slot as (position in the sentence, word), or as None if it is empty.

        The word is the one heard whose pattern is nearest to the slot's; its place is where the gate let it in.
        """
        heard = [self.lexicon.words[word] for word in words]
        patterns = {name: rows[heard] for name, rows in self._patterns.items()}
        filled: list[tuple[int, str] | None] = []
        for slot, name in enumerate(self.slot_classes):
            gains = patterns[name] @ (output[self._columns[slot]] - 0.5)  # how much nearer than the empty pattern
            if not words or gains.max() <= 0:
                filled.append(None)
                continue
            word = words[int(gains.argmax())]
            places = [place for place, other in enumerate(words) if other == word]
            filled.append((max(places, key=lambda place: (min(openness[place, slot], 0.5), place)), word))
        return filled
