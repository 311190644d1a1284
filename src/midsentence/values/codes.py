"""Reads digits and letters that are read out, and knows the shapes of the codes that callers are asked for."""

import re
from collections.abc import Iterator
from itertools import product
from math import prod

from midsentence.text.tokens import normalise
from midsentence.values.numbers import SMALL, TENS
from midsentence.values.reading import HESITATIONS, LONGEST, Reading, is_digits
from midsentence.values.spellings import REPEATS, as_spelled, example_size, without_remarks
from midsentence.values.trimming import LABELS

SHAPES = {
    "postcode": re.compile(r"[A-Z]{1,2}\d[A-Z\d]?\d[A-Z]{2}|(?:[A-Z]\d){3}"),  # British or Canadian
    "zip": re.compile(r"\d{5}(?:\d{4})?"),
    "phone": re.compile(r"1?[2-9]\d{9}|0\d{9,10}|(?:\+|00)\d{8,15}"),
    "card": re.compile(r"\d{13,19}"),
    "sort code": re.compile(r"\d{6}"),
}
_NATO_ALPHABET = (
    "alpha alfa bravo charlie delta echo foxtrot golf hotel india juliet juliett juliette kilo lima mike november "
    "oscar papa quebec romeo sierra tango uniform victor whiskey whisky xray yankee zulu"
)
NATO = _NATO_ALPHABET.split()
_LETTER_NAMES = (
    "ay A, bee B, be B, see C, sea C, cee C, dee D, eff F, gee G, aitch H, haitch H, eye I, jay J, kay K, el L, ell L, "
    "em M, en N, pee P, pea P, cue Q, queue Q, are R, ess S, tea T, tee T, you U, vee V, ex X, why Y, zed Z, "
    "zedd Z, zee Z, gulf G, indigo I"
)
_CHARACTERS = {word: word[0].upper() for word in NATO} | dict(map(str.split, _LETTER_NAMES.split(", ")))
_CHARACTERS |= {"for": "4", "to": "2", "too": "2", "won": "1", "ate": "8", "niner": "9"}
_CHARACTERS |= {"plus": "+", "+": "+", "star": "*", "*": "*", "hash": "#", "pound": "#", "#": "#", "underscore": "_"}
_CHARACTERS |= {"exclamation": "!"}
_PLURAL_DIGITS = {f"{name}s": str(digit) for name, digit in SMALL.items() if digit < 10 and name[1:]} | {"sixes": "6"}
# What else a recogniser's word may have been. Only a code's known shape can choose one of these.
_SOUND_ALIKES = {
    **{"o": ("0",), "oh": ("0", "O"), "0": ("O",), "v": ("5",), "and": ("N",), "+": ("N",), "in": ("N",)},
    **{"free": ("3",), "tree": ("3",), "sex": ("6",), "okay": ("K",), "ok": ("K",), "that": ("Z",), "said": ("Z",)},
    **{"our": ("R",), "or": ("R",), "eh": ("A",), "hey": ("A",), "yes": ("S",), "is": ("S",), "as": ("S",)},
    **{"am": ("M",), "if": ("F",), "age": ("H",), "each": ("H",), "hatch": ("H",), "&": ("N",), "no": ("NO", "N0")},
}
_SILENT = frozenset(
    ("dash", "hyphen", "space", "slash", "dot", "stroke", "apostrophe", "capital", "uppercase", "lowercase", "letter")
) | {"number", "then", ",", "big", "small", "minus", "mark"}
_JUNK = frozenset(("and", "the", "is", "it", "of", "or", "my", "no", "not", "but", "was", "yes", "its", "it's", "so"))
_JUNK |= {"about", "around", "from", "with", "under", "just", "that's", "like"}
_WORD = re.compile(r"\d+|[^\W\d_]+(?:'[^\W\d_]+)?|[,.;]|[^\s()/_'’\-–—:!?…]")
_HESITATION = re.compile(rf",\s*(?:{'|'.join(HESITATIONS)})\b,?")  # its commas part no groups
_NUMBER_NAME = re.compile(rf"\b(?:{'|'.join(name.upper() for name in SMALL if name[2:])})\b(?![\d-])")
_X_RAY = re.compile(r"\bx[- ]ray\b", re.IGNORECASE)
_OPENING_OH = re.compile(r"(?:oh|Oh)(?P<comma>[,.!])? +(?=\S)")
_SINGLE_CHARACTER = re.compile(r"[^\W\d]+,|\d,")
_AMERICAN_PHONE = re.compile(r"\(?[2-9]\d\d\)?[-. ]\d{3}[-. ]\d{4}\W?")
_MOST_READINGS = 256


