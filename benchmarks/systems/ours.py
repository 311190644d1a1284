"""midsentence, through its public API."""

from collections import deque

import midsentence
from benchmarks.systems import Analysis

NAME_KINDS = ("person", "place", "organisation")


class Parser:
    def __init__(self, model):
        self._parser = midsentence.load(model)

    def pipe(self, texts):
        deque(self._parser.pipe(texts), maxlen=0)

    def analyse(self, texts, split):
        return [_analysis(utterances) for utterances in self._parser.pipe(texts, split=split)]

    def find_names(self, texts, prompts):
        return [set(_names(self._parser.parse(text, prompt))) for text, prompt in zip(texts, prompts, strict=True)]

    def stream(self, split):
        return self._parser.stream(split=split)

    def roles_of(self, update):
        return _roles([*update.finished, *update.open])


def _analysis(utterances):
    words = [(word, utterance.words) for utterance in utterances for word in utterance.words]
    olds = [correction.old for utterance in utterances for correction in utterance.corrections]
    return Analysis(
        roles=_roles(utterances),
        heads={word.offset: (None if word.head is None else own[word.head].offset, word.dep) for word, own in words},
        retracted={
            word.offset
            for word, _ in words
            if word.disfluency == "reparandum" or any(old.start <= word.offset < old.end for old in olds)
        },
        starts=[utterance.words[0].offset for utterance in utterances],
        complete=utterances[-1].complete,
    )


def _roles(utterances):
    clauses = (clause for utterance in utterances for clause in utterance.clauses if clause.word)
    return {(clause.word.offset, role.word.offset, role.label) for clause in clauses for role in clause.roles}


def _names(utterances):
    for utterance in utterances:
        for value in utterance.values:
            if value.kind in NAME_KINDS:
                words = utterance.words[slice(*value.span)]
                yield words[0].offset, words[-1].offset, value.kind
