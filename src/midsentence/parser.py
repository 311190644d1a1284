"""The parser: one interface to the English model and the two paper networks."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from midsentence.errors import InputError, needs_extra
from midsentence.model import Model
from midsentence.results import Utterance
from midsentence.stream import Stream
from midsentence.tokens import Token

PAPER_NETWORKS = ("jain1989", "jain1990")
_BATCH_TOKENS = 4000  # enough to fill batches of each length, and little enough to stay lazy


class Parser:
    """Get one from `load`. It holds no state, and serves any number of threads."""

    def __init__(self, model: Model) -> None:
        self.model = model

    def parse(self, text: str, *, split: bool = True) -> list[Utterance]:
        """The utterances of a text. With `split=False` it is taken as one, unless it is longer than any can be."""
        return self.model.parse([self._tokens(text)], split)[0]

    def pipe(self, texts: Iterable[str], *, split: bool = True) -> Iterator[list[Utterance]]:
        """`parse` for each text, in order. Texts are read a batch at a time, as results are asked for."""
        if isinstance(texts, str):
            raise InputError("pipe takes several texts; use parse for one")
        return self._batched(texts, split)

    def stream(self, *, split: bool = True, speaker: str | None = None) -> Stream:
        """A new speaker's state."""
        return Stream(self.model, split, speaker)

    def _tokens(self, text: str) -> list[Token]:
        if not isinstance(text, str):
            raise InputError(f"a text must be a str, not {type(text).__name__}")
        return self.model.tokens(text, 0, None, None)

    def _batched(self, texts: Iterable[str], split: bool) -> Iterator[list[Utterance]]:
        batch, size = [], 0
        for text in texts:
            batch.append(self._tokens(text))
            size += len(batch[-1]) + 1
            if size >= _BATCH_TOKENS:
                yield from self.model.parse(batch, split)
                batch, size = [], 0
        yield from self.model.parse(batch, split)


def load(model: str | os.PathLike[str] | None = None) -> Parser:
    """The bundled English model, a model file, "jain1989" or "jain1990". Nothing is ever downloaded."""
    if isinstance(model, str) and model in PAPER_NETWORKS:
        with needs_extra("papers"):
            from midsentence.papers import load_model

            return Parser(load_model(model))
    # Imported here so that `import midsentence` and `--help` do not wait for ONNX Runtime.
    from midsentence.english.model import EnglishModel
    from midsentence.english.model_file import BUNDLED, read_model

    return Parser(EnglishModel(read_model(BUNDLED if model is None else Path(model))))
