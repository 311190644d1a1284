"""The words that tie an offset to its anchor, in dates and times alike: "before", "later than", "after that"."""

from collections.abc import Iterator

from midsentence.values.reading import Words, phrases

COUNTED_FROM = "counted from"  # a context joins an offset and an anchor that was said elsewhere with these words
_FORWARDS = phrases("after, from, later than, following, past, on from, beyond")
_BACKWARDS = phrases("before, earlier than, sooner than, prior to, ahead of, in advance of, shy of")
# These may end a span, whose anchor is then in its context.
_FORWARDS_ALONE = phrases("after, later, later on, afterwards, afterward, on, late, further on, forward, further out")
_BACKWARDS_ALONE = phrases("before, earlier, sooner, beforehand, prior, ahead, in advance, early, previously")
_ANAPHORS = phrases("that, then, it, this, that one, that date, that day, that time, planned, usual, scheduled")
SHIFT_WORDS = frozenset(word for link in _FORWARDS | _BACKWARDS | _FORWARDS_ALONE | _BACKWARDS_ALONE for word in link)


def shifts(words: Words) -> Iterator[tuple[Words, int, Words]]:
    """Each way to part the words into an offset, its sign and an anchor. The anchor is empty if it is elsewhere."""
    for at in range(1, len(words)):
        if words[at] not in SHIFT_WORDS:
            continue
        if words[at:] in _FORWARDS_ALONE or words[at:] in _BACKWARDS_ALONE:
            yield words[:at], 1 if words[at:] in _FORWARDS_ALONE else -1, ()
        for end in range(at + 1, min(at + 4, len(words))):
            if words[at:end] in _FORWARDS or words[at:end] in _BACKWARDS:
                yield (
                    words[:at],
                    1 if words[at:end] in _FORWARDS else -1,
                    () if words[end:] in _ANAPHORS else words[end:],
                )
