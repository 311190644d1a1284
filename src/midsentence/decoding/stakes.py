"""How sure a repair must be. That depends on what would be lost, were the words meant after all."""

from collections.abc import Container, Sequence

from midsentence.decoding.thresholds import Thresholds
from midsentence.editing.repairs import Repair

_FUNCTION_TAGS = frozenset(("DET", "ADP", "AUX", "PRON", "CCONJ", "SCONJ"))
_RESAID_WITHIN = 3  # words, beyond as many as the old ones


def bar_for(
    repair: Repair,
    spellings: Sequence[str],
    tags: Sequence[str | None],
    hesitant: Container[int],
    act_cancels: bool,
    bars: Thresholds,
) -> float:
    """`tags` are the words' parts of speech, and `hesitant` the indices of those that go in any case."""
    if repair.cancels:
        return bars.agreed_cancellation if act_cancels else bars.cancellation
    if any(index not in hesitant for index in range(repair.old.stop, repair.term.stop)):
        return bars.marked_repair
    return bars.repeat if _is_rough_repeat(repair, spellings, tags) else bars.unmarked_repair


def _is_rough_repeat(repair: Repair, spellings: Sequence[str], tags: Sequence[str | None]) -> bool:
    """Whether only function words would be lost. Content words alone may be meant twice: "Bora Bora", "four four"."""
    following = spellings[repair.anchor : repair.anchor + len(repair.old) + _RESAID_WITHIN]
    whole = [index for index in repair.old if not spellings[index].endswith("-")]
    content = [spellings[index] for index in whole if tags[index] not in _FUNCTION_TAGS]
    return len(content) < len(repair.old) and all(spelling in following for spelling in content)
