"""Reads the spans that the network finds: from "two hundred and fifty dollars" to 250 and "USD".

`interpret` takes from the network's labels, the prompt and the neighbouring words the little that a value needs. After
that, reading depends on nothing but what a `Value` holds. A reader uses every word of a span, or gives nothing.
"""

from midsentence.values.interpreting import interpret
from midsentence.values.mentions import Interpretation, Mention
from midsentence.values.reading import LONGEST, Resolved
from midsentence.values.resolving import describe, is_readable, is_well_formed, readings, resolve
from midsentence.values.writing import write

__all__ = [
    "LONGEST",
    "Interpretation",
    "Mention",
    "Resolved",
    "describe",
    "interpret",
    "is_readable",
    "is_well_formed",
    "readings",
    "resolve",
    "write",
]
