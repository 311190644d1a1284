"""Parses spoken English while it is being spoken.

Example:
    >>> import midsentence
    >>> parser = midsentence.load()
    >>> print(parser.parse("give the uh the keys to the painter")[0].clauses[0])
    give(patient: the keys, recipient: to the painter)
"""

from midsentence.errors import InputError, MidsentenceError, MissingExtraError, ModelError, RevokeError, WorkerError
from midsentence.parser import Parser, load
from midsentence.pictures.notebook import add_pictures
from midsentence.questions.finding import Finding, find
from midsentence.questions.statistics import SpeakerStats, stats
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
    Update,
    Utterance,
    Value,
    Word,
)
from midsentence.stream import Stream
from midsentence.trace import Trace

__version__ = "0.2.0"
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
