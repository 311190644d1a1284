"""SRT, WebVTT and SBV: who speaks in each cue, and when."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from midsentence.text.hyphenation import joined_lines
from midsentence.transcripts.lines import Line, sampled
from midsentence.transcripts.notation.labels import Label, Style, as_label, label_of
from midsentence.transcripts.notation.markup import SOUND_ROW, ends_sentence, spoken
from midsentence.transcripts.notation.names import is_name
from midsentence.transcripts.notation.speakers import find_speakers
from midsentence.transcripts.notation.times import CLOCK, clock_seconds
from midsentence.transcripts.passages import Passage
from midsentence.transcripts.subtitles.cues import Cue, read_cues
from midsentence.transcripts.subtitles.rolling import Caption, Word, read_once

_STYLING = re.compile(r"<rt>[^<>]*+</rt>|</?(?:[ibc](?:\.[\w.-]++)?|ruby|lang(?: [\w-]++)?)>|\{\\[^{}]*+\}", re.I)
_PLACEMENT = re.compile(r"\{\\an[1-9]\}")  # how SRT moves a cue, such as to the top
_HIGHLIGHT = re.compile(r"</?(?:u|font(?: [^<>]*+)?)>", re.IGNORECASE)
_EVENT = re.compile(rf"(</v>|<v(?:\.[\w.-]++)?\s[^<>]*+>|<{CLOCK}>|{_HIGHLIGHT.pattern})", re.IGNORECASE)
_NEW_VOICE = re.compile(r"(?:>>++|(?:&gt;){2,}+|-(?![\d-]))\s*")
_NOTE_OVER_ROWS = re.compile(r"\[[^\[\]]{0,200}\]")
_ANY_LABEL = re.compile(r"(?P<name>[^:]{1,100}?) ?:(?:\s++|$)")  # "[EF] Tim", "1555****100"


def read_subtitles(lines: Iterable[Line]) -> Iterator[Passage]:
    sample, cues = sampled(read_cues(lines), lambda cue: sum(map(len, cue.rows)))
    captions_sample, captions = sampled(map(_CueReader(sample).caption, cues), lambda caption: 6 * len(caption.words))
    for caption in read_once(captions, captions_sample):
        yield from _passages(caption)


def _passages(caption: Caption) -> Iterator[Passage]:
    runs: list[list[Word]] = []
    for word in caption.words:
        if not runs or word.starts_voice or word.speaker != runs[-1][0].speaker:
            runs.append([])
        runs[-1].append(word)
    for run in runs:
        if run[0].starts_voice and run[0].speaker is None:
            yield Passage(line=caption.line, speaker=None, pieces=(), closes=True)
        by_time = groupby(run, lambda word: (word.start, word.end))
        pieces = [(_spelled(words), *times) for times, words in by_time]
        cue = caption.start, caption.end
        yield Passage(line=caption.line, speaker=run[0].speaker, pieces=pieces, cue=cue, cue_settings=caption.settings)


def _spelled(words: Iterable[Word]) -> str:
    text = "".join(("\n" if word.starts_row else " ") + word.text for word in words)
    return joined_lines(text[1:].split("\n"))


def _rows(cue: Cue) -> list[tuple[str, bool]]:
    """Each row without its styling, and whether it starts a new voice."""
    text = _NOTE_OVER_ROWS.sub(lambda note: note[0].replace("\n", " "), "\n".join(cue.rows))
    rows = []
    for row in _STYLING.sub("", text).split("\n"):
        new_voice = _NEW_VOICE.match(row := row.strip())
        rows.append((row[new_voice.end() :] if new_voice else row, bool(new_voice)))
    return rows


def _have_name_rows(cues: Sequence[Cue]) -> bool:
    """Whether each cue's first row is its speaker, as in the documents that Teams writes."""
    names = Counter(cue.rows[0] for cue in cues if cue.rows)
    if not names or any(len(cue.rows) == 1 for cue in cues) or any(name[-1] in "?!,:" for name in names):
        return False
    if 2 * len(names) > len(cues):  # too few recur to tell by that
        return len(cues) > 1 and all(is_name(name) and not name.isupper() and name[-1] != "." for name in names)
    return 2 * sum(count for name, count in names.items() if is_name(name)) > len(cues)


