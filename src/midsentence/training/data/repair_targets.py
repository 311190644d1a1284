"""Turns a passage into what a repair network reads, and what it should say of it."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from midsentence.editing.repairs import Repair, repairs_in
from midsentence.engine.distances import distance_classes
from midsentence.text.annotation import FILLER, HESITATIONS, REPARANDUM, Labelled
from midsentence.training.data.noise import Noise
from midsentence.training.data.plan import Passage
from midsentence.training.data.targets import IGNORE, Array

_STYLES = {"bare": 50, "written": 34, "lower": 4, "names": 5, "sparse": 7}
_CUT_SHARE = 0.12  # of passages, since it is also asked about utterances that are still open
_LONGEST = 110  # words


class RepairExample(NamedTuple):
    words: Sequence[Labelled]  # as the network sees them: restyled, and perhaps cut short
    repairs: Sequence[Repair]
    is_cut: bool = False


class RepairTargets(NamedTuple):
    """For B passages of at most N words, with K repairs among them."""

    lengths: Array  # [B]
    distances: Array  # [N, N]
    words: Array  # [B, N, 5]: the kind of anchor; whether it is a hesitation, old, in a term, and new
    repairs: Array  # [K, 6]: the passage, the anchor, and the four pointers


def repair_example(passage: Passage, noise: Noise | None, random: Random) -> RepairExample:
    words: list[Labelled] = []
    for sentence in passage.sentences:
        own = list((noise.stumble(sentence, passage.noise, random) if noise else sentence).words)
        if sentence.complete and not own[-1].punctuation:
            own[-1] = own[-1]._replace(punctuation="?" if sentence.mood == "question" else ".")
        words += own
    style = "written" if passage.needs_punctuation else random.choices(list(_STYLES), list(_STYLES.values()))[0]
    heard = min(random.randint(1, len(words)) if random.random() < _CUT_SHARE else len(words), _LONGEST)
    styled = [_restyled(word, style, random) for word in words[:heard]]
    if random.random() < 0.3:  # the last stop has often not been written yet
        styled[-1] = styled[-1]._replace(punctuation="")
    return RepairExample(words=styled, repairs=repairs_in(words), is_cut=heard < len(words))


def _restyled(word: Labelled, style: str, random: Random) -> Labelled:
    if style == "written":
        return word
    if style == "sparse":  # recognisers leave out many commas
        return word._replace(punctuation="") if word.punctuation == "," and random.random() < 0.6 else word
    text = word.text if style == "names" else word.text.lower()
    punctuation = word.punctuation if style == "lower" else ""
    return (
        word
        if (text, punctuation) == (word.text, word.punctuation)
        else word._replace(text=text, punctuation=punctuation)
    )


def repair_targets(examples: Sequence[RepairExample]) -> RepairTargets:
    width = max(len(example.words) for example in examples)
    words = np.full((len(examples), width, 5), IGNORE, np.int64)
    pointers = []
    for row, example in enumerate(examples):
        heard, own = len(example.words), words[row]
        own[:heard] = [_unrepaired(word) for word in example.words]
        for index, word in enumerate(example.words[:-1]):
            if (
                word.disfluency is None and not example.words[index + 1].repair
            ):  # a repair may follow a word not labelled
                own[index + 1, 0] = IGNORE
        if example.is_cut:  # what its last words are may turn on the next
            own[max(heard - 2, 0) : heard] = IGNORE
        for repair in example.repairs:
            if _mark(repair, example.words, own[:heard]):
                term = repair.term.start if repair.term else repair.anchor
                new_last = repair.new.stop - 1 if repair.is_new_known and not repair.cancels else IGNORE
                pointers.append((row, repair.anchor, repair.old.start, repair.old[-1], term, new_last))
    return RepairTargets(
        lengths=np.array([len(example.words) for example in examples]),
        distances=distance_classes(width),
        words=words,
        repairs=np.array(pointers, np.int64).reshape(-1, 6),
    )


def _unrepaired(word: Labelled) -> tuple[int, ...]:
    if word.disfluency is None:
        return (IGNORE,) * 5
    return 0, word.disfluency == FILLER, IGNORE if word.disfluency == REPARANDUM else 0, 0, 0


def _mark(repair: Repair, words: Sequence[Labelled], labels: Array) -> bool:
    """Label the heard part of a repair, and say whether all of it has been heard."""
    is_heard = max(repair.anchor + 1, repair.new.stop) <= len(words)
    for column, part in enumerate((repair.old, repair.term, repair.new), 2):
        labels[part.start : part.stop, column] = 1 if is_heard else IGNORE
    if not repair.is_new_known:
        labels[repair.anchor : repair.anchor + len(repair.old) + 1, 4] = IGNORE
    for index in repair.term:
        if index < len(words):  # an editing term goes with its repair or not at all
            labels[index, 1] = words[index].text.lower() in HESITATIONS
    labels[repair.anchor : repair.anchor + 1, 0] = 1 + repair.cancels if is_heard else IGNORE
    return is_heard
