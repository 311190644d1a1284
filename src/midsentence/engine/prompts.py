"""What the other side has just said, as context for the network."""

from functools import lru_cache

import numpy as np

from midsentence.decoding.segment import Prompt
from midsentence.engine.graphs import Graphs
from midsentence.engine.lexicon import Lexicon
from midsentence.text.annotation import VALUE_KINDS

_MOST_WORDS, _MOST_CHARACTERS = 40, 600  # from its end, where the question is


def prompt_rows(text: str, lexicon: Lexicon) -> list[tuple[int, ...]]:
    """The rows of the words that the network reads."""
    tokens = lexicon.splitter.tokens(text[-_MOST_CHARACTERS:])
    return [lexicon.vocabulary.rows(token.text) for token in tokens if not token.is_punctuation][-_MOST_WORDS:]


class PromptReader:
    def __init__(self, graphs: Graphs, lexicon: Lexicon) -> None:
        self._graphs, self._lexicon = graphs, lexicon
        self._none = Prompt(text=None, context=graphs.no_context, asks_for={})
        self._cached_read = lru_cache(maxsize=256)(self._read)  # an agent asks the same few questions of everyone

    def read(self, text: str | None) -> Prompt:
        if not text or "prompts" not in self._lexicon.labels.learned:
            return self._none
        return self._cached_read(text[-_MOST_CHARACTERS:])

    def _read(self, text: str) -> Prompt:
        rows = prompt_rows(text, self._lexicon)
        if not rows:
            return self._none
        context, asked = self._graphs.read_prompt(np.array(rows, np.int64))
        return Prompt(text=text, context=context, asks_for=dict(zip(VALUE_KINDS, asked[0].tolist(), strict=True)))
