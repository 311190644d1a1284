"""Writes dates and times."""

from midsentence.regions import writes_day_first
from midsentence.values.clock import HOURS, NOONS, clock_face
from midsentence.values.dates.stated import MONTH_NAMES, MONTHS, Stated, stated_dates
from midsentence.values.dates.words import WEEKDAY_NAMES, WEEKDAYS, plain_date_words
from midsentence.values.numbers import is_number_word, ordinal
from midsentence.values.reading import Words
from midsentence.values.times import joined_halves
from midsentence.values.writing.amounts import ordinal_figures
from midsentence.values.zones import without_zone

_HALVES = {"am": "a.m.", "pm": "p.m."}


def written_date(words: Words, region: str | None) -> str | None:
    """A date that states its day, month or year. With no region, the day and month stay in the order said."""
    if not _has_number_words(words):
        return None
    plain = plain_date_words(words)
    weekday = WEEKDAY_NAMES[WEEKDAYS[plain[0]]].title() if plain[0] in WEEKDAYS else None
    plain = plain[bool(weekday) :]
    stated = next(iter(stated_dates(plain, day_first=False)), None) if plain else None
    if stated is None:
        return None
    if any(word in MONTHS for word in plain):
        day_first = writes_day_first(region) if region else plain[0] not in MONTHS
        return ", ".join(filter(None, (weekday, _with_month(stated, day_first=day_first))))
    if stated.day and stated == Stated(day=stated.day) and ordinal(plain):
        return " ".join(filter(None, (weekday, "the" * ("the" in words), ordinal_figures(stated.day))))
    is_year = stated.year and stated.year >= 100 and stated == Stated(year=stated.year) and "year" not in plain
    return str(stated.year) if is_year and not weekday else None


def _has_number_words(words: Words) -> bool:
    """What is in figures already stays in the writer's own style."""
    return any(word.isalpha() and is_number_word(word) for word in words)


def _with_month(stated: Stated, *, day_first: bool) -> str:
    month = MONTH_NAMES[(stated.month or 1) - 1].title()
    year = "" if stated.year is None else f" {stated.year}" if stated.year >= 100 else f" '{stated.year:02}"
    if stated.day is None:
        return month + year
    return f"{stated.day} {month}{year}" if day_first else f"{month} {stated.day}{',' * bool(year)}{year}"


def written_time(words: Words) -> str | None:
    """The clock's face in figures, and any part of the day or zone after it as it was said."""
    if not _has_number_words(words):
        return None
    said = joined_halves(words)
    unzoned, zone = without_zone(said)
    end = next((end for end in range(len(unzoned), 0, -1) if clock_face(unzoned[:end])), 0)
    face, rest = clock_face(unzoned[:end]), unzoned[end:]
    if face is None or any(word in NOONS or word.endswith("ish") for word in unzoned) or "tomorrow" in words:
        return None
    hour, minute = divmod(face.minutes_after_midnight, 60)
    is_bare_hour = not minute and not face.is_exact
    if face.seconds or (is_bare_hour and not zone and rest[:1] not in (("am",), ("pm",), ("o'clock",))):
        return None
    shown = f"{hour:02}" if face.is_exact else str(hour % 12 or 12)
    figures = shown if is_bare_hour else f"{shown}:{minute:02}"
    tail = [_HALVES.get(word, word) for word in rest if word not in HOURS and (is_bare_hour or word != "o'clock")]
    return " ".join((figures, *tail, *_zone_words(said[len(unzoned) :], zone)))


def _zone_words(words: Words, zone: str | None) -> list[str]:
    if zone is None:
        return []
    is_as_reported = "".join(words) == zone.lower().replace(" ", "") or zone.startswith("UTC")
    return [zone] if is_as_reported else [word.title() for word in words]
