"""One speaker's messages on the WebSocket: a stream's operations in, and an answer to each out."""

import json
from typing import Any

from midsentence.errors import InputError, MidsentenceError
from midsentence.parser import Parser
from midsentence.pictures import blocks
from midsentence.text.tokens import TimedWord
from midsentence.update import Update
from midsentence.web.messages import Record, field, is_number, json_object, optional_text

LARGEST_MESSAGE = 65_536  # characters
# Every answer repeats all that is open, so it has a limit. Both count words and punctuation marks.
LONGEST_HYPOTHESIS = 2_000
MOST_OPEN = 2 * LONGEST_HYPOTHESIS


class Speaker:
    def __init__(self, parser: Parser, prompt: str | None, split: bool, name: str | None) -> None:
        self._model = parser.model
        self._stream = parser.stream(prompt, split=split, speaker=name)
        self.open_tokens = 0

    def answer(self, data: str | bytes) -> str:
        request: Record = {}
        try:
            if len(data) > LARGEST_MESSAGE:
                raise InputError(f"a message may have at most {LARGEST_MESSAGE:,} characters")
            request = json_object(data)
            answer = self._perform(request)
        except MidsentenceError as error:
            answer = {"error": str(error)}
        return json.dumps(answer | ({"id": request["id"]} if isinstance(request.get("id"), str | int) else {}))

    def _perform(self, request: Record) -> Record:
        if request.get("op") == "next_words":
            return {"next_words": self._stream.next_words(field(request, "count", int, 10))}
        if request.get("op") == "prompt":
            self._stream.prompt(_prompt(request))
            return {}
        draws, gives_turn = field(request, "draw", bool, False), field(request, "turn", bool, False)
        update = self._update(request)
        self.open_tokens = sum(len(utterance.words) for utterance in update.open)
        answer = update.to_dict()
        if gives_turn:
            answer["turn"] = update.turn.to_dict()
        return answer | {"html": blocks.draw(answer["finished"] + answer["open"])} if draws else answer

    def _update(self, request: Record) -> Update:
        if request.get("op") in ("feed", "revise") and self.open_tokens > MOST_OPEN:
            raise InputError(f"more than {MOST_OPEN:,} words and marks are open; finish them first")
        match request.get("op"):
            case "feed":
                word = field(request, "word", str)
                return self._stream.feed(word, _seconds(request.get("start")), _seconds(request.get("end")))
            case "revoke":
                return self._stream.revoke(field(request, "count", int, 1))
            case "revise":
                return self._stream.revise(self._hypothesis(request))
            case "commit":
                return self._stream.commit()
            case "finish":
                return self._stream.finish()
        raise InputError("op must be feed, revoke, revise, commit, finish, prompt or next_words")

    def _hypothesis(self, request: Record) -> list[TimedWord]:
        entries = request.get("hypothesis")
        if not isinstance(entries, str | list):
            raise InputError("hypothesis must be text or a list of words")
        words = [_timed_word(entry) for entry in ([entries] if isinstance(entries, str) else entries)]
        text = " ".join(text for text, _, _ in words)
        if len(text) > LONGEST_HYPOTHESIS and len(self._model.tokens(text, 0, None, None)) > LONGEST_HYPOTHESIS:
            raise InputError(
                f"a hypothesis may have at most {LONGEST_HYPOTHESIS:,} words and marks; commit it in parts"
            )
        return words


def _prompt(request: Record) -> str | None:
    if "text" not in request:  # or a misspelt field would quietly clear the prompt
        raise InputError("text must be given, or null for no prompt")
    return optional_text(request, "text")


def _timed_word(entry: object) -> TimedWord:
    match entry:
        case str(text):
            return text, None, None
        case [str(text), start, end]:
            return text, _seconds(start), _seconds(end)
    raise InputError(f"a word must be text, or [text, start, end]; got {entry!r:.60}")


def _seconds(time: Any) -> float | None:
    if time is not None and not is_number(time):
        raise InputError(f"a word's time must be a number of seconds; got {time!r:.60}")
    return None if time is None else float(time)
