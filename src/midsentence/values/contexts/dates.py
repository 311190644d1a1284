"""Completes a date from the other end of its range, from the date that it counts from, or from the month in hand."""

import re

from midsentence.regions import writes_day_first
from midsentence.values.context import BIRTH, EXPIRY, FUTURE, PAST, Context
from midsentence.values.contexts.scanning import NamedDate, named_dates
from midsentence.values.contexts.surroundings import Link, Neighbour, Said, Surroundings
from midsentence.values.dates.grammar import ON_OR_AFTER, ON_OR_AFTER_TODAY_AND, ON_OR_BEFORE, Dialect, parse_date
from midsentence.values.dates.placing import Cycle, Day
from midsentence.values.dates.stated import MONTH_NAMES, MONTHS
from midsentence.values.dates.words import NEAR_DAYS, WEEKDAYS, plain_date_words
from midsentence.values.durations import UNITS
from midsentence.values.numbers import two_digits, whole
from midsentence.values.reading import LONGEST, Words, without_ends, words_of
from midsentence.values.shifts import COUNTED_FROM

_ASKS_YEAR = re.compile(r"\b(?:what|which) year\b", re.IGNORECASE)
Endings = tuple[str, ...]
_FAR_APART = 14  # days: after "June 28th", "the 2nd" may well be in July
_MOST_ALTERNATIVES = 3
_NEAR_WORDS = 4
_RETURNING = ("back", "return", "returning", "home", "until", "till", "leave", "leaving", "out")
# A sentence with one of these may name its date only to rule it out.
_RULING_OUT = ("no", "not", "nothing", "full", "fully", "closed", "shut", "away", "busy", "off", "unavailable")
_LOOKING_BACK = ("was", "were", "had", "did", "last", "ago", "since", "came", "made", "paid", "sent", "went", "born")


def date_context(around: Surroundings) -> Context:
    """A date's direction, and the words that complete it."""
    said, previous = around.said, around.previous
    context = _direction(said)
    day = _day_of(said, around)
    if _needs_anchor(said, around):
        return _counted_from(context, around)
    if ending := _unit_of_count(around):
        return context._replace(endings=(ending,))
    if day is None or said.hint == EXPIRY:
        return context
    if previous and previous.link == Link.RANGE and (found := _range_end(day, context, previous, around)):
        return found
    if around.following and (found := _from_following(day, context, around.following, around)):
        return found
    return context._replace(endings=_from_earlier_talk(day, around))


def _direction(said: Said) -> Context:
    return Context(hint=said.hint or FUTURE, hint_is_sure=said.hint is not None and said.hint_is_sure)


def _dialect(around: Surroundings) -> Dialect:
    return Dialect(region=around.region, day_first=writes_day_first(around.region))


def _talk_dialect(around: Surroundings) -> Dialect:
    """For words that may be no date at all, which must not make the holidays load."""
    return _dialect(around)._replace(knows_holidays=False)


def _day_of(said: Said, around: Surroundings, ending: str = "") -> Day | None:
    return next(iter(parse_date(plain_date_words(said.words + words_of(ending)), _dialect(around))), None)


def _completed(neighbour: Neighbour) -> str:
    """Its words with its likeliest ending, which need no other context. A chain too long to read stops growing."""
    return " ".join((*plain_date_words(neighbour.said.words), *neighbour.context.endings[:1])).strip()[:LONGEST]


def _is_open(context: Context) -> bool:
    return len(context.endings) > 1 or context.in_doubt


def _opposes(first: Context, second: Context) -> bool:
    return first.hint_is_sure and second.hint_is_sure and (first.hint == FUTURE) != (second.hint == FUTURE)


def _dates_in_talk(around: Surroundings) -> tuple[NamedDate, ...]:
    """Those that the speaker named earlier in the turn, or else those of the prompt."""
    dialect = _talk_dialect(around)
    return named_dates(around.earlier_text, dialect) or named_dates(around.prompt, dialect)


def _needs_anchor(said: Said, around: Surroundings) -> bool:
    """As "two days later" and "the following Monday" do."""
    words, dialect = plain_date_words(said.words), _talk_dialect(around)
    is_relative = not parse_date(words, dialect) or words[0] == "following"
    return is_relative and bool(parse_date(words, dialect._replace(anchor=("today",))))


