"""Tells a transcript's format, and reads it."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple, cast

from midsentence.errors import InputError
from midsentence.transcripts import FORMS, JSON_FORMS
from midsentence.transcripts.annotations.chat import read_chat
from midsentence.transcripts.annotations.conllu import read_conllu
from midsentence.transcripts.annotations.ctm import ROW, read_ctm
from midsentence.transcripts.annotations.elan import read_elan
from midsentence.transcripts.annotations.textgrid import read_textgrid
from midsentence.transcripts.lines import Line, read_pieces
from midsentence.transcripts.named_columns import Named
from midsentence.transcripts.notation.names import tidy_name
from midsentence.transcripts.passages import Passage
from midsentence.transcripts.plain.reader import read_plain
from midsentence.transcripts.recognisers.documents import read_json
from midsentence.transcripts.rejoining import with_words_rejoined
from midsentence.transcripts.subtitles.cues import SBV_TIMING, TIMING
from midsentence.transcripts.subtitles.reader import read_subtitles
from midsentence.transcripts.tables.reader import read_table
from midsentence.transcripts.tables.shape import is_table
from midsentence.transcripts.text import decoded, open_bytes, reading
from midsentence.transcripts.word.package import document_text

_LINE_READERS: dict[str, Callable[[Iterable[Line]], Iterator[Passage]]] = {
    "text": read_plain,
    "srt": read_subtitles,
    "vtt": read_subtitles,
    "sbv": read_subtitles,
    "ctm": read_ctm,
    "chat": read_chat,
    "conllu": read_conllu,
}
_BY_SUFFIX = {
    **{f".{form}": form for form in ("srt", "vtt", "sbv", "ctm", "conllu", "textgrid", "docx")},
    **dict.fromkeys((".json", ".jsonl", ".ndjson", ".json3"), "json"),
    **dict.fromkeys((".csv", ".tsv", ".psv"), "table"),
    ".cha": "chat",
    ".eaf": "elan",
}
# Read as plain text, their markup and numbers would be parsed as speech.
_UNREAD = {".xml", ".html", ".htm", ".rtf", ".pdf", ".doc", ".odt", ".xls", ".xlsx", ".ods"}
_UNREAD |= {".ass", ".ssa", ".ttml", ".stm", ".trs"}
_AUDIO = (".wav", ".mp3", ".flac", ".ogg", ".opus", ".m4a", ".mp4", ".webm")
_HEAD = 50_000  # bytes or characters from which the format is told


class Transcript(NamedTuple):
    """A transcript that is open for reading.

    Attributes:
        form: The format that it is read as, one of `FORMS`. For JSON, this is its maker.
        passages: Its speech, which is read as it is asked for.
    """

    form: str
    passages: Iterator[Passage]


@contextmanager
def open_transcript(path: Path, form: str | None = None, columns: Named | None = None) -> Iterator[Transcript]:
    """Open a transcript. Without a `form`, the file's first lines decide its format, and failing those its suffix."""
    suffix = Path(path.name.lower().removesuffix(".xz")).suffix
    if not form and suffix in _AUDIO:
        raise InputError(f"{path}: this is audio; use midsentence listen")
    if not form and suffix in _UNREAD:
        raise InputError(f"{path}: {suffix} files are not read; save the words as plain text, CSV, Word, SRT or WebVTT")
    with reading(path):
        file = open_bytes(path)
    with file:
        yield transcript_of(file, str(path), form, columns, _BY_SUFFIX.get(suffix, "text"))


def read_file(path: Path, form: str | None = None, columns: Named | None = None) -> Iterator[Passage]:
    with open_transcript(path, form, columns) as transcript:
        yield from transcript.passages


def piped_transcript(file: IO[bytes], name: str, form: str | None = None, columns: Named | None = None) -> Transcript:
    """Read standard input, which may be empty."""
    if isinstance(file, io.BufferedReader) and not file.peek(1):
        return Transcript(form=form or "text", passages=iter(()))
    return transcript_of(file, name, form, columns)


