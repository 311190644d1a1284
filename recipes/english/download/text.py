"""Plain text, a turn a line, taken out of corpora that were made for other tasks."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePosixPath

from recipes.english.download.dialogues import TRAINING_CONSULTATIONS, sgd_files
from recipes.english.download.files import Files, as_lines
from recipes.english.download.snapshot import Snapshot

_INTERVAL = re.compile(r'xmin = (\S+)\s+xmax = \S+\s+text = "(.*)"')
_TRANSCRIBER_TAG = re.compile(r"<[^>]*>")


def sgd(dataset: Snapshot) -> Files:
    """The turns of both sides."""
    dialogues = (dialogue for _, file in dataset.read_all(sgd_files(dataset)) for dialogue in json.loads(file))
    turns = ([turn["utterance"] for turn in dialogue["turns"]] for dialogue in dialogues)
    return {"LICENSE.txt": dataset.read("LICENSE.txt"), "train.txt.xz": _as_dialogues(turns)}


def topical_chat(dataset: Snapshot) -> Files:
    """The messages of the four smaller splits."""
    files = {"DATALICENSE": dataset.read("DATALICENSE")}
    for path, file in dataset.matching(r"conversations/(valid|test)_\w+\.json"):
        messages = ([turn["message"] for turn in chat["content"]] for chat in json.loads(file).values())
        files[f"{PurePosixPath(path).stem}.txt.xz"] = _as_dialogues(messages)
    return files


def slurp(dataset: Snapshot) -> Files:
    """The text that SLURP gives for language models."""
    return {"LICENSE.txt": dataset.read("LICENSE.txt"), "lm.txt.xz": dataset.read("dataset/lm/lm.txt")}


def clinc(dataset: Snapshot) -> Files:
    """The requests for training and validation."""
    splits = json.loads(dataset.read("data/data_full.json"))
    requests = (request for split in ("train", "val", "oos_train") for request, _intent in splits[split])
    return {"LICENSE": dataset.read("LICENSE"), "all.txt.xz": as_lines(requests)}


def taskmaster(dataset: Snapshot) -> Files:
    """The turns of Taskmaster-4's coffee orders. The README states the licence."""
    dialogues = (dialogue for _, file in dataset.matching(r"TM-4-2024/data/.*\.json") for dialogue in json.loads(file))
    turns = ([turn["text"] for turn in dialogue["utterances"]] for dialogue in dialogues)
    return {"README.md": dataset.read("TM-4-2024/README.md"), "all.txt.xz": _as_dialogues(turns)}


def snips(benchmark: Snapshot) -> Files:
    """The training commands of the seven intents."""
    commands = []
    for _, file in benchmark.matching(r"2017-06-custom-intent-engines/\w+/train_\w+_full\.json"):
        (examples,) = json.loads(file.decode(errors="replace")).values()  # one emoji is not valid UTF-8
        commands += ["".join(chunk["text"] for chunk in example["data"]) for example in examples]
    return {"LICENSE": benchmark.read("LICENSE"), "all.txt.xz": _one_a_line(commands)}


def primock(dataset: Snapshot) -> Files:
    """What doctor and patient say on days 1 to 4, in the order in which they say it."""
    consultations: dict[str, list[tuple[float, str]]] = defaultdict(list)
    for path, grid in dataset.matching(TRAINING_CONSULTATIONS):
        consultation, _speaker = path.rsplit("_", 1)
        consultations[consultation] += [(float(start), text) for start, text in _INTERVAL.findall(grid.decode())]
    turns = ([_TRANSCRIBER_TAG.sub("", text) for _, text in sorted(intervals)] for intervals in consultations.values())
    return {"LICENSE.md": dataset.read("LICENSE.md"), "all.txt.xz": _as_dialogues(turns)}


def _as_dialogues(dialogues: Iterable[list[str]]) -> bytes:
    """A turn a line, and an empty line between dialogues."""
    return b"\n".join(map(_one_a_line, dialogues))


def _one_a_line(turns: Iterable[str]) -> bytes:
    return as_lines(" ".join(turn.split()) for turn in turns if turn.strip())
