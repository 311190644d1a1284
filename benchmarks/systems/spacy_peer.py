"""What a user can build without midsentence: spaCy's small model, rules for stumbles, and two tables of counts.

One table gives a role for each syntactic relation, and the other says whether a text can end as it does. It streams
by parsing each prefix again.
"""

from collections import Counter, defaultdict
from functools import cached_property

import spacy
from spacy.tokens import Doc

from benchmarks.systems import Analysis

MODEL = "en_core_web_sm"
FILLERS = {"uh", "um", "er", "erm", "ah", "eh", "uhm", "mm", "hmm"}
LONGEST_REPEAT = 4
SUBJECTS = ("nsubj", "nsubjpass", "csubj")
RELATIVE_PRONOUNS = ("that", "which", "who", "whom")
NAME_KINDS = {"PERSON": "person", "GPE": "place", "LOC": "place", "FAC": "place", "ORG": "organisation"}
LEAST_COUNT = 3


class Parser:
    def __init__(self, tables):
        """`tables` are from `learn`."""
        self._nlp = spacy.load(MODEL, exclude=["ner"])
        self._role_table, self._ending_table = tables or ({}, {})

    @cached_property
    def _with_names(self):
        return spacy.load(MODEL, enable=["ner"])

    def learn(self, labelled, endings):
        """From (text, roles, the verbs that are not scored) and from (text, whether it is complete)."""
        roles = []
        for (_, wanted, unscored), (doc, offsets, _) in zip(
            labelled, self._parse(t for t, _, _ in labelled), strict=True
        ):
            labels = {(verb, head): label for verb, head, label in wanted}
            for verb, head, contexts in _candidates(doc):
                if offsets[verb.i] not in unscored:
                    roles.append((contexts, labels.get((offsets[verb.i], offsets[head.i]))))
        parses = self._parse(text for text, _ in endings)
        ends = [(_ending(doc), is_complete) for (_, is_complete), (doc, _, _) in zip(endings, parses, strict=True)]
        return _count(roles), _count(ends)

    def pipe(self, texts):
        self.analyse(texts, split=True)

    def analyse(self, texts, split):
        return [
            Analysis(
                roles=self._roles(doc, offsets),
                heads={},
                retracted=retracted,
                starts=[offsets[sentence.start] for sentence in doc.sents],
                complete=_look_up(self._ending_table, _ending(doc)).get(True, 0.0),
            )
            for doc, offsets, retracted in self._parse(texts, split)
        ]

    def find_names(self, texts, prompts):
        return [set(_names(doc)) for doc in self._with_names.pipe(texts)]

    def stream(self, split):
        return _Stream(self, split)

    def roles_of(self, analysis):
        return analysis.roles

    def _parse(self, texts, split=False):
        """For each text: the parse of its fluent words, their offsets, and those of the words that were repeated."""

        def prepared(text):
            tokens, retracted = _fluent(self._nlp.tokenizer(text))
            starts = None if split else [index == 0 for index in range(len(tokens))]
            doc = Doc(self._nlp.vocab, words=[token.text for token in tokens], sent_starts=starts)
            return doc, ([token.idx for token in tokens], retracted)

        for doc, (offsets, retracted) in self._nlp.pipe(map(prepared, texts), as_tuples=True):
            yield doc, offsets, retracted

    def _roles(self, doc, offsets):
        roles = set()
        for verb, head, contexts in _candidates(doc):
            shares = _look_up(self._role_table, contexts)
            if label := max(shares, key=shares.get, default=None):
                roles.add((offsets[verb.i], offsets[head.i], label))
        return roles


class _Stream:
    def __init__(self, parser, split):
        self._parser, self._split, self._words = parser, split, []

    def feed(self, word):
        self._words.append(word)
        return self.finish()

    def finish(self):
        return self._parser.analyse([" ".join(self._words)], self._split)[0]


