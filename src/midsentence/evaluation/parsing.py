"""Gives a model labelled words as it would hear them, cut exactly as they are labelled."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from midsentence.engine.batching import parse_in_batches
from midsentence.engine.protocol import Model
from midsentence.results import Utterance
from midsentence.text.annotation import Labelled, Sentence, tokens_of
from midsentence.text.tokens import Token

Turn = Sequence[Sentence]


class Parsed(NamedTuple):
    """A turn's words, where each stands in the text, and what the model made of them."""

    words: list[Labelled]
    offsets: list[int]
    utterances: list[Utterance]


def parse_turns(model: Model, turns: Iterable[Turn], *, split: bool, punctuated: bool = False) -> Iterator[Parsed]:
    """Each turn is heard after its prompt."""

    def texts() -> Iterator[tuple[tuple[list[Labelled], list[int]], list[Token], str | None]]:
        for turn in turns:
            words = [word for sentence in turn for word in sentence.words]
            tokens = _punctuated(words) if punctuated else tokens_of(words)
            offsets = [token.offset for token in tokens if not token.is_punctuation]
            yield (words, offsets), tokens, turn[0].prompt

    for (words, offsets), utterances in parse_in_batches(model, texts(), split):
        yield Parsed(words=words, offsets=offsets, utterances=utterances)


def parse_sentences(model: Model, sentences: Iterable[Sentence]) -> Iterator[Parsed]:
    """Each by itself, as one utterance."""
    return parse_turns(model, ([sentence] for sentence in sentences), split=False)


def _punctuated(words: Sequence[Labelled]) -> list[Token]:
    shifts = accumulate((len(word.punctuation) for word in words), initial=0)
    tokens = []
    for word, bare, shift in zip(words, tokens_of(words), shifts, strict=False):
        tokens.append(bare._replace(offset=bare.offset + shift))
        if word.punctuation:
            end = bare.offset + shift + len(word.text)
            tokens.append(Token(text=word.punctuation, offset=end, is_punctuation=True, glued=True))
    return tokens
