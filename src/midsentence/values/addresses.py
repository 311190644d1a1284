"""Reads e-mail and web addresses."""

import re

from midsentence.text.tokens import normalise
from midsentence.values.codes import example_size, spoken_digits
from midsentence.values.numbers import SMALL
from midsentence.values.reading import HESITATIONS, Reading

_SIGNS = {"dot": ".", "period": ".", "point": ".", "underscore": "_", "dash": "-", "hyphen": "-", "minus": "-"}
_SIGNS |= {"plus": "+", "slash": "/", "backslash": "/", "stroke": "/", "colon": ":"}
_PHRASES = {
    r"(?:all )?(?:one word|lower ?case)|no spaces?|capital": "",
    r"forward slash": "slash",
    r"under score": "underscore",
    r"full stop": "dot",
    r"at (?:sign|symbol|the rate(?: of)?)": "at",
    r"dub dub dub|(?:triple|treble) w|double (?:u|you) double (?:u|you) double (?:u|you)": "www",
}
_REPEATS = {"double": 2, "triple": 3, "treble": 3}
_LABEL = re.compile(r"[^\W_](?:[\w-]*[^\W_])?")
_MAILBOX = re.compile(r"[\w+'%-]+(?:\.[\w+'%-]+)*")
_URL = re.compile(r"(https?://)?([^/:?#]+)(:\d+)?([/?#]\S*)?", re.IGNORECASE)


def read_email(text: str) -> Reading | None:
    address = _joined(text, reads_at="@" not in text).lower()
    mailbox, _, host = address.partition("@")
    return Reading(address) if _MAILBOX.fullmatch(mailbox) and _is_host(host) else None


def read_url(text: str) -> Reading | None:
    """A path that was written keeps its capitals, since servers tell them apart."""
    found = _URL.fullmatch(text.strip() if len(text.split()) == 1 else _joined(text, reads_at=False))
    if found is None or not _is_host(found[2]):
        return None
    return Reading(found[0][: found.end(2)].lower() + found[0][found.end(2) :])


def _is_host(host: str) -> bool:
    *names, ending = host.split(".")
    return bool(names) and all(map(_LABEL.fullmatch, names)) and ending.isalpha() and len(ending) > 1


def _joined(text: str, *, reads_at: bool) -> str:
    # A stop at the end of a word is the recogniser's, not the address's.
    said = (normalise(chunk).rstrip(".,;!?") for chunk in text.split())
    plain = " ".join(word for word in said if word not in HESITATIONS)
    for phrase, meaning in _PHRASES.items():
        plain = re.sub(rf"(?<!\S)(?:{phrase})(?!\S)", meaning, plain)
    words = [part for word in plain.split() for part in _unhyphenated(word)]
    pieces: list[str] = []
    at, times = 0, 1
    while at < len(words):
        word, size = words[at], 1
        following = words[at + 1] if at + 1 < len(words) else ""
        if word in _REPEATS and (len(following) == 1 or following in SMALL):
            at, times = at + 1, _REPEATS[word]
            continue
        if word == "oh" and (following in SMALL or (pieces and pieces[-1][-1].isdigit())):
            word = "0"
        elif word in SMALL and word not in ("o", "oh", "nil"):
            word, size = spoken_digits(words, at)
        elif len(word) == 1:
            size += example_size(word, words[at + 1 : at + 5])
        pieces.append("@" if word == "at" and reads_at else _SIGNS.get(word, word) * times)
        at, times = at + size, 1
    return "".join(pieces)


def _unhyphenated(word: str) -> list[str]:
    """The hyphens of "twenty-two" and of a spelling such as "j-o-e" are the writer's, and were not said."""
    parts = word.split("-")
    is_spelling = len(parts) > 2 and all(len(part) == 1 for part in parts)
    return parts if is_spelling or all(part in SMALL for part in parts) else [word]
