"""PropBank's spans, and their conversion to roles on the head words of a UD tree."""

import re
import tarfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from midsentence.text.annotation import FILLER, FLUENT, HESITATIONS, REPARANDUM, Labelled, Sentence, is_predicate
from midsentence.transcripts.text import read_lines

_PUNCTUATION = re.compile(r"""/?[.,;:!?"`()\[\]{}-]+|''|-[LR][RCS]B-""")
_NOT_ROLES = ("V", "PRT", "ARGM-LVB", "ARGM-PRR", "ARGM-CXN", "ARGA")


class Proposition(NamedTuple):
    verb: int
    frame: str | None
    spans: list[tuple[str, range]]


class Spanned(NamedTuple):
    """A sentence whose roles are spans. They become roles on head words once the teacher has given it a tree."""

    sentence: Sentence
    propositions: list[Proposition]


def words_of(tokens: Iterable[tuple[int, str]]) -> tuple[Labelled, ...]:
    """Words from Penn Treebank tokens and their keys."""
    words: list[Labelled] = []
    for key, text in tokens:
        if not _PUNCTUATION.fullmatch(text):
            glued = bool(words) and (text.startswith("'") or text.lower() == "n't")
            words.append(Labelled(key, text, glued, disfluency=FILLER if text.lower() in HESITATIONS else FLUENT))
        elif words:
            words[-1] = words[-1]._replace(punctuation=words[-1].punctuation + text.lstrip("/"))
    return tuple(words)


def read_masc(data: Path) -> Iterator[Spanned]:
    """What the treebank brackets as EDITED is a reparandum."""
    files = (data / f"masc-propbank/{part}.gold_conll.xz" for part in ("spoken", "written"))
    for rows in (rows for file in files for rows in tables(read_lines(file))):
        retracted, brackets = set(), []
        for key, row in enumerate(rows):
            brackets += re.findall(r"\(([^(*]+)", row[5])
            if "EDITED" in brackets:
                retracted.add(key)
            del brackets[len(brackets) - row[5].count(")") :]
        words = words_of((key, row[3]) for key, row in enumerate(rows) if row[4] not in ("CODE", "SU", "-NONE-"))
        words = tuple(
            word._replace(disfluency=REPARANDUM) if word.key in retracted and word.disfluency == FLUENT else word
            for word in words
        )
        if words:
            kept = [proposition for proposition in propositions(rows) if proposition.verb not in retracted]
            yield Spanned(Sentence(words, None, True if words[-1].punctuation[:1] in (".", "?") else None), kept)


def tables(lines: Iterable[str]) -> Iterator[list[list[str]]]:
    """The rows of each sentence in CoNLL-2012 columns."""
    for filled, rows in groupby((line.split() for line in lines if not line.startswith("#")), key=bool):
        if filled:
            yield list(rows)


def propositions(rows: Sequence[Sequence[str]]) -> list[Proposition]:
    found = []
    for column, verb in enumerate((key for key, row in enumerate(rows) if row[7] != "-"), 8):
        spans, label, first = [], "", 0
        for key, row in enumerate(rows):
            cell = row[column] if column < len(row) else "*"
            if cell.startswith("("):
                label, first = cell.strip("(*)").removesuffix("-DSP"), key
            if cell.endswith(")"):
                spans.append((label, range(first, key + 1)))
        found.append(Proposition(verb, rows[verb][7], spans))
    return found


def read_skeletons(archive: Path) -> dict[str, list[list[list[str]]]]:
    """The sentences of each document, by the file name that its EWT document id ends with."""
    with tarfile.open(archive) as tar:
        return {
            Path(member.name).name.removesuffix(".xml.gold_skel"): list(tables(file.read().decode().splitlines()))
            for member in tar
            if (file := tar.extractfile(member))
        }


