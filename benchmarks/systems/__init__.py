"""The parsers that are compared. Each runs in a process of its own, as the peer may be installed in another Python."""

import os
import pickle
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple

ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


class Analysis(NamedTuple):
    """What a parser made of a text. A word is named by the offset of its first character."""

    roles: set[tuple[int, int, str]]  # the verb, the argument's head word, and the PropBank label
    heads: dict[int, tuple[int | None, str]]  # each word's head and UD relation; empty if it has other relations
    retracted: set[int]
    starts: list[int]  # of its utterances
    complete: float | None  # of the last one


class System(NamedTuple):
    """A module of this package, and how to make its `Parser`."""

    title: str
    module: str
    argument: Any = None
    python: str | Path = sys.executable

    def call(self, task: str, *arguments: Any) -> Any:
        """The result of a function of `worker.py`, in a fresh process."""
        done = subprocess.run(
            [self.python, "-m", f"{__name__}.worker"],
            input=pickle.dumps((self.module, self.argument, task, arguments)),
            stdout=subprocess.PIPE,
            cwd=Path(__file__).parents[2],
            env=os.environ | ONE_THREAD,
            check=True,
        )
        return pickle.loads(done.stdout)