def read_code(text: str, shape: str | None) -> Reading | None:
    """In capitals, without spaces or dashes. `shape` is a key of `SHAPES`, or such as "6 digits"."""
    if text.isupper() and _NUMBER_NAME.search(text):  # some recognisers write everything in capitals
        text = text.lower()
    if len(text) > LONGEST:
        return _read_characters(text, shape)
    text, is_borne_out = as_spelled(text), True
    if shape != "postcode":  # where a recogniser's "no" is N and O
        text, is_borne_out = without_remarks(text)
    reading = _read_characters(text, shape)
    if (opening := _OPENING_OH.match(text)) and reading:
        reading = _without_opening_oh(reading, opening, shape)
    return reading._replace(ambiguous=True) if reading and not is_borne_out else reading


def _without_opening_oh(reading: Reading, opening: re.Match[str], shape: str | None) -> Reading:
    """An "oh" that opens a code may be a zero, or only the start of the turn."""
    text = opening.string[opening.end() :]
    rest = _read_characters(text, shape)
    if rest is None:
        return reading
    fits_with, fits_without = (has_shape(str(one.value), shape or "phone") for one in (reading, rest))
    is_set_off = bool(opening["comma"]) and not _SINGLE_CHARACTER.match(text)  # not "oh, seven, seven"
    if _AMERICAN_PHONE.fullmatch(text) or (fits_without and not fits_with and (shape or is_set_off)):
        return rest if is_set_off or shape != "phone" else rest._replace(ambiguous=True, others=(reading.value,))
    if not is_set_off or (fits_with and not fits_without):
        return reading
    first, second = (rest, reading) if text[0].isdigit() else (reading, rest)
    return first._replace(ambiguous=True, others=(second.value,))


def _read_characters(text: str, shape: str | None) -> Reading | None:
    written = _WORD.findall(_X_RAY.sub("xray", _HESITATION.sub(" ", text)))
    places = list(_places(written, may_start_with_word=shape is None))
    literal = _literal(places)
    if shape is None or (literal and has_shape(literal, shape)):
        return Reading(literal) if literal else None
    fits = _fitted(places, shape)
    code = fits[0] if len(fits) == 1 else literal
    return Reading(code, ambiguous=True) if code else None


def has_shape(code: str, shape: str) -> bool:
    if shape in SHAPES:
        return SHAPES[shape].fullmatch(code) is not None and (shape != "card" or _passes_luhn(code))
    return is_digits(code) and shape == f"{len(code)} digits"


def _passes_luhn(digits: str) -> bool:
    return sum(sum(divmod(int(digit) << at % 2, 10)) for at, digit in enumerate(reversed(digits))) % 10 == 0


def _literal(places: list[tuple[str | None, str]]) -> str | None:
    """Each word as it is most plainly read. "Oh" is a zero beside a digit, and "o" among nothing but digits."""
    characters = [characters for characters, _ in places if characters is not None]
    if len(characters) < len(places):
        return None
    others = [characters for characters, word in places if word not in ("o", "oh")]
    is_number = all(not (characters or "").isalpha() for characters in others)
    has_digit = any(is_digits(characters or "") for characters in others)
    for at, (_, word) in enumerate(places):
        if word in ("o", "oh") and ((is_number and (others or word == "oh")) or (has_digit and word == "oh")):
            characters[at] = characters[at].replace("O", "0")
    return "".join(characters)


