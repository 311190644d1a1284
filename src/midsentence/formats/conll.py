"""Writes an utterance as CoNLL-U, with what UD has no column for in MISC and comments. `treebank` reads it back."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

import conllu

from midsentence.results import Utterance, Word
from midsentence.text.annotation import CANCEL, NEW, OLD, TERM
from midsentence.text.tokens import end_of

Note = tuple[int, str, str | None]  # a word's index, a name in MISC, and its value if it has one


def to_conllu(
    utterance: Utterance, sentence_id: str, *, prompt: str | None = None, group: Sequence[Utterance] = ()
) -> str:
    """`group` is the utterance among those of its speaker that correct it, or that it corrects."""
    words = utterance.words
    lemmas = {clause.action: clause.verb.split()[0] for clause in utterance.clauses if clause.verb}
    notes = *_word_notes(words), *_clause_notes(utterance), *_value_notes(utterance), *_repair_notes(utterance, group)
    misc: defaultdict[int, dict[str, str]] = defaultdict(dict)
    for at, name, value in notes:
        if value is not None:
            misc[at][name] = f"{misc[at][name]},{value}" if name in misc[at] else value

    rows = []
    for places in _written_words(words):
        is_multiword, after = len(places) > 1, places[-1] + 1
        spacing = {"SpaceAfter": "No"} if after < len(words) and _touch(words[after - 1], words[after]) else {}
        if is_multiword:
            form = "".join(words[at].text for at in places)
            rows.append(_row((places[0] + 1, "-", after), form, misc=spacing or None))
        for at in places:
            word = words[at]
            known = misc[at] | ({} if is_multiword else spacing)
            head = word.head + 1 if word.head is not None else 0 if word.dep == "root" else None
            fields = {"lemma": lemmas.get(at), "upos": word.pos, "head": head, "deprel": word.dep}
            rows.append(_row(at + 1, word.text, **fields, misc=dict(sorted(known.items())) or None))
    comments = {
        "sent_id": sentence_id,
        "text": utterance.text,
        "speaker": utterance.speaker,
        "prompt": prompt,
        "mood": utterance.mood,
        "act": utterance.act,
        "complete": _number(utterance.complete),
        "end_of_turn": _number(utterance.end_of_turn),
    }
    one_line = {name: " ".join((value or "").split()) for name, value in comments.items()}
    metadata = conllu.Metadata({name: value for name, value in one_line.items() if value})
    return unicodedata.normalize("NFC", conllu.TokenList(rows, metadata).serialize())  # as the format requires


def _number(value: float | None) -> str | None:
    return None if value is None else str(value)


def _word_notes(words: Sequence[Word]) -> Iterator[Note]:
    for at, word in enumerate(words):
        yield at, "Disfluency", word.disfluency
        yield at, "Start", _number(word.start)
        yield at, "End", _number(word.end)


def _clause_notes(utterance: Utterance) -> Iterator[Note]:
    for clause in utterance.clauses:
        if clause.action is None:
            continue
        yield clause.action, "Frame", clause.frame
        yield clause.action, "Status", clause.status
        yield clause.action, "ClauseTense", clause.tense  # "Tense" is UD's feature of a verb's form
        yield clause.action, "Negated", "Yes" if clause.negated else None
        for role in clause.roles:
            yield role.head, "Roles", f"{clause.action + 1}:{role.label or role.role}"


def _value_notes(utterance: Utterance) -> Iterator[Note]:
    meant = {at for at, word in enumerate(utterance.words) if word.pos != "PUNCT" and not word.disfluency}
    for value in utterance.values:
        for number, at in enumerate(sorted(meant.intersection(range(*value.span)))):
            yield at, "Value", f"{'I' if number else 'B'}-{value.kind}"


def _repair_notes(utterance: Utterance, group: Sequence[Utterance]) -> Iterator[Note]:
    """A correction whose old words are before the group is left out."""
    group = group or [utterance]
    corrections = [one for member in group for one in member.corrections if one.old.start >= group[0].words[0].offset]
    for number, correction in enumerate(corrections, 1):
        term = CANCEL if correction.kind == "cancel" else TERM
        for part, excerpt in ((OLD, correction.old), (term, correction.term), (NEW, correction.new)):
            for at, word in enumerate(utterance.words):
                if excerpt and excerpt.start <= word.offset < excerpt.end and word.pos != "PUNCT":
                    yield at, "Repair", f"{number}:{part}"


def _row(row_id: object, form: str, **fields: object) -> conllu.Token:
    return conllu.Token(dict.fromkeys(conllu.parser.DEFAULT_FIELDS) | {"id": row_id, "form": form, **fields})


def _touch(word: Word, following: Word) -> bool:
    return end_of(word) == following.offset


def _written_words(words: tuple[Word, ...]) -> list[list[int]]:
    """The places of the words, with those of a contraction together."""
    starts = [0]
    for at in range(1, len(words)):
        pair = words[at - 1], words[at]
        joined = _touch(*pair) and all(any(map(str.isalpha, word.text)) for word in pair)
        starts.append(starts[-1] if joined else at)
    return [list(places) for _, places in groupby(range(len(words)), starts.__getitem__)]
