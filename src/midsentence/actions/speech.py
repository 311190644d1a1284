"""A turn as forms and tools hear it: cleaned by the parser, and then read by the slot network after its prompt."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from midsentence.arguments import checked_text, optional_text
from midsentence.editing.cleaning import cleaning_edits
from midsentence.editing.edits import apply_edits, position_after
from midsentence.editing.passes import Window
from midsentence.engine.protocol import Detail, Model
from midsentence.engine.slot_features import MOST_PROMPT_WORDS, MOST_TURN_WORDS, SlotPassage, written_words
from midsentence.engine.slot_reader import MOST_PROMPT_CHARACTERS, SlotReader
from midsentence.errors import InputError
from midsentence.text.annotation import BOUNDS, HINTS, NONE, VALUE_KINDS
from midsentence.text.tokens import Token, end_of
from midsentence.values import Mention

MOST_CHARACTERS = 10_000  # in a turn: some ten minutes of speech


class Found(NamedTuple):
    """A value that the network finds without any schema."""

    words: range
    mention: Mention
    p: float
    p_rejected: float


class _Suspected(NamedTuple):
    """Characters that the parser suspects were taken back, by a correction of this kind."""

    kind: str
    start: int
    end: int


class Speech:
    """Its words are numbered through the prompt and then the turn. Their offsets are in `prompt` and in `text`."""

    def __init__(
        self, reader: SlotReader, prompt: str, text: str, tokens: Sequence[Token], doubts: Sequence[_Suspected] = ()
    ) -> None:
        self.prompt, self.text = prompt, text
        asked = reader.lexicon.splitter.tokens(prompt)
        self.passage = SlotPassage(prompt=written_words(asked)[-MOST_PROMPT_WORDS:], words=written_words(tokens))
        self.first = len(self.passage.prompt)  # the turn's first word
        self._words = [token for token in (*asked, *tokens) if not token.is_punctuation][-len(self.passage.whole) :]
        (self.scores,) = reader.read([self.passage])
        self.doubts = doubts

    def extent(self, words: range) -> tuple[int, int]:
        """The position of the first character of some words, and the one after their last."""
        return self._words[words[0]].offset, end_of(self._words[words[-1]])

    def spelling(self, words: range) -> str:
        start, end = self.extent(words)
        return (self.prompt if words.start < self.first else self.text)[start:end]

    def is_doubted(self, words: range, kinds: Sequence[str] = ("replace", "restart", "cancel")) -> bool:
        """Whether the parser suspects that the speaker took back any of some words."""
        start, end = self.extent(words)
        suspected = (doubt for doubt in self.doubts if doubt.kind in kinds)
        return words.start >= self.first and any(old.start < end and start < old.end for old in suspected)

    @cached_property
    def values(self) -> list[Found]:
        """Those of the turn, in order."""
        tags, spans = self.scores.values, list[list[int]]()
        for at in np.flatnonzero(tags[self.first :, 0] < 0.5) + self.first:
            if not spans or spans[-1][-1] != at - 1 or tags[at, 1::2].sum() > tags[at, 2::2].sum():
                spans.append([])
            spans[-1].append(int(at))
        return [self.value_at(range(span[0], span[-1] + 1)) for span in spans]

    def value_at(self, words: range) -> Found:
        """What the network makes of some words of the turn, if they are taken to be one value."""
        tags = self.scores.values[words.start : words.stop].mean(0)
        kinds = tags[1::2] + tags[2::2]
        logits = self.scores.value_labels[words.start : words.stop].mean(0)
        (rejected,), bounds, hints = np.split(logits, [1, 1 + len(BOUNDS)])
        bound, hint = BOUNDS[bounds.argmax()], HINTS[hints.argmax()]
        mention = Mention(
            VALUE_KINDS[kinds.argmax()],
            *self.extent(words),
            rejected=bool(rejected > 0),
            bound=None if bound == NONE else bound,
            hint=None if hint == NONE else hint,
        )
        return Found(
            words=words, mention=mention, p=float(kinds.max()), p_rejected=float(1 + np.tanh(rejected / 2)) / 2
        )


def hear(model: Model, reader: SlotReader, text: str, prompt: str | None, *, clean: bool = True) -> list[Speech]:
    """Nothing if no word is left once the text is cleaned, and several parts if it is too long to read at once."""
    if len(checked_text(text, "a text")) > MOST_CHARACTERS:
        raise InputError(f"a turn may have up to {MOST_CHARACTERS:,} characters; this one has {len(text):,}")
    prompt = (optional_text(prompt, "a prompt") or "")[-MOST_PROMPT_CHARACTERS:]
    tokens = model.tokens(text, 0, None, None)
    utterances = model.parse([tokens], True, [prompt], Detail.DISFLUENCIES)[0] if clean else []
    edits = cleaning_edits(Window(text=text, speech=text, own=range(len(text))), utterances)
    text = apply_edits(text, edits)
    doubts = [
        _Suspected(doubt.kind, position_after(edits, doubt.old.start), position_after(edits, doubt.old.end))
        for utterance in utterances
        for doubt in utterance.doubts
    ]
    starts = [position_after(edits, utterance.words[0].offset) for utterance in utterances]
    parts = _parts(reader.lexicon.splitter.tokens(text), starts)
    return [Speech(reader, "" if number else prompt, text, part, doubts) for number, part in enumerate(parts)]


def _parts(tokens: list[Token], utterance_offsets: list[int]) -> list[list[Token]]:
    """Cut between utterances where that is possible."""
    words = [at for at, token in enumerate(tokens) if not token.is_punctuation]
    offsets = [tokens[at].offset for at in words]
    starts = [bisect_left(offsets, offset) for offset in utterance_offsets]
    cuts = [0]
    while len(words) - cuts[-1] > MOST_TURN_WORDS:
        furthest = cuts[-1] + MOST_TURN_WORDS
        cuts.append(max((start for start in starts if cuts[-1] < start <= furthest), default=furthest))
    edges = [*(words[cut] for cut in cuts if words), len(tokens)]
    return [tokens[start:end] for start, end in pairwise(edges)]
