"""What the matcher is told of each field or tool and each word, beside the encoder's states."""

from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from midsentence import values
from midsentence.actions.codes import fitted
from midsentence.actions.fields import CODES, NUMBERS, Field
from midsentence.actions.likeness import LIKENESSES, SOUND, SPELLING, Likeness
from midsentence.actions.queries import QUERY_KINDS, Query
from midsentence.decoding.arrays import Floats
from midsentence.engine.slot_features import SlotPassage, Written
from midsentence.text.annotation import VALUE_KINDS
from midsentence.text.tokens import LONGEST_CACHED
from midsentence.values import Resolved
from midsentence.values.resolving import NAMES

MOST_ITEMS = 12  # of one query; more are shortlisted
MOST_TOOLS = 10  # likewise
_REPEATS, _FITS, _DOES_NOT_FIT, _IN_CALL, _IN_OTHER_CALL, _IN_PROMPT, WORD_FEATURES = range(
    2 * LIKENESSES, 2 * LIKENESSES + 7
)
_IS_FILLED, _JUST_CHANGED, _OF_CALL, _IS_REQUIRED, _TAKES = range(len(QUERY_KINDS), len(QUERY_KINDS) + 5)
QUERY_FEATURES = _TAKES + len(VALUE_KINDS)  # the last say which kinds of value it takes
_COVERED = LIKENESSES
_JOINED, _IS_CURRENT, ITEM_FEATURES = range(_COVERED + 2, _COVERED + 5)
_LONGEST_CODE = 200  # characters, as it is said
_REACH = 3  # how far from a word the other words of an option may be


class History(NamedTuple):
    """What earlier turns have done to a field."""

    is_filled: bool = False
    just_changed: bool = False
    words: frozenset[str] = frozenset()  # in lower case, that gave its value
    option: SlotPassage | None = None


class Features(NamedTuple):
    """For Q queries with at most M items, and N words."""

    queries: Floats  # [Q, QUERY_FEATURES]
    words: Floats  # [Q, N, WORD_FEATURES]
    items: Floats  # [Q, N, M, ITEM_FEATURES]


def features_of(
    passage: SlotPassage,
    queries: Sequence[Query],
    likeness: Likeness,
    histories: Sequence[History] = (),
    call: tuple[Sequence[int], Sequence[int]] | None = None,
) -> Features:
    """`call` gives the indices of the words of the call that is being filled, and those of other calls."""
    spellings = [word.text.lower() for word in passage.whole]
    spoken = likeness.vectors(spellings).transpose(0, 2, 1)
    of_queries = np.zeros((len(queries), QUERY_FEATURES), np.float32)
    of_words = np.zeros((len(queries), len(spellings), WORD_FEATURES), np.float32)
    most_items = max(1, *(len(query.items) for query in queries))
    of_items = np.zeros((len(queries), len(spellings), most_items, ITEM_FEATURES), np.float32)
    of_words[:, : len(passage.prompt), _IN_PROMPT] = 1
    if call is not None:
        of_queries[:, _OF_CALL] = of_words[:, list(call[0]), _IN_CALL] = of_words[:, list(call[1]), _IN_OTHER_CALL] = 1
    for row, query in enumerate(queries):
        of_queries[row, QUERY_KINDS.index(query.kind)] = 1
        alike = likeness.vectors(_texts(query.description.words)) @ spoken
        of_words[row, :, :LIKENESSES] = alike[:, : query.name_length].max(1).T
        of_words[row, :, LIKENESSES:_REPEATS] = alike.max(1).T
        of_queries[row, _TAKES:] = _taken(query.fields)
        if query.kind != "tool":
            of_queries[row, _IS_REQUIRED] = call is not None and query.fields[0].is_required
            _mark_fits(of_words[row], spellings, query.fields[0])
        if query.items:
            of_items[row, :, : len(query.items), :_IS_CURRENT] = _item_likenesses(query, spellings, spoken, likeness)
    for row, history in enumerate(histories):
        of_queries[row, [_IS_FILLED, _JUST_CHANGED]] = history.is_filled, history.just_changed
        of_words[row, :, _REPEATS] = [spelling in history.words for spelling in spellings]
        if history.option in queries[row].items:
            of_items[row, :, queries[row].items.index(history.option), _IS_CURRENT] = 1
    return Features(queries=of_queries, words=of_words, items=of_items)


