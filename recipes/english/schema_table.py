"""The corpora of forms and tools that the slot network learns from, with their weights."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from midsentence.text.tokens import Splitter
from midsentence.training.data.marked import Domain
from recipes.english.corpora import commands, sgd_schemas, written_schemas


class SchemaRow(NamedTuple):
    """Forms are weighed against other forms, and sets of tools against other sets."""

    reader: Callable[[Path, Splitter], list[Domain]]
    folders: str
    weight: float
    held_out: int = 0  # one whole form or set of tools in so many is kept out of training


SCHEMA_TABLE = {
    "forms": SchemaRow(written_schemas.read_forms, "examples/forms", weight=80, held_out=14),
    "tools": SchemaRow(written_schemas.read_tools, "examples/tools", weight=80, held_out=14),
    "sgd-forms": SchemaRow(sgd_schemas.read_sgd_forms, "sgd-dialogues sgd-x", weight=20),
    "sgd-tools": SchemaRow(sgd_schemas.read_sgd_tools, "sgd-dialogues sgd-x", weight=3),
    "commands": SchemaRow(commands.read_commands, "intents slurp-slots", weight=11),
    "clinc150-intents": SchemaRow(commands.read_clinc, "intents", weight=6),
}
