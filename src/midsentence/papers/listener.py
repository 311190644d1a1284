"""The paper networks behind the interface that `Parser` and `Stream` use."""

from collections.abc import Sequence
from threading import Lock
from typing import NamedTuple

from midsentence.decoding.boundaries import LONGEST_UTTERANCE
from midsentence.editing.punctuating import Restored
from midsentence.engine.protocol import Assessment, Detail
from midsentence.errors import ModelError
from midsentence.papers.activity import Activity, PaperNetwork, RoleTraces
from midsentence.papers.analysis import NOUN_ROLES, Analysis
from midsentence.papers.buffers import Spoken, onsets, speak
from midsentence.papers.errors import LexiconError
from midsentence.papers.records import to_utterance
from midsentence.results import Activation, Clause, Utterance
from midsentence.text.tokens import Splitter, Token, normalise

_SPLITTER = Splitter()
_NO_WORDS = "the paper networks predict roles and clauses, but have not learned to predict words"


class PaperModel:
    """The model behind a "jain1989" or "jain1990" parser. `load_model` makes one.

    Attributes:
        network: The trained network, with its lexicon.
    """

    def __init__(self, network: PaperNetwork) -> None:
        self.network = network
        self._adding = Lock()

    @property
    def words(self) -> list[str]:
        """The words that the network knows."""
        return list(self.network.lexicon.words)

    def add_word(self, word: str, *, like: str) -> None:
        """Add a word without training. Open streams know it at once; nothing is saved.

        Args:
            word: The new word. It gets an ID of its own.
            like: A known word, whose features it takes.

        Raises:
            LexiconError: `word` is known or is not one word, `like` is unknown, or 64 words have those features.

        Example:
            >>> parser.model.add_word("zebra", like="dog")
        """
        if [(token.text, token.is_punctuation) for token in _SPLITTER.tokens(word)] != [(word, False)]:
            raise LexiconError(f"{word!r} is not a single word")
        with self._adding:
            lexicon = self.network.lexicon.with_word(normalise(word), like=normalise(like))
            self.network = self.network.with_lexicon(lexicon)

    def trace(self, text: str) -> RoleTraces:
        """Return every role unit's output at each step. `Role.p` is one of these outputs.

        Args:
            text: Heard as one sentence, whatever its punctuation.

        Raises:
            UnknownWordError: A word is not in the lexicon.
            CapacityError: The sentence does not fit the network.
        """
        network = self.network
        speech = speak([normalise(token.text) for token in _SPLITTER.tokens(text) if not token.is_punctuation])
        activity = network.run(speech)
        network.check_capacity(activity, network.read(activity))
        return RoleTraces(words=activity.words, onsets=tuple(onsets(speech)[:-1]), roles=network.role_outputs(activity))

    def tokens(self, text: str, offset: int, start: float | None, end: float | None) -> list[Token]:
        """Cut text into words and marks, for `Parser`."""
        return _SPLITTER.tokens(text, offset, start, end)

    def listener(self, split: bool, prompt: str | None = None) -> "PaperListener":
        """Start one speaker's state, for `Stream`. The prompt is ignored."""
        return PaperListener(self, split)

    def parse(
        self,
        texts: Sequence[Sequence[Token]],
        split: bool,
        prompts: Sequence[str | None] | None = None,
        detail: Detail = Detail.EVERYTHING,
    ) -> list[list[Utterance]]:
        """Parse each text into utterances, for `Parser`. The prompts and the detail are ignored."""
        parses = []
        for tokens in texts:
            listener, utterances = self.listener(split), []
            for token in tokens:
                listener.hear([token])
                utterances += listener.release()
            parses.append(utterances + listener.finish())
        return parses

    restores = False

    def restore(self, runs: Sequence[Sequence[Token]]) -> list[list[Restored]]:
        """Raises ModelError: these networks know no punctuation."""
        raise ModelError("the paper networks have not learned punctuation")

    def assess(self, texts: Sequence[Sequence[Token]], prompt: str | None) -> list[Assessment]:
        """Raise ModelError, because these networks cannot score a recogniser's alternatives."""
        raise ModelError(_NO_WORDS)


