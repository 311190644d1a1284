"""Runs the slot network. Passages are batched only with others of their length, so no result depends on a batch."""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from midsentence.decoding.arrays import Floats
from midsentence.engine.equal_lengths import run_by_length
from midsentence.engine.model_file import BUNDLED, ModelFile, read_model
from midsentence.engine.protocol import Model
from midsentence.engine.sessions import Inputs, open_session
from midsentence.engine.slot_features import (
    MOST_PROMPT_WORDS,
    MOST_TURN_WORDS,
    SlotPassage,
    Written,
    slot_cues,
    written_words,
)
from midsentence.engine.vocabulary import PIECES

CONFIRMATIONS = ("none", "yes", "no")
MOST_PROMPT_CHARACTERS = 1000


class SlotScores(NamedTuple):
    """For the N words of a passage, the prompt's first. Values and requests are learned for the turn's alone."""

    states: Floats  # [N, width]
    values: Floats  # [N, value tags]: probabilities
    value_labels: Floats  # [N, 1 + bounds + hints]: logits, the first of being rejected
    operations: Floats  # [N, operations]: logits of what the word does to some field, whichever that is
    requests: Floats  # [N, 3]: logits of being in no request, of being in one that no tool serves, and of opening one
    confirmation: Floats  # [N, CONFIRMATIONS]: their mean over the turn's words gives the turn's logits


class SlotReader:
    """For a model that has learned "slots". Its graphs are opened on first use."""

    def __init__(self, model: ModelFile) -> None:
        self.lexicon, self.thresholds, self._graphs = model.lexicon, model.thresholds, model.graphs
        self._cached_one = lru_cache(maxsize=32)(lambda passage: self._run([passage]))  # a stream asks at each word

    @cached_property
    def _encoder(self) -> Any:
        return open_session(self._graphs["slots"], few_shapes=False)

    @cached_property
    def _matcher(self) -> Any:
        return open_session(self._graphs["matcher"], few_shapes=False)

    def prompt_words(self, prompt: str | None) -> tuple[Written, ...]:
        """The part of a prompt that the network reads."""
        tokens = self.lexicon.splitter.tokens((prompt or "")[-MOST_PROMPT_CHARACTERS:])
        return written_words(tokens)[-MOST_PROMPT_WORDS:]

    def read(self, passages: Sequence[SlotPassage]) -> list[SlotScores]:
        """The scores of each passage."""
        if len(passages) == 1:
            return self._cached_one(passages[0])
        return run_by_length(passages, lambda passage: len(passage.whole), self._run)

    def confirmation(self, text: str, prompt: str | None) -> dict[str, float]:
        """The probability of each of CONFIRMATIONS. A turn that is too long to read is no plain answer."""
        words = written_words(self.lexicon.splitter.tokens(text))
        if not 0 < len(words) <= MOST_TURN_WORDS:
            return {name: float(name == "none") for name in CONFIRMATIONS}
        passage = SlotPassage(prompt=self.prompt_words(prompt), words=words)
        logits = self.read([passage])[0].confirmation[len(passage.prompt) :].mean(0)
        odds = np.exp(logits - logits.max())
        return dict(zip(CONFIRMATIONS, (odds / odds.sum()).tolist(), strict=True))

    def match(self, inputs: Inputs) -> list[Floats]:
        """The outputs of the matcher, which compares a passage's states with a schema's."""
        outputs: list[Floats] = self._matcher.run(None, inputs)
        return outputs

    def _run(self, batch: Sequence[SlotPassage]) -> list[SlotScores]:
        vocabulary = self.lexicon.vocabulary
        rows = np.array([[vocabulary.rows(word.text)[:PIECES] for word in passage.whole] for passage in batch])
        inputs = {"pieces": self.lexicon.vectors.take(rows, 0), "cues": np.stack(list(map(slot_cues, batch)))}
        return [SlotScores(*scores) for scores in zip(*self._encoder.run(None, inputs), strict=True)]


def slot_reader_for(model: Model) -> SlotReader | None:
    """The model's own, or else the bundled model's."""
    own: SlotReader | None = getattr(model, "slots", None)
    return own or _bundled_reader()


@cache
def _bundled_reader() -> SlotReader | None:
    model = read_model(BUNDLED, keep_weights=False)
    return SlotReader(model) if "slots" in model.lexicon.labels.learned else None
