"""Removes what transcribers write among the words: tags, and notes of sounds. When in doubt, the words stay."""

import html
import re
from collections.abc import Iterable
from functools import partial

from midsentence.transcripts.notation.names import is_person
from midsentence.transcripts.notation.sounds import NOT_AN_ASIDE, SOUND, is_note
from midsentence.transcripts.notation.times import CLOCK

_GAP = "\0"  # stands for removed markup until the punctuation around it is tidied
_NOT_WORDS = re.compile(
    rf"\{{[^{{}}]{{0,60}}\}}|[*<](?:{SOUND})[*>]|(?<!\S)/(?:{SOUND})/|[♪♫]++|%hesitation\b|<br ?/?>"
    rf"|\({{1,2}}(?:(?:{SOUND})(?: \w+ly| (?:at )?{CLOCK}| \d+\.\d+)?|\d+:\d\d:\d\d|\.{{1,3}}|0?\.\d)\){{1,2}}",
    re.IGNORECASE,
)
# Between sentences, round brackets hold a note if they name a sound or a time, or are in capitals. Inside a sentence,
# "two things (mostly music)" and "the agency (UNESCO)" are speech.
_NOTE_BETWEEN_SENTENCES = re.compile(
    r"(?:^|(?<=[.?!…] )|(?<=^- )|(?<=\0 ))\({1,2}"
    rf"(?:{NOT_AN_ASIDE}(?i:(?:\w+ ){{0,3}}(?:{SOUND}|music|noises?)(?: \w+){{0,2}})"
    rf"|(?i:all|both) (?i:{SOUND})|[A-Z][A-Z ,'-]{{4,60}}|{CLOCK}|\d\.\d)"
    r"\){1,2}(?=\s|\.?$)"
)
# In subtitles, a row to itself such as "(door slams)", and not an aside such as "(and I meant it)".
SOUND_ROW = re.compile(
    rf"\({NOT_AN_ASIDE}(?:\w{{1,20}} ){{0,2}}\w{{1,20}}(?:s|ing)(?: \w{{1,20}}){{0,2}}\)", re.IGNORECASE
)
_BRACKETED = re.compile(r"\\?\[{1,2}([^\[\]]{0,200}?)\\?\]++")
_TALK = re.compile(r"\b(?:I|we|you|it|that|yeah|yes|okay|oh|so|right|u[hm]|m+h?m+)\b", re.IGNORECASE)
# Words whose loss would change what is meant.
_NUMBER_OR_ANSWER = re.compile(
    r"(?:(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]{3,5}teen|"
    r"(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million|half|yes|yeah|no|not|never)\b[ ,.!-]*+)++",
    re.IGNORECASE,
)
_NAMES_A_SOUND = re.compile(rf"(?:{SOUND}|music|noise)(?: \S+)?\.?", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"[A-Z][A-Z\d _-]+|\w+_\w+|.*[:=].*|(?:\w+ )?name(?: \w+)?")  # "[PERSON 1]", "[first name]"
# A name alone, or with attributes. "<five mg when weight is >" is neither.
_TAG = re.compile(r"""</?([a-z][\w.-]{0,60})(?: +[\w-]{1,30}=(?:"[^"<>]*"|'[^'<>]*'|[^\s<>"']++)){0,9} ?/?>""", re.I)
_GAP_AND_PUNCTUATION = re.compile(r"(?P<before>[.,;:?!…]?)(?<!\s)\s*+(?P<run>(?:\0\s*+(?:[.,;:?!]++(?!\w)\s*+)?)++)")
_LINK = re.compile(r"\[([^\[\]]{1,200})\]\(https?://[^\s()]{1,500}\)")
_ENTITY = re.compile(r"&#?\w{1,30};")
_ANY_MARKUP = re.compile(r"[\[{(*<♪♫%&/]")
_CONTEXT = 10  # characters on each side of a bracket that show whether it is inside a sentence


def brackets_mark_overlaps(texts: Iterable[str]) -> bool:
    """Whether square brackets often hold talk. Linguists put them around words that two people say at once."""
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
    words = _BRACKETED.sub(partial(_unbracketed, has_overlaps=has_overlaps), _LINK.sub(r"\1", text))
    words = _NOTE_BETWEEN_SENTENCES.sub(_GAP, _NOT_WORDS.sub(_GAP, words))
    words = _GAP_AND_PUNCTUATION.sub(_closed_gap, _TAG.sub(_untagged, words))
    if words != text and not words.strip(" .,;:!?-*>"):  # the dash of "- [laughter]"
        return ""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), words).strip()


def _neighbours(span: re.Match[str]) -> tuple[str, str]:
    """The text just before a span and just after it."""
    return span.string[max(0, span.start() - _CONTEXT) : span.start()], span.string[span.end() : span.end() + _CONTEXT]


def _is_label(span: re.Match[str]) -> bool:
    """Whether it names a person before their words. A label that was not taken for a speaker must not vanish."""
    before, after = _neighbours(span)
    starts_sentence = not before.strip() or before.rstrip().endswith((".", "?", "!"))
    return starts_sentence and is_person(span[1]) and not is_note(span[1]) and after.lstrip(" :")[:1].isalnum()


def _unbracketed(span: re.Match[str], has_overlaps: bool) -> str:
    """What square brackets leave: nothing of a note, and the words that a transcriber was unsure of or supplied."""
    if has_overlaps:
        return _GAP if _NAMES_A_SOUND.fullmatch(span[1]) or not any(map(str.isalnum, span[1])) else span[1]
    words = span[1].strip("? ")
    if _NUMBER_OR_ANSWER.fullmatch(words):
        return words
    if _is_label(span):
        return span[0]
    before, after = _neighbours(span)
    is_footnote = words.isdecimal() and bool(before[-1:].strip("$£€ "))
    if is_note(words) or is_footnote or _PLACEHOLDER.fullmatch(words):
        return _GAP
    follows_word = bool(re.search(r"[\w,$£€]\s*$", before))
    if words[0].isdigit() or words[0] in "$£€":
        return words if follows_word or after.lstrip()[:1].islower() else _GAP
    return words if follows_word and (after.strip() or before[-1].isalpha()) else _GAP


def _untagged(tag: re.Match[str]) -> str:
    is_bare = tag[0] == f"<{tag[1]}>"
    if is_bare and _NUMBER_OR_ANSWER.fullmatch(tag[1]):
        return tag[1]
    if is_bare and _is_label(tag) and not tag[1].isupper() and f"</{tag[1]}>" not in tag.string[:1000]:
        return tag[0]
    before, after = _neighbours(tag)
    return "" if before[-1:].strip() or after[:1].isalnum() else _GAP  # one that touches a word may be inside it


def _closed_gap(gap: re.Match[str]) -> str:
    """Keeps one punctuation mark of those around removed markup: "Mhm. [laughs]." becomes "Mhm."."""
    if gap.start() == 0 and not gap["before"]:
        return ""
    marks: list[str] = f"{gap['before']} {gap['run']}".replace(_GAP, " ").split()
    stops = [mark for mark in marks if mark not in ",;:"]
    return (stops or marks or [""])[0] + " "
