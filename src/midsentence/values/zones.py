"""Finds the time zone at the end of a time's words. It is reported as the time's unit, and nothing is converted."""

import re

from midsentence.values.numbers import is_number_word, whole
from midsentence.values.reading import Words

_ABBREVIATIONS = (
    "gmt utc bst ist cet cest eet est edt cst cdt mst mdt pst pdt et ct mt pt ast adt akst hst "
    "aest aedt acst awst nzst nzdt jst sgt hkt sast"
)
_REGIONS = {"eastern": "E", "central": "C", "mountain": "M", "pacific": "P", "atlantic": "A"}
_SEASONS = {"": "T", " standard": "ST", " daylight": "DT"}
_ZONES = {spelling: zone.upper() for zone in _ABBREVIATIONS.split() for spelling in (zone, " ".join(zone))}
_ZONES |= {name + season: first + last for name, first in _REGIONS.items() for season, last in _SEASONS.items()}
_ZONES |= {"zulu": "UTC", "greenwich mean": "GMT", "british summer": "BST", "central european": "CET"}
_ZONES |= {"india standard": "IST", "indian standard": "IST", "east coast": "ET", "west coast": "PT"}
_ZONES |= {"local": "local time"}
_FROM_UTC = re.compile(r"(.*) (?:gmt|utc) (\+|plus|-|minus) (\w+)")
_TIME_WORDS = ("am", "pm", "o'clock", "morning", "afternoon", "evening", "night", "noon", "midday", "midnight", "hours")
_NO_PLACES = ("lunch", "dinner", "tea", "supper", "breakfast", "bed", "night", "day", "same", "that", "on", "in")
_MOST_WORDS = 4


def without_zone(words: Words) -> tuple[Words, str | None]:
    """The words before the zone, and the zone: an abbreviation such as "ET", or such as "London time"."""
    if (found := _FROM_UTC.fullmatch(" ".join(words))) and (hours := whole((found[3],))):
        return tuple(found[1].split()), f"UTC{'+' if found[2] in ('+', 'plus') else '-'}{hours}"
    has_time = words[-1:] == ("time",)
    rest = words[: len(words) - has_time]
    for at in range(max(len(rest) - _MOST_WORDS, 1), len(rest)):
        if zone := _ZONES.get(" ".join(rest[at:])):
            return rest[:at], zone
    at = len(rest)
    while (
        has_time
        and at
        and rest[at - 1].isalpha()
        and rest[at - 1] not in _TIME_WORDS
        and not is_number_word(rest[at - 1])
    ):
        at -= 1
    place = " ".join(rest[at:])
    if not 0 < len(rest) - at <= 2 or any(word in _NO_PLACES for word in rest[at:]):
        return words, None
    is_pronoun = place in ("my", "your", "our", "their", "his", "her")
    return rest[:at], f"{place if is_pronoun else place.upper() if len(place) == 2 else place.title()} time"
