"""Divides a transcript into turns before they are parsed, and gives each turn its prompt."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, pairwise

from midsentence.dialogue.spoken import Origin
from midsentence.engine.protocol import Listener, Model
from midsentence.results import Utterance
from midsentence.text.tokens import Token
from midsentence.transcripts.passages import Passage, section_break

_BACKCHANNEL = 3  # words, such as "oh i see", that leave the floor to the speaker
_PAUSE = 2.0  # seconds of silence that end a complete turn
_GIVEN_UP_WORDS, _GIVEN_UP_SECONDS = 100, 20.0  # of others' speech or of silence, that end even an incomplete turn
_MOST_WORDLESS = 300  # passages in a row, such as "...", in which the model would never end an utterance
_ENDING_WORDS = 12  # from which the model judges how a passage ends
_STOPS = (".", "?", "!")
_PROMPT_WORDS = 40
_MOST_SPEAKERS = 8  # whose last words are remembered for prompts
_OVERLAP = 0.3  # seconds by which an answer may start before the question's end, or files may time it so


@dataclass
class UnparsedTurn:
    """A transcript's turn, while its words are gathered and parsed. No correction reaches back past its start."""

    speaker: str | None
    prompt: str | None
    split: bool
    tokens: list[Token] = field(default_factory=list)  # that the model has not been given
    origins: deque[Origin] = field(default_factory=deque)  # of each token that is in no utterance yet
    offset: int = 0  # of the next token
    is_over: bool = False
    listener: Listener | None = None  # only for a turn that is too long to hold


@dataclass
class _Speaker:
    """A speaker's latest turn, and what has happened since their last word."""

    turn: UnparsedTurn
    last_words: deque[tuple[str, float | None]] = field(default_factory=lambda: deque(maxlen=2 * _PROMPT_WORDS))
    end: float | None = None
    is_complete: bool = True
    words_since: int = 0  # said by others
    has_question: bool = False  # their last words were one, or someone has asked one since
    is_listener: bool = False  # their turn is only a backchannel
    wordless: int = 0  # passages

    @property
    def has_lost_floor(self) -> bool:
        return self.words_since > (0 if self.has_question or self.is_listener else _BACKCHANNEL)

    def judge(self, last_word: str, ending: Utterance | None, is_first: bool) -> None:
        """Note how their latest passage ends."""
        if ending is None or ending.complete is None:
            self.is_complete, self.has_question, self.is_listener = True, last_word.endswith("?"), False
            return
        is_backchannel = ending.act == "backchannel"
        self.is_complete = last_word.endswith(_STOPS) or ending.complete >= 0.5
        is_question = self.is_complete and ending.mood == "question" and not is_backchannel
        self.has_question, self.is_listener = is_question or last_word.endswith("?"), is_first and is_backchannel

    def starts_afresh(self, now: float | None) -> bool:
        silence = _silence(self.end, now)
        has_given_up = (abs(silence) if self.words_since else silence) > _GIVEN_UP_SECONDS
        has_stopped = self.is_complete and (self.has_lost_floor or silence >= _PAUSE)
        return self.turn.is_over or has_given_up or has_stopped or self.wordless > _MOST_WORDLESS

    def said_by(self, now: float | None) -> str:
        words = [word for word, end in self.last_words if _silence(end, now) >= -_OVERLAP]
        return " ".join(words[-_PROMPT_WORDS:])


def with_endings(passages: Iterable[Passage]) -> Iterator[tuple[Passage, str]]:
    """Pair each passage with its ending: the last words before a pause or a change of speaker, for the model to judge.

    The ending is empty where no turn can end, and where punctuation shows a whole sentence that is no backchannel.
    """
    words: list[str] = []
    for passage, following in pairwise(chain(passages, [section_break(0)])):
        words = [*words, *(word for text, _, _ in passage.pieces for word in text.split())][-_ENDING_WORDS:]
        may_go_on = bool(words and following.pieces) and not passage.closes
        is_same = may_go_on and following.speaker == passage.speaker
        if is_same and _silence(passage.pieces[-1][2], following.pieces[0][1]) < _PAUSE:
            yield passage, ""
            continue
        is_plain = not may_go_on or (len(words) > _BACKCHANNEL and words[-1].endswith(_STOPS))
        yield passage, "" if is_plain else " ".join(words)
        words = []


class TurnSegmenter:
    """Takes a transcript's passages in order. `prompt` is for the turns that follow no other speaker's."""

    def __init__(self, model: Model, split: bool, prompt: str | None) -> None:
        self._model, self._split, self._prompt = model, split, prompt
        self._speakers: dict[str | None, _Speaker] = {}  # the latest last

    def add(self, origin: Origin, ending: Utterance | None) -> UnparsedTurn | None:
        """Add a passage to its speaker's turn, and give that turn if it is new. `ending` is its parsed ending."""
        passage, new_turn = origin.passage, None
        if passage.is_section_break:
            self.finish()
        if any(text.strip() for text, _, _ in passage.pieces):
            new_turn = self._start_turn(passage)
            self._add_words(origin, ending)
        if passage.closes and passage.speaker in self._speakers:
            self._speakers[passage.speaker].turn.is_over = True
        return new_turn

    def finish(self) -> None:
        """End every turn, and forget the prompts."""
        for speaker in self._speakers.values():
            speaker.turn.is_over = True
        self._speakers.clear()

    def _start_turn(self, passage: Passage) -> UnparsedTurn | None:
        name, now = passage.speaker, passage.pieces[0][1]
        speaker = self._speakers.pop(name, None)
        if speaker and not speaker.starts_afresh(now):
            self._speakers[name] = speaker
            return None
        others = (other for other in reversed(self._speakers.values()) if name and other.turn.speaker)
        prompt = next(filter(None, (other.said_by(now) for other in others)), self._prompt)
        turn = UnparsedTurn(speaker=name, prompt=prompt, split=self._split and not passage.whole)
        self._speakers[name] = _Speaker(turn)
        if speaker:
            speaker.turn.is_over = True
        if speaker and not speaker.has_lost_floor:  # a question stays in the prompt if its speaker pauses and goes on
            self._speakers[name].last_words = speaker.last_words
        return turn

    def _add_words(self, origin: Origin, ending: Utterance | None) -> None:
        pieces, speaker = origin.passage.pieces, self._speakers[origin.passage.speaker]
        turn, tokens = speaker.turn, []
        for text, start, end in pieces:
            tokens += self._model.tokens(text, turn.offset, start, end)
            turn.offset += len(text) + bool(text)
        turn.tokens += tokens
        turn.origins += [origin] * len(tokens)
        words = [(word, end) for text, _, end in pieces for word in text.split()]
        speaker.last_words += words
        speaker.end, speaker.words_since = pieces[-1][2], 0
        speaker.wordless = speaker.wordless + 1 if all(token.is_punctuation for token in tokens) else 0
        speaker.judge(words[-1][0], ending, is_first=tokens[0].offset == 0)
        for name, other in list(self._speakers.items())[:-1]:
            other.words_since += len(words)
            other.has_question |= speaker.has_question
            other.turn.is_over |= other.words_since > _GIVEN_UP_WORDS
            if other.turn.is_over and len(self._speakers) > _MOST_SPEAKERS:
                del self._speakers[name]


def _silence(end: float | None, start: float | None) -> float:
    return 0.0 if end is None or start is None else start - end
