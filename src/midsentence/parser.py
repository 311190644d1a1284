"""The parser: one interface to the English model and the two paper networks."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from midsentence.batching import parse_in_batches
from midsentence.errors import InputError, needs_extra
from midsentence.model import Model
from midsentence.rescoring import WEIGHT, rescore
from midsentence.results import Utterance, Utterances
from midsentence.stream import Stream
from midsentence.trace import Trace, trace

PAPER_NETWORKS = ("jain1989", "jain1990")
_LONG_TEXT = 20_000  # characters; a longer text is streamed, so that its buffers are not all held at once
_SOME_WORDS = re.compile(r"(?:\S+\s*){1,256}")


class Parser:
    """Get one from `load`. It holds no state, and serves any number of threads."""

    def __init__(self, model: Model) -> None:
        self.model = model

    def parse(self, text: str, *, split: bool = True) -> list[Utterance]:
        """The utterances of a text. With `split=False` it is taken as one, unless it is longer than any can be."""
        return Utterances(next(self._batched([text], split)))

    def pipe(self, texts: Iterable[str], *, split: bool = True) -> Iterator[list[Utterance]]:
        """`parse` for each text, in order. Texts are read a batch at a time, as results are asked for."""
        if isinstance(texts, str):
            raise InputError("pipe takes several texts; use parse for one")
        return self._batched(texts, split)

    def stream(self, *, split: bool = True, speaker: str | None = None) -> Stream:
        """A new speaker's state."""
        return Stream(self.model, split, speaker)

    def read(self, path: str | os.PathLike[str], *, form: str | None = None, split: bool = True) -> Iterator[Utterance]:
        """A transcript's utterances, lazily and in the order that they began. `form` overrides its evident format."""
        from midsentence.transcripts.conversation import parse_transcript
        from midsentence.transcripts.reading import read_file

        return (utterance for _, utterance in parse_transcript(self.model, read_file(Path(path), form), split))

    def rescore(self, alternatives: Iterable[tuple[str, float]], *, weight: float = WEIGHT) -> list[tuple[str, float]]:
        """A recogniser's (text, score) pairs, each text once, and best first by its score and the parser's own.

        Scores are natural log probabilities, or probabilities if all are from 0 to 1. `weight` is the parser's say.
        """
        return rescore(self.model, alternatives, weight)

    def trace(self, text: str) -> Trace:
        """Each role's activation after each word of a sentence."""
        return trace(self.stream(split=False), text)

    def parse_pieces(self, pieces: Iterable[str], *, split: bool = True) -> Iterator[Utterance]:
        """`parse` for one text of any length, lazily and in bounded memory. No word may span two of its pieces."""
        listener, offset = self.model.listener(split), 0
        for piece in pieces:
            for words in _SOME_WORDS.finditer(piece):
                listener.hear(self.model.tokens(words[0], offset + words.start(), None, None))
                yield from listener.release()
            offset += len(piece)
        yield from listener.finish()

    def _batched(self, texts: Iterable[str], split: bool) -> Iterator[list[Utterance]]:
        for is_long, run in groupby(texts, _is_long):
            if is_long:
                yield from (list(self.parse_pieces([text], split=split)) for text in run)
            else:
                tokenised = ((None, self.model.tokens(text, 0, None, None), None) for text in run)
                yield from (utterances for _, utterances in parse_in_batches(self.model, tokenised, split))


def _is_long(text: str) -> bool:
    if not isinstance(text, str):
        raise InputError(f"a text must be a str, not {type(text).__name__}")
    return len(text) > _LONG_TEXT


def load(model: str | os.PathLike[str] | None = None) -> Parser:
    """The bundled English model, a model file, "jain1989" or "jain1990". Nothing is ever downloaded."""
    if isinstance(model, str) and model in PAPER_NETWORKS:
        with needs_extra("papers"):
            from midsentence.papers import load_model

            return Parser(load_model(model))
    # Imported here so that `import midsentence` and `--help` do not wait for ONNX Runtime.
    from midsentence.decoding.model import NeuralModel
    from midsentence.runtime.model_file import BUNDLED, read_model

    return Parser(NeuralModel(read_model(BUNDLED if model is None else Path(model))))