class _CueReader:
    """Reads cues in order. A label holds until the next label or new voice; a `<v>` tag holds within its cue."""

    def __init__(self, sample: Sequence[Cue]) -> None:
        first_rows = [_rows(cue)[0][0] for cue in sample if cue.rows]
        self._takes_any_label = sum(bool(label_of(row)) for row in first_rows) >= 0.5 * len(first_rows) and (
            sum(bool(_ANY_LABEL.match(row)) for row in first_rows) >= 0.9 * len(first_rows)
        )
        labels = [label for row in first_rows if (label := self._label(row)) or spoken(row)]
        has_voices = 2 * sum(row.startswith("<v") for row in first_rows) > len(first_rows)
        self._has_name_rows = _have_name_rows(sample)
        is_named_otherwise = has_voices or self._has_name_rows
        self._speakers = None if is_named_otherwise else find_speakers(labels)
        self._labelled: str | None = None
        self._in_sentence = False

    def caption(self, cue: Cue) -> Caption:
        rows = _rows(cue)
        if self._speakers and not (self._speakers.labels_every_turn or self._in_sentence):
            self._labelled = None
        if self._has_name_rows and len(rows) > 1:
            self._labelled = rows.pop(0)[0]
        words = _Words(cue)
        for number, (row, starts_voice) in enumerate(rows):
            if starts_voice and not self._has_name_rows:
                self._labelled = None
            row = self._unlabelled(row, is_first=number == 0 or starts_voice)
            if self._in_sentence or not SOUND_ROW.fullmatch(row):
                words.add_row(row, self._labelled, starts_voice)
            if words.found:
                self._in_sentence = not ends_sentence(words.found[-1].text) or words.found[-1].text[-1] == ","
        settings = " ".join([*cue.settings.split(), *_PLACEMENT.findall("".join(cue.rows[:1]))])
        return Caption(line=cue.line, start=cue.start, end=cue.end, words=words.found, settings=settings)

    def _label(self, row: str) -> Label | None:
        if row.lower().startswith(("<v ", "<v.")):  # `_Words` reads voice tags
            return None
        row = _HIGHLIGHT.sub("", row)
        label = label_of(row)
        if self._takes_any_label and (not label or label.style is Style.BRACKETS) and (found := _ANY_LABEL.match(row)):
            return as_label(found)
        return label

    def _unlabelled(self, row: str, is_first: bool) -> str:
        if not self._speakers or not (label := self._label(row)):
            return row
        is_speaker = self._speakers.accepts if is_first else self._speakers.accepts_inside_cue
        if not is_speaker(label):
            return row
        self._labelled = label.name
        return row.removeprefix(label.written) if row.startswith(label.written) else label.rest


class _Words:
    """Collects a cue's words while its tags change the voice, the time and the highlight."""

    def __init__(self, cue: Cue) -> None:
        self.found: list[Word] = []
        self._start, self._end = cue.start, cue.end
        self._voice: str | None = None
        self._has_own_time = self._is_highlighted = False
        self._first_unended = 0

    def add_row(self, row: str, labelled: str | None, starts_voice: bool) -> None:
        first, is_inside_word = len(self.found), False
        for index, part in enumerate(_EVENT.split(row)):
            if index % 2:
                self._apply(part)
                is_inside_word = is_inside_word and not part.lower().startswith(("<v", "</v"))
            elif part:
                texts = spoken(part).split()
                if texts and is_inside_word and not part[0].isspace():
                    self._lengthen(texts.pop(0))
                for text in texts:
                    starts_row = len(self.found) == first
                    self.found.append(self._word(text, labelled, starts_row, starts_row and starts_voice))
                is_inside_word = len(self.found) > first and not part[-1].isspace()

    def _word(self, text: str, labelled: str | None, starts_row: bool, starts_voice: bool) -> Word:
        return Word(
            text=text,
            speaker=self._voice or labelled,
            start=self._start,
            end=self._end,
            starts_row=starts_row,
            starts_voice=starts_voice,
            has_own_time=self._has_own_time,
            is_highlighted=self._is_highlighted,
        )

    def _lengthen(self, text: str) -> None:
        word = self.found[-1]
        word.text, word.end = word.text + text, self._end
        word.is_highlighted |= self._is_highlighted
        self._first_unended = min(self._first_unended, len(self.found) - 1)

    def _apply(self, tag: str) -> None:
        if tag[1].isdigit():
            self._start, self._has_own_time = clock_seconds(tag[1:-1]), True
            for word in self.found[self._first_unended :]:
                word.end = self._start
            self._first_unended = len(self.found)
        elif tag.lower().startswith(("<v", "</v")):
            self._voice = html.unescape(" ".join(tag[:-1].split()[1:])) or None
        else:
            self._is_highlighted = tag[1] != "/"
