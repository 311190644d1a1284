"""The ICSI Meeting Corpus: each speaker's sentences, with the transcribers' marks of interruption."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from midsentence.text.annotation import FILLER, HESITATIONS, REPARANDUM, Labelled, Sentence
from midsentence.text.tokens import Splitter
from midsentence.transcripts.text import read_lines

_INTERRUPTIONS, _STOPS = ("-", "==", "?=="), (".", "?", "!")
_LONGEST_BREAK = 2  # others' lines; after more, a speaker's unfinished sentence is not taken up again


def read_icsi(data: Path, splitter: Splitter) -> Iterator[Sentence]:
    stretches: defaultdict[str, list[list[str]]] = defaultdict(list)
    last_line: dict[str, int] = {}
    for number, line in enumerate(read_lines(data / "icsi/transcripts.tsv.xz")):
        speaker, text = line.rstrip("\n").split("\t")
        if speaker not in last_line or number - last_line[speaker] > _LONGEST_BREAK + 1:
            stretches[speaker].append([])
        stretches[speaker][-1] += [token for token in text.split() if "@" not in token and not token.isupper()]
        last_line[speaker] = number
    for own in stretches.values():
        for tokens in own:
            yield from _sentences(tokens, splitter)


def _sentences(tokens: list[str], splitter: Splitter) -> Iterator[Sentence]:
    words: list[Labelled] = []
    for at, token in enumerate(tokens):
        if token in _INTERRUPTIONS and words:
            words[-1] = words[-1]._replace(interrupted=True)
        elif token in _STOPS and words:
            yield Sentence((*words[:-1], words[-1]._replace(punctuation=token)))
            words = []
        is_broken = token.endswith("-")
        if is_broken and at % 2:  # recognisers drop broken words and transcribers keep them, so teach both
            continue
        disfluency = FILLER if token in HESITATIONS else REPARANDUM if is_broken else None
        for piece, offset, is_punctuation in splitter.split(token):
            if not is_punctuation and any(map(str.isalnum, piece)):
                is_glued = offset > 0 and bool(words) and "'" in token
                words.append(Labelled(len(words), piece, is_glued, disfluency=disfluency, interrupted=False))
    if words:
        yield Sentence(tuple(words), complete=None)
