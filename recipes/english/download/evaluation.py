"""Test suites from linguistics and psycholinguistics. They are measured, and never trained on."""

import json
from pathlib import PurePosixPath

from recipes.english.download.files import Files, as_lines
from recipes.english.download.snapshot import Snapshot


def syntaxgym(repository: Snapshot) -> Files:
    """A suite a line."""
    suites = (json.loads(file) for _, file in repository.matching(r"test_suites/json/.*\.json"))
    lines = as_lines(json.dumps(suite, separators=(",", ":")) for suite in suites)
    return {"LICENSE": repository.read("LICENSE"), "suites.jsonl.xz": lines}


def sap(benchmark: Snapshot) -> Files:
    """The sentences of the Syntactic Ambiguity Processing benchmark."""
    items = benchmark.matching(r"Surprisals/data/items_\w+\.csv")
    return {"LICENSE": benchmark.read("LICENSE")} | {PurePosixPath(path).name: file for path, file in items}


def slog(repository: Snapshot) -> Files:
    """SLOG's dev split: a sentence, its logical form in COGS's notation, and its construction."""
    return {"LICENSE": repository.read("LICENSE"), "dev.tsv.xz": repository.read("data/cogs_LF/dev.tsv")}
