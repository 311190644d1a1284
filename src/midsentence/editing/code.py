"""Finds the code in a text, as Markdown marks it. Code is not speech, so it is never edited."""

import re
from bisect import bisect_right

_FENCED = r"^[ \t]*+(?P<fence>`{3,}+(?![^\r\n]*`)|~{3,}+)(?s:.*?)(?:[\r\n][ \t]*+(?P=fence)[`~]*+(?=[ \t]*+\r?$)|\Z)"
# Within a paragraph. A backtick straight after a letter opens nothing: people type "don`t".
_INLINE = r"(?<![\w`])(?P<ticks>`++)(?:(?!\n[ \t\r]*+\n)(?s:.)){1,2000}?(?<!`)(?P=ticks)(?!`)"
_CODE = re.compile(f"{_FENCED}|{_INLINE}", re.MULTILINE)


class Code:
    """The fenced blocks and the spans in backticks of one text.

    Attributes:
        masked: The text with each of them turned into one meaningless word of the same length.
    """

    def __init__(self, text: str) -> None:
        self._starts: list[int] = []
        self._ends: list[int] = []
        self.masked = _CODE.sub(self._mask, text) if "`" in text or "~~~" in text else text

    def _mask(self, code: re.Match[str]) -> str:
        self._starts.append(code.start())
        self._ends.append(code.end())
        return "x" * len(code[0])

    def overlaps(self, start: int, end: int) -> bool:
        """Whether any of the characters from `start` to `end` is code."""
        following = bisect_right(self._ends, start)
        return following < len(self._starts) and self._starts[following] < end
