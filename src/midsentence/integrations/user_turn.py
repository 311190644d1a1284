"""Reads a user's whole turn for a voice framework."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from midsentence.actions.speech import MOST_CHARACTERS
from midsentence.actions.tools import Call
from midsentence.docstrings import documented
from midsentence.parser import Parser
from midsentence.results import Turn


@documented
class UserTurn(NamedTuple):
    """One whole turn of a user's.

    Attributes:
        text: The words as they were recognised. `Form.hear` and `Tools.check` take these.
        prompt: The agent's words that the turn answers. None if an earlier turn has answered them.
        turn: What a program may act on, and what it should ask about again.
        calls: The calls that it asks for, if tools were given. Run only those that are `sure`.
    """

    text: str
    prompt: str | None
    turn: Turn
    calls: tuple[Call, ...]


class UserTurns:
    """`schemas` are the JSON of the user's tools. There may be none."""

    def __init__(self, parser: Parser, schemas: Sequence[Any]) -> None:
        self._parser = parser
        self.tools = parser.tools(schemas) if schemas else None

    def read(self, text: str, prompt: str | None) -> UserTurn:
        # An error would lose the whole turn, and no call in so long a one could be sure.
        calls = self.tools.match(text, prompt) if self.tools and len(text) <= MOST_CHARACTERS else ()
        return UserTurn(text=text, prompt=prompt, turn=self._parser.turn(text, prompt), calls=calls)

    def for_language_model(self, text: str, prompt: str | None) -> str:
        """The clean text. If nothing is left of it, the words stay, since some services refuse an empty message."""
        return self._parser.clean(text, prompt).text.strip() or text
