"""What a field may hold, as a probability for each value. Every kind of uncertainty meets in these, and adds up."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from typing import Any, NamedTuple


class Blank(Enum):
    EMPTY = "the field has no value"
    UNKNOWN = "it has one that could not be made out"


EMPTY, UNKNOWN = Blank.EMPTY, Blank.UNKNOWN
Belief = Mapping[Any, float]  # its probabilities sum to 1
NOTHING: Belief = {EMPTY: 1.0}
UNREADABLE: Belief = {UNKNOWN: 1.0}
_MOST_VALUES = 4  # that are amended; each amendment multiplies their number
_FAINT = 0.04  # a value that is less likely is not offered as a candidate


class Setting(NamedTuple):
    """Where and when words are read."""

    now: datetime.date | None = None
    day_first: bool | None = None
    region: str | None = None

    @property
    def today(self) -> datetime.date:
        now = self.now or datetime.date.today()
        return now.date() if isinstance(now, datetime.datetime) else now


def mixed(parts: Iterable[tuple[Belief, float]]) -> Belief:
    """The beliefs in proportion to their weights. With no weight at all, nothing could be made out."""
    whole: defaultdict[Any, float] = defaultdict(float)
    for belief, weight in parts:
        for value, p in belief.items():
            whole[value] += p * weight
    total = sum(whole.values())
    return {value: p / total for value, p in whole.items() if p} if total else UNREADABLE


def pruned(belief: Belief) -> Belief:
    """Its few likeliest values. The others count as one that could not be made out, so no doubt is lost."""
    ranked = sorted((value for value in belief if not isinstance(value, Blank)), key=belief.__getitem__, reverse=True)
    dropped = set(ranked[_MOST_VALUES:])
    if not dropped:
        return belief
    return mixed(({UNKNOWN if value in dropped else value: 1.0}, p) for value, p in belief.items())


def one_of(values: Sequence[Any], in_doubt: bool = False) -> Belief:
    """Any of some readings, the first a little likelier. If `in_doubt`, even a lone one is not to be trusted."""
    belief = mixed(({value: 1.0}, 1.0 + 0.2 * (not at)) for at, value in enumerate(dict.fromkeys(values)))
    return doubted(belief) if in_doubt and len(belief) == 1 else belief


def doubted(belief: Belief) -> Belief:
    return mixed([(belief, 1.0), (UNREADABLE, 1.0)])


def candidates(belief: Belief) -> list[Any]:
    """The values that it may be, the likeliest first."""
    ranked = sorted(belief, key=belief.__getitem__, reverse=True)
    return [value for value in ranked if not isinstance(value, Blank) and belief[value] >= _FAINT]
