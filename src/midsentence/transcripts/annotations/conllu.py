"""CoNLL-U as a transcript: its sentences, speakers and times, and none of its labels."""

from collections.abc import Iterable, Iterator

from midsentence.text.tokens import TimedWord
from midsentence.transcripts.annotations.conllu_tables import Row, read_tables
from midsentence.transcripts.lines import Line, whole_lines
from midsentence.transcripts.notation.times import in_seconds
from midsentence.transcripts.passages import Passage, on_line


def read_conllu(lines: Iterable[Line]) -> Iterator[Passage]:
    for number, rows, glued, written in read_tables(line.text for line in whole_lines(lines)):
        pieces: list[TimedWord] = []
        for key, row in enumerate(rows):
            with on_line(number):
                start, end = _time(row, "Start", "AlignBegin"), _time(row, "End", "AlignEnd")
            text = written.get(key, row["form"])
            if key in glued and pieces:
                before, first, last = pieces.pop()
                text, start, end = before + text, first if first is not None else start, end or last
            pieces.append((text, start, end))
        speaker = rows.metadata.get("speaker") or rows.metadata.get("speaker_id")
        yield Passage(line=number, speaker=speaker, pieces=pieces, closes=True, whole=True)


def _time(row: Row, seconds_key: str, milliseconds_key: str) -> float | None:
    for name, unit in ((seconds_key, 1), (milliseconds_key, 1000)):
        if (value := (row["misc"] or {}).get(name) or "").replace(".", "", 1).isdecimal():
            return in_seconds(value, unit)
    return None
