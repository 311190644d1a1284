"""Reads e-mail and web addresses."""

import re

from midsentence.text.tokens import normalise
from midsentence.values.codes import NATO, spoken_digits
from midsentence.values.dictation import without_talk
from midsentence.values.numbers import SMALL
from midsentence.values.reading import HESITATIONS, Reading, combined
from midsentence.values.spellings import REPEATS, example_size

_SIGNS = {"dot": ".", "period": ".", "point": ".", "underscore": "_", "dash": "-", "hyphen": "-", "minus": "-"}
_SIGNS |= {"plus": "+", "slash": "/", "backslash": "/", "stroke": "/", "colon": ":", "apostrophe": "'"}
_PHRASES = {
    r"forward slash": "slash",
    r"under score": "underscore",
    r"full stop": "dot",
    r"at (?:sign|symbol|the rate(?: of)?)": "at",
    r"dub dub dub|(?:triple|treble) w|double (?:u|you) double (?:u|you) double (?:u|you)": "www",
}
_LEAST_NATO_WORDS = 3  # fewer may be names: "mike hotel"
_LABEL = re.compile(r"[^\W_](?:[\w-]*[^\W_])?")
_MAILBOX = re.compile(r"[\w+'%-]+(?:\.[\w+'%-]+)*")
_URL = re.compile(r"(https?://)?([^/:?#]+)(:\d+)?([/?#]\S*)?", re.IGNORECASE)


def read_email(text: str) -> Reading | None:
    """The address in lower case. It is in doubt if words about the address seem to be left in it."""
    text, is_doubtful = without_talk(text)
    addresses = (_joined(text, reads_at="@" not in text, keeps_names=keeps).lower() for keeps in (True, False))
    return combined(Reading(address, ambiguous=is_doubtful) for address in addresses if _is_email(address))


def read_url(text: str) -> Reading | None:
    """A path that was written keeps its capitals, since servers tell them apart."""
    address, is_doubtful = text.strip(), False
    if len(text.split()) > 1:
        text, is_doubtful = without_talk(text)
        address = _joined(text, reads_at=False)
    found = _URL.fullmatch(address)
    if found is None or not _is_host(found[2]):
        return None
    return Reading(found[0][: found.end(2)].lower() + found[0][found.end(2) :], ambiguous=is_doubtful)


def _is_email(address: str) -> bool:
    mailbox, _, host = address.partition("@")
    return _MAILBOX.fullmatch(mailbox) is not None and _is_host(host)


def _is_host(host: str) -> bool:
    *names, ending = host.split(".")
    return bool(names) and all(map(_LABEL.fullmatch, names)) and ending.isalpha() and len(ending) > 1


def _joined(text: str, *, reads_at: bool, keeps_names: bool = False) -> str:
    """`keeps_names` leaves in words a lone number that is part of the host's name, as in "capital one"."""
    words = _plain_words(text)
    pieces: list[str] = []
    at, times = 0, 1
    while at < len(words):
        word, size = words[at], 1
        following = words[at + 1] if at + 1 < len(words) else ""
        if word in REPEATS and (len(following) == 1 or following in SMALL):
            at, times = at + 1, REPEATS[word]
            continue
        is_in_name = keeps_names and "@" in pieces and _is_in_name(pieces[-1], following)
        if word == "oh" and (following in SMALL or (pieces and pieces[-1][-1].isdigit())):
            word = "0"
        elif word in SMALL and word not in ("o", "oh", "nil") and not is_in_name:
            word, size = spoken_digits(words, at)
        elif len(word) == 1:
            size += example_size(word, words[at + 1 : at + 5])
        pieces.append("@" if word == "at" and reads_at else _SIGNS.get(word, word) * times)
        at, times = at + size, 1
    return "".join(pieces)


def _plain_words(text: str) -> list[str]:
    # A stop at the end of a word is the recogniser's, not the address's.
    said = (normalise(chunk).rstrip(".,;:!?") for chunk in text.split())
    plain = " ".join(word for word in said if word not in HESITATIONS)
    for phrase, meaning in _PHRASES.items():
        plain = re.sub(rf"(?<!\S)(?:{phrase})(?!\S)", meaning, plain)
    spelled = rf"(?<!\S)(?:(?:{'|'.join(NATO)})(?: |$)){{{_LEAST_NATO_WORDS},}}"
    plain = re.sub(spelled, lambda run: "".join(word[0] for word in run[0].split()) + " ", plain)
    return [part for word in plain.split() for part in _unhyphenated(word)]


def _is_in_name(previous: str, following: str) -> bool:
    is_alone = not previous[-1:].isdigit() and following not in SMALL
    return is_alone and any(len(word) > 2 and word not in _SIGNS for word in (previous, following))


def _unhyphenated(word: str) -> list[str]:
    """The hyphens of "twenty-two" and of a spelling such as "j-o-e" are the writer's, and were not said."""
    parts = word.split("-")
    is_spelling = len(parts) > 2 and all(len(part) == 1 for part in parts)
    return parts if is_spelling or all(part in SMALL for part in parts) else [word]
