"""Parses spoken English while it is being spoken.

Example:
    >>> import midsentence
    >>> parser = midsentence.load()
    >>> print(parser.parse("give the uh the keys to the painter")[0].clauses[0])
    give(patient: the keys, recipient: to the painter)
"""

from typing import TYPE_CHECKING

from midsentence.errors import InputError, MidsentenceError, MissingExtraError, ModelError, RevokeError, WorkerError
from midsentence.parser import Parser, load
from midsentence.pictures.notebook import add_pictures
from midsentence.pictures.trace import Trace
from midsentence.results import (
    Activation,
    Change,
    Clause,
    CleanText,
    Correction,
    Edit,
    Excerpt,
    Hesitation,
    Link,
    Phrase,
    Role,
    Utterance,
    Value,
    Word,
)
from midsentence.stream import Stream
from midsentence.update import Update

if TYPE_CHECKING:
    from midsentence.corpus.finding import Finding, find
    from midsentence.corpus.statistics import SpeakerStats, stats
else:

    def __getattr__(name):
        """The questions of a folder load on use, so that a voice agent's start does not wait for them."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from midsentence.corpus import finding, statistics

        return getattr(finding if name in ("find", "Finding") else statistics, name)

    def __dir__():
        return sorted({*globals(), *__all__})


__version__ = "0.3.0"
__all__ = [
    "Activation",
    "Change",
    "Clause",
    "CleanText",
    "Correction",
    "Edit",
    "Excerpt",
    "Finding",
    "Hesitation",
    "InputError",
    "Link",
    "MidsentenceError",
    "MissingExtraError",
    "ModelError",
    "Parser",
    "Phrase",
    "RevokeError",
    "Role",
    "SpeakerStats",
    "Stream",
    "Trace",
    "Update",
    "Utterance",
    "Value",
    "Word",
    "WorkerError",
    "find",
    "load",
    "stats",
]

add_pictures()
