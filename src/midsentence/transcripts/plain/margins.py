"""Prepares a plain text for `layout.py`: removes notices and line numbers, and starts each turn on its own line."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise

from midsentence.transcripts.lines import Line, sampled_lines, texts_of
from midsentence.transcripts.notation.markup import ends_sentence, spoken, undecorated
from midsentence.transcripts.notation.names import is_name
from midsentence.transcripts.plain.inline import inline_speakers, split_turns
from midsentence.transcripts.plain.layout import has_questions_and_answers, is_time

# What Otter, Teams, Meet and Fathom write around the speech.
_NOTICE = re.compile(
    r"Transcribed by \S+|[^.?!:]{1,80} (?:started|stopped) transcription"
    r"|(?:Transcription|Meeting) ended after [\d:]+.{0,3}"
    r"|This (?:editable )?transcript was computer generated.{0,200}"
    r"|[A-Z ]{5,20}: .{1,500} - WATCH: https://\S+"
)
_LINE_NUMBER = re.compile(r"\s*+(\d{1,4})(?:\s++|$)")
_MOST_FRONT_MATTER = 300  # lines
_LONGEST_NAME = 80  # characters


def tidied(lines: Iterable[Line]) -> tuple[list[Line], Iterator[Line]]:
    """A sample of the tidied lines, and then all of them."""
    sample, lines = sampled_lines(line for line in lines if not _NOTICE.fullmatch(undecorated(line.text)))
    if front_matter := _front_matter_length(sample):
        sample, lines = sampled_lines(islice(lines, front_matter, None))
    if _is_numbered_testimony(texts_of(sample)):
        sample, lines = sampled_lines(line._replace(text=_unnumbered(line.text)) for line in lines)
    if names := inline_speakers(texts_of(sample)):
        sample, lines = sampled_lines(turn for line in lines for turn in _turns_of(line, names))
    texts = texts_of(sample)
    if (step := _name_beside_time(texts)) is not None:
        return sampled_lines(_joined_headings(lines, step))
    if recurring := _recurring_name_lines(texts):
        return sampled_lines(_with_colons(lines, recurring))
    return sample, lines


def _turns_of(line: Line, names: set[str]) -> list[Line]:
    *turns, last = split_turns(line.text, names)
    return [*(Line(line.number, turn) for turn in turns), line._replace(text=last)]


def _front_matter_length(sample: Sequence[Line]) -> int:
    """The lines of YAML with which a Markdown file may start."""
    texts = [line.text.rstrip() for line in sample[:_MOST_FRONT_MATTER]]
    if texts[:1] == ["---"] and "---" in texts[2:] and re.match(r"[a-z_]+:", texts[1]):
        return texts.index("---", 2) + 1
    return 0


def _is_numbered_testimony(texts: Sequence[str]) -> bool:
    """Court reporters number every line of a page."""
    numbers = [int(number[1]) for text in texts if (number := _LINE_NUMBER.match(text))]
    counts_up = sum(later == earlier + 1 for earlier, later in pairwise(numbers)) >= 0.6 * len(texts)
    return counts_up and has_questions_and_answers([_unnumbered(text) for text in texts])


def _unnumbered(text: str) -> str:
    return text[number.end() :] if (number := _LINE_NUMBER.match(text)) else text


def _name_beside_time(texts: Sequence[str]) -> int | None:
    """-1 or 1, if each line that holds only a time has one that holds only a name before it, or after it."""
    times = [index for index, text in enumerate(texts) if is_time(text)]
    for step in (1, -1):
        beside = Counter(texts[index + step] for index in times if 0 <= index + step < len(texts))
        names = {text: count for text, count in beside.items() if _could_be_name(text) and (count > 1 or is_name(text))}
        named = sum(names.values())
        if named >= 0.9 * len(times) and len(names) < named and len(texts) >= 2.5 * len(times):
            return step
    return None


def _could_be_name(text: str) -> bool:
    return len(text) <= _LONGEST_NAME and ":" not in text and text[-1] not in ".,?!" and bool(spoken(text))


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


def _lone_name(text: str) -> str | None:
    name = undecorated(text)
    return name if name[:1].isupper() and _could_be_name(name) and is_name(name) else None


def _recurring_name_lines(texts: Sequence[str]) -> set[str]:
    """Empty unless a few names take turns on lines of their own, in bold or above punctuated speech."""
    lines = [(name, following) for text, following in pairwise(texts) if (name := _lone_name(text))]
    in_bold = sum(text.startswith("**") and bool(_lone_name(text)) for text in texts)
    are_bold = in_bold >= max(5, len(texts) / 20)
    names = [name for name, following in lines if are_bold or ends_sentence(following)]
    changes = sum(one != other for one, other in pairwise(names))
    is_usual = are_bold or len(names) >= max(0.8 * len(lines), len(texts) / 5)
    take_turns = changes >= max(2, len(names) / 2) and len(set(names)) <= 0.7 * len(names)
    return {name for name, count in Counter(names).items() if count > 1} if is_usual and take_turns else set()


def _with_colons(lines: Iterable[Line], recurring: set[str]) -> Iterator[Line]:
    above = None
    for line in lines:
        name = None if above in recurring else _lone_name(line.text)  # below a speaker's name, "Okay" is what they said
        yield line._replace(text=f"{name}:") if name else line
        above = name if line.text.strip() else above
