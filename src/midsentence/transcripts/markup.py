"""What transcribers write among the words: tags, notes of sounds, speakers' names and times."""

import html
import re

CLOCK = r"(?:\d{1,3}:)?\d{1,3}:[0-5]\d(?:[.,]\d{1,3})?"
_NAME_WORD = r"(?:[^\W\d_a-z][\w.'’-]*|\d+|#\d+|de|van|von)"
# Up to four capitalised words, or one of any case with a number: "Dr. de Vries", "SPEAKER_01", "caller 2".
NAME = (
    rf"[^\W\d_a-z][\w.'’-]{{0,30}}(?:,? {_NAME_WORD}){{0,3}}(?: \([^\W\d][\w /]{{0,20}}\))?|[a-z]\w{{0,20}}(?: \w\d?)?"
)
_SOUND = (
    r"laugh|chuckl|giggl|cough|sigh|sniff|sneez|gasp|groan|clears throat|breath|applau|cheer|music|noise|silence|"
    r"pause|cross-?talk|overlap|inaudible|unintelligible|indistinct|unclear|phonetic"
)
_SOUND_NOTE = rf"(?:\w+ )?(?:{_SOUND})\w*(?: \w+| {CLOCK})?"
_NOT_WORDS = re.compile(
    rf"\[[^\[\]]{{0,200}}\]+|\{{[^{{}}]{{0,60}}\}}|\(+(?:{_SOUND_NOTE}|{CLOCK}|\.+|\d?\.\d)\)+|\*{_SOUND_NOTE}\*"
    r"|<(?:unk|sil|br ?/?)>|[♪♫]+|%hesitation",
    re.IGNORECASE,
)
_TAG = re.compile(r"</?[a-z][^<>@]{0,200}>", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:\w+|#\w+);")
_ANY_MARKUP = re.compile(r"[\[{(*<♪♫%&]")


def spoken(text: str) -> str:
    """The text without its markup."""
    if _ANY_MARKUP.search(text):
        text = _TAG.sub("", _NOT_WORDS.sub(" ", text))
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
        if not any(map(str.isalnum, text)) and text.isascii():  # the full stop of "[laughter]."
            return ""
    return text.strip()


def seconds(clock: str) -> float:
    total = 0.0
    for part in clock.replace(",", ".").split(":"):
        total = 60 * total + float(part)
    return round(total, 3)
