"""Reads labelled sentences from CoNLL-U. docs/training.md describes the layers."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import conllu

from midsentence.errors import InputError
from midsentence.text.annotation import FLUENT, NO_VALUE, NONE, Labelled, Sentence, is_predicate
from midsentence.transcripts.annotations.conllu_tables import in_sentence, read_tables
from midsentence.transcripts.labelled.rows import sentence_of
from midsentence.transcripts.labelled.turns import Entry, in_turns
from midsentence.transcripts.text import open_text, reading

_UNMARKED_PREDICATE: dict[str, Any] = {"roles": (), "status": "statement", "tense": NONE, "negated": False}


def read_treebank(path: Path) -> list[Sentence]:
    """A file teaches a layer only if it marks some: then what is unmarked has none."""
    entries = [
        Entry(line=line, speaker=rows.metadata.get("speaker"), sentence=sentence)
        for line, sentence, rows in _read(path)
    ]
    if not entries:
        raise InputError(f"{path}: no CoNLL-U sentences found")
    try:
        return _filled(in_turns(entries))
    except InputError as error:
        raise InputError(f"{path}, {error}") from error


def read_with_rows(path: Path) -> Iterator[tuple[Sentence, conllu.TokenList]]:
    """Each sentence beside its rows, punctuation included. A word's key is its place among those rows."""
    return ((sentence, rows) for _, sentence, rows in _read(path))


def _read(path: Path) -> Iterator[tuple[int, Sentence, conllu.TokenList]]:
    with reading(path), open_text(path) as lines:
        try:
            for line, rows, glued, _ in read_tables(lines):
                with in_sentence(line):
                    sentence = sentence_of(rows, glued)
                if sentence.words:
                    yield line, sentence, rows
        except InputError as error:
            raise InputError(f"{path}, {error}") from error


def _filled(sentences: list[Sentence]) -> list[Sentence]:
    words = [word for sentence in sentences for word in sentence.words]
    layers = (*_UNMARKED_PREDICATE, "disfluency", "repair", "value")
    marked = {layer for layer in layers if any(getattr(word, layer) for word in words)}
    has_acts = any(sentence.act for sentence in sentences)

    def fill(word: Labelled) -> Labelled:
        if is_predicate(word.pos, word.dep):
            unmarked = (layer for layer in marked & _UNMARKED_PREDICATE.keys() if getattr(word, layer) is None)
            word = word._replace(**{layer: _UNMARKED_PREDICATE[layer] for layer in unmarked})
        if marked & {"disfluency", "repair"}:
            word = word._replace(disfluency=word.disfluency or FLUENT)
        if "value" in marked and word.disfluency in (None, FLUENT):  # words taken back may well have been a value
            word = word._replace(value=word.value or NO_VALUE)
        return word

    return [
        sentence._replace(words=tuple(map(fill, sentence.words)), act=sentence.act or (NONE if has_acts else None))
        for sentence in sentences
    ]
