"""The AMI Meeting Corpus: each speaker's sentences, with pauses, interruption marks and, where annotated, repairs."""

import re
import tarfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from midsentence.text.annotation import DISCOURSE_MARKERS, FILLER, FLUENT, HESITATIONS, REPARANDUM, Labelled, Sentence
from midsentence.text.tokens import Splitter
from midsentence.training.data.conventions import MARKERS
from recipes.english.corpora.plain import is_approximating

EVALUATION_MEETINGS = ("IS1009", "ES2003a", "EN2002a", "EN2004a", "EN2009b")
_NITE = "{http://nite.sourceforge.net/}"
_MARKER, _EDITING_TERM, _HESITATION, _REPARANDUM = 3, 4, 5, 19
_SELF_REPAIRS = (6, 12, 13, 14)  # insert, repeat, replace, restart
_SLIPS = (15, 16)  # slip of the tongue, stutter
_NEW_TURN_SECONDS = 2.0


def read_ami(data: Path, splitter: Splitter, *, annotated: bool, evaluation: bool = False) -> list[Sentence]:
    """The meetings that have the disfluency layer, or those that lack it."""
    with tarfile.open(data / "ami/annotations.tar.xz") as tar:
        files = {
            Path(member.name).name: file.read()
            for member in tar
            if member.name.endswith((".words.xml", ".disfluency.xml")) and (file := tar.extractfile(member))
        }
    sentences: list[Sentence] = []
    for name in sorted(name for name in files if name.endswith(".words.xml")):
        layer = files.get(name.replace(".words.", ".disfluency."))
        if name.startswith(EVALUATION_MEETINGS) == evaluation and (layer is not None) == annotated:
            elements = list(ElementTree.fromstring(files[name]))
            labels, markers = (None, set()) if layer is None else _disfluencies(ElementTree.fromstring(layer), elements)
            sentences += _sentences(elements, labels, markers, splitter)
    return sentences


def _disfluencies(layer: Element, elements: list[Element]) -> tuple[dict[int, str | None], set[int]]:
    """By the indices of elements: their disfluencies, and which are discourse markers."""
    place = {element.get(_NITE + "id"): at for at, element in enumerate(elements)}

    def kind(node: Element) -> int:
        found = re.search(r"dsfl_(\d+)", "".join(p.get("href", "") for p in node.findall(_NITE + "pointer")))
        return int(found[1]) if found else 0

    def covered(node: Element) -> list[int]:
        ranges = (re.findall(r"id\((.*?)\)", child.get("href", "")) for child in node.iter(_NITE + "child"))
        known = (ids for ids in ranges if ids and ids[0] in place and ids[-1] in place)
        return [at for ids in known for at in range(place[ids[0]], place[ids[-1]] + 1) if elements[at].text]

    labels: dict[int, str | None] = {}
    markers: set[int] = set()
    for node in layer.iter("dsfl"):
        if kind(node) in _SLIPS:
            labels |= dict.fromkeys(set(covered(node)) - set(labels))
        if kind(node) in _SELF_REPAIRS:
            for part in node.findall("dsfl"):
                if kind(part) == _REPARANDUM:
                    labels |= dict.fromkeys(covered(part), REPARANDUM)
    for node in layer.iter("dsfl"):
        words = [at for at in covered(node) if not elements[at].get("punc")]
        text = " ".join(elements[at].text or "" for at in words).lower()
        end = max(words, default=0) + 1
        following = [later.text.lower() for later in elements[end : end + 3] if later.text not in (None, "", ",")]
        is_marker = kind(node) == _MARKER and text in DISCOURSE_MARKERS and not is_approximating([text], following[:1])
        if is_marker:
            markers.update(words)
        if kind(node) in (_EDITING_TERM, _HESITATION) or (is_marker and text in MARKERS):
            labels |= dict.fromkeys(words, FILLER)
    return labels, markers


def _sentences(
    elements: list[Element], labels: dict[int, str | None] | None, markers: set[int], splitter: Splitter
) -> Iterator[Sentence]:
    words: list[Labelled] = []
    last_end: float | None = None
    for at, element in enumerate(elements):
        text = (element.text or "").replace("_", "").strip()
        if element.tag == "disfmarker" and words:
            words[-1] = words[-1]._replace(interrupted=True)
        if element.tag != "w" or not text:
            continue
        if element.get("punc"):
            if words:
                words[-1] = words[-1]._replace(punctuation=text)
                if text in ".?!":
                    yield Sentence(tuple(words))
                    words = []
            continue
        start, end = element.get("starttime"), element.get("endtime")
        pause = max(float(start) - last_end, 0.0) if start and last_end is not None else None
        last_end = float(end) if end else None
        if words and pause is not None and pause > _NEW_TURN_SECONDS:
            yield Sentence(tuple(words), complete=None)
            words = []
        label = None if labels is None else labels.get(at, FLUENT)
        if text.lower() in HESITATIONS:
            label = FILLER
        elif element.get("trunc"):
            if at % 2:  # recognisers drop broken words and transcribers keep them, so teach both
                continue
            text, label = text + "-", REPARANDUM
        for piece, offset, is_punctuation in splitter.split(text):
            if not is_punctuation:
                word = Labelled(len(words), piece, offset > 0, pause=0.0 if offset else pause, disfluency=label)
                words.append(word._replace(marker=None if label is None else at in markers, interrupted=False))
    if words:
        yield Sentence(tuple(words), complete=None)