def _counted_from(context: Context, around: Surroundings) -> Context:
    if previous := around.previous:
        anchor, day = _completed(previous), _day_of(previous.said, around, *previous.context.endings[:1])
        if day and day.cycle != Cycle.NEVER and _opposes(previous.context, context):
            anchor = f"{'coming' if previous.context.hint == FUTURE else 'past'} {anchor}"
        return context._replace(endings=(f"{COUNTED_FROM} {anchor}",), in_doubt=_is_open(previous.context))
    anchors = []
    for named in reversed(_dates_in_talk(around)):
        anchor = " ".join(named.words)
        if named.day.cycle < Cycle.YEARLY and context.hint == FUTURE and _has(named.sentence, _LOOKING_BACK):
            anchors.append(f"past {anchor}")
        anchors.append(anchor)
    return context._replace(endings=_alternatives([f"{COUNTED_FROM} {anchor}" for anchor in anchors]))


def _unit_of_count(around: Surroundings) -> str | None:
    """What a bare number counts: the weeks of "in two or three weeks", or the year that was asked for."""
    count, following, previous = without_ends(around.said.words, ("in",)), around.following, around.previous
    if whole(count) is None:
        return None
    if following and following.link:
        words = following.said.words
        at = next((at for at, word in enumerate(words) if word in UNITS), 0)
        if whole(words[:at]):
            return " ".join(words[at:])
    other = _day_of(previous.said, around) if previous and previous.link else None
    is_year = (other and other.period == "year") or _ASKS_YEAR.search(around.prompt)
    return "year" if is_year and two_digits(count) is not None else None


def _range_end(day: Day, context: Context, start: Neighbour, around: Surroundings) -> Context | None:
    """The end is placed from the start, and takes its direction, unless the start was placed from the end."""
    first = _day_of(start.said, around)
    if any(ending.startswith(ON_OR_BEFORE) for ending in start.context.endings):
        return context._replace(hint=start.context.hint, hint_is_sure=start.context.hint_is_sure)
    if first is None:
        return None
    if start.context.hint != FUTURE and _opposes(start.context, context):  # it runs from before today until after
        return start.context._replace(endings=(f"{ON_OR_AFTER_TODAY_AND} {_completed(start)}",), in_doubt=False)
    # In "from January until Friday", the start says little of which Friday.
    is_far = (
        context.hint != FUTURE and day.cycle < Cycle.YEARLY and first.cycle - day.cycle > 1 and first.number is None
    )
    return start.context._replace(
        endings=(f"{ON_OR_AFTER} {_completed(start)}",),
        in_doubt=_is_open(start.context) or _opposes(start.context, context) or is_far,
    )


def _from_following(day: Day, context: Context, following: Neighbour, around: Surroundings) -> Context | None:
    """As in "the 3rd to the 10th of August" and "Monday or Tuesday next week"."""
    other, theirs = _day_of(following.said, around), _direction(following.said)
    if following.link is None or other is None or day.cycle == Cycle.NEVER or _opposes(context, theirs):
        return None
    words = " ".join(plain_date_words(following.said.words))
    is_weekday = _is_bare_weekday(day, around.said)
    if day.cycle == Cycle.WEEKLY:
        says_more = is_weekday and other.weekday is not None and other.cycle != Cycle.WEEKLY
    else:
        says_more = bool(other.month if day.cycle == Cycle.MONTHLY else other.year)
    if following.link == Link.RANGE:
        # Looking back, it is the end that is nearest to today.
        is_nearer = context.hint == PAST and other.cycle == day.cycle and not _from_earlier_talk(day, around)
        is_guess = not context.hint_is_sure and other.cycle == Cycle.NEVER and not says_more
        if not (says_more or is_nearer or is_guess):
            return None
        direction = context if context.hint_is_sure else theirs
        return direction._replace(endings=(f"{ON_OR_BEFORE} {words}",), in_doubt=is_guess)
    if not says_more or context.hint != theirs.hint or (is_weekday and "week" not in following.said.words):
        return None
    if is_weekday:
        return context._replace(endings=(f"of week of {words}",))
    if day.cycle == Cycle.YEARLY:
        return context._replace(endings=(f"of {other.year}",))
    is_month_before = following.link == Link.CHOICE and (day.number or 0) - (other.number or 31) > _FAR_APART
    return context._replace(endings=(f"{ON_OR_BEFORE} {words}" if is_month_before else f"of {other.month}",))


def _from_earlier_talk(day: Day, around: Surroundings) -> Endings:
    """The month of a day alone, the week of a weekday, or the rest of a date that is being corrected."""
    said = around.said
    if _is_bare_weekday(day, said):
        complete = _weeks
    elif day.cycle == Cycle.MONTHLY and (day.number or day.weekday is not None):
        complete = _months
    elif around.is_correcting and (day.cycle == Cycle.YEARLY or day.period == "year"):
        complete = _rest_of_date
    else:
        return ()
    if (previous := around.previous) and not _opposes(previous.context, _direction(said)):
        other = _day_of(previous.said, around, *previous.context.endings[:1])
        is_own = (previous.said.hint == BIRTH) == (said.hint == BIRTH) and previous.said.hint != EXPIRY
        if other and is_own and (endings := complete(day, _as_named(previous, other), previous, around)):
            return _alternatives([*endings, ""] if _is_open(previous.context) else endings)
    named = _dates_in_talk(around)
    same = [one for one in named if (one.day.number == day.number if day.number else one.day.weekday == day.weekday)]
    is_picked = bool(same) and (day.number is not None or day.weekday is not None)
    endings = [ending for one in reversed(same if is_picked else named) for ending in complete(day, one, None, around)]
    return _alternatives(endings)


