"""What `Parser` and `Stream` need from a network. The English model and both paper networks provide it."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple, Protocol

from midsentence.editing.punctuating import Restored
from midsentence.results import Activation, Clause, Utterance
from midsentence.text.tokens import Token


class Detail(Enum):
    """How much of a parse is needed. A model may leave out the rest, but for each word's part of speech."""

    DISFLUENCIES = auto()
    VALUES = auto()  # and disfluencies
    EVERYTHING = auto()


class Assessment(NamedTuple):
    """What a model makes of one of a recogniser's alternatives."""

    utterances: list[Utterance]
    log_probability: float  # of its words
    asks_for: dict[str, float]  # the probability that the prompt asks for each kind of value


class Snapshot(Protocol):
    """What has been heard of a speaker."""

    def read(self) -> list[Utterance]:
        """The utterances not yet released, as understood now. Each token is one of their words."""

    def amend(self, utterances: Sequence[Utterance]) -> dict[int, tuple[Clause, ...]]:
        """By index, for each of these consecutive utterances that a later one corrects: its clauses as they stand."""


class Listener(Snapshot, Protocol):
    """One speaker's state: the tokens heard that are not yet part of a finished utterance.

    What it says depends only on the tokens heard and not forgotten. Only `hear` may refuse its input, with an
    `InputError`, such as for an unknown word.
    """

    def hear(self, tokens: Sequence[Token]) -> None:
        """Take the tokens of one or more written words. If it raises, it has taken none of them."""

    def prompt(self, text: str | None) -> None:
        """Take what the other side has just said, as the context of the tokens still to come."""

    def forget(self, count: int) -> None:
        """Be as if the last `count` tokens had never come. They are never those of a released utterance."""

    def release(self) -> list[Utterance]:
        """Give up the utterances whose ends are settled, in their final form."""

    def frozen(self) -> Snapshot:
        """What has been heard until now, which later calls on the listener leave as it is. It is quick to make."""

    def finish(self) -> list[Utterance]:
        """Those utterances in their final form. The listener is not used again."""

    def next_words(self, count: int) -> list[tuple[str, float]]:
        """The likeliest next words, or a `ModelError` if the network has not learned them."""

    def activations(self) -> list[Activation]:
        """How active each role is for each word not yet released. Those near 0 may be left out."""


class Model(Protocol):
    """Weights that many threads and listeners share. Its utterances have no speaker; callers add that."""

    @property
    def restores(self) -> bool:
        """Whether it has learned punctuation and capitals."""

    def restore(self, runs: Sequence[Sequence[Token]]) -> list[list[Restored]]:
        """For each word of each run of bare words, how it would be written. Only if it `restores`."""

    def tokens(self, text: str, offset: int, start: float | None, end: float | None) -> list[Token]:
        """Cut text that begins at `offset`; `Splitter().tokens` serves."""

    def listener(self, split: bool, prompt: str | None = None) -> Listener:
        """`split` says whether to look for utterance boundaries."""

    def parse(
        self,
        texts: Sequence[Sequence[Token]],
        split: bool,
        prompts: Sequence[str | None] | None = None,
        detail: Detail = Detail.EVERYTHING,
    ) -> list[list[Utterance]]:
        """For each text, what a new listener with its prompt would give on hearing it and finishing."""

    def assess(self, texts: Sequence[Sequence[Token]], prompt: str | None) -> list[Assessment]:
        """For each text as an answer to `prompt`, or a `ModelError` if the network has not learned to predict words."""
