"""Gives a bare amount the unit of a neighbour or of the prompt."""

import re
from collections.abc import Iterator
from datetime import timedelta
from decimal import Decimal
from itertools import takewhile

from midsentence.values import durations, quantities
from midsentence.values.context import Context
from midsentence.values.contexts.scales import leading_number, shared_scales
from midsentence.values.contexts.surroundings import Neighbour, Said, Surroundings
from midsentence.values.currencies import HUNDREDTHS, currency_of, find_currency
from midsentence.values.numbers import is_number_word, pair, signed_amount
from midsentence.values.reading import Words, split_at, without_ends, words_of
from midsentence.values.resolving import read_timelessly

# A unit is not looked for by a name that is a single letter or an everyday word.
_EVERYDAY = ("in", "ins", "day", "week", "month", "year", "st", "foot", "cup", "ha", "gig", "second")
_MEASURES = {name: unit for name, unit in quantities.UNITS.items() if "".join(name)[1:] and name[0] not in _EVERYDAY}
_LENGTHS: dict[Words, str] = {(name,): unit for name, unit in durations.UNITS.items() if name[1:] and name != "second"}
_MOST_TIMES = 10
_NOT_ALWAYS_MONEY = ("won", "try", "canadian", "australian", "american", "aussie", "us", "uss", "crown")


def amount_context(around: Surroundings) -> Context:
    """The unit and the scale that an amount leaves unsaid."""
    said = around.said
    scales = shared_scales(around)
    if said.kind == "money":
        context = _money_context(around, scales)
    elif (
        said.kind in ("quantity", "duration")
        and signed_amount(without_ends(said.words, ("the", "another"))) is not None
    ):
        context = _shared_unit(around, scales) or Context(unit=_asked_unit(around), endings=scales)
    elif said.kind == "quantity" and len(said.words) == 2 and _asks_height(around):
        context = Context(unit=quantities.HEIGHT)
    else:
        context = Context(endings=scales)
    return context._replace(in_doubt=True) if context.endings and _dwarfs_neighbour(context, around) else context


def _linked(around: Surroundings) -> Iterator[Neighbour]:
    return (neighbour for neighbour in (around.following, around.previous) if neighbour and neighbour.link)


def _money_context(around: Surroundings, scales: tuple[str, ...]) -> Context:
    words = around.said.words
    if find_currency(words):
        return Context(endings=scales)
    for neighbour in _linked(around):
        theirs, unit = leading_number(neighbour.said.text, "money")
        if signed_amount(words) is not None and len(unit) == 1 and unit[0] in HUNDREDTHS:
            return Context(endings=unit)
        # Beside "four hundred", "three fifty" is no price in dollars and cents.
        if not scales and pair(words) and (signed_amount(theirs) or 0) >= 100 and not pair(theirs):
            scales = ("point zero",)
    for source in (
        " ".join(neighbour.said.text for neighbour in _linked(around)),
        f"{around.before} {around.after}",
        around.prompt,
    ):
        if currencies := _currencies(words_of(source), around.region):
            return Context(unit=currencies.pop() if len(currencies) == 1 else None, endings=scales)
    return Context(endings=scales)


def _currencies(words: Words, region: str | None) -> set[str | None]:
    found = set()
    while span := find_currency(words):
        name, words = words[slice(*span)], words[span[1] :]
        if name[0] not in _NOT_ALWAYS_MONEY or len(name) > 1:
            found.add(currency_of(name, region))
    return found


def _shared_unit(around: Surroundings, scales: tuple[str, ...]) -> Context | None:
    """As in "two or three nights"."""
    for neighbour in _linked(around):
        _, rest = leading_number(neighbour.said.text, neighbour.said.kind)
        unit = tuple(takewhile(lambda word: word == "zero" or not is_number_word(word), rest))
        if unit := without_ends(unit, ("a", "an", "and", "of")):
            spelled = _as_written(unit, neighbour.said.text)
            return Context(endings=tuple(f"{scale} {spelled}".strip() for scale in scales or ("",)))
    return None


def _as_written(unit: Words, text: str) -> str:
    """With its capitals, which tell "mW" from "MW"."""
    found = re.search(r"\W*".join(map(re.escape, unit)) + r"(?![^\W\d])", text, re.IGNORECASE)
    return found[0].replace(";", "") if found and len(unit) == 1 else " ".join(unit)


def _asked_unit(around: Surroundings) -> str | None:
    prompt, before = words_of(around.prompt), words_of(around.before)
    if around.said.kind == "duration":
        return _only_unit(prompt, _LENGTHS) or _only_unit(before[-6:], _LENGTHS)
    if unit := _only_unit(prompt, _MEASURES):
        return unit
    if _asks_height(around):
        return quantities.HEIGHT
    return "year" if re.search(r"\b(?:how old|age|aged)\b", " ".join((*prompt, *before[-4:]))) else None


def _asks_height(around: Surroundings) -> bool:
    return any(word in ("tall", "height") for word in (*words_of(around.prompt), *words_of(around.before)[-4:]))


def _only_unit(words: Words, units: dict[Words, str]) -> str | None:
    """The unit that is asked for, as in "how many hours a week", or else the only one that is named."""
    if (asked := split_at(("so", *words), ("how many",))) and asked[2][:1] in units:
        return units[asked[2][:1]]
    found, at = set(), 0
    while at < len(words):
        name = next((words[at : at + size] for size in (3, 2, 1) if words[at : at + size] in units), ())
        found |= {units[name]} if name else set()
        at += len(name) or 1
    return found.pop() if len(found) == 1 else None


def _dwarfs_neighbour(context: Context, around: Surroundings) -> bool:
    """In "forty five to an hour" and "a metre by ninety", the bare number is in a smaller unit."""
    own = _size(around.said, context.written(), around.region)
    others = (_size(neighbour.said, None, around.region) for neighbour in _linked(around))
    return any(0 < _MOST_TIMES * other < own for other in others)


def _size(said: Said, context: str | None, region: str | None) -> float:
    reading = read_timelessly(said.kind, said.text, context, region)
    value = reading and reading.value
    return (
        value.total_seconds()
        if isinstance(value, timedelta)
        else float(value)
        if isinstance(value, int | Decimal)
        else 0
    )
