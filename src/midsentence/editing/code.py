"""Finds the code in a text, as Markdown marks it. Code is not speech, so it is never edited."""

import re

_FENCED = r"^[ \t]*+(?P<fence>`{3,}+(?![^\r\n]*`)|~{3,}+)(?s:.*?)(?:[\r\n][ \t]*+(?P=fence)[`~]*+(?=[ \t]*+\r?$)|\Z)"
# Within a paragraph. A backtick straight after a letter opens nothing: people type "don`t".
_INLINE = r"(?<![\w`])(?P<ticks>`++)(?:(?!\n[ \t\r]*+\n)(?s:.)){1,2000}?(?<!`)(?P=ticks)(?!`)"
_CODE = re.compile(f"{_FENCED}|{_INLINE}", re.MULTILINE)


def masked(text: str) -> str:
    """The text with each piece of code turned into one meaningless word of the same length."""
    return _CODE.sub(lambda code: "x" * len(code[0]), text) if "`" in text or "~~~" in text else text
