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
    Doubt,
    Edit,
    Excerpt,
    Hesitation,
    Link,
    Phrase,
    Role,
    Turn,
    Utterance,
    Value,
    Word,
)
from midsentence.stream import Stream
from midsentence.update import Update

if TYPE_CHECKING:
    from midsentence.actions.checking import Objection
    from midsentence.actions.forms import Form
    from midsentence.actions.tools import Call, Tools
    from midsentence.corpus.finding import Finding, find
    from midsentence.corpus.statistics import SpeakerStats, stats
else:

    def __getattr__(name):
        """Forms, tools and the questions of a folder load on use, so that no start waits for what it does not need."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        if name in ("Form", "Tools", "Call", "Objection"):
            from midsentence.actions import forms, tools

            return getattr(forms if name == "Form" else tools, name)
        from midsentence.corpus import finding, statistics

        return getattr(finding if name in ("find", "Finding") else statistics, name)

    def __dir__():
        return sorted({*globals(), *__all__})


__version__ = "0.3.0"
__all__ = [
    "Activation",
    "Call",
    "Change",
    "Clause",
    "CleanText",
    "Correction",
    "Doubt",
    "Edit",
    "Excerpt",
    "Finding",
    "Form",
    "Hesitation",
    "InputError",
    "Link",
    "MidsentenceError",
    "MissingExtraError",
    "ModelError",
    "Objection",
    "Parser",
    "Phrase",
    "RevokeError",
    "Role",
    "SpeakerStats",
    "Stream",
    "Tools",
    "Trace",
    "Turn",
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