def with_roles(sentence: Sentence, labelled: Sequence[Proposition], *, exhaustive: bool) -> Sentence:
    """Put roles on a sentence that has a tree. If `exhaustive`, a verb with no proposition has no roles."""
    by_key = {word.key: word for word in sentence.words}
    by_verb = {proposition.verb: proposition for proposition in labelled}

    def label(word: Labelled) -> Labelled:
        if not is_predicate(word.pos, word.dep):
            return word
        if word.key not in by_verb:
            return word._replace(roles=()) if exhaustive else word
        proposition = by_verb[word.key]
        roles = _head_roles(proposition, by_key)
        # A light verb's clause takes the arguments that PropBank gives to its noun.
        for name, span in proposition.spans:
            if name == "ARGM-PRR":
                for noun in (key for key in span if key in by_verb and key in by_key):
                    inherited = _head_roles(by_verb[noun], by_key)
                    roles |= {key: role for key, role in inherited.items() if by_key[key].head != noun}
                    roles[noun] = "ARGM-PRR" if "ARG1" in roles.values() else "ARG1"
        roles.pop(word.key, None)
        # "be" as an auxiliary has no arguments in PropBank, which says nothing of it as a copula.
        unknown = word.dep == "cop" and not roles
        return word if unknown else word._replace(frame=proposition.frame, roles=tuple(roles.items()))

    return sentence._replace(words=tuple(map(label, sentence.words)))


def with_given_roles(given: Spanned, parsed: Sentence, *, keeps_rest: bool) -> Sentence:
    """`parsed` is the sentence with a teacher's labels, which are dropped again unless it `keeps_rest`."""
    settled: dict[int, Labelled] = {}
    for proposition in given.propositions:
        if proposition.frame is None:  # a written example, made for the attachments that teachers get wrong
            settled |= _attached(proposition, {word.key: word for word in parsed.words})
    words = [settled.get(word.key, word) for word in parsed.words]
    blank = parsed._replace(words=tuple(word._replace(roles=None) for word in words))
    with_spans = with_roles(blank, given.propositions, exhaustive=False).words
    kept = []
    for original, word, labelled in zip(given.sentence.words, words, with_spans, strict=True):
        if not keeps_rest:
            word = original._replace(pos=word.pos, head=word.head, dep=word.dep) if word.key in settled else original
        kept.append(word if labelled.roles is None else word._replace(frame=labelled.frame, roles=labelled.roles))
    return (parsed if keeps_rest else given.sentence)._replace(words=tuple(kept))


def _attached(proposition: Proposition, by_key: dict[int, Labelled]) -> dict[int, Labelled]:
    """The verb, with its particle and the arguments that follow it hung from it."""
    verb = by_key[proposition.verb]
    if verb.pos != "VERB":
        return {}
    attached = {verb.key: verb}
    for label, span in proposition.spans:
        tops = [by_key[key] for key in span if by_key[key].head not in span]
        if label == "PRT":
            attached[span.start] = by_key[span.start]._replace(pos="ADP", head=verb.key, dep="compound:prt")
        elif span.start > verb.key and len(tops) == 1 and tops[0].pos in ("NOUN", "PROPN", "PRON", "NUM"):
            dep = {"ARG1": "obj", "ARG2": "iobj", "ARGM-TMP": "obl:unmarked"}.get(label)
            dep = "obl" if by_key[span.start].dep == "case" else dep
            if dep and (dep != "iobj" or tops[0].head != verb.key):
                attached[tops[0].key] = tops[0]._replace(head=verb.key, dep=dep)
    return attached


def _head_roles(proposition: Proposition, by_key: dict[int, Labelled]) -> dict[int, str]:
    def depth(key: int) -> int:
        steps, head = 0, by_key[key].head
        while head in by_key and steps < len(by_key):
            steps, head = steps + 1, by_key[head].head
        return steps

    roles: dict[int, str] = {}
    for label, span in proposition.spans:
        inside = [key for key in span if key in by_key and by_key[key].head is not None]
        if inside and label not in _NOT_ROLES and not label.startswith(("R-", "C-")):
            roles.setdefault(min(inside, key=depth), label)
    return roles