class _Heard(NamedTuple):
    """An utterance up to some token. `activity` belongs to `network`, which `add_word` may since have replaced."""

    network: PaperNetwork
    tokens: tuple[Token, ...] = ()
    activity: Activity | None = None
    analysis: Analysis = Analysis(())
    settled: Analysis = Analysis(())  # the parse after a closing silence, like that of a training sentence


class PaperListener:
    """One speaker's state. It is saved after every token, so words can be revoked without running any again.

    The networks learn nothing of boundaries: only a full stop, "?" or "!" ends an utterance. Punctuation is not input.
    """

    def __init__(self, model: PaperModel, split: bool) -> None:
        self._model, self._split = model, split
        self._history: list[_Heard] = []

    def hear(self, tokens: Sequence[Token]) -> None:
        network = self._model.network
        heard, added = self._history[-1] if self._history else _Heard(network), []
        if heard.network is not network:
            earlier, heard = heard.tokens, _Heard(network)
            for token in earlier:
                heard = _extend(heard, token)
        for token in tokens:
            heard = _extend(_Heard(network) if self._is_boundary(heard, token) else heard, token)
            added.append(heard)
        self._history += added

    def prompt(self, text: str | None) -> None:
        """Ignore the prompt, because these networks take no context."""

    def forget(self, count: int) -> None:
        del self._history[len(self._history) - count :]

    def release(self) -> list[Utterance]:
        closed = self._utterances()[:-1]
        del self._history[: sum(len(heard.tokens) for heard in closed)]
        return [_settle(heard) for heard in closed]

    def frozen(self) -> "PaperListener":
        """A copy that later words leave as it is."""
        other = PaperListener(self._model, self._split)
        other._history = self._history.copy()
        return other

    def read(self) -> list[Utterance]:
        return [to_utterance(heard.tokens, heard.analysis, heard.network.lexicon) for heard in self._utterances()]

    def finish(self) -> list[Utterance]:
        return [_settle(heard) for heard in self._utterances()]

    def amend(self, utterances: Sequence[Utterance]) -> dict[int, tuple[Clause, ...]]:
        return {}

    def next_words(self, count: int) -> list[tuple[str, float]]:
        raise ModelError(_NO_WORDS)

    def activations(self) -> list[Activation]:
        """List the role units' outputs. Each has the offset of its block's first word and the text of its last."""
        found = []
        for heard in self._utterances():
            words = [token for token in heard.tokens if not token.is_punctuation]
            for block in heard.analysis.blocks:
                offset, word = words[block.word_indices[0]].offset, words[block.word_indices[-1]].text
                units = zip(NOUN_ROLES, block.outputs, strict=False)
                found += [Activation(offset, word, role, role, round(output, 3)) for role, output in units]
        return found

    def _utterances(self) -> list[_Heard]:
        found, last = [], len(self._history) - 1
        while last >= 0:
            found.append(self._history[last])
            last -= len(found[-1].tokens)
        return found[::-1]

    def _is_boundary(self, heard: _Heard, following: Token) -> bool:
        if following.glued or (heard.activity is None and len(heard.tokens) < LONGEST_UTTERANCE):
            return False
        last_word = max((at for at, token in enumerate(heard.tokens) if not token.is_punctuation), default=-1)
        marks = [token.text for token in heard.tokens[last_word + 1 :]]
        ended = any(mark == "." or mark[0] in "?!" for mark in marks)  # "..." is a pause
        return (self._split and ended) or len(heard.tokens) >= LONGEST_UTTERANCE


def _extend(heard: _Heard, token: Token) -> _Heard:
    network, tokens = heard.network, (*heard.tokens, token)
    if token.is_punctuation:
        return heard._replace(tokens=tokens)
    activity = network.run([Spoken(normalise(token.text))], silence=0, after=heard.activity)
    settled = network.read(network.run([], after=activity))
    network.check_capacity(activity, settled)  # now, so that the word can be refused and `finish` never fails
    return _Heard(network=network, tokens=tokens, activity=activity, analysis=network.read(activity), settled=settled)


def _settle(heard: _Heard) -> Utterance:
    return to_utterance(heard.tokens, heard.settled, heard.network.lexicon, finished=True)
