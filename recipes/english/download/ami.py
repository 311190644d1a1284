"""The AMI Meeting Corpus: its annotations, and four clips with their words."""

import io
import wave
from pathlib import PurePosixPath
from xml.etree import ElementTree

import numpy as np

from recipes.english.download.files import Files, as_archive, as_lines
from recipes.english.download.snapshot import Snapshot

_CORPUS = "data/AMI/corpus/"
_LAYERS = "words|disfluency|dialogueActs|segments|ontologies|corpusResources"

# pyannote's test files are the openings of these meetings.
_CLIPS = {"EN2002a": "tst00", "EN2004a": "trn05", "EN2009b": "trn09", "ES2003a": "dev00"}
_CLIP_SECONDS = 30
_SAMPLE_RATE = 16_000


def annotations(copy: Snapshot) -> Files:
    """The layers that the recipe reads, in the corpus's own XML."""
    return {
        "LICENCE.txt": copy.read(f"{_CORPUS}LICENCE.txt"),
        "00README_MANUAL.txt": copy.read(f"{_CORPUS}00README_MANUAL.txt"),
        "annotations.tar.xz": as_archive(copy.matching(f"{_CORPUS}({_LAYERS})/.*"), under=_CORPUS),
    }


def summaries(copy: Snapshot) -> Files:
    """Each meeting's written summary, and the links from its sentences to the dialogue acts that they sum up."""
    layers = copy.matching(rf"{_CORPUS}(abstractive/.*|extractive/.*\.summlink\.xml)")
    return {"LICENCE.txt": copy.read(f"{_CORPUS}LICENCE.txt"), "summaries.tar.xz": as_archive(layers, under=_CORPUS)}


def clips(pyannote: Snapshot, copy: Snapshot) -> Files:
    """Each clip as 16-bit sound, and a table of its words: start, end, speaker, word, and whether it was cut off."""
    files = {"LICENCE.txt": copy.read(f"{_CORPUS}LICENCE.txt")}
    for meeting, clip in _CLIPS.items():
        name = f"{meeting}_0-{_CLIP_SECONDS}s"
        files[f"{name}.wav"] = _as_16_bit(pyannote.read(f"tests/data/{clip}.wav"))
        files[f"{name}.words.tsv"] = _opening_words(copy, meeting)
    return files


def _as_16_bit(float_wav: bytes) -> bytes:
    # The wave module does not read floating-point files. The samples follow the chunk's name and its length.
    samples = np.frombuffer(float_wav, "<f4", offset=float_wav.index(b"data") + 8)
    converted = io.BytesIO()
    with wave.open(converted, "wb") as sound:
        sound.setnchannels(1)
        sound.setsampwidth(2)
        sound.setframerate(_SAMPLE_RATE)
        sound.writeframes((samples * 2**15).astype("<i2").tobytes())
    return converted.getvalue()


def _opening_words(copy: Snapshot, meeting: str) -> bytes:
    rows = []
    for path, content in copy.matching(rf"{_CORPUS}words/{meeting}\.\w\.words\.xml"):
        speaker = PurePosixPath(path).name.split(".")[1]
        for word in ElementTree.fromstring(content).iterfind("w[@starttime][@endtime]"):
            start, end = float(word.attrib["starttime"]), float(word.attrib["endtime"])
            if end <= _CLIP_SECONDS and not word.get("punc"):
                rows.append((start, end, speaker, word.text, "trunc" if word.get("trunc") else "w"))
    return as_lines("\t".join(map(str, row)) for row in sorted(rows))
