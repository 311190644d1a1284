"""Reads one sentence's labels from its rows and comments."""

from collections.abc import Iterable, Sequence

import conllu

from midsentence.text.annotation import (
    ACTS,
    DISFLUENCIES,
    FILLER,
    MOODS,
    REPAIR_PARTS,
    REPARANDUM,
    ROOT,
    STATUSES,
    TENSES,
    VALUE_KINDS,
    VALUE_TAGS,
    Labelled,
    Sentence,
    subtree,
)
from midsentence.transcripts.annotations.conllu_tables import Row, misc

_VALUE_TAGS = {tag.lower(): tag for tag in VALUE_TAGS}


def sentence_of(rows: conllu.TokenList, glued: set[int]) -> Sentence:
    """`glued` are the keys of the rows that have no space before them."""
    frames, roles = _roles(rows)
    words: list[Labelled] = []
    for key, row in enumerate(rows):
        if row["upos"] == "PUNCT":
            if words:
                words[-1] = words[-1]._replace(punctuation=words[-1].punctuation + row["form"])
            continue
        lemma, pos, dep = (None if row[name] == "_" else row[name] for name in ("lemma", "upos", "deprel"))
        negated = _choice(misc(row), "Negated", ("yes", "no"))
        word = Labelled(
            key=key,
            text=row["form"],
            glued=key in glued and bool(words) and words[-1].key == key - 1,
            lemma=lemma,
            pos=pos,
            head=_head(rows, row),
            dep=dep,
            frame=frames.get(key),
            roles=tuple(roles[key]) if key in roles else None,
            disfluency=_choice(misc(row), "Disfluency", DISFLUENCIES),
            value=_value(row),
            status=_choice(misc(row), "Status", STATUSES),
            tense=_choice(misc(row), "ClauseTense", TENSES),
            negated=None if negated is None else negated == "yes",
            repair=tuple(_repair(row)),
        )
        words.append(word)
    loose = [word.key for word in words if word.head in (ROOT, None)]
    if len(subtree(words, loose)) < len(words):
        raise ValueError("the heads form a cycle")
    retracted = subtree(words, (word.key for word in words if word.dep == REPARANDUM))
    words = [w._replace(disfluency=REPARANDUM) if w.key in retracted and w.disfluency != FILLER else w for w in words]
    complete = _probability(rows.metadata, "complete")
    return Sentence(
        words=tuple(words),
        mood=_choice(rows.metadata, "mood", MOODS),
        complete=complete is None or complete >= 0.5,
        prompt=rows.metadata.get("prompt") or None,
        act=_choice(rows.metadata, "act", ACTS),
        end_of_turn=_probability(rows.metadata, "end_of_turn"),
    )


def _choice(fields: dict[str, str], name: str, choices: Sequence[str]) -> str | None:
    if not (written := fields.get(name)):
        return None
    if written.lower() not in choices:
        raise ValueError(f"{name} is {written!r}, but must be one of {', '.join(choices)}")
    return written.lower()


def _probability(fields: dict[str, str], name: str) -> float | None:
    if not (written := fields.get(name)):
        return None
    try:
        probability = float({"yes": "1", "no": "0"}.get(written.lower(), written))
        if 0 <= probability <= 1:
            return probability
    except ValueError:
        pass
    raise ValueError(f"{name} is {written!r}, but must be yes, no, or a number from 0 to 1")


def _value(row: Row) -> str | None:
    if not (written := misc(row).get("Value")):
        return None
    if written.lower() not in _VALUE_TAGS:
        raise ValueError(f"Value is {written!r}, but must be B- or I- and one of {', '.join(VALUE_KINDS)}")
    return _VALUE_TAGS[written.lower()]


def _repair(row: Row) -> Iterable[tuple[int, str]]:
    for entry in filter(None, (misc(row).get("Repair") or "").split(",")):
        number, _, part = entry.strip().lower().partition(":")
        if not (number.isdecimal() and part in REPAIR_PARTS):
            parts = ", ".join(REPAIR_PARTS)
            raise ValueError(f"word {row['id']} has the repair {entry!r}; expected a number and one of {parts}: 1:old")
        yield int(number), part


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
