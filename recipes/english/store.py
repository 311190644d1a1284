"""Keeps labelled sentences on disk, so that a recipe that is started again does no work twice."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from sys import intern
from typing import Any

from midsentence.annotation import Labelled, Sentence
from midsentence.files import atomic_path


def stored(path: Path, make: Callable[[], Iterable[Sentence]]) -> list[Sentence]:
    """The sentences at `path`, which are made and written first if it does not exist."""
    if not path.exists():
        with atomic_path(path) as partial, partial.open("w", encoding="utf-8") as file:
            file.writelines(json.dumps(sentence) + "\n" for sentence in make())
    with path.open(encoding="utf-8") as file:
        return [Sentence(tuple(map(_word, words)), mood, complete) for words, mood, complete in map(json.loads, file)]


def _word(fields: list[Any]) -> Labelled:
    return Labelled._make(
        intern(field) if type(field) is str else tuple(map(tuple, field)) if type(field) is list else field
        for field in fields
    )
