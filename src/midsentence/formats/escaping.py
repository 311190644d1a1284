"""Keeps the user's text as text. A control character must not reach a terminal, and UTF-8 cannot hold a surrogate."""

import json
import re
from typing import Any

_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_LEFT_BY_JSON = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def printable(line: str) -> str:
    """With such characters, and line ends, written as Python would: \\x1b."""
    return line if line.isprintable() else _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], line)


def json_line(record: dict[str, Any]) -> str:
    line = json.dumps(record, ensure_ascii=False)
    if not line.isascii() or "\x7f" in line:
        line = _LEFT_BY_JSON.sub(lambda found: f"\\u{ord(found[0]):04x}", line)
    return line + "\n"
