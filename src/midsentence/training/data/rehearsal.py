"""Fills the layers that a treebank lacks with the base model's own answers, so that it does not forget them."""

from collections.abc import Iterator

from midsentence.engine.model import NeuralModel
from midsentence.engine.model_file import ModelFile
from midsentence.results import Utterance
from midsentence.text.annotation import FLUENT, NO_VALUE, NONE, Labelled, Sentence, is_predicate, tokens_of

_BATCH = 256


def rehearsed(sentences: list[Sentence], base: ModelFile) -> list[Sentence]:
    model, learned, filled = NeuralModel(base), base.lexicon.labels.learned, []
    for first in range(0, len(sentences), _BATCH):
        batch = sentences[first : first + _BATCH]
        parses = model.parse([tokens_of(s.words) for s in batch], False, [sentence.prompt for sentence in batch])
        for sentence, (utterance, *more) in zip(batch, parses, strict=True):
            filled.append(sentence if more else _filled(sentence, utterance, learned))  # more: too long to be one
    return filled


def _filled(sentence: Sentence, utterance: Utterance, learned: tuple[str, ...]) -> Sentence:
    words = list(_with_word_labels(sentence, utterance, learned))
    for clause in utterance.clauses:
        if clause.action is None or not is_predicate((verb := words[clause.action]).pos, verb.dep):
            continue
        if verb.roles is None and "roles" in learned:
            roles = tuple((words[role.head].key, role.label or "") for role in clause.roles)
            verb = verb._replace(roles=roles, frame=clause.frame)
        words[clause.action] = verb._replace(
            status=verb.status or clause.status,
            tense=verb.tense or clause.tense or (NONE if "tense" in learned else None),
            negated=clause.negated if verb.negated is None and "negated" in learned else verb.negated,
        )
    return sentence._replace(
        words=tuple(words),
        mood=sentence.mood or utterance.mood,
        act=sentence.act or utterance.act or (NONE if "act" in learned else None),
        end_of_turn=utterance.end_of_turn if sentence.end_of_turn is None else sentence.end_of_turn,
    )


def _with_word_labels(sentence: Sentence, utterance: Utterance, learned: tuple[str, ...]) -> Iterator[Labelled]:
    tags = {i: f"{'I' if i > v.span[0] else 'B'}-{v.kind}" for v in utterance.values for i in range(*v.span)}
    for index, (word, found) in enumerate(zip(sentence.words, utterance.words, strict=True)):
        if "disfluency" in learned:
            word = word._replace(disfluency=word.disfluency or found.disfluency or FLUENT)
        if "values" in learned and not found.disfluency:
            word = word._replace(value=word.value or tags.get(index, NO_VALUE))
        yield word
