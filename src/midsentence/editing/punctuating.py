"""Adds the punctuation and capitals that a text lacks. What it has already is kept."""

import re
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from midsentence.editing.passes import Window
from midsentence.results import Edit
from midsentence.text.tokens import Token, end_of

_STOP = re.compile(r"[.!?…。！？]")
_MARK = re.compile(r"[.!?…。！？,;:—–，、]|--")
_PARAGRAPH_END = re.compile(r"\n[ \t\r]*\n")
_LONGEST_UNMARKED = 30  # words in a row; a sentence with more is taken to be several that were run together


class Restored(NamedTuple):
    """What the context network would write for a word."""

    mark: str  # after it: "", ",", "." or "?"
    stop: str  # the mark after it, if it must end a sentence
    mark_p: float
    case: str  # "lower", "title" or "upper"
    case_p: float
    marker_p: float  # that it is in a filler use of "like", "you know" or "I mean", or 0 if that is too unsure


class Gaps:
    """A window's words, what follows each, and what each lacks. Its indices count words, and not punctuation."""

    def __init__(self, window: Window, tokens: Sequence[Token]) -> None:
        text = window.speech
        self.window, self.words = window, [token for token in tokens if not token.is_punctuation]
        followers = [*(word.offset for word in self.words[1:]), len(text)][: len(self.words)]
        self.after = [text[end_of(word) : end] for word, end in zip(self.words, followers, strict=True)]
        self._ends_text = window.own.stop == len(text)
        self.own = [at for at, word in enumerate(self.words) if word.offset in window.own]
        self.lack_marks: set[int] = set()
        self.lack_capitals: set[int] = set()
        for sentence in self._sentences():
            is_cut = sentence.stop == len(self.words) and not self._ends_text
            if self._runs_on(sentence) or not (is_cut or self.has_stop(sentence[-1])):
                self.lack_marks.update(sentence)
            if sentence[0] in self.lack_marks or not any(map(str.isupper, self._spelled(sentence))):
                self.lack_capitals.update(sentence)

    def has_stop(self, at: int) -> bool:
        """The dot of "p.m." or "Dr." is a stop only where a capital or nothing follows it."""
        if self.words[at].text.endswith(".") and not self.after[at].strip():
            return at + 1 == len(self.words) or self.words[at + 1].text[0].isupper()
        return bool(_STOP.search(self.after[at]))

    def ends_paragraph(self, at: int) -> bool:
        return bool(_PARAGRAPH_END.search(self.after[at])) or (at + 1 == len(self.words) and self._ends_text)

    def _sentences(self) -> Iterator[range]:
        first = 0
        for at, after in enumerate(self.after):
            may_end = after != " " or self.words[at].text[-1] == "."
            if at + 1 == len(self.words) or (may_end and (self.has_stop(at) or self.ends_paragraph(at))):
                yield range(first, at + 1)
                first = at + 1

    def _runs_on(self, sentence: range) -> bool:
        unmarked = 0
        for at in sentence if len(sentence) > _LONGEST_UNMARKED else ():
            unmarked = 0 if _MARK.search(self.after[at]) else unmarked + bool(self.after[at])
            if unmarked >= _LONGEST_UNMARKED:
                return True
        return False

    def _spelled(self, sentence: range) -> str:
        return self.window.speech[self.words[sentence[0]].offset : end_of(self.words[sentence[-1]])]


def punctuating_edits(gaps: Gaps, restored: dict[int, Restored], in_value: Container[int]) -> Iterator[Edit]:
    """In order. `in_value` has the positions inside values, which take no mark and keep their case."""
    window, mark = gaps.window, ""
    for at in gaps.own:
        word, found = gaps.words[at], restored.get(at)
        start, end = word.offset, end_of(word)
        opens_sentence = not at or mark in (".", "?") or _follows_sentence(gaps, at)
        if word.text.islower() and (not at or gaps.after[at - 1]):
            case = found.case if found and at in gaps.lack_capitals else "lower"
            said = window.text[start:end]
            recased = said.upper() if case == "upper" else _titled(said) if case == "title" or opens_sentence else said
            if (
                recased != said
                and len(recased) == len(said)
                and start not in in_value
                and not window.is_code(start, end)
            ):
                probability = found.case_p if found and case != "lower" else 1.0
                yield Edit(start=start, end=end, text=recased, kind="capital", p=probability)
        mark = ""
        takes_mark = gaps.after[at].isspace() or (not gaps.after[at] and at + 1 == len(gaps.words))
        if found and at in gaps.lack_marks and takes_mark and end not in in_value and not window.is_code(end - 1, end):
            mark = found.stop if gaps.ends_paragraph(at) else found.mark
            if mark and not (mark == "." and word.text.endswith(".")):
                yield Edit(start=end, end=end, text=mark, kind="punctuation", p=found.mark_p)


def _follows_sentence(gaps: Gaps, at: int) -> bool:
    """A speaker who trails off, or a question inside quotation marks, may go on in lower case."""
    before = gaps.after[at - 1]
    return gaps.ends_paragraph(at - 1) or bool(re.fullmatch(r"[.!?]\s+[\"'“‘(]?", before))


def _titled(word: str) -> str:
    """An address such as "jo@example.com" stays as it is."""
    return word if re.search(r"[@/_]|\.\w{2}", word) else word[0].upper() + word[1:]