def transcript_of(
    file: IO[bytes], name: str, form: str | None = None, columns: Named | None = None, likely: str = "text"
) -> Transcript:
    """Read an open file. Without a `form`, its first lines decide, and failing those the `likely` format is taken."""
    if form and form.lower() not in FORMS:
        raise InputError(f"{form!r} is not a transcript format; choose from {', '.join(FORMS)}")
    with _named(name):
        form, passages = _read(file, form and form.lower(), columns or {}, likely)
    return Transcript(form=form, passages=_speech(with_words_rejoined(passages), name, form))


@contextmanager
def _named(name: str) -> Iterator[None]:
    with reading(name):
        try:
            yield
        except InputError as error:
            has_place = str(error).startswith(("line ", "sentence at line "))
            raise InputError(f"{name}{',' if has_place else ':'} {error}") from error


def _speech(passages: Iterator[Passage], name: str, form: str) -> Iterator[Passage]:
    """The passages less those that were all markup, with one spelling of each speaker's name."""
    has_speech = False
    with _named(name):
        for passage in passages:
            if passage.speaker is not None:
                passage = passage._replace(speaker=tidy_name(passage.speaker) or None)
            if any(text for text, _, _ in passage.pieces):
                has_speech = True
                yield passage
            elif passage.closes:
                yield passage._replace(pieces=())
        if not has_speech:
            raise InputError(f"no speech was found (the file was read as {form})")


def _read(file: IO[bytes], form: str | None, columns: Named, likely: str) -> tuple[str, Iterator[Passage]]:
    text, head = decoded(file)
    if not head:
        return form or likely, iter(())
    if head.startswith(b"PK\x03\x04"):
        content = document_text(cast(IO[bytes], text.detach()))
        evident = _evident_form(content.read(_HEAD), columns)
        content.seek(0)
        return "docx", _read_lines(content, form if form in ("table", *_LINE_READERS) else evident, columns)
    form = form or _evident_form(head[:_HEAD].decode(text.encoding, errors="ignore"), columns, likely) or likely
    if form == "docx":
        raise InputError("not a Word document; if it is text, give it the suffix .txt")
    if form == "elan":
        return form, read_elan(cast(IO[bytes], text.detach()))
    if form == "textgrid":
        return form, read_textgrid(text)
    if form in JSON_FORMS:
        return read_json(text, columns)
    return form, _read_lines(text, form, columns)


def _read_lines(text: IO[str], form: str | None, columns: Named) -> Iterator[Passage]:
    lines = read_pieces(text)
    return read_table(lines, columns) if form == "table" else _LINE_READERS.get(form or "text", read_plain)(lines)


def _evident_form(head: str, columns: Named, likely: str = "text") -> str | None:
    lines = list(read_pieces(io.StringIO(head, newline=None)))[:400]
    texts = [text for line in lines if (text := line.text.strip())][:40]
    rows = [text for text in texts if not text.startswith(("#", ";;"))]
    if not rows:
        return None
    if re.match(r'\s*+(?:\[\s*+)?\{\s*+"', head):
        return "json"
    if texts[0].startswith('File type = "ooText'):
        return "textgrid"
    if texts[0].startswith("<") and "<ANNOTATION_DOCUMENT" in head:
        return "elan"
    if texts[0].startswith("WEBVTT"):
        return "vtt"
    if any(map(TIMING.fullmatch, texts[:8])):
        return "srt"
    if any(map(SBV_TIMING.fullmatch, texts[:8])):
        return "sbv"
    if texts[0].startswith(("@UTF8", "@Begin")) or any(re.match(r"\*\w+:\t", text) for text in texts):
        return "chat"
    if re.match(r"1(?:-\d+)?(?:\t[^\t]+){9}", rows[0]):
        return "conllu"
    if likely != "table" and all(ROW.fullmatch(row) and re.search(r"\d\.\d", row) for row in rows):
        return "ctm"
    return "table" if likely == "text" and is_table(lines, columns) else None
