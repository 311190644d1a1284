"""Parses spoken English while it is being spoken."""

from midsentence.errors import InputError, MidsentenceError, MissingExtraError, ModelError, RevokeError
from midsentence.parser import Parser, load
from midsentence.results import Activation, Change, Clause, Link, Phrase, Role, Update, Utterance, Word
from midsentence.stream import Stream
from midsentence.trace import Trace

__all__ = [
    "Activation",
    "Change",
    "Clause",
    "InputError",
    "Link",
    "MidsentenceError",
    "MissingExtraError",
    "ModelError",
    "Parser",
    "Phrase",
    "RevokeError",
    "Role",
    "Stream",
    "Trace",
    "Update",
    "Utterance",
    "Word",
    "load",
]
