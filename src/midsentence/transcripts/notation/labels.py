"""The ways of writing a speaker's label at the start of a line. `speakers.py` decides whether it really is one."""

import html
import re
from enum import Enum, auto
from typing import NamedTuple

from midsentence.transcripts.notation.names import is_name, is_role, tidy_name
from midsentence.transcripts.notation.sounds import is_note
from midsentence.transcripts.notation.times import CLOCK, clock_seconds

LONGEST_LABEL = 160  # characters, with its time and decoration
# Anything that people call themselves in a meeting: "Bo | Acme", "dee smith", "Lind, Bo (she/her)", "+1 555 0100".
NAME = r"(?P<name>[^\s:*\[\]<>{}\"“](?:[^:*?!<>{}\t]{0,78}?[^\s:*?!<>{}])??)"
BOLD = r"(?:\*\*?|__)?"
_TO = r" {0,3}(?:-->|->|-|–) {0,3}"
_SECONDS = r"\d{1,6}\.\d{1,6}s?"  # a time only in a range in square brackets: [0.00s -> 2.50s]
TIMES = (
    rf"(?P<open>\\?[\[(])?(?P<start>{CLOCK}|(?<=\[){_SECONDS}(?={_TO}{_SECONDS}\]))"
    rf"(?:{_TO}(?P<end>{CLOCK}|{_SECONDS}(?=\])))?(?:\\?[\])])?"
)
_BEFORE = r"(?:>> ?|[-*] |#{1,6} |\([A-Z ]{5,30}\) )?+"
_COLON = rf"{BOLD} {{0,3}}:{BOLD}(?:\s++|$|(?=[A-Z]))"
_TIMES_AFTER = rf"(?:(?=[\[(]){TIMES}\s*+)?"
_PLAIN = [
    re.compile(pattern)
    for pattern in (
        rf"{_BEFORE}{BOLD}\[(?P<name>[^\[\]]{{1,80}})\]{_COLON}",  # [SPEAKER_00]: ...
        rf"{_BEFORE}{BOLD}[<{{]{NAME}[>}}]{_COLON}",  # <Agent>: ...
        r"[\[(](?P<name>(?i:speaker)[ _]?[\w?]{1,20})[\])]\s*+",  # [Speaker 1] ...
        rf"{NAME} {{3,9}}{TIMES} {{3,9}}",  # Speaker 1    00:00:12    ...
        rf"{_BEFORE}{BOLD}{NAME}{BOLD}\s{{1,9}}{TIMES}{_COLON}",  # Agent (00:12): ...
        rf"{_BEFORE}{BOLD}{NAME}{_COLON}{_TIMES_AFTER}",  # Agent: [00:12] ...
    )
]
_INSIDE = r"(?P<name>[^\[\]()<>{}:=/|]{1,60}?(?: ?\([^()]{1,40}\))?)"
_BRACKETED = [
    re.compile(pattern)
    for pattern in (
        rf"{BOLD}\\?[\[({{<]\|?{_INSIDE}:?\|?\\?[\])}}>]{BOLD}\s*+{_TIMES_AFTER}",  # [doctor] ...
        rf"{BOLD}\[{_INSIDE}(?:,| [-–|@])? {TIMES}\]{BOLD}:?\s*+",  # [Ann 00:12] ...
        rf"{BOLD}\[{TIMES}(?:,| [-–|])? {_INSIDE}\]{BOLD}:?\s*+",  # [00:12 Ann] ...
    )
]
_VALUE = r"\s*=\s*(?P<quote>[\"'])?(?P<name>(?(quote)[^\"<>]{1,100}?|[^\s\"'<>/]{1,100}))(?(quote)(?P=quote)(?=[\s/>]))"
_SPEAKER_TAG = r"<(?:speaker|spk|voice)\b"
_TAGGED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_SPEAKER_TAG}[^<>]{{0,300}}?\sname{_VALUE}[^<>]{{0,300}}>\s*+",  # <SPEAKER ID="1" NAME="Chair">
        rf"<\w+\b[^<>]{{0,300}}?\s(?:who|speaker){_VALUE}[^<>]{{0,300}}>\s*+",  # <u who="Ann">
        rf"{_SPEAKER_TAG}(?:[^<>]{{0,300}}?\sid)?{_VALUE}[^<>]{{0,300}}>\s*+",  # <SPEAKER ID=1>, <speaker=Ann>
        r"<(?:speaker|name)>(?P<name>[^<>]{1,100})</(?:speaker|name)>:?\s*+",
        r"<(?:v |(?:speaker|spk): ?)(?P<name>[^<>]{1,100})>\s*+",  # <v Ann>, <spk:1>
    )
]
# The items of a list, and HTML's tags.
_NOT_A_NAME = re.compile(r"[a-z]|[ivx]+|P|(?i:[bh]r|em|strong|div|span|li|[ou]l|h\d|t[dhr]|table|tbody|pre|code|body)")
_MARKDOWN_ESCAPE = re.compile(r"\\(?=\W|_)")


class Style(Enum):
    PLAIN = auto()  # Ann: ...
    BULLET = auto()  # - Ann: ...
    BRACKETS = auto()  # [Ann] ...
    TAG = auto()  # <speaker name="Ann">


class Label(NamedTuple):
    """What may be a speaker's label.

    Attributes:
        name: The speaker's name.
        style: How it is set apart from the words.
        written: The whole label, as the line has it.
        rest: The line after it.
        start: The time that it gives, in seconds.
        end: The end, if it gives a range.
    """

    name: str
    style: Style
    written: str
    rest: str
    start: float | None
    end: float | None


def label_of(text: str) -> Label | None:
    """The label that the text starts with, if any."""
    if text.startswith("<") and (found := _first_match(_TAGGED, text)):
        return as_label(found, Style.TAG)
    is_bracketed = text[:4].lstrip("*_\\").startswith(("[", "(", "{", "<"))
    if (is_bracketed or ":" in text[:LONGEST_LABEL]) and (found := _first_match(_PLAIN, text)):
        return as_label(found, Style.BULLET if text.startswith(("- ", "* ")) else Style.PLAIN)
    if is_bracketed and (found := _first_match(_BRACKETED, text)):
        label = as_label(found, Style.BRACKETS)
        return label if _could_be_speaker(label) else None
    return None


def as_label(found: re.Match[str], style: Style = Style.PLAIN) -> Label:
    """The label in a match that has the group `name`, and perhaps those of `TIMES`."""
    start, end = times_in(found)
    name = tidy_name(html.unescape(_MARKDOWN_ESCAPE.sub("", found["name"])))
    return Label(name=name, style=style, written=found[0], rest=found.string[found.end() :], start=start, end=end)


def times_in(found: re.Match[str]) -> tuple[float | None, float | None]:
    """The start and end in a match of `TIMES`, in seconds."""
    groups = found.groupdict()
    start, end = (clock_seconds(time) if (time := groups.get(key)) else None for key in ("start", "end"))
    return start, end


def _first_match(patterns: list[re.Pattern[str]], text: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.match(text) for pattern in patterns)), None)


def _could_be_speaker(label: Label) -> bool:
    """Brackets also hold notes of sounds, asides and the numbers of a list."""
    if is_role(label.name):
        return True
    if is_note(label.name) or _NOT_A_NAME.fullmatch(label.name):
        return False
    return is_name(label.name) or (label.written.startswith("[") and len(label.name.split()) <= 3)
