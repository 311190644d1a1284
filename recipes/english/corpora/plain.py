"""Text with no labels but its punctuation, and corpora whose repairs show as the difference between two versions."""

import json
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import Path

from midsentence.text.annotation import FILLER, FLUENT, HESITATIONS, REPARANDUM, Labelled, Sentence, marker_ranges
from midsentence.text.tokens import Splitter, normalise
from midsentence.training.data.conventions import EDITING_TERMS, MARKERS
from midsentence.training.data.numbers import DIGITS, TEENS, TENS
from midsentence.transcripts.text import read_lines

_WINDOW = 600  # words aligned at a time; aligning whole files would take quadratic time
_NUMERALS = frozenset((*DIGITS, *TEENS, *TENS, "half"))
_EDITING_WORDS = {word for term in EDITING_TERMS for word in term.replace("'", " '").split()} | set(HESITATIONS)


def sentences_of(lines: Iterable[str], splitter: Splitter, *, typed: bool) -> Iterator[Sentence]:
    """Typed text is taken to be fluent; of a verbatim transcript, nothing is assumed."""
    for line in lines:
        words: list[Labelled] = []
        for token in splitter.tokens(line):
            if token.is_punctuation:
                if words:
                    words[-1] = words[-1]._replace(punctuation=words[-1].punctuation + token.text)
                continue
            closing = words[-1].punctuation if words else ""
            is_quoted_end = closing.endswith(('"', "”")) and token.text[0].islower()  # '"Why?" she asked'
            if not token.glued and _ends_sentence(closing) and not is_quoted_end:
                yield _sentence(words)
                words = []
            state = FILLER if token.text.lower() in HESITATIONS else FLUENT if typed else None
            glued = token.glued and bool(words) and not words[-1].punctuation
            words.append(Labelled(len(words), token.text, glued, disfluency=state))
        if words:
            yield _sentence(words, complete=True if typed or _ends_sentence(words[-1].punctuation) else None)


def read_plain(data: Path, text: str, splitter: Splitter, *, typed: bool, words: int) -> Iterator[Sentence]:
    return sentences_of(_some_lines(data, text, words), splitter, typed=typed)


def read_requests(data: Path, text: str, splitter: Splitter, *, words: int) -> Iterator[Sentence]:
    """Each line is a turn that someone typed and sent, so it is finished."""
    for line in _some_lines(data, text, words):
        turn = list(sentences_of([line], splitter, typed=True))
        for number, sentence in enumerate(turn, 1):
            yield sentence._replace(opens_turn=number == 1, end_of_turn=1.0 if number == len(turn) else None)


def _some_lines(data: Path, text: str, words: int) -> Iterator[str]:
    """Runs of lines from all through one of the plain texts, each line once, up to about `words`."""
    files = sorted((data / "text" / text).glob("*.txt.xz"))
    lines = list(dict.fromkeys(line for file in files for line in read_lines(file) if line.strip()))
    share = words / max(sum(line.count(" ") + 1 for line in lines), 1)
    return (line for at, line in enumerate(lines) if at % 100 < 100 * share)


def read_rev16(data: Path, splitter: Splitter) -> list[Sentence]:
    """Labelled where the cleaned version drops words. It keeps many stumbles, so the rest are unknown."""
    verbatim, clean = (
        list(sentences_of(read_lines(data / f"rev16/{name}.txt.xz"), splitter, typed=False))
        for name in ("verbatim", "nonverbatim")
    )
    said, kept = ([normalise(word.text) for s in version for word in s.words] for version in (verbatim, clean))
    states: list[str | None] = [None] * len(said)
    at = clean_at = 0
    while at < len(said):
        matcher = SequenceMatcher(None, said[at : at + _WINDOW], kept[clean_at : clean_at + _WINDOW], autojunk=False)
        edits = matcher.get_opcodes()
        # Go on from a long match, where the two versions are surely in step.
        anchors = [n for n, edit in enumerate(edits) if edit[0] == "equal" and edit[2] - edit[1] > 5]
        edits = edits[: anchors[-1] + 1] if anchors else edits
        for kind, first, last, _, _ in edits:
            if kind == "delete":
                _mark_dropped(said, states, at + first, at + last)
        at, clean_at = at + max(edits[-1][2], 1), clean_at + edits[-1][4]
    found = iter(states)
    return [
        sentence._replace(
            words=tuple(w._replace(disfluency=w.disfluency or s) for w, s in zip(sentence.words, found, strict=False))
        )
        for sentence in verbatim
    ]


def read_disfl_qa(data: Path, splitter: Splitter) -> list[Sentence]:
    """The questions whose fluent form is the disfluent one less a single run of words."""
    sentences = []
    for pair in json.loads("".join(read_lines(data / "disfl-qa/train.json.xz"))).values():
        said, meant = (
            [word for sentence in sentences_of([pair[key]], splitter, typed=True) for word in sentence.words]
            for key in ("disfluent", "original")
        )
        texts, wanted = ([normalise(word.text) for word in words] for words in (said, meant))
        extra = len(texts) - len(wanted)
        first = next((at for at in range(len(wanted)) if texts[:at] + texts[at + extra :] == wanted), None)
        if extra < 2 or first is None:
            continue
        term = first + extra
        while term > first + 1 and texts[term - 1] in _EDITING_WORDS:
            term -= 1
        if term < first + extra:
            states = [FLUENT] * first + [REPARANDUM] * (term - first) + [FILLER] * (first + extra - term)
            states += [FLUENT] * (len(said) - len(states))
            words = (word._replace(key=at, disfluency=states[at]) for at, word in enumerate(said))
            sentences.append(Sentence(tuple(words)))
    return sentences


def _mark_dropped(said: list[str], states: list[str | None], first: int, last: int) -> None:
    dropped = [word for word in said[first:last] if word not in HESITATIONS]
    size = len(dropped)
    if not dropped or size > 6:
        return
    if " ".join(dropped) in MARKERS and not is_approximating(dropped, said[last : last + 1]):
        states[first:last] = [FILLER] * (last - first)
    elif dropped[-1].endswith("-") or dropped == said[last : last + size]:
        states[first:last] = [REPARANDUM] * (last - first)
    elif dropped == said[max(first - size, 0) : first]:  # the alignment dropped the second copy, not the first
        states[first - size : last] = [REPARANDUM] * (last - first) + [None] * size


def is_approximating(marker: Sequence[str], following: Sequence[str]) -> bool:
    """Whether it is a "like" before a number, where it means "about" and so is no filler."""
    return list(marker) == ["like"] and any(word[0].isdigit() or word.split("-")[0] in _NUMERALS for word in following)


def _ends_sentence(marks: str) -> bool:
    return any(mark in marks for mark in ".?!") and ".." not in marks


def with_markers_unknown(words: Sequence[Labelled]) -> tuple[Labelled, ...]:
    """A word is no discourse marker, unless it is spelled like one. Of those, nothing is assumed."""
    candidates = {at for phrase in marker_ranges([word.text for word in words]) for at in phrase}
    return tuple(word if at in candidates else word._replace(marker=False) for at, word in enumerate(words))


def _sentence(words: list[Labelled], complete: bool | None = True) -> Sentence:
    return Sentence(with_markers_unknown(words), complete=complete)
