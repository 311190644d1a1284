"""Time and memory beside the peer: each in a fresh process on one thread, turn and turn about."""

import compileall
from statistics import median

import midsentence
from benchmarks.tables import Table
from benchmarks.texts import texts_of
from midsentence.decoding.boundaries import LONGEST_UTTERANCE

_ROUNDS = 5
_FEW = 8  # open words
_ROWS = {
    "median": ("A streamed word, median", "{:.2f} ms"),
    "p99": ("A streamed word, 99th percentile", "{:.2f} ms"),
    "unread": ("A streamed word whose update is not read, median", "{:.2f} ms"),
    _FEW: (f"A word with {_FEW} open", "{:.2f} ms"),
    LONGEST_UTTERANCE: (f"A word with {LONGEST_UTTERANCE} open, the most there can be", "{:.2f} ms"),
    "bulk": ("`pipe` on web text, words a second", "{:,.0f}"),
    "talk": ("`pipe` on real meetings, words a second", "{:,.0f}"),
    "start": ("From process start to the first parse", "{:.2f} s"),
    "peak": ("Peak resident memory", "{:.0f} MB"),
}


def speed(inputs):
    compileall.compile_dir(midsentence.__path__[0], quiet=1)  # as installing does, and did for the peer
    texts = [text.spelling for text in texts_of(inputs.web)]
    streamed = [text for text in texts if 5 <= len(text.split()) <= 30][::8]
    words = [word for text in texts for word in text.split() if len(inputs.splitter.split(word)) == 1]
    firsts = range(0, len(words) - LONGEST_UTTERANCE, 3000)
    long_texts = [" ".join(words[first : first + LONGEST_UTTERANCE]) for first in firsts]

    def figures(system):
        timed = system.call("speed", texts, inputs.talk_turns, streamed, long_texts, (_FEW, LONGEST_UTTERANCE))
        return timed | {"start": system.call("start")}

    by_system = list(zip(*([figures(system) for system in inputs.systems] for _ in range(_ROUNDS)), strict=True))
    rows = [
        (title, *(form.format(median(one[name] for one in rounds)) for rounds in by_system))
        for name, (title, form) in _ROWS.items()
    ]
    return Table(["Figure", *(system.title for system in inputs.systems)], rows)
