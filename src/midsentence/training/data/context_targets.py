"""Turns a passage into what the context network reads, and what it should say of it."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from midsentence.editing.repairs import Repair, repairs_in
from midsentence.engine.distances import distance_classes
from midsentence.text.annotation import CASES, FILLER, HESITATIONS, PUNCTUATION_MARKS, REPARANDUM, Labelled
from midsentence.training.data.noise import Noise
from midsentence.training.data.plan import Passage
from midsentence.training.data.stumbles import INSERTED
from midsentence.training.data.targets import IGNORE, Array

_STYLES = {"bare": 50, "written": 32, "lower": 4, "names": 5, "sparse": 7, "upper": 2}
_FORMATTING_STYLES = {"bare": 78, "written": 13, "lower": 1, "names": 4, "sparse": 3, "upper": 1}
_HIDES_PUNCTUATION, _HIDES_CAPITALS = ("bare", "names", "upper"), ("bare", "lower", "upper")
_CUT_SHARE = 0.12  # of passages, since it is also asked about utterances that are still open
LONGEST_EXAMPLE = 176  # words


class ContextExample(NamedTuple):
    words: Sequence[Labelled]  # as the network sees them: restyled, and perhaps cut short
    repairs: Sequence[Repair]
    is_cut: bool
    formatting: Sequence[tuple[int, int]]  # the mark after each word and its case, where they are hidden and known


class ContextTargets(NamedTuple):
    """For B passages of at most N words, with K repairs among them."""

    lengths: Array  # [B]
    distances: Array  # [N, N]
    words: Array  # [B, N, 5]: the kind of anchor; whether it is a hesitation, old, in a term, and new
    formatting: Array  # [B, N, 3]: the mark after it, its case, and whether it is a discourse marker
    repairs: Array  # [K, 6]: the passage, the anchor, and the four pointers


def context_example(passage: Passage, noise: Noise | None, random: Random) -> ContextExample:
    words = joined_words(passage, noise, random)
    styles = _FORMATTING_STYLES if passage.is_well_written else _STYLES
    style = "written" if passage.needs_punctuation else random.choices(list(styles), list(styles.values()))[0]
    heard = min(random.randint(1, len(words)) if random.random() < _CUT_SHARE else len(words), LONGEST_EXAMPLE)
    styled = restyled(words[:heard], style, random)
    if random.random() < 0.3:  # the last stop has often not been written yet
        styled[-1] = styled[-1]._replace(punctuation="")
    formatting = _formatting(words[:heard], style) if passage.is_well_written else [(IGNORE, IGNORE)] * heard
    if heard < len(words):
        formatting[-1] = IGNORE, formatting[-1][1]
    return ContextExample(words=styled, repairs=repairs_in(words), is_cut=heard < len(words), formatting=formatting)


def joined_words(passage: Passage, noise: Noise | None, random: Random) -> list[Labelled]:
    """The words of all its sentences, some with stumbles, and each whole one with a closing mark."""
    words: list[Labelled] = []
    for sentence in passage.sentences:
        own = list((noise.stumble(sentence, passage.noise, random) if noise else sentence).words)
        if sentence.complete and not own[-1].punctuation:
            own[-1] = own[-1]._replace(punctuation="?" if sentence.is_question else ".")
        words += own
    return words


def restyled(words: Sequence[Labelled], style: str, random: Random) -> list[Labelled]:
    if style == "written":
        return list(words)
    if style == "sparse":  # recognisers leave out many commas
        return [w._replace(punctuation="") if w.punctuation == "," and random.random() < 0.6 else w for w in words]
    recase = str.upper if style == "upper" else str.lower
    styled = []
    for word in words:
        text = word.text if style == "names" else recase(word.text)
        punctuation = word.punctuation if style == "lower" else ""
        is_same = text == word.text and punctuation == word.punctuation
        styled.append(word if is_same else word._replace(text=text, punctuation=punctuation))
    return styled


def _formatting(words: Sequence[Labelled], style: str) -> list[tuple[int, int]]:
    rows, opens_sentence = [], True
    for word in words:
        mark = _mark_class(word.punctuation)
        # A sentence's first capital says nothing of the word, and a generated stumble was never written by anyone.
        case = _case_class(word.text)
        is_case_known = style in _HIDES_CAPITALS and not (opens_sentence and CASES[case] == "title")
        is_mark_known = style in _HIDES_PUNCTUATION and word.key != INSERTED
        rows.append((mark if is_mark_known else IGNORE, case if is_case_known else IGNORE))
        closes = mark == IGNORE or PUNCTUATION_MARKS[mark] in (".", "?") or '"' in word.punctuation
        opens_sentence = closes or (opens_sentence and word.key == INSERTED)
    return rows


def _mark_class(punctuation: str) -> int:
    """Dashes, brackets and ellipses stand for any mark or none, so they teach nothing."""
    marks = punctuation.strip("\"'“”‘’")
    simple = {"": "", ",": ",", ":": ",", ".": ".", "!": ".", ";": ".", "?": "?"}.get(marks)
    return IGNORE if simple is None else PUNCTUATION_MARKS.index(simple)


def _case_class(text: str) -> int:
    case = "upper" if len(text) > 1 and text.isupper() else "title" if text[0].isupper() else "lower"
    return CASES.index(case)


def context_targets(examples: Sequence[ContextExample]) -> ContextTargets:
    width = max(len(example.words) for example in examples)
    words = np.full((len(examples), width, 5), IGNORE, np.int64)
    formatting = np.full((len(examples), width, 3), IGNORE, np.int64)
    pointers = []
    for row, example in enumerate(examples):
        heard, own = len(example.words), words[row]
        own[:heard] = [_unrepaired(word) for word in example.words]
        formatting[row, :heard, :2] = example.formatting
        formatting[row, :heard, 2] = [IGNORE if word.marker is None else word.marker for word in example.words]
        for index, word in enumerate(example.words[:-1]):
            may_be_repaired = word.disfluency is None and not example.words[index + 1].repair
            if may_be_repaired:
                own[index + 1, 0] = IGNORE
        if example.is_cut:  # what its last words are may turn on the next
            own[max(heard - 2, 0) : heard] = IGNORE
        for repair in example.repairs:
            if _mark(repair, example.words, own[:heard]):
                term = repair.term.start if repair.term else repair.anchor
                new_last = repair.new.stop - 1 if repair.is_new_known and not repair.cancels else IGNORE
                pointers.append((row, repair.anchor, repair.old.start, repair.old[-1], term, new_last))
    return ContextTargets(
        lengths=np.array([len(example.words) for example in examples]),
        distances=distance_classes(width),
        words=words,
        formatting=formatting,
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
