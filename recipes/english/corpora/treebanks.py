"""The English UD treebanks, brought to one convention, with the layers that each can teach."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import conllu

from midsentence.text.annotation import FILLER, FLUENT, HESITATIONS, ROOT, Labelled, Sentence
from midsentence.training.data.conventions import MARKERS
from midsentence.transcripts.labelled import read_with_rows
from recipes.english.corpora.gum_names import mentions, with_names
from recipes.english.corpora.propbank import propositions, read_skeletons, with_roles

_SPOKEN_GENRES = ("conversation", "court", "vlog", "interview")
_ANIMATE_ENTITIES = ("person", "animal", "organization")


def read_ewt(data: Path, split: str = "train") -> list[Sentence]:
    skeletons = read_skeletons(data / "propbank-ewt/skeletons.tar.xz")
    sentences = []
    for sentence, rows in _read(data / f"ud-ewt/{split}.conllu.xz", marks_repairs=True):
        document, number = rows.metadata["sent_id"].split("-", 1)[1].rsplit("-", 1)
        skeleton = skeletons.get(document, [])[int(number) - 1 : int(number)]
        if skeleton and len(skeleton[0]) == len(rows):
            sentence = with_roles(sentence, propositions(skeleton[0]), exhaustive=True)
        mood = _mood(sentence, rows)
        is_whole_turn = mood in ("statement", "question") and len(sentence.words) > 4 and sentence.complete
        sentences.append(sentence._replace(mood=mood, end_of_turn=1.0 if is_whole_turn else None))
    return sentences


def read_gum(data: Path, *, spoken: bool) -> list[Sentence]:
    return [
        with_names(_with_animacy(sentence, rows), rows)._replace(mood=_mood(sentence, rows))
        for sentence, rows in _read(data / "ud-gum-open/train.conllu.xz", marks_repairs=True)
        if (rows.metadata["sent_id"].split("_")[1] in _SPOKEN_GENRES) == spoken
    ]


def read_atis(data: Path) -> list[Sentence]:
    """Where it takes the verb of "would like" for something else, the tree is left for a teacher to give."""
    sentences = []
    for sentence, _ in _read(data / "ud-atis/train.conllu.xz", marks_repairs=True):
        pairs = pairwise(sentence.words)
        if any(a.text in ("would", "'d") and b.text == "like" and b.pos != "VERB" for a, b in pairs):
            words = (Labelled(word.key, word.text, word.glued, disfluency=word.disfluency) for word in sentence.words)
            sentence = sentence._replace(words=tuple(words))
        sentences.append(sentence._replace(end_of_turn=1.0))
    return sentences


def read_learners(data: Path) -> list[Sentence]:
    return [sentence for sentence, _ in _read(data / "ud-eslspok/train.conllu.xz", marks_repairs=False)]


def read_childes(data: Path) -> list[Sentence]:
    """The adults' sentences: small children leave out words, and would teach that cut-off speech is complete."""
    return [
        sentence
        for sentence, rows in _read(data / "ud-childes/train.conllu.xz", marks_repairs=False)
        if rows.metadata["speaker_role"] != "Target_Child"
        and not re.search("interruption|trail", rows.metadata["type"])
    ]


def _read(path: Path, *, marks_repairs: bool) -> Iterator[tuple[Sentence, conllu.TokenList]]:
    for sentence, rows in read_with_rows(path):
        fillers = _fillers(sentence.words)
        words = tuple(
            word._replace(
                dep=re.sub(":(tmod|npmod)$", ":unmarked", word.dep) if word.dep else None,
                disfluency=FILLER if word.key in fillers else word.disfluency or (FLUENT if marks_repairs else None),
            )
            for word in sentence.words
        )
        broken_off = words[-1].punctuation.endswith(("—", "–")) or words[-1].text.endswith("-")
        yield Sentence(words, None, None if broken_off else True), rows


def _fillers(words: tuple[Labelled, ...]) -> set[int]:
    """Hesitations, and discourse markers that the tree shows to take no part in the sentence."""
    keys = {word.key for word in words if word.text.lower() in HESITATIONS and word.pos == "INTJ"}
    for at, word in enumerate(words):
        if word.dep in ("discourse", "parataxis"):
            group = [w for w in words[max(at - 1, 0) : at + 1] if w is word or w.head == word.key]
            alone = sum(w.head == word.key for w in words) == len(group) - 1
            if alone and " ".join(w.text.lower() for w in group) in MARKERS:
                keys.update(w.key for w in group)
    return keys


def _mood(sentence: Sentence, rows: conllu.TokenList) -> str | None:
    root = next((word for word in sentence.words if word.head == ROOT), None)
    if root is None:
        return None
    if "?" in sentence.words[-1].punctuation:
        return "question"
    under = [word for word in sentence.words if word.head == root.key]
    verbs = [root, *(word for word in under if word.dep in ("aux", "aux:pass", "cop"))]
    if any((rows[word.key]["feats"] or {}).get("Mood") == "Imp" for word in verbs):
        return "command"
    subject = next((word for word in under if (word.dep or "").startswith(("nsubj", "csubj", "expl"))), None)
    if subject is None and root.pos != "VERB" and len(verbs) == 1:
        return "fragment"
    # With no closing mark, it may be a question that was typed carelessly.
    return "statement" if sentence.words[-1].punctuation else None


def _with_animacy(sentence: Sentence, rows: conllu.TokenList) -> Sentence:
    """Mark the head of each of GUM's entity mentions as able to receive things, or not."""
    by_key = {word.key: word for word in sentence.words}
    for span, kind in mentions(rows):
        for head in [key for key in span if key in by_key and by_key[key].head not in span][:1]:
            by_key[head] = by_key[head]._replace(animate=kind in _ANIMATE_ENTITIES)
    return sentence._replace(words=tuple(by_key.values()))
