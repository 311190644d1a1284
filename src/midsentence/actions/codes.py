"""Writes a code as its field's pattern wants it, and changes parts of one."""

import re
from collections.abc import Iterator
from itertools import combinations, islice, product

from midsentence.actions.fields import Field

_SEPARATORS = "- /._:"
_CONFUSED = {"O": "O0", "0": "0O"}  # "oh" is either
_PREFIX = re.compile(r"\^?(?:\(\?:)?([A-Z]+)(?![?*+{])")
_MOST_SEPARATORS, _MOST_TRIES = 3, 5000
_LONGEST = 40  # characters; a longer code is taken only as it is


def fitted(field: Field, code: str) -> list[str]:
    """The ways to write a code that the field allows, with the least changed: its case, separators, and letter O."""
    if field.allows(code):
        return [code]
    if field.pattern is None or len(code) > _LONGEST:
        return []
    prefix = _PREFIX.match(field.pattern)
    confused = map("".join, islice(product(*(_CONFUSED.get(character, character) for character in code)), 1, 64))
    for codes in ([code], list(confused), [prefix[1] + code] if prefix else []):
        if fits := [fit for one in codes for fit in islice(filter(field.allows, _layouts(one, field.pattern)), 1)]:
            return fits
    return []


def _layouts(code: str, pattern: str) -> Iterator[str]:
    outside_classes = re.sub(r"\[[^\]]{4,}\]|\(\?:", "", pattern.replace(r"\s", " "))
    separators = [separator for separator in _SEPARATORS if separator in outside_classes]
    choices = (
        dict(zip(places, chosen, strict=True))
        for count in range(_MOST_SEPARATORS + 1)
        for chosen in product(separators, repeat=count)
        for places in combinations(range(1, len(code)), count)
    )
    for before in islice(choices, _MOST_TRIES):
        written = "".join(before.get(at, "") + character for at, character in enumerate(code))
        yield from (written, written.lower())


def changed_codes(code: str, operation: str, new: str, old: str | None) -> list[str]:
    """Each code that might be meant, without separators. `old` is the characters that were wrong, if they were said."""
    code = re.sub(f"[{_SEPARATORS}]", "", code).upper()
    if operation == "more":
        return [code + new]
    if old:
        places = [at for at in range(len(code)) if code.startswith(old, at)]
        kept = {"start": places[:1], "end": places[-1:]}.get(operation, places)
        return [code[:at] + new + code[at + len(old) :] for at in kept]
    if len(new) >= len(code):
        return [new]
    if operation != "part":
        return [new + code[len(new) :] if operation == "start" else code[: -len(new)] + new]
    # Nothing says where the characters go, so they go where they are most like what was heard before.
    fits = {at: sum(map(_likeness, code[at:], new)) for at in range(len(code) - len(new) + 1)}
    return [code[:at] + new + code[at + len(new) :] for at, fit in fits.items() if fit == max(fits.values())]


def _likeness(one: str, other: str) -> int:
    return (one == other) + 2 * (one.isdigit() == other.isdigit())
