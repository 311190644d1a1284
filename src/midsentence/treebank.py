"""Reads labelled sentences from CoNLL-U, with or without roles."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import conllu

from midsentence.annotation import (
    DISFLUENCIES,
    FILLER,
    FLUENT,
    MOODS,
    REPARANDUM,
    ROOT,
    Labelled,
    Sentence,
    is_predicate,
    subtree,
)
from midsentence.errors import InputError
from midsentence.transcripts.conllu_tables import Row, in_sentence, misc, read_tables
from midsentence.transcripts.text import open_text, reading


def read_treebank(path: Path) -> list[Sentence]:
    """A file teaches roles, or disfluencies, only if it marks some: then what is unmarked has none."""
    sentences = [sentence for sentence, _ in read_with_rows(path)]
    if not sentences:
        raise InputError(f"{path}: no CoNLL-U sentences found")
    words = [word for sentence in sentences for word in sentence.words]
    has_roles, has_disfluencies = any(w.roles for w in words), any(w.disfluency for w in words)

    def fill(word: Labelled) -> Labelled:
        if has_roles and word.roles is None and is_predicate(word.pos, word.dep):
            word = word._replace(roles=())
        return word._replace(disfluency=word.disfluency or FLUENT) if has_disfluencies else word

    return [sentence._replace(words=tuple(map(fill, sentence.words))) for sentence in sentences]


def read_with_rows(path: Path) -> Iterator[tuple[Sentence, conllu.TokenList]]:
    """Each sentence beside its rows, punctuation included. A word's key is its place among those rows."""
    with reading(path), open_text(path) as lines:
        try:
            for line, rows, glued, _ in read_tables(lines):
                with in_sentence(line):
                    sentence = _sentence(rows, glued)
                if sentence.words:
                    yield sentence, rows
        except InputError as error:
            raise InputError(f"{path}, {error}") from error


def _sentence(rows: conllu.TokenList, glued: set[int]) -> Sentence:
    frames, roles = _roles(rows)
    words: list[Labelled] = []
    for key, row in enumerate(rows):
        if row["upos"] == "PUNCT":
            if words:
                words[-1] = words[-1]._replace(punctuation=words[-1].punctuation + row["form"])
            continue
        lemma, pos, dep = (None if row[name] == "_" else row[name] for name in ("lemma", "upos", "deprel"))
        disfluency = (misc(row).get("Disfluency") or "").lower() or None
        if disfluency not in (None, *DISFLUENCIES):
            raise ValueError(f"Disfluency is {disfluency!r}, but must be filler or reparandum")
        joined = key in glued and bool(words) and words[-1].key == key - 1
        head, arguments = _head(rows, row), tuple(roles[key]) if key in roles else None
        words.append(
            Labelled(key, row["form"], joined, "", None, lemma, pos, head, dep, frames.get(key), arguments, disfluency)
        )
    loose = [word.key for word in words if word.head in (ROOT, None)]
    if len(subtree(words, loose)) < len(words):
        raise ValueError("the heads form a cycle")
    retracted = subtree(words, (word.key for word in words if word.dep == REPARANDUM))
    words = [w._replace(disfluency=REPARANDUM) if w.key in retracted and w.disfluency != FILLER else w for w in words]
    mood, complete = rows.metadata.get("mood"), (rows.metadata.get("complete") or "1").lower()
    if mood not in (None, *MOODS):
        raise ValueError(f"mood is {mood!r}, but must be one of {', '.join(MOODS)}")
    return Sentence(tuple(words), mood, complete == "yes" or (complete != "no" and float(complete) >= 0.5))


def _head(rows: conllu.TokenList, row: Row) -> int | None:
    """The key of the head, passing over punctuation, which the network never sees."""
    for _ in rows:
        if row["head"] is None:
            return None
        if not 0 <= row["head"] <= len(rows) or row["head"] == row["id"]:
            raise ValueError(f"word {row['id']} has head {row['head']}, which is not another word of the sentence")
        if row["head"] == 0:
            return ROOT
        row = rows[row["head"] - 1]
        if row["upos"] != "PUNCT":
            return int(row["id"]) - 1
    return None


def _roles(rows: conllu.TokenList) -> tuple[dict[int, str], dict[int, list[tuple[int, str]]]]:
    """Frames and arguments by predicate: from MISC, or from Universal PropBank's further columns."""
    in_columns = [key for key, row in enumerate(rows) if row.get("role0", "_") not in ("_", "-", "")]
    frames = {key: rows[key]["role0"] for key in in_columns}
    frames |= {key: frame for key, row in enumerate(rows) if (frame := misc(row).get("Frame"))}
    roles: dict[int, list[tuple[int, str]]] = {key: [] for key in frames}
    for key, row in enumerate(rows):
        pairs = [(verb, row.get(f"role{column}", "_")) for column, verb in enumerate(in_columns, 1)]
        for verb, label in (*pairs, *_misc_roles(row, len(rows))):
            if label not in ("_", "V", "") and not label.startswith(("R-", "C-")):
                roles.setdefault(verb, []).append((key, label if label.startswith("ARG") else _spelled_out(label)))
    return frames, roles


def _spelled_out(label: str) -> str:
    """CoNLL-2009 shortens ARG0 to A0 and ARGM-TMP to AM-TMP."""
    return "ARG" + label[1:] if label[:2] in ("A0", "A1", "A2", "A3", "A4", "A5", "AM") else label


def _misc_roles(row: Row, length: int) -> Iterable[tuple[int, str]]:
    for entry in filter(None, (misc(row).get("Roles") or "").split(",")):
        verb, _, label = entry.partition(":")
        if not (verb.isdecimal() and 1 <= int(verb) <= length and label):
            raise ValueError(f"word {row['id']} has the role {entry!r}; expected a verb's number and a label: 2:ARG0")
        yield int(verb) - 1, label
