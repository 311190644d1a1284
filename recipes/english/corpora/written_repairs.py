"""Reads the written examples of corrections, and of fluent speech that looks like them."""

import re
from collections import defaultdict
from pathlib import Path

from midsentence.text.annotation import CANCEL, FILLER, FLUENT, NEW, OLD, REPARANDUM, TERM, Labelled, Sentence
from midsentence.text.tokens import Splitter
from recipes.english.corpora.markup import NEEDS_PUNCTUATION, as_one, example_lines, relabelled
from recipes.english.corpora.spans import label_turn

_BRACKET = re.compile(r"(\[<|>\]|\{!|[\[\]{}<>()])")
_OPENS = {"[": (OLD,), "<": (NEW,), "[<": (NEW, OLD), "{": (TERM,), "{!": (CANCEL,), "(": (FILLER,)}
Parts = tuple[tuple[int, str], ...]


def read_repairs(examples: Path, splitter: Splitter, needs_punctuation: bool) -> list[Sentence]:
    lines = example_lines(examples / "repairs")
    chosen = (line for line in lines if line.startswith(NEEDS_PUNCTUATION) == needs_punctuation)
    return [sentence for line in chosen for sentence in repair_turn(line.removeprefix(NEEDS_PUNCTUATION), splitter)]


def read_fillers(examples: Path, splitter: Splitter) -> list[Sentence]:
    """Here every "I mean" is labelled too. Its filler use is a discourse marker, but no hesitation."""

    def label(word: Labelled) -> Labelled:
        is_hesitation = word.disfluency == FILLER and word.text.lower() not in ("i", "mean")
        return word._replace(marker=bool(word.marker), disfluency=FILLER if is_hesitation else FLUENT)

    sentences = (sentence for line in example_lines(examples / "fillers") for sentence in repair_turn(line, splitter))
    return [sentence._replace(words=tuple(map(label, sentence.words))) for sentence in sentences]


def repair_turn(marked: str, splitter: Splitter) -> list[Sentence]:
    text, parts = _unmarked(marked)

    def label(word: Labelled, offset: int) -> Labelled:
        is_hesitation = any(part == FILLER for _, part in parts[offset])
        repair = tuple(entry for entry in parts[offset] if entry[1] != FILLER)
        marker = True if is_hesitation and word.marker is None else word.marker
        return word._replace(repair=repair, disfluency=FILLER if is_hesitation else FLUENT, marker=marker)

    turn = relabelled(text, label_turn(text, (), splitter), label)
    if turn[-1].words[-1].cancels:
        turn[-1] = turn[-1]._replace(act="cancel", end_of_turn=1.0)
    return _with_disfluencies(turn)


def run_together(turn: list[Sentence]) -> list[Sentence]:
    """With each sentence that corrects the one before it joined to that one, as bare speech gives no sign of a stop."""
    joined: list[Sentence] = []
    for sentence in turn:
        corrected = {number for word in sentence.words[:2] for number, part in word.repair if part != OLD}
        if joined and corrected & _numbers(joined[-1], (OLD,)):
            *words, last = joined.pop().words
            before = turn[0]._replace(words=(*words, last._replace(punctuation=",")), opens_turn=not joined)
            first, *rest = sentence.words
            first = first if first.text == "I" else first._replace(text=first.text.lower())
            sentence = as_one([before, sentence._replace(words=(first, *rest))])
        joined.append(sentence)
    return _with_disfluencies(joined)


def _unmarked(marked: str) -> tuple[str, list[Parts]]:
    """The text, and for each of its characters the repairs that it is in."""
    text, parts, opened = "", list[Parts](), list[Parts]()
    given: defaultdict[int, set[str]] = defaultdict(set)
    for piece in _BRACKET.split(marked):
        if piece in _OPENS:
            opened.append(tuple((_number(part, given), part) for part in _OPENS[piece]))
        elif _BRACKET.fullmatch(piece):
            del opened[-1:]
        else:
            text += piece
            parts += [sum(opened, ())] * len(piece)
    return text, parts


def _number(part: str, given: defaultdict[int, set[str]]) -> int:
    """Old words open a repair. The other parts belong to the latest that is still unfinished."""
    if part == FILLER:
        return 0
    unfinished = [number for number, parts in given.items() if not parts & {NEW, CANCEL}]
    number = len(given) + 1 if part == OLD or not unfinished else unfinished[-1]
    given[number].add(part)
    return number


def _numbers(sentence: Sentence, parts: tuple[str, ...]) -> set[int]:
    return {number for word in sentence.words for number, part in word.repair if part in parts}


def _with_disfluencies(turn: list[Sentence]) -> list[Sentence]:
    """A repair that spans sentences leaves the words of both fluent."""
    made = [_numbers(sentence, (TERM, CANCEL, NEW)) for sentence in turn]
    labelled = []
    for index, sentence in enumerate(turn):
        own = _numbers(sentence, (OLD,)).difference(*made[index + 1 :])
        words = []
        for word in sentence.words:
            parts = {part for number, part in word.repair if number in own}
            if word.disfluency != FILLER and parts - {NEW}:
                word = word._replace(disfluency=REPARANDUM if OLD in parts else FILLER)
            words.append(word)
        labelled.append(sentence._replace(words=tuple(words)))
    return labelled