def _fluent(doc):
    """Without fillers, and without the first of two equal runs of words."""
    tokens, retracted = [], set()
    for token in [token for token in doc if token.lower_ not in FILLERS] or doc:
        tokens.append(token)
        last = [token.lower_ for token in tokens[-2 * LONGEST_REPEAT :]]
        for size in range(len(last) // 2, 0, -1):
            if last[-size:] == last[-2 * size : -size]:
                retracted.update(token.idx for token in tokens[-2 * size : -size])
                del tokens[-2 * size : -size]
                break
    return tokens, retracted


def _candidates(doc):
    """Each verb with each word that may head an argument, and their contexts from the narrowest to the widest."""
    for verb in doc:
        if verb.pos_ != "VERB":
            continue
        deps = {child.dep_ for child in verb.children}
        is_passive = "auxpass" in deps or (verb.tag_ == "VBN" and "aux" not in deps)
        shape = "passive" if is_passive else "transitive" if deps & {"dobj", "ccomp"} else "intransitive"
        for head, relation, marker in _arguments(verb, deps):
            contexts = [
                ("all", relation, marker, verb.lemma_, head.lemma_, shape),
                ("verb", relation, marker, verb.lemma_, shape),
                ("head", relation, marker, head.lemma_, shape == "passive"),
                ("marker", relation, marker, head.pos_, shape),
                ("relation", relation),
            ]
            yield verb, head, contexts


def _arguments(verb, deps):
    """(head word as UD has it, relation, the small word that marks it)"""
    has_subject, fills_gap = bool(deps & set(SUBJECTS)), False
    for child in verb.children:
        if verb.dep_ == "relcl" and child.lower_ in RELATIVE_PRONOUNS:
            fills_gap = True
            yield verb.head, child.dep_ if child.dep_ != "mark" else "dobj", ""
        elif child.dep_ in ("prep", "agent", "dative") and child.pos_ == "ADP":
            yield _child(child, ("pobj", "pcomp")) or child, child.dep_, child.lower_
        elif child.dep_ in ("ccomp", "xcomp", "advcl"):
            marker = _child(child, ("mark", "aux", "advmod"))
            complement = _child(child, ("attr", "acomp")) if child.lemma_ == "be" else None
            yield complement or child, child.dep_, marker.lower_ if marker else ""
        else:
            yield child, child.dep_, child.lower_ if child.dep_ in ("aux", "advmod") else ""
    if verb.dep_ in ("relcl", "acl", "amod") and not fills_gap:
        yield verb.head, "dobj" if has_subject and "dobj" not in deps else f"{verb.dep_} {verb.tag_}", ""
    governor = verb
    while not has_subject and governor.dep_ in ("xcomp", "conj", "advcl"):
        governor = governor.head
        controller = _child(governor, ("dobj",)) if verb.dep_ == "xcomp" else None
        subject = controller or _child(governor, SUBJECTS)
        if subject:
            is_pronoun = governor.dep_ == "relcl" and subject.lower_ in RELATIVE_PRONOUNS
            yield governor.head if is_pronoun else subject, f"subject of {verb.dep_}", ""
            break


def _child(token, deps):
    return next((child for child in token.children if child.dep_ in deps), None)


def _ending(doc):
    last = doc[-1]
    has_verb = any(token.pos_ in ("VERB", "AUX") for token in doc)
    return [("word", last.lower_, last.tag_, has_verb), ("tag", last.tag_, last.dep_, has_verb), ("pos", last.pos_)]


def _names(doc):
    for entity in doc.ents:
        tokens = entity[entity[0].lower_ == "the" : len(entity) - (entity[-1].lower_ == "'s")]
        if entity.label_ in NAME_KINDS and len(tokens):
            yield tokens[0].idx, tokens[-1].idx, NAME_KINDS[entity.label_]


def _count(examples):
    """For each context that was seen often enough, the share of each label."""
    counts = defaultdict(Counter)
    for contexts, label in examples:
        for context in contexts:
            counts[context][label] += 1
    return {
        context: {label: count / labels.total() for label, count in labels.items()}
        for context, labels in counts.items()
        if labels.total() >= LEAST_COUNT
    }


def _look_up(table, contexts):
    return next((table[context] for context in contexts if context in table), {})
