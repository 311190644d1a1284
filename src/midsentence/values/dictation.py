"""Takes from a dictated address what the speaker says about it: "all one word", "the number seven", "with two Ls"."""

import re

from midsentence.values.numbers import SMALL
from midsentence.values.spellings import as_spelled, without_remarks

_NUMBER = rf"(?:\d+|{'|'.join(name for name in SMALL if len(name) > 2)})\b"
_SIGN = r"(?:dot|dash|hyphen|underscore|full stop|slash)\b"
_FORM = r"one word|lower ?case|small letters|joined up|run together|together"
_ASIDES = (
    rf"(?:and )?(?:that's |it's |this is )?(?:all (?:in |as )?(?:{_FORM})|(?:in |as )?(?:{_FORM.rpartition('|')[0]}))",
    r"(?:with )?no (?:spaces?|caps|capitals|dots?|gaps?)",
    r"(?:capital|upper ?case|small|the letter|middle initial)(?= [a-z]\b)",
    rf"(?:and )?then(?: an?(?= {_SIGN}))?",
    rf"(?:the )?(?:number|digit|numeral)s?(?= {_NUMBER})",
    r"(?<=, )the (?:number|digit|numeral)(?=,)",
)
_ASIDE = re.compile(rf"(?<![\w.@'’-])(?:{'|'.join(_ASIDES)})(?![\w@'’-])(?!\.\w)", re.IGNORECASE)
# "Harbour Mutual, harbour with a U": the word is said again only to be remarked on.
_SAID_AGAIN = re.compile(r"\b(\w{3,})\b(.*), \1 (?=with (?:an?|two) \w\b)", re.IGNORECASE)
_SPELLED_ASIDE = re.compile(
    r", (?:that's )?((?:[a-z][ -]){1,39}[a-z]|[a-z](?= (?:for|as in) ))(?: (?:for|as in) \w+)?,", re.IGNORECASE
)
_TALK = re.compile(
    r"(?<!\S)(?:sorry|not|no(?! reply)|mean|think|that's|it's|spel(?:led|t)|with|without|actually|wait|like|word|words"
    r"|letters?|plural|singular|question mark|equals|apostrophe|[a-z]'s)(?:,|\s)",
    re.IGNORECASE,
)
_SAID_TWICE = re.compile(r"(?<!\S)(?:capital )?([a-z]), \1[a-z]{2}|([a-z]{4,})\b.*,\s\2\b", re.IGNORECASE)


def without_talk(text: str) -> tuple[str, bool]:
    """The words of the address itself, and whether some talk about it may be left."""
    is_said_twice = _SAID_TWICE.search(_SAID_AGAIN.sub(r"\1\2", text)) is not None
    text, is_borne_out = without_remarks(_SAID_AGAIN.sub(r"\1\2, ", as_spelled(text)))
    text = _ASIDE.sub("", _SPELLED_ASIDE.sub(_unless_heard, text))
    return text, is_said_twice or not is_borne_out or _TALK.search(text) is not None


def _unless_heard(aside: re.Match[str]) -> str:
    """Letters between commas only confirm a word, if one that came before starts with them."""
    letters = re.sub(r"\W", "", aside[1]).lower()
    earlier = re.findall(r"[^\W\d_]{2,}", aside.string[: aside.start()].lower())
    names = [word for word in earlier if word not in ("dot", "at", "dash", "hyphen", "underscore", "for", "as", "in")]
    is_example = re.search(r"\b\w (?:for|as in) ", aside.string[: aside.start()]) is not None
    return "," if not is_example and any(name.startswith(letters) for name in names) else aside[0]
