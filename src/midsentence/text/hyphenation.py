"""Tells a word that is hyphenated at a line's end from a broken-off word, a hanging hyphen or a dash."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Self

IsWord = Callable[[str], bool]  # whether a lower-case spelling is a known word

_SOFT_HYPHEN = "\u00ad"
_HYPHEN = rf"(?<=[^\W_])[-\u2010{_SOFT_HYPHEN}]"
_LINE_BREAK = r"[ \t]{0,80}+(?:\r\n?|\n)[ \t]{0,80}+"
HYPHENATION = re.compile(rf"{_HYPHEN}{_LINE_BREAK}(?=[^\W_])")
# A run of non-space characters, with those on the next lines that may be the rest of it.
_RUN = rf"\S++(?:(?<={_HYPHEN}){_LINE_BREAK}(?=[^\W_])\S++){{0,3}}+"
_RUNS, _SOME_RUNS = re.compile(_RUN), re.compile(rf"(?:{_RUN}\s*+){{1,256}}")
_AWAITS_REST = re.compile(rf"{_HYPHEN}(?=\s)[ \t]{{0,80}}+\r?\n?[ \t]{{0,80}}+\Z")
_OPENING_WORD = re.compile(r"[^\W_]*+(?:-[^\W_]*+)?")
_LETTERS = re.compile(r"[^\W_]*+")

_SOLID_PREFIX = re.compile("un|i[nmlr]|dis|mis|hyper|hypo|sub|super|over|under|inter|intra|trans|co[nm]")
_PREFIX = re.compile(f"{_SOLID_PREFIX.pattern}|re|de|co|ex|pre|pro|post|non|anti|semi|multi|mid|self")
# These end no compound. The hyphen before one hangs, as in "pre- and post-war", or the speaker has broken off.
_STARTS_PHRASE = re.compile("and|n?or|to|through|versus|vs|i|we|you|s?he|they|it|the|an?|but|no|sorry|oh|u[hm]|erm?")


class Rejoined(str):
    """The spelling of a word that the input divides between lines.

    Attributes:
        written: Its characters in the input, with the hyphen and the line break.
    """

    written: str

    @classmethod
    def of(cls, spelling: str, written: str) -> Self:
        word = cls(spelling)
        word.written = written
        return word


def written(spelling: str) -> str:
    """A word's characters in the input."""
    return spelling.written if isinstance(spelling, Rejoined) else spelling


def no_word(spelling: str) -> bool:
    """An `IsWord` for a caller that has no word list."""
    return False


def joint(before: str, after: str, is_word: IsWord = no_word) -> str | None:
    """Decide how the end of one line joins the start of the next.

    When in doubt they are one word and keep the hyphen, since a fragment that stands alone may be removed.

    Args:
        before: The line's last characters, which end with the hyphen.
        after: The next line's first characters.
        is_word: Knows the language's common words.

    Returns:
        What stands between the two parts, which is "" or "-", or None if they are separate words.
    """
    first = _matched(_LETTERS, before[-2::-1])[::-1]
    rest = _matched(_OPENING_WORD, after)
    second = _matched(_LETTERS, rest)
    head, tail = first.lower(), second.lower()
    starts_afresh = second[0].isupper() and not first.isupper()
    if before.endswith(_SOFT_HYPHEN):
        return ""
    if not (head + tail).isalpha():
        return "-"
    if is_word(head + tail) and not starts_afresh and second != "I":
        return ""
    if _STARTS_PHRASE.fullmatch(rest.lower()):
        return None
    is_prefix = bool(_PREFIX.fullmatch(head))
    is_said_again = tail.startswith(head) and tail != head
    if is_said_again or starts_afresh:
        is_name = starts_afresh and first[0].isupper() and not is_said_again
        return "-" if is_prefix or is_name else None
    is_solid = _SOLID_PREFIX.fullmatch(head) or not (is_prefix or is_word(head) or is_word(tail))
    return "" if is_solid and rest == second else "-"


def _matched(pattern: re.Pattern[str], text: str) -> str:
    match = pattern.match(text)
    return match[0] if match else ""


def rejoined_runs(text: str, is_word: IsWord) -> Iterator[tuple[str, list[int] | range]]:
    """Each run of non-space characters, joined across lines where it is one word.

    With it comes the position in `text` of each of its characters, and of its end.
    """
    for run in _RUNS.finditer(text):
        spelling, positions, start = "", list[int](), run.start()
        for found in HYPHENATION.finditer(text, run.start(), run.end()):
            hyphen = found.start()
            between = joint(text[start : hyphen + 1], text[found.end() : run.end()], is_word)
            stop = hyphen if between == "" else hyphen + 1
            spelling += text[start:stop]
            positions += range(start, stop)
            if between is None:
                yield spelling, [*positions, stop]
                spelling, positions = "", []
            start = found.end()
        rest = range(start, run.end() + 1)
        yield spelling + text[start : run.end()], [*positions, *rest] if positions else rest


def in_parts(pieces: Iterable[str]) -> Iterator[tuple[int, str]]:
    """A text's pieces as parts of a few hundred words, each with its offset. No hyphenated word spans two parts."""
    offset, held = 0, ""
    for piece in pieces:
        text = held + piece
        end = _held_from(text)
        for part in _SOME_RUNS.finditer(text, 0, end):
            yield offset + part.start(), part[0]
        offset, held = offset + end, text[end:]
    if held:
        yield offset, held


def _held_from(text: str) -> int:
    """Where the last run starts, if the next piece may have the rest of it; otherwise the text's length."""
    if not _AWAITS_REST.search(text, max(len(text) - 200, 0)):
        return len(text)
    return max(run.start() for run in _RUNS.finditer(text))


def joined_lines(lines: Iterable[str]) -> str:
    """Lines as one text. Only the breaks that may divide a word are kept, for the tokeniser to judge."""
    return "".join(line + ("\n" if ends_with_hyphen(line) else " ") for line in lines)[:-1]


def ends_with_hyphen(line: str) -> bool:
    """Whether its last word may go on in the next line."""
    return bool(HYPHENATION.match(f"{line[-2:]}\na", 1))
