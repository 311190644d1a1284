"""Has notebooks draw the result records, which know nothing of drawing."""

from collections.abc import Iterable

from midsentence.pictures import blocks
from midsentence.results import Utterance, Utterances
from midsentence.update import Update


def add_pictures() -> None:
    """Notebooks look for a method called `_repr_html_`."""
    pictures = {
        Utterance: lambda utterance: _picture([utterance]),
        Utterances: _picture,
        Update: lambda update: _picture([*update.finished, *update.open]),
    }
    for record, picture in pictures.items():
        setattr(record, "_repr_html_", picture)  # noqa: B010


def _picture(utterances: Iterable[Utterance]) -> str:
    return blocks.styled([utterance.to_dict() for utterance in utterances])
