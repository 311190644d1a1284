"""Rev's transcripts of podcasts and earnings calls."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import PurePosixPath

from recipes.english.download.files import Files, as_archive, as_lines
from recipes.english.download.snapshot import Snapshot


def podcasts(datasets: Snapshot) -> Files:
    """Rev16, verbatim and cleaned, a sentence a line and with the episodes in the same order."""
    episodes = [PurePosixPath(path).name for path in datasets.paths("rev16/verbatim_transcripts/nlp_references/.*")]
    files = {"LICENSE.md": datasets.read("rev16/LICENSE.md"), "order.txt": "\n".join(episodes).encode()}
    for version in ("verbatim", "nonverbatim"):
        paths = [f"rev16/{version}_transcripts/nlp_references/{episode}" for episode in episodes]
        files[f"{version}.txt.xz"] = _text(datasets.read_all(paths))
    return files


def earnings_entities(datasets: Snapshot) -> Files:
    """Earnings-21's own token tables, with their entity tags and spoken forms."""
    under = "earnings21/transcripts/"
    return {
        "LICENSE": datasets.read("earnings21/LICENSE.md"),
        "transcripts.tar.xz": as_archive(datasets.matching(f"{under}.*"), under=under),
    }


def earnings_text(datasets: Snapshot) -> Files:
    """Earnings-21 and Earnings-22, a sentence a line."""
    files = {"LICENSE.md": datasets.read("earnings21/LICENSE.md")}
    for corpus in ("earnings21", "earnings22"):
        files[f"{corpus}.txt.xz"] = _text(datasets.matching(rf"{corpus}/transcripts/nlp_references/.*\.nlp"))
    return files


def _text(tables: Iterable[tuple[str, bytes]]) -> bytes:
    """A sentence a line, and an empty line between recordings."""
    return b"\n".join(as_lines(_sentences(table.decode())) for _, table in tables)


def _sentences(table: str) -> Iterator[str]:
    header, *rows = (line.split("|") for line in table.splitlines())
    tokens = (dict(zip(header, row, strict=False)) for row in rows)
    for _, turn in groupby(tokens, key=itemgetter("speaker")):
        words: list[str] = []
        for token in turn:
            words.append(token["token"] + token["punctuation"])
            if token["punctuation"] in (".", "?", "!"):
                yield " ".join(words)
                words = []
        if words:
            yield " ".join(words)
