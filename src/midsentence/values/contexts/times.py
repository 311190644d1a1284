"""Completes a time from the other end of its range, from the time that it counts from, or from one just offered."""

from midsentence.values.clock import MINUTES_A_DAY, NOON
from midsentence.values.context import AM, PM, Context
from midsentence.values.contexts.scanning import NamedTime, named_times
from midsentence.values.contexts.surroundings import Link, Neighbour, Said, Surroundings
from midsentence.values.reading import Words, words_of
from midsentence.values.shifts import COUNTED_FROM
from midsentence.values.times import Clock, parse_time
from midsentence.values.zones import without_zone

_SURELY_NEAR, _LIKELY_NEAR = 60, 180  # minutes from another time
_MOST_ALTERNATIVES = 3


def time_context(around: Surroundings) -> Context:
    """A time's half of the day, and the words that complete it."""
    said = around.said
    context = _half(said)
    clock = parse_time(said.words)
    if clock is None:
        return _counted_from(context, around) if parse_time(said.words, anchor=("noon",)) else context
    context = context._replace(endings=_shared_zone(clock, around))
    if not clock.is_half_open:
        return context._replace(hint=None)
    if context.hint and context.hint_is_sure:
        return context._replace(in_doubt=_runs_backwards(_with_half(clock, context), around))
    minutes, is_sure = _from_neighbours(clock, around) or _from_talk(clock, around) or (None, False)
    if minutes is None or (context.hint and not is_sure and not _is_range_end(around)):
        return context
    return context._replace(hint=AM if minutes % MINUTES_A_DAY < NOON else PM, hint_is_sure=is_sure)


def _half(said: Said) -> Context:
    return Context(hint={"am": AM, "pm": PM}.get(said.hint or ""), hint_is_sure=said.hint_is_sure)


def _with_half(clock: Clock, context: Context) -> Clock:
    if not clock.is_half_open or context.hint is None:
        return clock
    return clock._replace(
        minutes=clock.minutes % NOON + NOON * (context.hint == PM), is_half_open=not context.hint_is_sure
    )


def _clock_of(neighbour: Neighbour | None, *, is_earlier: bool) -> Clock | None:
    if neighbour is None:
        return None
    clock = parse_time(_completed(neighbour))
    return clock and _with_half(clock, neighbour.context if is_earlier else _half(neighbour.said))


def _completed(neighbour: Neighbour) -> Words:
    return neighbour.said.words + words_of(" ".join(neighbour.context.endings[:1]))


def _is_range_end(around: Surroundings) -> bool:
    return around.previous is not None and around.previous.link == Link.RANGE


def _times_in_talk(around: Surroundings) -> tuple[NamedTime, ...]:
    return named_times(around.earlier_text) or named_times(around.prompt)


def _counted_from(context: Context, around: Surroundings) -> Context:
    if clock := _clock_of(around.previous, is_earlier=True):
        clocks = [clock]
    else:
        clocks = [named.clock for named in reversed(_times_in_talk(around))]
    endings = dict.fromkeys(f"{COUNTED_FROM} {_spelled(clock)}" for clock in clocks)
    found = parse_time(around.said.words + words_of(next(iter(endings), "")))
    is_contradicted = found and not found.is_half_open and context.hint == (PM if found.minutes < NOON else AM)
    return context._replace(
        endings=tuple(endings)[:_MOST_ALTERNATIVES], in_doubt=bool(is_contradicted) and context.hint_is_sure
    )


def _spelled(clock: Clock) -> str:
    hour, minute = divmod(clock.minutes, 60)
    half = "" if clock.is_half_open else AM if hour < 12 else PM
    return " ".join(filter(None, (f"{hour % 12 or 12}:{minute:02}", half, clock.zone)))


def _shared_zone(clock: Clock, around: Surroundings) -> tuple[str, ...]:
    """As in "from two to three Eastern"."""
    for neighbour in (around.following, around.previous):
        if clock.zone is None and neighbour and neighbour.link in (Link.RANGE, Link.CHOICE):
            rest, zone = without_zone(neighbour.said.words)
            if zone:
                return (" ".join(neighbour.said.words[len(rest) :]),)
    return ()


def _runs_backwards(clock: Clock, around: Surroundings) -> bool:
    """Whether the half that the network gave makes a range end before it starts. One may run through the night."""
    start = _clock_of(around.previous, is_earlier=True) if _is_range_end(around) else None
    return start is not None and start.minutes > clock.minutes and start.minutes - clock.minutes < NOON - 4 * 60


def _from_neighbours(clock: Clock, around: Surroundings) -> tuple[int, bool] | None:
    """The minutes that the other end of a range or another choice implies, and whether that is sure."""
    previous, following = around.previous, around.following
    earlier, later = _clock_of(previous, is_earlier=True), _clock_of(following, is_earlier=False)
    if previous and earlier and previous.link == Link.RANGE:
        return earlier.minutes + ((clock.minutes - earlier.minutes) % NOON or NOON), not earlier.is_half_open
    if following and later and following.link == Link.RANGE:
        length = (later.minutes - clock.minutes) % NOON or NOON
        if not later.is_half_open:
            return later.minutes - length, True
        start = _with_half(clock, _half(around.said)).minutes
        return start - NOON * (start + length > MINUTES_A_DAY), False  # "seven to three" is no night shift
    for neighbour, other in ((previous, earlier), (following, later)):
        if neighbour and other and not other.is_half_open:
            sure_within = _LIKELY_NEAR if neighbour.link else _SURELY_NEAR
            if found := _near(clock, [other], sure_within):
                return found
    return None


def _from_talk(clock: Clock, around: Surroundings) -> tuple[int, bool] | None:
    return _near(clock, [named.clock for named in _times_in_talk(around) if not named.clock.is_half_open], _SURELY_NEAR)


def _near(clock: Clock, others: list[Clock], sure_within: int) -> tuple[int, bool] | None:
    """The half that puts a time nearest to one of the others. It is sure if none suggests the other half as well."""
    gaps = [((clock.minutes - other.minutes + NOON // 2) % NOON - NOON // 2, other.minutes) for other in others]
    near = sorted((abs(gap), (minutes + gap) % MINUTES_A_DAY) for gap, minutes in gaps if abs(gap) <= _LIKELY_NEAR)
    if not near:
        return None
    distance, minutes = near[0]
    rivals = [gap for gap, other in near if other != minutes and (distance > 0 or gap == 0)]
    return minutes, distance <= sure_within and not rivals
