"""What transcribers write among the words: tags, and notes of sounds. When in doubt, the words stay."""

import html
import re

from midsentence.transcripts.times import CLOCK

_SOUND = (
    r"(?:laugh|chuckl|giggl|cough|sigh|sniff|sniffl|sneez|gasp|groan|grunt|sob|sobb|breath|cheer|clapp|paus|overlapp)"
    r"(?:e|s|es|ed|ing|ter)?|(?:clears|clearing) throat|applause|silence|overlap|cross-? ?talk|inaudible|"
    r"unintelligible|indistinct|indiscernible|unclear|phonetic|ph|sic|(?:long|short) pause|background noise"
)
_NOT_WORDS = re.compile(
    rf"\\?\[[^\[\]]{{0,200}}\]++|\{{[^{{}}]{{0,60}}\}}|\*(?:{_SOUND})\*|[♪♫]++|%hesitation\b|<br ?/?>"
    rf"|\({{1,2}}(?:(?:{_SOUND})(?: \w+ly| (?:at )?{CLOCK})?|\d+:\d\d:\d\d|\.{{1,3}}|0?\.\d)\){{1,2}}",
    re.IGNORECASE,
)
# Between sentences, brackets hold a note if they name a sound or a time, or are in capitals. Inside one, "two things
# (mostly music)" and "the agency (UNESCO)" are speech.
_NOTE_BETWEEN_SENTENCES = re.compile(
    r"(?:^|(?<=[.?!…] )|(?<=^- ))\({1,2}"
    rf"(?:(?i:(?:\w+ ){{0,3}}(?:{_SOUND}|music|noises?)(?: \w+){{0,2}})|[A-Z][A-Z ,'-]{{4,60}}|{CLOCK}|\d\.\d)"
    r"\){1,2}(?=\s|\.?$)"
)
# A name alone, or with attributes. "<five mg when weight is >" is neither.
_TAG = re.compile(r"""</?[a-z][\w.-]{0,60}(?: +[\w-]{1,30}=(?:"[^"<>]*"|'[^'<>]*'|[^\s<>"']++)){0,9} ?/?>""", re.I)
_LINK = re.compile(r"\[([^\[\]]{1,200})\]\(https?://[^\s()]{1,500}\)")
_ENTITY = re.compile(r"&#?\w{1,30};")
_ANY_MARKUP = re.compile(r"[\[{(*<♪♫%&]")


def spoken(text: str) -> str:
    """The text without its markup."""
    text = text.strip()
    if not _ANY_MARKUP.search(text):
        return text
    words = _NOT_WORDS.sub(" ", _LINK.sub(r"\1", text)).strip()
    words = _TAG.sub("", _NOTE_BETWEEN_SENTENCES.sub(" ", words))
    if words != text and not words.strip(" .,;:!?-*>"):  # the full stop of "[laughter]."
        return ""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), words).strip()
