"""The Changelog's podcasts: talk that was lightly edited, with careful punctuation and capitals."""

import re
from collections.abc import Iterator
from pathlib import Path

from midsentence.text.annotation import Labelled, Sentence
from midsentence.text.tokens import Splitter
from midsentence.transcripts.text import read_lines
from recipes.english.corpora.plain import sentences_of

_TRAILING_OFF = re.compile(r"\.\.\.(?= [A-Z]|$)")  # the transcribers end many whole sentences so
_REPARANDUM_WORDS = 6  # before a dash, that may have been taken back
_RUN_LINES = 20


def read_podcasts(data: Path, splitter: Splitter, *, verbatim: bool, words: int) -> Iterator[Sentence]:
    """Unless `verbatim`, the words are taken to be fluent, but for those that the editors may have left in."""
    lines = list(read_lines(data / "podcasts/paragraphs.txt.xz"))
    every = max(sum(line.count(" ") + 1 for line in lines) // words, 1)
    chosen = (_TRAILING_OFF.sub(".", line.strip()) for at, line in enumerate(lines) if not at // _RUN_LINES % every)
    for sentence in sentences_of(chosen, splitter, typed=not verbatim):
        yield sentence._replace(words=_with_stumbles_unknown(sentence.words))


def _with_stumbles_unknown(words: tuple[Labelled, ...]) -> tuple[Labelled, ...]:
    texts = [word.text.lower() for word in words]
    unknown = {at for at, word in enumerate(words) if word.marker is None}
    for at, word in enumerate(words):
        if "-" in word.punctuation or ".." in word.punctuation or word.text.endswith("-"):
            unknown.update(range(at - _REPARANDUM_WORDS + 1, at + 1))
        for size in (1, 2, 3):
            if texts[at : at + size] == texts[at + size : at + 2 * size]:
                unknown.update(range(at, at + size))
    return tuple(word._replace(disfluency=None) if at in unknown else word for at, word in enumerate(words))
