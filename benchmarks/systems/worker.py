"""Does one task with one parser. The request comes pickled on standard input, and the result goes out alike."""

import pickle
import re
import statistics
import sys
import time
from importlib import import_module
from itertools import cycle, islice
from pathlib import Path


def analyse(parser, texts, split):
    return parser.analyse(texts, split)


def find_names(parser, texts, prompts):
    return parser.find_names(texts, prompts)


def learn(parser, labelled, endings):
    return parser.learn(labelled, endings)


def stream(parser, texts):
    """For each text, its roles after each written word, and then once it is finished."""
    answers = []
    for text in texts:
        speech = parser.stream(split=False)
        heard = [parser.roles_of(speech.feed(word)) for word in text.split()]
        answers.append([*heard, parser.roles_of(speech.finish())])
    return answers


def start(parser):
    """The processor time of this process so far, with its first parse."""
    parser.pipe(["the dog ate the bone"])
    return time.process_time()


def speed(parser, texts, talk, streamed, long_texts, lengths):
    """In processor time, so that other work on the machine counts for little."""
    parser.pipe([*texts[:50], *talk[:50]])  # opens what is loaded on first use
    bulk, bulk_talk = (_words_a_second(parser, group) for group in (texts, talk))
    unread = [ms for text in streamed for ms in _word_times(parser.stream(split=False), text.split(), read=False)]
    short_times, long_times = (
        [_word_times(parser.stream(split=False), text.split()) for text in group] for group in (streamed, long_texts)
    )
    percentiles = statistics.quantiles([ms for times in short_times for ms in times], n=100)
    return {
        "bulk": bulk,
        "talk": bulk_talk,
        "unread": statistics.median(unread),
        "median": percentiles[49],
        "p99": percentiles[98],
        "peak": _memory_kb("VmHWM") / 1024,
    } | {length: statistics.median(times[length - 1] for times in long_times) for length in lengths}


def open_streams(parser, words, count, size, split):
    """The kilobytes that each stream holds. A first batch fills the caches, whose memory is no stream's."""
    held = []
    for _ in range(2):
        before, speech = _memory_kb("VmRSS"), cycle(words)
        for _ in range(count):
            held.append(parser.stream(split=split))
            held[-1].feed(" ".join(islice(speech, size)))
    return (_memory_kb("VmRSS") - before) / count


def long_stream(parser, words, length):
    """The same thousand words' median time near the start and after `length` more, and the kilobytes gained."""
    speech, rest = parser.stream(split=True), cycle(words)
    parser.pipe(["at six no sorry at seven"])  # opens the context network, whose memory is no stream's
    _word_times(speech, words[:1000])
    early, before = statistics.median(_word_times(speech, words[:1000])), _memory_kb("VmRSS")
    for _ in range(length // 100):
        speech.feed(" ".join(islice(rest, 100)))
    return early, statistics.median(_word_times(speech, words[:1000])), _memory_kb("VmRSS") - before


def _memory_kb(field):
    """From Linux's account of this process. `getrusage` would count the peak of its parent too."""
    return int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1])


def _words_a_second(parser, texts):
    started = time.process_time()
    parser.pipe(texts)
    return sum(len(text.split()) for text in texts) / (time.process_time() - started)


def _word_times(speech, words, read=True):
    """midsentence works out an update when it is read. The peer's answer is a finished record."""
    times = []
    for word in words:
        started = time.thread_time()
        update = speech.feed(word)
        if read:
            getattr(update, "open", None)
        times.append(1000 * (time.thread_time() - started))
    return times


if __name__ == "__main__":
    module, argument, task, arguments = pickle.load(sys.stdin.buffer)
    result = globals()[task](import_module(f"{__package__}.{module}").Parser(argument), *arguments)
    pickle.dump(result, sys.stdout.buffer)
