"""PropBank's frame files: what each verb's numbered arguments mean, and labelled examples of rare verbs."""

import re
import tarfile
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from midsentence.decoding.verbs import FRAME_LABELS, UNNAMED, Verbs
from midsentence.text.annotation import Sentence
from midsentence.text.tokens import normalise
from recipes.english.corpora.propbank import Proposition, Spanned, words_of
from recipes.english.corpora.treebanks import read_ewt

# VerbNet's roles are more exact than PropBank's function tags, so they are tried first, in this order.
_BY_VERBNET = {
    **{name: name for name in ("destination", "recipient", "beneficiary", "source", "instrument", "attribute")},
    **{name: name for name in ("result", "topic", "material", "extent")},
    **{"initial_location": "source", "initial_state": "source", "product": "result", "asset": "price"},
    **{"location": "place", "trajectory": "path", "co_agent": "companion"},
}
_BY_DESCRIPTION = {
    "recipient": "recipient|hearer|listener|audience|given to|addressee|receiver",
    "beneficiary": "benefact|beneficiar",
    "instrument": "instrument",
    "source": "source|start|from",
    "price": "price",
}
_BY_TAG = {
    **{"GOL": "destination", "PRD": "attribute", "MNR": "manner", "DIR": "direction", "LOC": "place"},
    **{"EXT": "extent", "CAU": "cause", "COM": "companion", "PRP": "purpose", "SRC": "source", "TMP": "time"},
    **{"PPT": "theme"},
}


class Frames:
    def __init__(self, data: Path) -> None:
        parser = etree.XMLParser(recover=True, resolve_entities=False)  # a few of the files are not well formed
        with tarfile.open(data / "propbank-frames/frames.tar.xz") as tar:
            files = {m.name: file.read() for m in tar if m.name.endswith(".xml") and (file := tar.extractfile(m))}
        rolesets = (roleset for name in sorted(files) for roleset in etree.XML(files[name], parser).iter("roleset"))
        self._rolesets = {roleset.attrib["id"]: roleset for roleset in rolesets if _aliases(roleset)}

    def verbs(self) -> Verbs:
        senses: dict[str, list[int]] = {}
        for place, roleset in enumerate(self._rolesets.values()):
            for alias in _aliases(roleset):
                senses.setdefault(alias, []).append(place)
        meanings = [_meanings(roleset) for roleset in self._rolesets.values()]
        return Verbs(rolesets=list(self._rolesets), meanings=meanings, senses=senses)

    def in_classes(self, classes: tuple[str, ...]) -> set[str]:
        """The rolesets in VerbNet classes whose names start so."""
        return {
            name
            for name, roleset in self._rolesets.items()
            if any(link.get("class", "").startswith(classes) for link in roleset.iter("rolelink"))
        }

    def examples(self, held_out: list[Sentence]) -> Iterator[Spanned]:
        """Examples whose spans check out, less any that is from EWT or shares six words with a held-out sentence."""
        banned = {run for sentence in held_out for run in _runs(sentence)}
        for name, roleset in self._rolesets.items():
            for example in roleset.iter("example"):
                found = _example(name, roleset, example)
                if found and "ewt" not in example.get("src", "").lower() and banned.isdisjoint(_runs(found.sentence)):
                    yield found


def read_examples(data: Path) -> Iterator[Spanned]:
    return Frames(data).examples(held_out=read_ewt(data, "dev"))


def _runs(sentence: Sentence) -> set[tuple[str, ...]]:
    words = [normalise(word.text) for word in sentence.words]
    return {tuple(words[at : at + 6]) for at in range(max(len(words) - 5, 1))}


def _aliases(roleset: etree._Element) -> list[str]:
    names = (alias.text for alias in roleset.iter("alias") if alias.get("pos") == "v")
    return sorted({name.strip().lower().replace("_", " ") for name in names if name})


def _meanings(roleset: etree._Element) -> str:
    names = {}
    for role in roleset.iter("role"):
        links = {(link.text or "").replace("-", "_") for link in role.iterfind(".//rolelink[@resource='VerbNet']")}
        tag, description = role.get("f", "").upper(), role.get("descr", "").lower()
        if tag == "PRD" and "attribute" in description:
            links = {"attribute"}
        candidates = (
            *(name for link, name in _BY_VERBNET.items() if link in links),
            *(name for name, pattern in _BY_DESCRIPTION.items() if re.search(pattern, description)),
            _BY_TAG.get(tag, UNNAMED),
        )
        names[f"ARG{role.get('n')}"] = candidates[0]
    count = max((at + 1 for at, label in enumerate(FRAME_LABELS) if label in names), default=0)
    return " ".join(names.get(label, UNNAMED) for label in FRAME_LABELS[:count])


def _example(name: str, roleset: etree._Element, example: etree._Element) -> Spanned | None:
    tokens, relation = (example.findtext("text") or "").split(), example.find("propbank/rel")
    places = "" if relation is None else relation.get("relloc", "")
    if relation is None or not re.fullmatch(r"\d+( \d+)*", places) or re.search(r"-[nj]\b", example.get("name", "")):
        return None
    verb, spans = int(places.split()[0]), []
    if tokens[verb : verb + 1] != (relation.text or "").split()[:1]:
        return None
    for argument in example.iter("arg"):
        start, end = argument.get("start", ""), argument.get("end", "")
        if not (start + end).isdigit() or tokens[int(start) : int(end) + 1] != (argument.text or "").split():
            return None
        if "*" in tokens[int(start)] and start == end:
            return None  # a trace: the example does not say which words it stands for
        spans.append((argument.get("type", "").upper(), range(int(start), int(end) + 1)))
    lemma = _aliases(roleset)[0].split()[0]
    only_verbs = all(alias.get("pos") == "v" for alias in roleset.iter("alias"))
    words = words_of((key, text) for key, text in enumerate(tokens) if "*" not in text and text != "0")
    if not spans or len(words) > 40:
        return None
    is_verb = only_verbs or "-v" in example.get("name", "")
    pos, sure_lemma = "VERB" if is_verb and lemma != "be" else None, lemma if len(_aliases(roleset)) == 1 else None
    words = tuple(word._replace(pos=pos, lemma=sure_lemma) if word.key == verb else word for word in words)
    return Spanned(Sentence(words), [Proposition(verb, name, spans)])
