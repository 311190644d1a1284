"""Checks that reading a transcript takes time in proportion to its size, even where it is mostly markup.

    python -m benchmarks.reading

Each run of characters is put into each kind of file at two lengths. The exit status is 1 if any grows too fast.
"""

import json
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from midsentence import InputError
from midsentence.transcripts.reading import read_file

_SHORT, _LONG = 12_500, 100_000  # characters; the longer fits in a cue or a cell
_FASTEST_GROWTH = 24  # of the time. Linear work grows 8 times, and quadratic work 64.
_NOISE = 0.05  # seconds, below which a ratio means nothing
_RUNS = ("<", "[", "(", " ", "A: ", "1:", "<v ", "a ", "[a] ", "[Ann] so ", "Go. Bo: ", "<u who ", ", [ph]", "a-", "1 ")
_FILES = {
    "a.txt": "A: Go.\nB: {}\n".format,
    "a.vtt": "WEBVTT\n\n00:01.000 --> 00:02.000\n{}\n".format,
    "a.cha": "*A:\t{} .\n".format,
    "a.csv": 'id,text\n1,"{}"\n'.format,
    "whisper.json": lambda text: json.dumps({"segments": [{"start": 0, "end": 1, "text": text}]}),
    "fields.json": lambda text: json.dumps([{"who": "A", "text": text}]),
}


def seconds(path, text):
    path.write_text(text, encoding="utf-8")
    start = time.process_time()
    with suppress(InputError):
        list(read_file(path))
    return time.process_time() - start


def main():
    too_fast = 0
    with tempfile.TemporaryDirectory() as folder:
        for name, written in _FILES.items():
            for run in _RUNS:
                texts = (written(f"so {run * (size // len(run))} on") for size in (_SHORT, _LONG))
                short, long = (seconds(Path(folder, name), text) for text in texts)
                fails = long > max(_NOISE, _FASTEST_GROWTH * short)
                print(f"{name:13} {run!r:12} {short:7.3f} s {long:7.3f} s{'  grows too fast' if fails else ''}")
                too_fast += fails
    return int(too_fast > 0)


if __name__ == "__main__":
    sys.exit(main())
