"""The processor time of every public call on real talk, at one size and at ten times that size."""

import time
from collections import deque
from datetime import date
from typing import Literal

import midsentence
from benchmarks.tables import Table

_TURNS = 60  # at the smaller size
_ROUNDS = 3
_SPEAKERS = ("Ann", "Bo", "Cy")


def book_room(day: date, people: int, room: Literal["small", "large"]):
    """Book a meeting room."""


def set_price(product: str, euros: float):
    """Change the selling price of a product."""


def calls(inputs):
    turns = inputs.talk_turns
    sizes = [turns[: min(_TURNS * times, len(turns) * times // 10)] for times in (1, 10)]
    by_size = [_microseconds_a_word(inputs, some) for some in sizes]
    header = ["Microseconds a word", *(f"{sum(len(turn.split()) for turn in some):,} words" for some in sizes)]
    return Table(header, [(name, *(round(times[name]) for times in by_size)) for name in by_size[0]])


def _microseconds_a_word(inputs, turns):
    parser, whole, transcript = inputs.parser, " ".join(turns), inputs.work / "meeting.txt"
    transcript.write_text("".join(f"{_SPEAKERS[at % 3]}: {turn}\n" for at, turn in enumerate(turns)), "utf-8")
    tools = parser.tools([book_room, set_price])

    def each(call):
        return lambda: deque(map(call, turns), maxlen=0)

    def streamed(read):
        stream = parser.stream()
        return lambda: deque((read(stream.feed(word)) for word in whole.split()), maxlen=0)

    timed = {
        "`pipe`": lambda: deque(parser.pipe(turns), maxlen=0),
        "`parse`, a turn at a time": each(parser.parse),
        "`parse`, as one text": lambda: parser.parse(whole),
        "`read`": lambda: deque(parser.read(transcript), maxlen=0),
        "`find`": lambda: deque(midsentence.find([transcript], model=inputs.model, jobs=1), maxlen=0),
        "`stats`": lambda: deque(midsentence.stats([transcript], model=inputs.model), maxlen=0),
        "`clean`, a turn at a time": each(parser.clean),
        "`clean`, as one text": lambda: parser.clean(whole),
        "`format`, a turn at a time": each(parser.format),
        "`format`, as one text": lambda: parser.format(whole),
        "`turn`": each(parser.turn),
        "`form.peek`": each(parser.form(book_room).peek),
        "`tools.match`": each(tools.match),
        "`rescore`, with two alternatives": each(lambda turn: parser.rescore([(turn, -1.0), (f"{turn} then", -2.0)])),
        "A stream, with every update read": streamed(lambda update: update.open),
        "A stream, with only `finished` read": streamed(lambda update: update.finished),
    }
    words = len(whole.split())
    return {name: 1e6 * min(_seconds(call) for _ in range(_ROUNDS)) / words for name, call in timed.items()}


def _seconds(call):
    started = time.process_time()
    call()
    return time.process_time() - started
