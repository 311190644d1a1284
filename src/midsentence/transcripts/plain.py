"""Plain text, with or without speakers' names and times."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise

from midsentence.transcripts.layout import Layout, Opening, find_layout, header_length, is_time
from midsentence.transcripts.lines import Line, sampled_lines
from midsentence.transcripts.markup import spoken
from midsentence.transcripts.passages import Passage, cue_passage, section_break
from midsentence.transcripts.speakers import is_name
from midsentence.transcripts.wrapping import unwrapped

# What Otter, Teams and Meet write around the speech.
_NOTICE = re.compile(
    r"Transcribed by \S+|[^.?!:]{1,80} (?:started|stopped) transcription"
    r"|(?:Transcription|Meeting) ended after [\d:]+.{0,3}"
    r"|This (?:editable )?transcript was computer generated.{0,200}"
)
_MOST_FRONT_MATTER = 300  # lines
_SECTION = re.compile(r"#{1,6} .*|[-=_*]{3,}")  # Markdown's titles and rules


def read_plain(lines: Iterable[Line]) -> Iterator[Passage]:
    sample, lines = sampled_lines(line for line in lines if not _NOTICE.fullmatch(_bare(line.text)))
    if front_matter := _front_matter_length(sample):
        sample, lines = sampled_lines(islice(lines, front_matter, None))
    if (step := _name_beside_time(_texts(sample))) is not None:
        sample, lines = sampled_lines(_joined_headings(lines, step))
    texts = _texts(sample)
    layout = find_layout(texts)
    if layout.is_named or layout.time_styles:
        return _turns(lines, layout, header_length(texts, layout))
    return unwrapped(lines, sample)


def _front_matter_length(sample: Sequence[Line]) -> int:
    """The lines of YAML with which a Markdown file may start."""
    texts = [line.text.rstrip() for line in sample[:_MOST_FRONT_MATTER]]
    if texts[:1] == ["---"] and "---" in texts[2:] and re.match(r"[a-z_]+:", texts[1]):
        return texts.index("---", 2) + 1
    return 0


def _bare(text: str) -> str:
    return text.strip().strip("#*_ ")


def _texts(lines: Sequence[Line]) -> list[str]:
    """Of a very long line, only the first piece."""
    pairs = pairwise([Line(0, ""), *lines])
    return [text for before, line in pairs if not before.continues and (text := line.text.strip())]


def _name_beside_time(texts: Sequence[str]) -> int | None:
    """-1 or 1, if each line that holds only a time has one that holds only a name before it, or after it."""
    times = [index for index, text in enumerate(texts) if is_time(text)]
    for step in (1, -1):
        beside = Counter(texts[index + step] for index in times if 0 <= index + step < len(texts))
        names = {text: count for text, count in beside.items() if _could_be_name(text) and (count > 1 or is_name(text))}
        if (
            sum(names.values()) >= 0.9 * len(times)
            and len(names) < sum(names.values())
            and len(texts) >= 2.5 * len(times)
        ):
            return step
    return None


def _could_be_name(text: str) -> bool:
    return len(text) <= 80 and ":" not in text and text[-1] not in ".,?!" and bool(spoken(text))


def _joined_headings(lines: Iterable[Line], step: int) -> Iterator[Line]:
    """Puts each such name and time on one line."""
    held: Line | None = None
    for line in lines:
        if not line.text.strip():
            continue
        if held:
            time, name = (held.text.strip(), line.text.strip())[::step]
            if is_time(time) and _could_be_name(name) and not (held.continues or line.continues):
                yield Line(held.number, f"{name}  {time}")
                held = None
                continue
            yield held
        held = line
    if held:
        yield held


def _turns(lines: Iterable[Line], layout: Layout, header_lines: int) -> Iterator[Passage]:
    speaker, start, end = None, None, None
    section_start = None  # a time on a line of its own holds for every turn until the next
    in_header, in_long_line, expects_words = True, False, False
    for line in lines:
        text = line.text.strip()
        opening = Opening(name=None, start=None, end=None, rest=text)
        if text and not in_long_line:
            opening = opening if header_lines > 0 else layout.opening(text, expects_words=expects_words)
            header_lines -= 1
        starts_turn = opening.name is not None or opening.start is not None
        is_title = not (starts_turn or in_long_line) and _SECTION.fullmatch(text)
        in_long_line = line.continues
        if not text:
            continue
        if in_header and starts_turn:
            in_header = False
            yield section_break(line.number)
        if opening.start is not None:
            start, end = opening.start, opening.end
            section_start = None if opening.name or opening.rest else start
        elif opening.name:
            start, end = section_start, None
        speaker = opening.name or speaker
        expects_words = starts_turn and not opening.rest
        if is_title:
            yield cue_passage(line.number, None, spoken(_bare(text).strip("-=")), None, None)._replace(closes=True)
        else:
            yield cue_passage(line.number, speaker, spoken(opening.rest), start, end)
