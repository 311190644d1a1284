"""ELAN's annotation files (.eaf)."""

from collections.abc import Iterator
from typing import IO
from xml.etree.ElementTree import Element

from midsentence.errors import InputError
from midsentence.transcripts.annotations.tiers import SPEECH, Tier, read_tiers, speaker_in
from midsentence.transcripts.entries import segment
from midsentence.transcripts.notation.times import in_seconds
from midsentence.transcripts.passages import CueTimes, Passage
from midsentence.transcripts.xml_tree import read_xml

_DEEPEST = 20  # tiers, each of which depends on the one before


def read_elan(file: IO[bytes]) -> Iterator[Passage]:
    root = read_xml(file)
    if root.tag != "ANNOTATION_DOCUMENT":
        raise InputError("this XML is not ELAN's")
    document = _Document(root)
    return read_tiers(document.tier(tier) for tier in root.iterfind("TIER") if document.could_be_speech(tier))


class _Document:
    def __init__(self, root: Element) -> None:
        slots = root.iter("TIME_SLOT")
        self._times = {slot.get("TIME_SLOT_ID"): in_seconds(slot.get("TIME_VALUE"), 1000) for slot in slots}
        self._tiers = {tier.get("TIER_ID", ""): tier for tier in root.iterfind("TIER")}
        self._annotations = {one.get("ANNOTATION_ID", ""): one for one in root.iterfind("TIER/ANNOTATION/*")}
        kinds = root.iterfind("LINGUISTIC_TYPE")
        self._coded = {kind.get("LINGUISTIC_TYPE_ID") for kind in kinds if kind.get("CONTROLLED_VOCABULARY_REF")}

    def could_be_speech(self, tier: Element) -> bool:
        """Tiers of labels from a fixed list are not speech, nor are dependent tiers unless their names say so."""
        if tier.get("LINGUISTIC_TYPE_REF") in self._coded:
            return False
        return not tier.get("PARENT_REF") or bool(SPEECH.search(tier.get("TIER_ID", "")))

    def tier(self, tier: Element) -> Tier:
        top = _topmost(tier, "PARENT_REF", self._tiers)
        name = top.get("TIER_ID", "")
        speaker = top.get("PARTICIPANT") or tier.get("PARTICIPANT") or speaker_in(name.rpartition("@")[2])
        annotations = tier.iterfind("ANNOTATION/*")
        entries = [segment(one.findtext("ANNOTATION_VALUE") or "", *self._span(one)) for one in annotations]
        return Tier(name=tier.get("TIER_ID", ""), speaker=speaker, entries=entries)

    def _span(self, annotation: Element) -> CueTimes:
        aligned = _topmost(annotation, "ANNOTATION_REF", self._annotations)
        return self._times.get(aligned.get("TIME_SLOT_REF1")), self._times.get(aligned.get("TIME_SLOT_REF2"))


def _topmost(element: Element, link: str, by_name: dict[str, Element]) -> Element:
    for _ in range(_DEEPEST):
        if (name := element.get(link)) is None or name not in by_name:
            break
        element = by_name[name]
    return element