def _fitted(places: list[tuple[str | None, str]], shape: str) -> list[str]:
    """The codes of the shape that take the fewest words for others that sound alike."""
    choices = [[(characters, 0)] if characters is not None else [] for characters, _ in places]
    for options, (characters, word) in zip(choices, places, strict=True):
        times = len(characters) if characters and word in ("o", "oh") else 1
        if characters and len(word) == 2 and word != "oh" and "O" in characters and characters == word.upper():
            options.append((characters.replace("O", "0"), 1))
        options += [(alike * times, word != "oh") for alike in _SOUND_ALIKES.get(word, ())]
    if len(choices) > 24 or prod(map(len, choices)) > _MOST_READINGS:
        return []
    costs: dict[str, int] = {}
    for reading in product(*choices):
        code, cost = "".join(characters for characters, _ in reading), sum(cost for _, cost in reading)
        if has_shape(code, shape):
            costs[code] = min(cost, costs.get(code, cost))
    return [code for code, cost in costs.items() if cost == min(costs.values())]


def _places(written: list[str], *, may_start_with_word: bool) -> Iterator[tuple[str | None, str]]:
    """The characters that each word or group of words gives, or None for junk, beside its first word."""
    kept = [word for word in written if (word.isupper() and len(word) > 1) or normalise(word) not in HESITATIONS]
    words = ["," if word in ".;" else normalise(word) for word in kept]
    at, times = 0, 1
    while at < len(words):
        word, size = words[at], 1
        characters: str | None
        if word in _SILENT:
            at += 1
            continue
        if word == "double" and words[at + 1 : at + 2] in (["u"], ["you"]):
            characters, size = "W", 2
        elif 1 < SMALL.get(word, 0) < 10 and at + 1 < len(words) and words[at + 1] in _PLURAL_DIGITS:  # "three fives"
            characters, size = _PLURAL_DIGITS[words[at + 1]] * SMALL[word], 2
        elif word in REPEATS and times == 1 and at + 1 < len(words):
            at, times = at + 1, REPEATS[word]
            continue
        elif (word in SMALL and word not in ("o", "oh")) or word in ("hundred", "thousand"):
            characters, size = spoken_digits(words, at)
        elif kept[at].isupper() and len(word) <= 3 and word.isalpha():
            characters, word = word.upper(), "" if word == "oh" else word
        else:
            characters = _characters(word, is_written_code=kept[at].isupper(), is_first=may_start_with_word and not at)
        if characters is not None and len(characters) == 1 and characters.isalpha():
            example = example_size(characters.lower(), words[at + size : at + size + 6])
            size, word = size + example, "" if example else word  # "o for oscar" is no zero
        yield (None if characters is None else characters[0] * (times - 1) + characters), word
        at, times = at + size, 1


def _characters(word: str, *, is_written_code: bool, is_first: bool) -> str | None:
    if word == "oh":
        return "O"
    if word in _CHARACTERS:
        return _CHARACTERS[word]
    if not word.isalnum() or word in _JUNK or word in REPEATS or (word.isdigit() and not word.isascii()):
        return None
    # Recognisers run letters together ("nw", "ght"), and a code may start with a real word ("spring twenty").
    is_letters = len(word) <= 2 or not re.search("[aeiouy]", word)
    return word.upper() if is_letters or is_written_code or (is_first and word not in LABELS) else None


def spoken_digits(words: list[str], at: int) -> tuple[str, int]:
    """The digits of the number that starts at a word, and how many words it has."""
    number, end = _under_hundred(words, at) or (1, at)
    for name, scale in (("thousand", 1000), ("hundred", 100)):
        if words[end : end + 1] != [name]:
            continue
        number, end = number * scale, end + 1
        has_and = words[end : end + 1] == ["and"]
        rest, rest_end = _under_hundred(words, end + has_and) or (0, end)
        if scale == 1000 and rest and words[rest_end : rest_end + 1] == ["hundred"]:
            digits, size = spoken_digits(words, end + has_and)
            return str(number + int(digits)), end + has_and + size - at
        # In "eight hundred five five five", the first five starts a new group.
        if rest and (has_and or rest_end == len(words) or words[rest_end] not in (*SMALL, *REPEATS)):
            number, end = number + rest, rest_end
    return str(number), end - at


def _under_hundred(words: list[str], at: int) -> tuple[int, int] | None:
    if at >= len(words) or words[at] not in SMALL:
        return None
    unit = SMALL.get(words[at + 1], 0) if words[at] in TENS and at + 1 < len(words) else 0
    return (SMALL[words[at]] + unit, at + 2) if 0 < unit < 10 else (SMALL[words[at]], at + 1)
