"""Labelled dialogue, values and turns: upstream's own files, less what is kept for evaluation."""

import re
from collections.abc import Iterable

from recipes.english.download.files import Files, as_archive
from recipes.english.download.snapshot import Snapshot

TRAINING_CONSULTATIONS = r"transcripts/day[1-4]_\w+\.TextGrid"

# The model learns from the training files of Schema-Guided Dialogue that are under 4 MiB.
_LARGE_SGD_FILES = {37, *range(52, 57), 58, 60, 66, 68, *range(70, 86), 93, 94, 104, 117, 118}

_POLYAI_TRAINING = (
    r"banking_data/train\.csv",
    r"nlupp/README\.md",
    r"nlupp/data/\w+/fold(\d|10|11)\.json",
    r"span_extraction/restaurant8k/train_0\.json",
)
_EVI_TRAINING_TURN = re.compile(rb"[^\t]*\t[0-9ab]")  # the second column is the speaker's id
_RECOGNIZERS_CASES = (
    "LICENSE",
    r"Specs/DateTime/English/DateTimeModel\.json",
    r"Specs/Number/English/NumberModel\.json",
    r"Specs/(NumberWithUnit|Sequence)/English/\w+Model\.json",
)
_NEMO_CASES = ("LICENSE", r"tests/nemo_text_processing/en/data_inverse_text_normalization/.*")


def sgd_files(sgd: Snapshot) -> list[str]:
    """The paths of the training files that the recipe uses."""
    numbered = {int(re.sub(r"\D", "", path)): path for path in sgd.paths(r"train/dialogues_\d+\.json")}
    return [path for number, path in numbered.items() if number not in _LARGE_SGD_FILES]


def sgd_dialogues(sgd: Snapshot) -> Files:
    """Every second one of those files, and their schema."""
    paths = [*sgd_files(sgd)[::2], "train/schema.json"]
    return {"LICENSE": sgd.read("LICENSE.txt"), "train.tar.xz": as_archive(sgd.read_all(paths))}


def polyai(datasets: Snapshot) -> Files:
    """The training parts of Banking77, NLU++ and Restaurants-8k."""
    return {"LICENSE": datasets.read("LICENSE"), "train.tar.xz": _archive_of(datasets, _POLYAI_TRAINING)}


def evi(paper: Snapshot) -> Files:
    """The English turns of the speakers whose id starts with 0 to b, and the records that they read from."""
    header, *turns = paper.read("data/dialogues.en.tsv").splitlines(keepends=True)
    return {
        "LICENSE": paper.read("LICENCE"),
        "dialogues.train.tsv.xz": header + b"".join(filter(_EVI_TRAINING_TURN.match, turns)),
        "records.en.csv.xz": paper.read("data/records.en.csv"),
    }


def slurp_slots(slurp: Snapshot) -> Files:
    """SLURP's two smaller splits, joined. The project reports no figure on SLURP, so both serve for training."""
    annotated = slurp.read("dataset/slurp/devel.jsonl") + slurp.read("dataset/slurp/test.jsonl")
    return {"LICENSE.txt": slurp.read("LICENSE.txt"), "annotated.jsonl.xz": annotated}


def primock_times(primock: Snapshot) -> Files:
    """The TextGrids of days 1 to 4."""
    archive = as_archive(primock.matching(rf"{TRAINING_CONSULTATIONS}|transcripts/README\.md"), under="transcripts/")
    return {"LICENSE": primock.read("LICENSE.md"), "train.tar.xz": archive}


def disfl_qa(dataset: Snapshot) -> Files:
    """The training and dev pairs. The README states the licence."""
    return {
        "README.md": dataset.read("README.md"),
        "train.json.xz": dataset.read("train.json"),
        "dev.json.xz": dataset.read("dev.json"),
    }


def value_specs(recognizers: Snapshot, nemo: Snapshot) -> Files:
    """Two libraries' English cases of dates, numbers and units. Each archive holds its licence."""
    return {
        "recognizers-text.tar.xz": _archive_of(recognizers, _RECOGNIZERS_CASES),
        "nemo-itn.tar.xz": _archive_of(nemo, _NEMO_CASES),
    }


def _archive_of(snapshot: Snapshot, patterns: Iterable[str]) -> bytes:
    return as_archive(snapshot.read_all(path for pattern in patterns for path in snapshot.paths(pattern)))
