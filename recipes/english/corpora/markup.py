"""What the readers of the written examples share. examples/README.md describes their markup."""

from collections.abc import Callable, Iterator
from pathlib import Path

from midsentence.text.annotation import Labelled, Sentence
from recipes.english.corpora.spans import word_offsets

NEEDS_PUNCTUATION = "* "


def example_lines(folder: Path) -> Iterator[str]:
    for file in sorted(folder.glob("*.txt")):
        yield from filter(None, map(str.strip, file.read_text(encoding="utf-8").splitlines()))


def relabelled(text: str, turn: list[Sentence], label: Callable[[Labelled, int], Labelled]) -> list[Sentence]:
    """`turn` was read from `text`. `label` is given each word and its offset there."""
    offsets = iter(word_offsets(text, (word for sentence in turn for word in sentence.words)))
    return [sentence._replace(words=tuple(label(word, next(offsets)) for word in sentence.words)) for sentence in turn]


def as_one(sentences: list[Sentence]) -> Sentence:
    words = [word for sentence in sentences for word in sentence.words]
    first = sentences[0]
    return sentences[-1]._replace(
        words=tuple(word._replace(key=key) for key, word in enumerate(words)),
        opens_turn=first.opens_turn,
        prompt=first.prompt,
    )
