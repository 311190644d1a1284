"""Transcripts of podcasts and meetings, as plain text."""

import re
from collections.abc import Iterator

from recipes.english.download.files import Files, as_lines
from recipes.english.download.snapshot import Snapshot

_EPISODES = r"(?!bigtent/|scripts/|\.github/)\w+/[^/]+\.md"  # the Big Tent has another owner
_SPEAKER = re.compile(r"^\*\*[^*]+:\*\* *")
_LINK = re.compile(r"\[([^\]]*)\]\([^)]*\)")
_REMARK = re.compile(r"\\?\[[^\]]*\]")  # a time, or a sound such as laughter


def podcasts(transcripts: Snapshot) -> Files:
    """A paragraph a line, without speakers, times or markup."""
    paragraphs = (text for _, file in transcripts.matching(_EPISODES) for text in _paragraphs(file.decode()))
    return {"LICENSE": transcripts.read("LICENSE"), "paragraphs.txt.xz": as_lines(paragraphs)}


def icsi(corpus: Snapshot) -> Files:
    """Each stretch's speaker and words. The dialogue acts and times of this copy have another licence."""
    lines = []
    for _, file in corpus.matching(r"mrda_archive/transcripts/\w+\.trans"):
        for row in file.decode("latin-1").splitlines():
            name, words, _ = row.split(",", 2)
            lines.append(f"{name.split('_')[0]}\t{words.replace('|', ' ')}")
    return {"transcripts.tsv.xz": as_lines(lines)}


def _paragraphs(markdown: str) -> Iterator[str]:
    for line in markdown.splitlines():
        if line.startswith("**Break") or "unintelligible" in line:
            continue
        text = _REMARK.sub("", _LINK.sub(r"\1", _SPEAKER.sub("", line)))
        if text := " ".join(re.sub(r"[*`\\]", "", text).split()):
            yield text
