"""What speakers add when they spell: examples of letters, a name before its spelling, and remarks on its letters."""

import re
from difflib import SequenceMatcher

from midsentence.values.numbers import SMALL

REPEATS = {"double": 2, "triple": 3, "treble": 3, "quadruple": 4}
_TOKEN = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?|\d+|[@_]|\.(?=\w)")
_LEAD_INS = ("that's", "that’s", "that", "is", "which", "it's", "spelled", "spelt", "so")
_NO_NAMES = ("dot", "dash", "hyphen", "underscore", "slash", "capital", "letter", "then", "and", *REPEATS, *SMALL)
_REMARK = re.compile(
    r"[,\s]+(?:(?:(?:spel(?:led|t) )?with|(?<=, )(?=two [a-z]'?s\b)) ?(?P<count>an?|one|two|(?:a )?double)"
    r"|with no|no|without(?: an?| the)?|not(?: an?)?)"
    r" (?P<letter>[a-z]|underscore|hyphen|dash)(?:'?s)?(?![\w'’-])(?: (?:on|at) the end| in the middle)?",
    re.IGNORECASE,
)
_COUNTS = {"": range(1), "one": range(1, 2), "a": range(1, 99), "an": range(1, 99)}  # else two or more
_SIGNS = {"underscore": "_", "hyphen": "-", "dash": "-"}
_LEAST_LIKENESS = 0.5
_LONGEST_SPELLING = 40  # words


def as_spelled(text: str) -> str:
    """The text without each name that is then spelled out: "Keogh, K-E-O-G-H" is said once."""
    tokens = list(_TOKEN.finditer(text))
    words = [token[0].lower() for token in tokens]
    kept, resume = [], 0
    for at, word in enumerate(words):
        if len(word) < 3 or word in _NO_NAMES or word in _LEAD_INS or word[0].isdigit() or tokens[at].start() < resume:
            continue
        if (
            at
            and words[at - 1] in ("for", "in", "like")
            and len(words[max(at - 3, 0)]) * len(words[max(at - 2, 0)]) <= 2
        ):
            continue  # it is the example of a letter
        start = at + 1
        while start < min(len(words), at + 4) and words[start] in _LEAD_INS:
            start += 1
        letters = _letters(words[start : start + _LONGEST_SPELLING])
        names = [(at, word), (at - 1, words[at - 1] + word)] if at and words[at - 1] not in _NO_NAMES else [(at, word)]
        likeness, first = max((_likeness(name, letters, is_announced=start > at + 1), first) for first, name in names)
        if likeness >= _LEAST_LIKENESS:
            kept.append(text[resume : tokens[first].start()])
            resume = tokens[start].start()
    return "".join(kept) + text[resume:]


def without_remarks(text: str) -> tuple[str, bool]:
    """The text without remarks such as "with an E" and "no H", and whether the word before each bears it out."""
    is_borne_out = True
    for remark in _REMARK.finditer(text):
        letter = _SIGNS.get(remark["letter"].lower(), remark["letter"].lower())
        part = re.split(r"\s(?:dot|at)\s", text[: remark.start()].lower())[-1]
        letters = re.sub(r"\b(\w) (?:for|as in) \w+", r"\1", part)
        count = (remark["count"] or "").lower()
        # "Not S" is said of the last letter or name alone.
        letters = letters if count else " ".join(letters.split()[-1:])
        is_borne_out &= letters.count(letter) in _COUNTS.get(count, range(2, 99))
    return _REMARK.sub("", text), is_borne_out


def example_size(letter: str, following: list[str]) -> int:
    """How many of the words after a letter only give an example of it: "as in bravo", "for Freddie"."""
    places = [at for at, word in enumerate(following) if word != ","]
    words = [following[at] for at in places]
    for link in (["as", "in"], ["for"], ["like", "in"], ["like"], ["as"]):
        end = len(link)
        if words[:end] == link and words[end:]:
            is_example = words[end].startswith(letter) and len(words[end]) > 1 and words[end] not in SMALL
            return places[end] + 1 if is_example or link == ["as", "in"] else 0
    return 0


def _letters(words: list[str]) -> str:
    """Those that are spelled out at the start of the words."""
    letters, at, times = "", 0, 1
    while at < len(words):
        word = words[at]
        if len(word) == 1 and word.isalpha():
            letters += word * times
            at += example_size(word, words[at + 1 : at + 4])
        elif word not in (*REPEATS, "apostrophe", "capital"):
            break
        at, times = at + 1, REPEATS.get(word, 1)
    return letters


def _likeness(name: str, letters: str, *, is_announced: bool) -> float:
    """How like a name some letters are. Unless they are announced as its spelling, they must start as it does."""
    name = re.sub(r"\W", "", name)
    if len(letters) < max(3 - is_announced, 0.7 * len(name)) or not (is_announced or name[0] == letters[0]):
        return 0.0
    return SequenceMatcher(None, name, letters).ratio()