def _as_named(previous: Neighbour, day: Day) -> NamedDate:
    ruled_out = ("not",) if previous.said.rejected and previous.link is None else ()
    return NamedDate(words=words_of(_completed(previous)), day=day, sentence=ruled_out)


def _months(day: Day, named: NamedDate, previous: Neighbour | None, around: Surroundings) -> list[str]:
    other, words = named.day, " ".join(named.words)
    if other.period == "week" and other.number is None and other.cycle != Cycle.NEVER:
        return [f"{ON_OR_AFTER} {words}"]
    if other.month is None:
        return []
    same = f"of {other.month}"
    if _is_elsewhere(named, previous, around):
        return ["", same]
    gap = day.number - other.number if day.number and other.number else 0
    if around.is_correcting and not (previous and previous.said.rejected and previous.link is None):
        return [same]
    if gap < 0 and _has(words_of(around.before)[-_NEAR_WORDS:], _RETURNING):
        return [f"{ON_OR_AFTER} {words}"]
    if gap < -_FAR_APART:
        later = f"{ON_OR_AFTER} {words}"
        return [later] if previous and previous.link == Link.CHOICE else [later, same]
    return [same, f"{ON_OR_BEFORE} {words}"] if gap > 31 - _FAR_APART // 2 else [same]


def _weeks(day: Day, named: NamedDate, previous: Neighbour | None, around: Surroundings) -> list[str]:
    other, words = named.day, " ".join(named.words)
    if other.period in ("week", "weekend"):
        is_far = previous is not None and len(previous.gap) > 2 * _NEAR_WORDS
        return ["", f"of {words}"] if is_far or _is_elsewhere(named, previous, around) else [f"of {words}"]
    if other.period or other.cycle == Cycle.WEEKLY or _has(named.words, tuple(NEAR_DAYS)):
        return []
    same_week = f"of week of {words}"
    if other.weekday == day.weekday and not previous:
        return [same_week]
    if _is_elsewhere(named, previous, around):
        return []
    if _has(words_of(around.before)[-_NEAR_WORDS:], _RETURNING):
        return [f"{ON_OR_AFTER} {words}"]
    if previous and previous.link is not None:
        return [same_week] if other.weekday is not None else []
    # After "June 9th", "the Thursday" is in that week, and a plain "Thursday" may be.
    if around.said.words[0] == "the" or words_of(around.before)[-1:] == ("the",):
        return [same_week]
    is_offered = previous is None and not named_dates(around.earlier_text, _talk_dialect(around))
    return [same_week, ""] if is_offered else []


def _rest_of_date(day: Day, named: NamedDate, previous: Neighbour | None, around: Surroundings) -> list[str]:
    """As in "no, 1983" and "no, July", after a whole date was read back."""
    other = named.day
    if other.number is None or other.month is None or (previous and previous.link is None):
        return []
    month = next((MONTH_NAMES[MONTHS[word] - 1] for word in other.month.split() if word in MONTHS), None)
    if day.period == "year":
        return [f"{month} {other.number}", ""] if month and other.year else []
    if day.period == "month":
        return [f"{other.number} {other.year or ''}".strip(), ""]
    return [f"of {other.year}"] if other.year and not _is_elsewhere(named, previous, around) else []


def _is_elsewhere(named: NamedDate, previous: Neighbour | None, around: Surroundings) -> bool:
    """Whether a date was named for another purpose: it is a period that is ruled out, or it lies the other way."""
    if named.day.period and any(word in _RULING_OUT or word.endswith("n't") for word in named.sentence):
        return True
    return previous is None and around.said.hint == FUTURE and _has(named.sentence, _LOOKING_BACK)


def _is_bare_weekday(day: Day, said: Said) -> bool:
    return day.cycle == Cycle.WEEKLY and day.period is None and plain_date_words(said.words)[0] in WEEKDAYS


def _has(words: Words, wanted: Words) -> bool:
    return any(word in wanted for word in words)


def _alternatives(endings: list[str]) -> Endings:
    return tuple(dict.fromkeys(endings))[:_MOST_ALTERNATIVES]
