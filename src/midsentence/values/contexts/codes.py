"""Finds the shape of code that was asked for, such as a postcode or six digits."""

import re

from midsentence.values.context import Context
from midsentence.values.contexts.surroundings import Surroundings, last_question
from midsentence.values.numbers import whole
from midsentence.values.reading import words_of

_SHAPE_NAMES = {
    "postcode": r"post ?code|postal code",
    "zip": r"zip(?: ?code)?",
    "sort code": r"sort code",
    "card": r"(?:credit|debit|long|full) card number|(?:your|my|the) card number|long number",
    "phone": r"(?:phone|telephone|mobile|cell|contact|callback|best) number|number to (?:reach|call|text)",
}
_SHAPE = re.compile(
    r"\b(?:(\w+) digits?|last (four|4)(?! digit)|" + "|".join(f"({names})" for names in _SHAPE_NAMES.values()) + r")\b"
)


def code_context(around: Surroundings) -> Context:
    """The shape that the speaker's own words name, or else the prompt."""
    for source in (words_of(around.before)[-8:], last_question(words_of(around.prompt))):
        shapes = []
        for found in _SHAPE.finditer(" ".join(source)):
            assert found.lastindex is not None
            if found.lastindex > 2:
                shapes.append(list(_SHAPE_NAMES)[found.lastindex - 3])
            elif count := whole((found[found.lastindex],)):
                return Context(unit=f"{count} digits")  # "the last four digits of your card number"
        if shapes:
            return Context(unit=shapes[-1] if len(set(shapes)) == 1 else None)
    return Context()
