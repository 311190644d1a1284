"""Learns lemmas and rolesets from labelled verbs."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from midsentence.decoding.verbs import Verbs
from midsentence.text.annotation import Sentence, is_predicate
from midsentence.text.tokens import normalise


def learn_verbs(sentences: Sequence[Sentence], base: Verbs) -> Verbs:
    """`base` with the sentences' verbs added. Its rolesets keep their places."""
    seen: defaultdict[str, Counter[str]] = defaultdict(Counter)
    rolesets, meanings = list(base.rolesets), list(base.meanings)
    senses = {verb: list(places) for verb, places in base.senses.items()}
    known = set(rolesets)
    for word in (word for sentence in sentences for word in sentence.words if is_predicate(word.pos, word.dep)):
        if word.lemma:
            seen[normalise(word.text)][normalise(word.lemma)] += 1
        if word.frame and word.frame not in known:
            known.add(word.frame)
            senses.setdefault(word.frame.rsplit(".", 1)[0].replace("_", " "), []).append(len(rolesets))
            rolesets.append(word.frame)
            meanings.append("")
    lemmas = base.lemmas | {form: counts.most_common(1)[0][0] for form, counts in seen.items()}
    return replace(
        base,
        lemmas=lemmas,
        endings=_endings(lemmas),
        rolesets=rolesets,
        meanings=meanings,
        senses=senses,
        modals=_contracted_modals(sentences) | base.modals,
    )


def _contracted_modals(sentences: Sequence[Sentence]) -> dict[str, str]:
    seen = Counter[tuple[str, str]]()
    for sentence in sentences:
        keys = {key for word in sentence.words for key, label in word.roles or () if label == "ARGM-MOD"}
        for word, following in pairwise(sentence.words):
            if word.key in keys and word.pos == "AUX" and word.lemma and (word.glued or following.glued):
                seen[normalise(word.text), normalise(word.lemma)] += 1
    return {form: lemma for (form, lemma), _ in reversed(seen.most_common()) if form != lemma}


def _endings(lemmas: dict[str, str]) -> dict[str, list[tuple[int, str]]]:
    edits: defaultdict[str, Counter[tuple[int, str]]] = defaultdict(Counter)
    for form, lemma in lemmas.items():
        shared = max(size for size in range(len(form) + 1) if lemma.startswith(form[:size]))
        for size in range(max(len(form) - shared, 1), min(5, len(form))):
            edits[form[-size:]][len(form) - shared, lemma[shared:]] += 1
    usual = {ending: [edit for edit, count in found.most_common(3) if count > 1] for ending, found in edits.items()}
    return {ending: found for ending, found in usual.items() if found}
