"""All that the page shows of a text, worked out in one go so that its parts always agree. It is not part of the API."""

import json
import re
from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate, pairwise
from typing import NamedTuple

from midsentence.dialogue.turn import turn_of
from midsentence.engine.texts import formatting
from midsentence.errors import InputError, MidsentenceError, ModelError
from midsentence.parser import Parser
from midsentence.pictures import blocks
from midsentence.pictures.plot import Series, scrolling_plot, undecided
from midsentence.pictures.trace import trace_words
from midsentence.results import Utterance
from midsentence.stream import Stream
from midsentence.text.tokens import normalise
from midsentence.web.answers import plot_width
from midsentence.web.filling import filling
from midsentence.web.messages import Record, field, optional_text
from midsentence.web.workers import Job

MOST_CHARACTERS = 10_000
_WORDS_A_TURN = 32
_PASSAGE_WORDS, _LONGEST_PASSAGE = 30, 128  # the plot has whole utterances up to the first, or one up to the second
_LIKELY_WORDS = 6


class _Hearing(NamedTuple):
    """A stream that has heard the first `word_count` words, and why it took no more."""

    stream: Stream
    utterances: list[Utterance]
    word_count: int
    refusal: InputError | None


def view(parser: Parser, request: Record) -> Job[str]:
    """The request's `heard` is where the slider stands, in words. The default is at the end."""
    text, prompt = field(request, "text", str), optional_text(request, "prompt")
    written = list(re.finditer(r"\S+", text[: MOST_CHARACTERS + 1]))
    words = [word[0] for word in written if word.end() <= MOST_CHARACTERS]
    whole = yield from _hear(parser, prompt, words)
    heard = max(min(field(request, "heard", int, whole.word_count), whole.word_count), 0)
    now = whole if heard == whole.word_count else (yield from _hear(parser, prompt, words[:heard]))
    said = " ".join(words[:heard])
    shown = {
        "words": whole.word_count,
        "heard": heard,
        **(yield from _meant(parser, now, said, prompt)),
        "filling": _filling(parser, optional_text(request, "schema") or "", said, prompt),
        "note": None,
        **_next_words(parser, now, text),
    }
    if whole.refusal:
        shown |= _refused(parser, whole.refusal, written[whole.word_count])
    elif text[MOST_CHARACTERS:].strip():
        shown["note"] = f"This text is too long for the page, which reads its first {MOST_CHARACTERS:,} characters."
        shown["offers"] = []
    guesses: list[list[blocks.Guess]] = []
    if heard:
        first, end = _passage(words[: whole.word_count], whole.utterances, heard)
        before = yield from _hear(parser, prompt, words[:first])
        offset, step = sum(len(word) + 1 for word in words[:first]), heard - 1 - first
        trace = trace_words(before.stream, words[first:end], offset=offset, now=step)
        shown |= {"plot": scrolling_plot(trace.words, trace.series, plot_width(request), step), "plot_start": first}
        guesses = [[_guess(line, step) for line in lines] for lines in undecided(trace.series, step)]
    shown["parse"] = blocks.draw((utterance.to_dict() for utterance in now.utterances), guesses)
    return json.dumps(shown)


def _meant(parser: Parser, hearing: _Hearing, said: str, prompt: str | None) -> Job[Record]:
    """`clean` is the formatted text, if the model has learned to format."""
    turn = turn_of(parser.model, hearing.utterances, prompt)
    text = (yield from formatting(parser.model, said, prompt)).text if parser.model.restores else turn.text
    return {
        "clean": text,
        "is_formatted": parser.model.restores,
        "end_of_turn": turn.end_of_turn,
        "confirmed": turn.confirmed,
        "doubts": list(dict.fromkeys(doubt.excerpt.text for doubt in turn.doubts)),
    }


def _filling(parser: Parser, schema: str, said: str, prompt: str | None) -> Record | None:
    """A schema that is half typed does not stop the parse."""
    try:
        return filling(parser, schema, said, prompt) if schema.strip() else None
    except MidsentenceError as error:
        return {"error": str(error)}


def _guess(line: Series, step: int) -> blocks.Guess:
    return blocks.Guess(offset=line.offset, word=line.word, role=line.role, p=line.values[step])


def _hear(parser: Parser, prompt: str | None, words: Sequence[str]) -> Job[_Hearing]:
    stream = parser.stream(prompt)
    finished: list[Utterance] = []
    still_open: Sequence[Utterance] = ()
    count, step, refusal = 0, _WORDS_A_TURN, None
    while count < len(words) and refusal is None:
        some = words[count : count + step]
        try:
            still_open, closed, _ = stream.feed(" ".join(some))
        except InputError as error:  # none of them was taken, so find the word at fault
            refusal, step = error if step == 1 else None, 1
        else:
            finished += closed
            count += len(some)
        yield
    return _Hearing(stream=stream, utterances=[*finished, *still_open], word_count=count, refusal=refusal)


def _passage(words: Sequence[str], utterances: Sequence[Utterance], heard: int) -> tuple[int, int]:
    """The words to plot: the first, and one past the last. The last word heard is among them."""
    offsets = list(accumulate((len(word) + 1 for word in words), initial=0))
    starts = [bisect_left(offsets, utterance.words[0].offset) for utterance in utterances]
    edges = [0]
    for start, end in pairwise([*starts, len(words)]):
        if end - edges[-1] > _PASSAGE_WORDS and start > edges[-1]:
            edges.append(start)
        edges += range(edges[-1] + _LONGEST_PASSAGE, end, _LONGEST_PASSAGE)
    return next((first, end) for first, end in pairwise([*edges, len(words)]) if heard <= end)


def _next_words(parser: Parser, hearing: _Hearing, text: str) -> Record:
    """`offers` are [word, probability], and `replaces` is the part of the text that a chosen one takes the place of."""
    offers: Sequence[tuple[str, float | None]] = [(word, None) for word in _known_words(parser)]
    if hearing.word_count:
        with suppress(ModelError):  # not every model has learned to predict words
            offers = hearing.stream.next_words(_LIKELY_WORDS)
    return {"offers": offers, "replaces": [len(text), len(text)]}


def _known_words(parser: Parser) -> list[str]:
    """A paper network's. The English model takes any word."""
    return sorted(getattr(parser.model, "words", ()))


def _refused(parser: Parser, refusal: InputError, written: re.Match[str]) -> Record:
    """A word that is only half typed is no fault: the words that it could become are offered."""
    known = _known_words(parser)
    tokens = parser.model.tokens(written[0], written.start(), None, None)
    unknown = next((token for token in tokens if not token.is_punctuation and normalise(token.text) not in known), None)
    if unknown is None or not known:
        return {"note": f"The parse stops before “{written[0]:.40}”: {refusal}.", "offers": []}
    end = unknown.offset + len(unknown.text)
    completions = [word for word in known if word.startswith(normalise(unknown.text))]
    note = f"This network knows only {len(known)} words, and “{unknown.text:.40}” is not one. Choose another below."
    return {
        "note": None if completions and end == len(written.string) else note,
        "offers": [(word, None) for word in completions or known],
        "replaces": [unknown.offset, end],
    }
