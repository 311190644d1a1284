"""Plain text, with or without speakers' names and times."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from midsentence.transcripts.lines import Line, texts_of
from midsentence.transcripts.notation.labels import label_of
from midsentence.transcripts.notation.markup import brackets_mark_overlaps, ends_sentence, spoken, undecorated
from midsentence.transcripts.passages import Passage, cue_passage, section_break
from midsentence.transcripts.plain.layout import Layout, Opening, find_layout
from midsentence.transcripts.plain.margins import tidied
from midsentence.transcripts.plain.wrapping import unwrapped

# Markdown's titles and rules, and a line in bold, which may be a link.
_SECTION = re.compile(r"#{1,6} .*|[-=_*]{3,}|\[?\*\*[^*.?!]{1,80}\*\*(?:\]\(\S+\))?")
_ABOUT_THE_FILE = re.compile(r"transcri|generated|\bend of\b|©|copyright", re.IGNORECASE)
_TRANSCRIPT_TITLE = re.compile(r"\W{0,9}(?:\w{1,20} )?transcript(?:ion)?\W{0,9}", re.IGNORECASE)
_HEADER_SAMPLE = 300  # lines
_LONGEST_FIELD = 12  # words


def read_plain(lines: Iterable[Line]) -> Iterator[Passage]:
    sample, lines = tidied(lines)
    layout = find_layout(texts_of(sample))
    return _turns(lines, sample, layout) if layout.is_named or layout.time_styles else unwrapped(lines, sample)


def _header_length(texts: Sequence[str], layout: Layout) -> int:
    """How many lines come before the first turn. There, "Project: Atlas" is a field, though it looks like a turn."""
    recurring = layout.speakers.recurring if layout.speakers else frozenset()
    openings = [layout.opening(text, expects_words=False) for text in texts[:_HEADER_SAMPLE]]

    # Meeting tools put their notes above a title such as "Transcript", under headings that are not speakers.
    title = max((at for at, text in enumerate(texts[:_HEADER_SAMPLE]) if _TRANSCRIPT_TITLE.fullmatch(text)), default=0)
    above, below = ([one.name for one in part if one.name] for part in (openings[:title], openings[title:]))
    if above and below and recurring.isdisjoint(above) and set(below).isdisjoint(above):
        return title

    def is_turn(opening: Opening) -> bool:
        is_speech = not opening.rest or ends_sentence(opening.rest) or len(opening.rest.split()) > _LONGEST_FIELD
        return opening.start is not None or opening.name in recurring or (bool(opening.name) and is_speech)

    length = next((index for index, opening in enumerate(openings) if is_turn(opening)), 0)
    header, body = openings[:length], openings[length:]
    # Fields stand out only beside a title or a known field, and above speech that has full stops.
    has_title = any(not one.name and (index == 0 or label_of(one.rest)) for index, one in enumerate(header))
    is_punctuated = 2 * sum(ends_sentence(opening.rest) for opening in body) > sum(bool(one.name) for one in body)
    return length if has_title and is_punctuated else 0


def _footer_line(sample: Sequence[Line], layout: Layout) -> int | None:
    """The line where a footer starts after the last turn, if there is one."""
    paragraphs: list[Line] = []  # that do not start a turn, since the last that did
    turns, expects_words, had_stop = 0, False, False
    for before, line in pairwise([Line(0, ""), *sample]):
        if not (text := line.text.strip()) or before.continues:
            continue
        opening = layout.opening(text, expects_words=expects_words)
        if opening.starts_turn and paragraphs:  # here, turns do run over several paragraphs
            return None
        if turns and not (opening.starts_turn or expects_words or before.text.strip()):
            paragraphs.append(line)
        had_stop = had_stop if paragraphs else ends_sentence(text)
        turns += opening.starts_turn
        expects_words = opening.starts_turn and not opening.rest
    if not paragraphs or turns < 2:
        return None
    first = paragraphs[0]
    is_heading = had_stop and not ends_sentence(first.text) and len(first.text.split()) <= _LONGEST_FIELD
    return first.number if is_heading or _ABOUT_THE_FILE.search(first.text) else None


def _turns(lines: Iterable[Line], sample: Sequence[Line], layout: Layout) -> Iterator[Passage]:
    texts = texts_of(sample)
    header_lines, footer_line = _header_length(texts, layout), _footer_line(sample, layout)
    has_overlaps = brackets_mark_overlaps(texts)
    speaker, start, end = None, None, None
    section_start = None  # a time on a line of its own holds for every turn until the next
    in_header, in_long_line, expects_words = True, False, False
    for line in lines:
        text = line.text.strip()
        opening = Opening(name=None, start=None, end=None, rest=text)
        if text and not in_long_line:
            opening = opening if header_lines > 0 else layout.opening(text, expects_words=expects_words)
            header_lines -= 1
        is_title = not (opening.starts_turn or in_long_line) and _SECTION.fullmatch(text)
        in_long_line = line.continues
        if not text:
            continue
        if in_header and opening.starts_turn:
            in_header = False
            yield section_break(line.number)
        if opening.start is not None:
            start, end = opening.start, opening.end
            section_start = None if opening.name or opening.rest else start
        elif opening.name:
            start, end = section_start, None
        # What follows a title may be a summary or a list of those present, so it is nobody's until somebody is named.
        if (is_title and not expects_words) or line.number == footer_line:
            speaker, start, end = None, None, None
        speaker = opening.name or speaker
        expects_words = (opening.starts_turn and not opening.rest) or (expects_words and bool(is_title))
        if is_title:
            title = undecorated(spoken(undecorated(text))).strip("-=")
            yield cue_passage(line.number, None, title, None, None)._replace(closes=True)
        else:
            yield cue_passage(line.number, speaker, spoken(opening.rest, has_overlaps=has_overlaps), start, end)
