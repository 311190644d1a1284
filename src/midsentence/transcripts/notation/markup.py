"""What transcribers write among the words: tags, and notes of sounds. When in doubt, the words stay."""

import html
import re
from collections.abc import Iterable

from midsentence.transcripts.notation.times import CLOCK

_SOUND = (
    r"(?:laugh|chuckl|giggl|cough|sigh|sniff|sniffl|sneez|gasp|groan|grunt|sob|sobb|breath|cheer|clapp|paus|overlapp)"
    r"(?:e|s|es|ed|ing|ter)?|(?:clears|clearing) throat|applause|silence|overlap|cross-? ?talk|inaudible|"
    r"unintelligible|indistinct|indiscernible|unclear|phonetic|ph|sic|(?:long|short) pause|background noise"
)
# No note of a sound starts with one of the first of these, or has one of the second.
_NO_ASIDE = (
    r"(?!(?i:(?:an?|the|and|or|but|not?|mostly|mainly|just|only|even|also|about|like|with(?:out)?|for|in|on|at|of|"
    r"some|many|more|both|all|one|two|three|four|five|ten|several|\d+)\b"
    r"|[^()]{0,80}\b(?:I|we|you|s?he|they|it|is|was|as|this|yes|my|your|our)\b))"
)
_NOT_WORDS = re.compile(
    rf"\\?\[[^\[\]]{{0,200}}\]++|\{{[^{{}}]{{0,60}}\}}|[*<](?:{_SOUND})[*>]|(?<!\S)/(?:{_SOUND})/"
    r"|[♪♫]++|%hesitation\b|<br ?/?>"
    rf"|\({{1,2}}(?:(?:{_SOUND})(?: \w+ly| (?:at )?{CLOCK}| \d+\.\d+)?|\d+:\d\d:\d\d|\.{{1,3}}|0?\.\d)\){{1,2}}",
    re.IGNORECASE,
)
# Between sentences, brackets hold a note if they name a sound or a time, or are in capitals. Inside one, "two things
# (mostly music)" and "the agency (UNESCO)" are speech.
_NOTE_BETWEEN_SENTENCES = re.compile(
    r"(?:^|(?<=[.?!…] )|(?<=^- ))\({1,2}"
    rf"(?:{_NO_ASIDE}(?i:(?:\w+ ){{0,3}}(?:{_SOUND}|music|noises?)(?: \w+){{0,2}})"
    rf"|(?i:all|both) (?i:{_SOUND})|[A-Z][A-Z ,'-]{{4,60}}|{CLOCK}|\d\.\d)"
    r"\){1,2}(?=\s|\.?$)"
)
# In subtitles, a row to itself such as "(door slams)", and not an aside such as "(and I meant it)".
SOUND_ROW = re.compile(
    rf"\({_NO_ASIDE}(?:\w{{1,20}} ){{0,2}}\w{{1,20}}(?:s|ing)(?: \w{{1,20}}){{0,2}}\)", re.IGNORECASE
)
_BRACKETED = re.compile(r"\[([^\[\]]{1,200})\]")
_TALK = re.compile(r"\b(?:I|we|you|it|that|yeah|yes|okay|oh|so|right|u[hm]|m+h?m+)\b", re.IGNORECASE)
_NAMES_A_SOUND = re.compile(rf"(?:{_SOUND}|music|noise)(?: \S+)?\.?", re.IGNORECASE)
# A name alone, or with attributes. "<five mg when weight is >" is neither.
_TAG = re.compile(r"""</?[a-z][\w.-]{0,60}(?: +[\w-]{1,30}=(?:"[^"<>]*"|'[^'<>]*'|[^\s<>"']++)){0,9} ?/?>""", re.I)
_LINK = re.compile(r"\[([^\[\]]{1,200})\]\(https?://[^\s()]{1,500}\)")
_ENTITY = re.compile(r"&#?\w{1,30};")
_ANY_MARKUP = re.compile(r"[\[{(*<♪♫%&/]")


def brackets_mark_overlaps(texts: Iterable[str]) -> bool:
    """Whether square brackets hold talk as a habit. Linguists put them around words that two people say at once."""
    spans = [span for text in texts for span in _BRACKETED.findall(text) if any(map(str.isalpha, span))]
    return sum(bool(_TALK.search(span)) for span in spans) >= max(2, len(spans) / 4)


def ends_sentence(text: str) -> bool:
    """Whether it ends in punctuation, as written speech does and a title or a field does not."""
    return text.rstrip().rstrip("\"'”’)").endswith((".", "?", "!", ",", "-", "—", "…"))


def undecorated(text: str) -> str:
    """A line without Markdown's signs for a title or for emphasis."""
    return text.strip().strip("#*_ ")


def spoken(text: str, *, has_overlaps: bool = False) -> str:
    """The text without its markup. With `has_overlaps`, what is in square brackets was said."""
    text = text.strip()
    if not _ANY_MARKUP.search(text):
        return text
    if has_overlaps:
        text = _BRACKETED.sub(lambda span: span[0] if _NAMES_A_SOUND.fullmatch(span[1]) else span[1], text)
    words = _NOT_WORDS.sub(" ", _LINK.sub(r"\1", text)).strip()
    words = _TAG.sub("", _NOTE_BETWEEN_SENTENCES.sub(" ", words))
    if words != text and not words.strip(" .,;:!?-*>"):  # the full stop of "[laughter]."
        return ""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), words).strip()
