"""Writes codes, phone numbers and spellings."""

import re

from midsentence.values.codes import has_shape, read_code
from midsentence.values.spellings import as_spelled, without_remarks

_SEPARATORS = {"dash": "-", "hyphen": "-", "slash": "/", "stroke": "/", "dot": ".", "space": " ", "apostrophe": "'"}
_SEPARATOR = re.compile(rf"\b({'|'.join(_SEPARATORS)})\b", re.IGNORECASE)
_NAMES_CASE = re.compile(r"\b(?:lower ?case|small)\b", re.IGNORECASE)  # which a code's reading does not keep
_SPOKEN = re.compile(r"[a-z]{2}|\b[A-Za-z]\b[ ,]+[A-Za-z]\b")
_AMERICAN = re.compile(r"(1|\+1)?([2-9]\d\d)([2-9]\d\d)(\d{4})")
_BRITISH = re.compile(r"(02\d)(\d{4})(\d{4})|(0(?:1\d1|11\d|[38]\d\d))(\d{3})(\d{4})|(0[17]\d{3})(\d{6})")
_LEAST_SPELLED = 4  # letters; fewer are more often initials


def written_code(text: str, shape: str | None, region: str | None) -> str | None:
    """None if it is already written, is in doubt, or has words that writing would lose."""
    reading = read_code(text, shape)
    if reading is None or reading.ambiguous or not _SPOKEN.search(text) or _NAMES_CASE.search(text):
        return None
    if without_remarks(as_spelled(text))[0] != text:
        return None
    if _SEPARATOR.search(text):
        return _with_separators(text, str(reading.value))
    return _grouped(str(reading.value), shape, region)


def _with_separators(text: str, code: str) -> str:
    """Each part gives only its length, since the whole code decides whether an "o" is a zero."""
    pieces = []
    for part in _SEPARATOR.split(text):
        reading = None if part.lower() in _SEPARATORS else read_code(part, None)
        length = len(str(reading.value)) if reading else 0
        pieces.append(_SEPARATORS.get(part.lower(), code[:length]))
        code = code[length:]
    return "".join(pieces)


def _grouped(code: str, shape: str | None, region: str | None) -> str:
    if shape in (None, "phone"):
        if region in (None, "US", "CA") and (found := _AMERICAN.fullmatch(code)):
            return "-".join(filter(None, found.groups()))
        if region in (None, "GB") and (found := _BRITISH.fullmatch(code)):
            return " ".join(filter(None, found.groups()))
    if shape == "postcode" and has_shape(code, shape):
        return f"{code[:-3]} {code[-3:]}"
    if shape == "sort code":
        return "-".join(re.findall("..?", code))
    if shape == "card":
        return " ".join(re.findall(".{1,4}", code))
    return "-".join(code) if code.isalpha() and len(code) >= _LEAST_SPELLED else code
