"""Puts cues in order, settles when each ends, and writes them as SRT or WebVTT."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from midsentence.formats.escaping import printable
from midsentence.formats.subtitles.layout import SHORTEST_CUE, Cue, CueLimits, cues_of
from midsentence.formats.subtitles.rows import Row
from midsentence.formats.subtitles.timing import stretches_of

_AT_ONCE = 0.2  # seconds; cues that start so close together are meant to be shown together
_SRT_MARKUP = re.compile(r"<(?=[/a-zA-Z])|\{(?=\\)|--(?=>)")
_WORD_JOINER = "\u2060"  # SRT has no escapes; this cannot be seen, and breaks a tag
# Not `region`, which names a block of the source's header.
_VTT_SETTING = re.compile(r"(?:vertical|line|position|size|align):[\w%.,-]+", re.ASCII)
_SRT_SETTING, _SRT_PLACEMENT = re.compile(r"[XY][12]:[0-9]+"), re.compile(r"\{\\an[1-9]\}")


def write_cues(rows: Iterable[Row], limits: CueLimits, *, is_vtt: bool, is_live: bool = False) -> Iterator[str]:
    """The text of each cue, in order of their starts.

    Args:
        rows: The words to show.
        limits: The most that a cue may hold.
        is_vtt: Whether to write WebVTT, without its header. Otherwise it is SRT.
        is_live: Whether the rows come as they are spoken. Otherwise all are read first, since a file may be unordered.

    Raises:
        InputError: If the rows have no times.
    """
    cues: Iterable[Cue] = (
        cue
        for stretch in stretches_of(rows, limits.seconds)
        for cue in cues_of(stretch, limits, label="" if is_vtt else _label(stretch.speaker))
    )
    if not is_live:
        cues = sorted(cues, key=lambda cue: _milliseconds(cue.start))
    for number, (cue, following) in enumerate(pairwise(chain(cues, [None])), 1):
        assert cue is not None
        start = _milliseconds(cue.start)
        end = min(_milliseconds(_end_of(cue, following)), start + _milliseconds(limits.seconds))
        timing = f"{_clock(start, is_vtt)} --> {_clock(max(end, start + 1), is_vtt)}"
        lines = _vtt_lines(cue, timing) if is_vtt else [str(number), *_srt_lines(cue, timing)]
        yield "\n".join(lines) + "\n\n"


def _label(speaker: str | None) -> str:
    return f"{printable(speaker)}: " if speaker else ""


def _end_of(cue: Cue, following: Cue | None) -> float:
    """A brief cue stays into the silence after it, and any cue gives way to its speaker's next."""
    readable = cue.end if cue.is_estimated else max(cue.end, cue.start + SHORTEST_CUE)
    if following is None:
        return readable
    is_at_once = following.start - cue.start < _AT_ONCE
    if (following.speaker, following.settings) == (cue.speaker, cue.settings) and not is_at_once:
        return min(readable, following.start)
    if is_at_once and not cue.is_estimated and following.speaker != cue.speaker:
        return readable
    return max(cue.end, min(readable, following.start))


def _milliseconds(seconds: float) -> int:
    return round(1000 * max(seconds, 0))


def _clock(milliseconds: int, is_vtt: bool) -> str:
    whole, fraction = divmod(milliseconds, 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}{'.' if is_vtt else ','}{fraction:03}"


def _settings(cue: Cue, known: re.Pattern[str]) -> list[str]:
    return [setting for setting in cue.settings.split() if known.fullmatch(setting)]


def _vtt_lines(cue: Cue, timing: str) -> list[str]:
    text = html.escape("\n".join(cue.lines), quote=False)
    if cue.speaker:
        text = f"<v {html.escape(printable(cue.speaker), quote=False)}>{text}</v>"
    return [" ".join([timing, *_settings(cue, _VTT_SETTING)]), text]


def _srt_lines(cue: Cue, timing: str) -> list[str]:
    text = _SRT_MARKUP.sub(rf"\g<0>{_WORD_JOINER}", "\n".join(cue.lines))
    return [" ".join([timing, *_settings(cue, _SRT_SETTING)]), "".join(_settings(cue, _SRT_PLACEMENT)) + text]