def _item_likenesses(query: Query, spellings: list[str], spoken: Floats, likeness: Likeness) -> Floats:
    """[N, M, 6]: to the item's nearest word; of all its words to those around; and of all of it to a run of words."""
    lengths = np.array([len(item.words) for item in query.items])
    starts = lengths.cumsum() - lengths
    alike = likeness.vectors([word.text for item in query.items for word in item.words]) @ spoken
    near = alike[[SPELLING, SOUND]]
    for _ in range(_REACH):
        near = _widened(near)
    found = np.zeros((_IS_CURRENT, len(lengths), len(spellings)), np.float32)
    found[:_COVERED] = np.maximum.reduceat(alike, starts, axis=1)
    found[_COVERED:_JOINED] = np.add.reduceat(near, starts, axis=1) / lengths[:, None]
    if query.kind == "enum":  # a recogniser may divide an option's sounds into other words
        whole = likeness.vectors(["".join(_texts(item.words)) for item in query.items])[SOUND]
        pairs = likeness.vectors(["".join(spellings[at : at + 2]) for at in range(len(spellings))])[SOUND]
        of_pairs = whole @ pairs.T
        found[_JOINED] = np.maximum(whole @ spoken[SOUND], of_pairs)
        found[_JOINED, :, 1:] = np.maximum(found[_JOINED, :, 1:], of_pairs[:, :-1])
    return found.T


def _widened(scores: Floats) -> Floats:
    """The highest of each word's score and its neighbours'."""
    wider = scores.copy()
    np.maximum(wider[..., 1:], scores[..., :-1], out=wider[..., 1:])
    np.maximum(wider[..., :-1], scores[..., 1:], out=wider[..., :-1])
    return wider


def _mark_fits(of_words: Floats, spellings: list[str], field: Field) -> None:
    """Whether each number is in the field's range, or each code keeps to its pattern."""
    if field.kind in NUMBERS and (field.minimum, field.maximum) != (None, None):
        for at, spelling in enumerate(spellings):
            if isinstance(number := _read("number", spelling[:LONGEST_CACHED]), int | Decimal):
                of_words[at, _FITS if field.is_in_range(number) else _DOES_NOT_FIT] = 1
    elif field.kind in CODES:
        end = 0
        for is_code, run in groupby(_read("code", f"1 {word[:LONGEST_CACHED]} 1") is not None for word in spellings):
            first, end = end, end + len(list(run))
            if not is_code:
                continue
            # A word at either edge may only look like a letter or a digit: "it's a", "for".
            extents = [(first, end), (first + 1, end), (first, end - 1), (first + 2, end)]
            fit = next((own for own in extents if _fits(field, " ".join(spellings[slice(*own)]))), None)
            of_words[slice(*(fit or (first, end))), _FITS if fit else _DOES_NOT_FIT] = 1


@lru_cache(maxsize=8192)
def _read(kind: str, text: str) -> Resolved | None:
    return values.resolve(kind, text)


def _fits(field: Field, text: str) -> bool:
    code = _read("code", text) if 0 < len(text) <= _LONGEST_CODE else None
    return code is not None and bool(fitted(field, str(code)))


def _taken(fields: Sequence[Field]) -> list[bool]:
    kinds = {kind for field in fields for kind in (NAMES if field.kind == "string" else field.value_kinds)}
    return [kind in kinds for kind in VALUE_KINDS]


def _texts(words: Sequence[Written]) -> list[str]:
    return [word.text for word in words]
