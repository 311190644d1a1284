"""One speaker's words as they come, and what is understood after each."""

import math
from collections.abc import Iterable, Sequence

from midsentence.arguments import checked_count, optional_text, several
from midsentence.dialogue.turn import TurnSoFar
from midsentence.engine.changes import Moment, named, still_in_reach
from midsentence.engine.protocol import Model
from midsentence.errors import InputError, RevokeError
from midsentence.results import Activation, Utterance
from midsentence.text.tokens import TimedWord, Token
from midsentence.update import Update


class Stream:
    """One speaker's words as they come. Get one from `Parser.stream`; it belongs to one thread at a time.

    Example:
        >>> stream = parser.stream()
        >>> for word in "she sent the letter".split():
        ...     update = stream.feed(word)
        >>> print(update.current.clauses[0])
        send(agent: she, patient: the letter)

    Attributes:
        speaker: The name that its utterances are given, or None.
    """

    def __init__(self, model: Model, split: bool, speaker: str | None, prompt: str | None = None) -> None:
        self._model, self._split, self.speaker = model, split, optional_text(speaker, "a speaker")
        self._reset()
        self.prompt(prompt)

    def _reset(self) -> None:
        self._listener = self._model.listener(self._split)
        self._written: list[tuple[TimedWord, int, int]] = []  # the words that can be revoked: offset, token count
        self._end = 0  # the offset of the next word
        self._hypothesis = 0  # how many of the last written words came through `revise` and are not committed
        self._any_finished = False
        self._moment = Moment(self._listener, self.speaker, finished=(), still_open=())
        self._turn = TurnSoFar(self._model)

    def prompt(self, text: str | None) -> None:
        """Say what the other side has just said, between turns.

        Args:
            text: The context of the words still to come, until `finish` or the next prompt. It is in no result.
        """
        self._listener.prompt(optional_text(text, "a prompt"))
        self._turn = TurnSoFar(self._model, prompt=text, start=self._end)

    def feed(self, word: str, start: float | None = None, end: float | None = None) -> Update:
        """Hear a word. It follows, and so commits, any hypothesis.

        Args:
            word: As written, with any punctuation.
            start: When it began, in seconds, if that is known.
            end: When it ended.
        """
        self._hear(_timed_words([(word, start, end)]))
        return self.commit()

    def revoke(self, count: int = 1) -> Update:
        """Take back the last words, as if they had never come.

        Args:
            count: How many, as they were fed: "don't" is one.

        Raises:
            RevokeError: If any is in a finished utterance, or was never heard.
        """
        if checked_count(count, "count") < 0:
            raise RevokeError(f"cannot revoke {count} words")
        if count > len(self._written):
            cause = "the rest are in a finished utterance" if self._any_finished else "no more were heard"
            raise RevokeError(f"cannot revoke {count} of {len(self._written)} open words: {cause}")
        self._forget(count)
        self._hypothesis = max(self._hypothesis - count, 0)
        return self._update([])

    def revise(self, hypothesis: str | Iterable[str | TimedWord]) -> Update:
        """Replace all that came through `revise` since the last commit. Only the words that differ are read again.

        Args:
            hypothesis: A recogniser's whole partial result: text, or a list of words or of (word, start, end).
        """
        new = _timed_words([hypothesis] if isinstance(hypothesis, str) else several(hypothesis, "a hypothesis"))
        old = [word for word, _, _ in self._written[len(self._written) - self._hypothesis :]]
        same = next((at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), min(len(old), len(new)))
        self._forget(len(old) - same)
        try:
            self._hear(new[same:])
        except InputError:
            self._hear(old[same:])
            raise
        self._hypothesis = len(new)
        return self._update([])

    def commit(self) -> Update:
        """The hypothesis is final. The speaker may go on, and the next hypothesis follows it."""
        self._hypothesis = 0
        finished = self._listener.release()
        if finished:
            closed = finished[-1].words[-1].offset
            self._written = [entry for entry in self._written if entry[1] > closed]
            self._any_finished = True
        return self._update(finished)

    def finish(self) -> Update:
        """The end of speech: closes what is open. The stream is then as new, with no prompt and offsets from 0."""
        update = self._update(self._listener.finish(), is_over=True)
        self._reset()
        return update

    def next_words(self, count: int = 10) -> list[tuple[str, float]]:
        """The `count` likeliest next words, as (word, probability)."""
        if checked_count(count, "count") < 0:
            raise InputError(f"cannot list {count} words")
        return self._listener.next_words(count)

    def activations(self) -> list[Activation]:
        """How active each role is for the open words, with the guesses too weak to be in a result."""
        return self._listener.activations()

    def _hear(self, words: Sequence[TimedWord]) -> None:
        tokens: list[Token] = []
        written, offset = [], self._end
        for word in words:
            found = self._model.tokens(word[0], offset, word[1], word[2])
            tokens += found
            written.append((word, offset, len(found)))
            offset += len(word[0]) + 1
        if tokens:
            self._listener.hear(tokens)
        self._written += written
        self._end = offset

    def _forget(self, count: int) -> None:
        if count:
            self._listener.forget(sum(tokens for _, _, tokens in self._written[-count:]))
            self._end = self._written[-count][1]
            del self._written[-count:]

    def _update(self, closed: list[Utterance], is_over: bool = False) -> Update:
        before, finished = self._moment, named(closed, self.speaker)
        in_reach = still_in_reach((*before.finished, *finished)) if finished else before.finished
        self._moment = Moment(self._listener.frozen(), self.speaker, in_reach, () if is_over else None)
        if finished:
            self._turn = self._turn.extended(finished)
        return Update(before, finished, self._moment, self._turn)


def _timed_words(entries: Iterable[str | TimedWord]) -> list[TimedWord]:
    words: list[TimedWord] = []
    for entry in entries:
        match (entry, None, None) if isinstance(entry, str) else entry:
            case (text, start, end) if isinstance(text, str):
                start, end = _seconds(start), _seconds(end)
                for word in text.split():
                    words.append((word, start, end))
            case _:
                raise InputError(f"a word must be text, or (text, start, end); got {entry!r:.60}")
    return words


def _seconds(time: float | None) -> float | None:
    if time is None:
        return None
    try:
        if math.isfinite(time):
            return float(time)
    except (TypeError, OverflowError):
        pass
    raise InputError(f"a word's time must be a number of seconds; got {time!r:.60}")
