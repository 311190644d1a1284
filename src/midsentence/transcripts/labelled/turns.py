"""Joins a treebank's sentences into turns, and the parts of each repair across them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, pairwise

from midsentence.decoding.segment import REACH
from midsentence.text.annotation import CANCEL, FILLER, NEW, OLD, REPAIR_PARTS, REPARANDUM, Labelled, Sentence
from midsentence.transcripts.annotations.conllu_tables import in_sentence


@dataclass
class Entry:
    """A sentence in its file."""

    line: int
    speaker: str | None
    sentence: Sentence
    continues: bool = False  # its speaker's last turn
    numbers: dict[int, int] = field(default_factory=dict)  # of its repairs: as written, and unique in the file
    unanswered: set[int] = field(default_factory=set)  # as written, of those that have only their old words so far
    shared: set[int] = field(default_factory=set)  # as written, of those that have a part in another sentence


def in_turns(entries: Sequence[Entry]) -> list[Sentence]:
    """The sentences, each turn's together. In a file that says nothing of turns, each sentence is one."""
    by_speaker: defaultdict[str | None, list[Entry]] = defaultdict(list)
    unique = count(1)
    for entry in entries:
        with in_sentence(entry.line):
            _link_repairs(entry, by_speaker[entry.speaker][-REACH:], unique)
        by_speaker[entry.speaker].append(entry)
    for before, entry in pairwise(entries if any(map(_is_dialogue, entries)) else ()):
        if entry.speaker and (entry.speaker, entry.sentence.prompt) == (before.speaker, before.sentence.prompt):
            entry.continues = True
    turns: list[list[Sentence]] = []
    last_turns: dict[str | None, list[Sentence]] = {}
    for entry in entries:
        sentence = _with_repairs(entry)
        if entry.continues:
            last_turns[entry.speaker].append(sentence._replace(prompt=None))
        else:
            last_turns[entry.speaker] = [sentence._replace(opens_turn=True)]
            turns.append(last_turns[entry.speaker])
    return [sentence for turn in turns for sentence in turn]


def _is_dialogue(entry: Entry) -> bool:
    sentence = entry.sentence
    return bool(entry.shared or sentence.prompt or sentence.act) or sentence.end_of_turn is not None


def _link_repairs(entry: Entry, earlier: list[Entry], unique: Iterator[int]) -> None:
    parts: defaultdict[int, list[str]] = defaultdict(list)
    for word in entry.sentence.words:
        for number, part in word.repair:
            parts[number].append(part)
    for number, said in parts.items():
        if said != sorted(said, key=REPAIR_PARTS.index) or (CANCEL in said and NEW in said):
            raise ValueError(f"repair {number} must run old, term, new, or old, cancel; give each its own number")
        if OLD not in said:
            _share(number, entry, earlier)
        elif earlier and number in earlier[-1].unanswered and (number, OLD) in earlier[-1].sentence.words[-1].repair:
            _share(number, entry, earlier)  # the old words run on from the sentence before
        else:
            entry.numbers[number] = next(unique)
        term_may_run_on = said[-1] != NEW and (number, said[-1]) in entry.sentence.words[-1].repair
        if said[-1] == OLD or term_may_run_on:
            entry.unanswered.add(number)


def _share(number: int, entry: Entry, earlier: list[Entry]) -> None:
    holders = [index for index, other in enumerate(earlier) if number in other.unanswered]
    if not holders:
        raise ValueError(f"repair {number} has no old words, here or in its speaker's last {REACH} sentences")
    holder, *between = earlier[holders[-1] :]
    entry.numbers[number] = holder.numbers[number]
    holder.unanswered.remove(number)
    holder.shared.add(number)
    entry.shared.add(number)
    for later in (*between, entry):
        later.continues = True


def _with_repairs(entry: Entry) -> Sentence:
    """A repair within the sentence makes its old words and its term disfluent. One across sentences does not."""

    def label(word: Labelled) -> Labelled:
        own = {part for number, part in word.repair if number not in entry.shared} - {NEW}
        implied = REPARANDUM if OLD in own else FILLER if own else None
        repair = tuple((entry.numbers[number], part) for number, part in word.repair)
        return word._replace(repair=repair, disfluency=word.disfluency or implied)

    return entry.sentence._replace(words=tuple(label(word) if word.repair else word for word in entry.sentence.words))
