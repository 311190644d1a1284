"""Writes an utterance as CoNLL-U, with its roles in the MISC column. `treebank.py` reads it back."""

import unicodedata
from collections import defaultdict
from itertools import groupby

import conllu

from midsentence.results import Utterance, Word


def to_conllu(utterance: Utterance, sentence_id: str) -> str:
    words = utterance.words
    lemmas: dict[int, str] = {}
    misc: defaultdict[int, dict[str, str]] = defaultdict(dict)
    for clause in utterance.clauses:
        if clause.action is None:
            continue
        if clause.verb:
            lemmas[clause.action] = clause.verb.split()[0]
        if clause.frame:
            misc[clause.action]["Frame"] = clause.frame
        for role in clause.roles:
            entry, earlier = f"{clause.action + 1}:{role.label or role.role}", misc[role.head].get("Roles")
            misc[role.head]["Roles"] = f"{earlier},{entry}" if earlier else entry

    rows = []
    for places in _written_words(words):
        is_multiword, after = len(places) > 1, places[-1] + 1
        spacing = {"SpaceAfter": "No"} if after < len(words) and _touch(words[after - 1], words[after]) else {}
        if is_multiword:
            form = "".join(words[at].text for at in places)
            rows.append(_row((places[0] + 1, "-", after), form, misc=spacing or None))
        for at in places:
            word = words[at]
            notes = {"Disfluency": word.disfluency, **misc[at], "Start": word.start, "End": word.end}
            known = {name: str(value) for name, value in notes.items() if value is not None}
            known |= {} if is_multiword else spacing
            head = word.head + 1 if word.head is not None else 0 if word.dep == "root" else None
            fields = {"lemma": lemmas.get(at), "upos": word.pos, "head": head, "deprel": word.dep}
            rows.append(_row(at + 1, word.text, **fields, misc=dict(sorted(known.items())) or None))
    comments = {"sent_id": sentence_id, "text": utterance.text, "speaker": utterance.speaker}
    comments |= {"mood": utterance.mood, "complete": None if utterance.complete is None else str(utterance.complete)}
    metadata = conllu.Metadata({name: " ".join(value.split()) for name, value in comments.items() if value})
    return unicodedata.normalize("NFC", conllu.TokenList(rows, metadata).serialize())  # as the format requires


def _row(row_id: object, form: str, **fields: object) -> conllu.Token:
    return conllu.Token(dict.fromkeys(conllu.parser.DEFAULT_FIELDS) | {"id": row_id, "form": form, **fields})


def _touch(word: Word, following: Word) -> bool:
    return word.offset + len(word.text) == following.offset


def _written_words(words: tuple[Word, ...]) -> list[list[int]]:
    """The places of the words, with those of a contraction together."""
    starts = [0]
    for at in range(1, len(words)):
        pair = words[at - 1], words[at]
        joined = _touch(*pair) and all(any(map(str.isalpha, word.text)) for word in pair)
        starts.append(starts[-1] if joined else at)
    return [list(places) for _, places in groupby(range(len(words)), starts.__getitem__)]
