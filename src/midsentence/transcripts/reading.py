"""Tells a transcript's format, and reads it."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import IO

from midsentence.errors import InputError
from midsentence.transcripts import FORMS, JSON_FORMS
from midsentence.transcripts.chat import read_chat
from midsentence.transcripts.ctm import ROW, read_ctm
from midsentence.transcripts.cues import TIMING
from midsentence.transcripts.lines import read_pieces
from midsentence.transcripts.passages import Line, Passage, sampled
from midsentence.transcripts.plain import read_plain
from midsentence.transcripts.recognised import read_json
from midsentence.transcripts.subtitles import read_subtitles
from midsentence.transcripts.text import open_text, reading
from midsentence.transcripts.treebank import read_conllu

_READERS: dict[str, Callable[[Iterable[Line]], Iterator[Passage]]] = {
    "text": read_plain,
    "srt": read_subtitles,
    "vtt": read_subtitles,
    "ctm": read_ctm,
    "chat": read_chat,
    "conllu": read_conllu,
    **dict.fromkeys(JSON_FORMS, read_json),
}
_BY_SUFFIX = {".srt": "srt", ".vtt": "vtt", ".ctm": "ctm", ".cha": "chat", ".conllu": "conllu"}
_BY_SUFFIX |= {".json": "json", ".jsonl": "json"}
# Read as plain text, their markup and numbers would be parsed as speech.
_UNREAD = {".csv", ".tsv", ".xml", ".html", ".htm", ".rtf", ".pdf", ".docx"}
_UNREAD |= {".ass", ".ssa", ".sbv", ".ttml", ".stm", ".eaf", ".textgrid", ".trs"}
_AUDIO = (".wav", ".mp3", ".flac", ".ogg", ".opus", ".m4a", ".mp4", ".webm")


def read_file(path: Path, form: str | None) -> Iterator[Passage]:
    suffix = Path(path.name.lower().removesuffix(".xz")).suffix
    if not form and suffix in _AUDIO:
        raise InputError(f"{path}: this is audio; use midsentence listen")
    if not form and suffix in _UNREAD:
        raise InputError(f"{path}: {suffix} files are not read; save the words as plain text, SRT or WebVTT")
    with reading(path), open_text(path) as file:
        yield from read_open_file(file, str(path), form, _BY_SUFFIX.get(suffix, "text"))


def read_open_file(file: IO[str], name: str, form: str | None, likely: str = "text") -> Iterator[Passage]:
    """Without a `form`, the first lines decide, and failing those the `likely` one is taken."""
    if form and form.lower() not in FORMS:
        raise InputError(f"{form!r} is not a transcript format; choose from {', '.join(FORMS)}")
    with reading(name):
        try:
            sample, lines = sampled(read_pieces(file))
            yield from _READERS[(form or _evident_form(sample) or likely).lower()](lines)
        except InputError as error:
            raise InputError(f"{name}, {error}") from error


def _evident_form(sample: list[Line]) -> str | None:
    texts = [text for line in sample if (text := line.text.strip())][:40]
    rows = [text for text in texts if not text.startswith(("#", ";;"))]
    if not rows:
        return None
    if re.match(r'(?:\[\s*)?\{\s*"', "".join(texts[:3])):
        return "json"
    if texts[0].startswith("WEBVTT") or any(TIMING.fullmatch(text) for text in texts[:8]):
        return "srt"
    if texts[0].startswith(("@UTF8", "@Begin")) or any(re.match(r"\*\w+:\t", text) for text in texts):
        return "chat"
    if re.match(r"1(?:-\d+)?(?:\t[^\t]+){9}", rows[0]):
        return "conllu"
    if all(ROW.fullmatch(row) and re.search(r"\d\.\d", row) for row in rows):
        return "ctm"
    return None
