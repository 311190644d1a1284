"""What many streams, a long stream, several processes and the server cost. For Linux."""

import re
import resource
import subprocess
import sys
import time

from benchmarks.tables import Table
from benchmarks.texts import texts_of
from midsentence.decoding.boundaries import LONGEST_UTTERANCE

_LONG_STREAM = 200_000  # words
_COPIES = 12  # of the text, in the file that the command reads


def scale(inputs):
    texts = [text.spelling for text in texts_of(inputs.web)]
    words = " ".join(texts).split()
    long_stream = _long_stream(inputs.ours, words, int(inputs.share * _LONG_STREAM))
    rows = [*_open_streams(inputs.ours, words), long_stream, *_commands(inputs, texts)]
    return Table(["Figure", "midsentence"], rows)


def server(inputs):
    """The bundled model's, whichever model the others measure."""
    command = [sys.executable, "-m", "benchmarks.server", inputs.data / "ud-ewt/dev.conllu.xz"]
    printed = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    return Table(["Load", "Median", "99th percentile"], re.findall(r"(.*): p50 (.* ms), p99 (.* ms)", printed))


def _open_streams(system, words):
    for count, size, split in ((1000, 20, True), (200, LONGEST_UTTERANCE, False)):
        kilobytes = system.call("open_streams", [word for word in words if word.isalpha()], count, size, split)
        title = f"Memory for each of {count:,} streams, after {size} words{' of one utterance' * (not split)}"
        yield title, f"{kilobytes:.0f} KB"


def _long_stream(system, words, length):
    early, late, grown = system.call("long_stream", words, length)
    title = f"A word of one stream, after 1,000 words and after {length:,}; the memory gained between"
    return title, f"{early:.2f} and {late:.2f} ms; {grown / 1024:.0f} MB"


def _commands(inputs, texts):
    file = inputs.work / "long.txt"
    file.write_text("\n\n".join(texts * _COPIES), encoding="utf-8")
    options = [file, "--to", "csv", *(["--model", inputs.model] if inputs.model else [])]
    one_job, parsing = _seconds("parse", *options, "--jobs", "1")
    two_jobs, _ = _seconds("parse", *options, "--jobs", "2")
    _, finding = _seconds("find", *options, "--jobs", "1")
    size = _COPIES * sum(len(text.split()) for text in texts)
    yield f"`parse --jobs 2` against `--jobs 1`, on {size:,} words", f"{one_job / two_jobs:.1f} times as fast"
    yield "`find`, listing every clause, against `parse`", f"{finding / parsing:.2f} times the processor time"


def _seconds(*arguments):
    """That the command takes: by the clock, and of the processor."""
    started, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-m", "midsentence", *arguments], stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.perf_counter() - started, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
