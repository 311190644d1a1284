"""Has the parsing teacher fill in the labels that sentences lack. Labels that they have are kept."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

import torch

from midsentence.decoding import tree
from midsentence.decoding.labels import Labels
from midsentence.decoding.roles import candidates_above, choose_roles
from midsentence.editing.repairs import repaired_order
from midsentence.engine.cues import CLOSING_CUES
from midsentence.engine.distances import distance_classes
from midsentence.text.annotation import (
    ACTS,
    BOUNDS,
    FILLER,
    HINTS,
    MOODS,
    NO_VALUE,
    ROOT,
    STATUSES,
    TENSES,
    VALUE_TAGS,
    Labelled,
    Sentence,
    is_predicate,
    value_spans,
)
from midsentence.training.data.plan import batches_by_length
from midsentence.training.distillation.encoder import LONGEST_SENTENCE, Pieces
from midsentence.training.distillation.parsing_teacher import ParsingTeacher
from midsentence.training.loop import as_tensors
from midsentence.training.network.heads import CLAUSE_PARTS, VALUE_LABEL_PARTS, WordScores, padding_scores, summarise

_NOMINAL = ("NOUN", "PROPN", "PRON")
_ROLE, _SURE = 0.45, 0.8
_SHORT_SENTENCE = 3  # words; people type longer questions with a full stop
Label = TypeVar("Label")


class _Reading(NamedTuple):
    number: int
    sentence: Sentence
    order: list[int]  # the indices of the words that the teacher reads
    pieces: Pieces
    ends_turn: bool


def label(teacher: ParsingTeacher, sentences: Sequence[Sentence], batch_words: int) -> list[Sentence]:
    """The sentences in their order. Those too long for the teacher stay as they are."""
    labelled = list(sentences)
    for batch in batches_by_length(list(_readings(teacher, sentences)), lambda r: len(r.pieces.ids), batch_words):
        for reading, sentence in zip(batch, _label_batch(teacher, batch), strict=True):
            labelled[reading.number] = sentence
    return labelled


def _readings(teacher: ParsingTeacher, sentences: Sequence[Sentence]) -> Iterator[_Reading]:
    prompt, earlier = None, None
    for number, sentence in enumerate(sentences):
        if sentence.opens_turn:
            prompt, earlier = sentence.prompt, list[Labelled]()
        order = repaired_order(sentence.words)
        words = [sentence.words[index] for index in order]
        ends_turn = earlier is not None and (number + 1 == len(sentences) or sentences[number + 1].opens_turn)
        if 0 < len(words) <= LONGEST_SENTENCE:
            yield _Reading(number, sentence, order, teacher.pieces(words, prompt, earlier or (), bare=False), ends_turn)
        if earlier is not None:
            earlier += words


@torch.no_grad()
def _label_batch(teacher: ParsingTeacher, batch: list[_Reading]) -> Iterator[Sentence]:
    labels = teacher.labels
    states = teacher.encoder(as_tensors(teacher.encoder.cutter.batch([reading.pieces for reading in batch])))
    width, lengths = states.shape[1], torch.tensor([len(reading.order) for reading in batch])
    distances = as_tensors(distance_classes(width))
    scores = teacher.heads.words(states, states.new_ones(1), distances, padding_scores(lengths, width))
    whole = teacher.heads.utterances(*summarise(states, lengths), states.new_zeros(len(batch), CLOSING_CUES))
    ends, acts = whole.turn[:, 0].sigmoid().tolist(), whole.turn[:, 1:].argmax(-1).tolist()
    sentences = [
        reading.sentence._replace(
            mood=reading.sentence.mood or _mood(reading.sentence, moods),
            act=reading.sentence.act or ACTS[act],
            end_of_turn=round(end, 2)
            if reading.ends_turn and reading.sentence.end_of_turn is None
            else reading.sentence.end_of_turn,
        )
        for reading, moods, end, act in zip(batch, whole.mood.tolist(), ends, acts, strict=True)
    ]
    # The tree of an unfinished turn would be forced into the shape of a whole sentence.
    is_whole = [
        sentence.end_of_turn is None or sentence.end_of_turn >= 0.5 or sentence.complete for sentence in sentences
    ]
    rows = _with_trees(batch, scores, labels, is_whole)
    _add_clauses(teacher, scores, distances, rows)
    _add_value_labels(scores.value_labels, rows)
    for reading, sentence, own in zip(batch, sentences, rows, strict=True):
        words = list(sentence.words)
        for index, word in zip(reading.order, own, strict=True):
            words[index] = word
        yield sentence._replace(words=tuple(words))


def _mood(sentence: Sentence, scores: list[float]) -> str:
    """The teacher does not see the closing mark, which settles whether it is a question."""
    if sentence.is_question:
        return "question"
    is_stopped = "." in sentence.words[-1].punctuation and len(sentence.words) <= _SHORT_SENTENCE
    allowed = [mood for mood in MOODS if not (is_stopped and mood == "question")]
    return max(allowed, key=lambda mood: scores[MOODS.index(mood)])


def _add_value_labels(scores: torch.Tensor, rows: list[list[Labelled]]) -> None:
    for row, words in enumerate(rows):
        for _, span in value_spans(words):
            rejected, bounds, hints = scores[row, span.start : span.stop].mean(0).split(VALUE_LABEL_PARTS)
            stances = torch.cat([torch.zeros(1), rejected])
            for index in span:
                word = words[index]
                words[index] = word._replace(
                    rejected=_if_sure((False, True), stances) if word.rejected is None else word.rejected,
                    bound=word.bound or _if_sure(BOUNDS, bounds),
                    hint=word.hint or _if_sure(HINTS, hints),
                )


def _if_sure(labels: Sequence[Label], scores: torch.Tensor) -> Label | None:
    """A label that the teacher doubts would teach the small networks to be sure of a guess."""
    probability, best = scores.softmax(0).max(0)
    return labels[int(best)] if probability > _SURE else None


def _with_trees(
    batch: list[_Reading], scores: WordScores, labels: Labels, is_whole: Sequence[Any]
) -> list[list[Labelled]]:
    arcs = scores.arcs.log_softmax(-1).clamp(min=-50).numpy()
    scores.deps[:, :, labels.deps.index("root")] = -torch.inf
    choices = [part.argmax(-1) for part in (scores.pos, scores.deps, scores.values, scores.arcs)]
    by_word = torch.stack([*choices, (scores.animate[:, :, 0] > 0).long()], -1).tolist()
    rows = []
    for row, reading in enumerate(batch):
        words, size = [reading.sentence.words[index] for index in reading.order], len(reading.order)
        heads = [tree.ROOT if chosen[3] == index else chosen[3] for index, chosen in enumerate(by_word[row][:size])]
        if is_whole[row] and not tree.is_well_formed(heads, final=True):
            heads = tree.best_tree(arcs[row, :size, : size + 1], final=True)
        labelled, previous = [], NO_VALUE
        for word, head, (pos, dep, value, _, animate) in zip(words, heads, by_word[row], strict=False):
            new: dict[str, Any] = {"pos": word.pos or labels.pos[pos]}
            if word.disfluency != FILLER:
                new["value"] = previous = _continuing(word.value or VALUE_TAGS[value], previous)
            if word.head is None and is_whole[row]:
                new["head"], new["dep"] = (ROOT, "root") if head == tree.ROOT else (words[head].key, labels.deps[dep])
            if word.animate is None and new["pos"] in _NOMINAL:
                new["animate"] = bool(animate)
            labelled.append(word._replace(**new))
        rows.append(labelled)
    return rows


def _continuing(tag: str, previous: str) -> str:
    """A word can only go on with a value that has begun."""
    return f"B{tag[1:]}" if tag[0] == "I" and tag[1:] != previous[1:] else tag


def _add_clauses(
    teacher: ParsingTeacher, scores: WordScores, distances: torch.Tensor, rows: list[list[Labelled]]
) -> None:
    verbs = [
        (row, index)
        for row, words in enumerate(rows)
        for index, word in enumerate(words)
        if word.head is not None and word.disfluency != FILLER and is_predicate(word.pos, word.dep)
    ]
    found = teacher.heads.predicates(scores, distances.new_tensor(verbs).reshape(-1, 2), distances)
    statuses, tenses, negations = found.clauses[:, 0].split(CLAUSE_PARTS, -1)
    functions = torch.stack([statuses.argmax(-1), tenses.argmax(-1), (negations[:, 0] > 0).long()], -1).tolist()
    likely = candidates_above(found.roles.softmax(-1).numpy(), _ROLE)
    for (row, index), candidates, (status, tense, negated) in zip(verbs, likely, functions, strict=True):
        words, verb = rows[row], rows[row][index]
        meant = [role for role in candidates if role[1] < len(words) and words[role[1]].disfluency != FILLER]
        roles = tuple((words[at].key, name) for at, name, _ in choose_roles(meant, teacher.labels.roles[1:], index))
        words[index] = verb._replace(
            roles=roles if verb.roles is None else verb.roles,
            status=verb.status or STATUSES[status],
            tense=verb.tense or TENSES[tense],
            negated=bool(negated) if verb.negated is None else verb.negated,
        )
