"""Gives a bare number the scale of a neighbour: "two" in "two to three million" is two million."""

from fractions import Fraction

from midsentence.values.contexts.surroundings import Link, Neighbour, Surroundings
from midsentence.values.numbers import SCALES, is_number_word, signed_amount
from midsentence.values.reading import Words, words_of

_WRITTEN_SCALES = {"m": "million", "mil": "million", "b": "billion"}
_WIDEST_RANGE = 10  # times its start
_WIDEST_CORRECTION = Fraction(7, 2)  # "fifty, not fifteen"


def shared_scales(around: Surroundings) -> tuple[str, ...]:
    """The scale words that may complete a number, the likeliest first. An empty one leaves it as said."""
    words, rest = leading_number(around.said.text, around.said.kind)
    count = signed_amount(words)
    if rest or not count:
        return ()
    for neighbour, is_later in ((around.following, True), (around.previous, False)):
        if neighbour and neighbour.link and (found := _from_neighbour(words, neighbour, is_later=is_later)):
            return found
    is_linked = any(neighbour and neighbour.link for neighbour in (around.previous, around.following))
    return () if is_linked or around.said.kind not in ("money", "number") else _from_talk(count, around)


def leading_number(text: str, kind: str) -> tuple[Words, Words]:
    """The words of an amount's first number, without a currency's sign, and the words after it."""
    words = tuple(word for word in words_of(text) if word[-1] not in "$£€₹¥")
    if kind != "quantity":
        words = tuple(_WRITTEN_SCALES.get(word, word) if kind == "money" else word for word in words)
    for end in range(len(words), 0, -1):
        is_distance = kind == "quantity" and words[end - 1] == "k"
        if words[:end] in (("a",), ("an",)) or (not is_distance and signed_amount(words[:end]) is not None):
            return words[:end], words[end:]
    return (), words


def _from_neighbour(words: Words, neighbour: Neighbour, *, is_later: bool) -> tuple[str, ...]:
    theirs, _ = leading_number(neighbour.said.text, neighbour.said.kind)
    count, total = signed_amount(words), signed_amount(theirs)
    if not count or not total or abs(count) >= abs(total):
        return ()
    size = next((size for size, word in enumerate(reversed(theirs)) if word not in SCALES), len(theirs))
    for scale in (theirs[-length:] for length in range(size, 0, -1)):
        scaled = signed_amount(words + scale)
        if not scaled or scaled == total:
            continue
        if found := _by_likelihood(" ".join(scale), abs(count), abs(scaled), abs(total), neighbour, is_later=is_later):
            return found
    # In "15 to 20,000" and "eight hundred to a million", the thousands may have been left unsaid.
    is_thousands = is_later and total % 1000 == 0 and 1 < total / (1000 * count) <= _WIDEST_CORRECTION
    return ("thousand", "") if is_thousands else ()


def _by_likelihood(
    scale: str, count: Fraction, scaled: Fraction, total: Fraction, neighbour: Neighbour, *, is_later: bool
) -> tuple[str, ...]:
    """Whether a number is likelier with a scale or without it, by how near that brings it to its neighbour."""
    distance = max(total / scaled, scaled / total)
    if distance >= total / count:
        return ()
    if neighbour.link != Link.RANGE:
        is_clear = scale != "hundred" or count < 10 or total >= 1000  # "five hundred, not fifteen"
        return () if distance > _WIDEST_CORRECTION * (1 + is_clear) else (scale,) if is_clear else ("", scale)
    is_rising = (total > scaled) == is_later
    if is_later and distance <= (_WIDEST_RANGE if is_rising else 2):
        return (scale,)
    if is_rising or distance <= _WIDEST_CORRECTION:
        return (scale, "") if distance <= (_WIDEST_RANGE if is_rising else 2) else ("", scale)
    return ()


def _from_talk(count: Fraction, around: Surroundings) -> tuple[str, ...]:
    """After "fifty thousand?", "no, sixty" is probably sixty thousand."""
    talk = words_of(f"{around.prompt} {around.earlier_text}")
    if "thousands" in talk or "millions" in talk:
        return ("thousand" if "thousands" in talk else "million", "") if count < 1000 else ()
    end = next((at + 1 for at in reversed(range(len(talk))) if is_number_word(talk[at])), 0)
    total = next(filter(None, (signed_amount(talk[start:end]) for start in range(max(end - 6, 0), end))), 0)
    for scale in ("million", "thousand"):
        is_round = total >= SCALES[scale] and total % (SCALES[scale] // 10) == 0
        if (
            is_round
            and 1 / Fraction(2) <= count * SCALES[scale] / total <= 2
            and (around.said.kind == "money" or around.is_correcting)
        ):
            return scale, ""
    return ()
