"""Has the teacher fill in the labels that sentences lack. Labels that they have are kept."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import torch

from midsentence.annotation import DISFLUENCIES, FILLER, FLUENT, MOODS, REPARANDUM, ROOT, Sentence, is_predicate
from midsentence.decoding import tree
from midsentence.runtime.distances import distance_classes
from midsentence.training.data.plan import batches_by_length
from midsentence.training.distillation.teacher import LONGEST, Teacher
from midsentence.training.network.heads import padding_scores, summarise

_NOMINAL = ("NOUN", "PROPN", "PRON")


def label(teacher: Teacher, sentences: Sequence[Sentence], threads: int) -> list[Sentence]:
    """The sentences in their order. Those too long for the teacher stay as they are."""
    fitting = {sentence for sentence in sentences if len(sentence.words) <= LONGEST}
    batches = list(batches_by_length(list(fitting), teacher.piece_count, 700))
    with ThreadPoolExecutor(threads, initializer=torch.set_flush_denormal, initargs=(True,)) as pool:
        results = pool.map(partial(_label_batch, teacher), batches)
        labelled = {
            old: new for batch, done in zip(batches, results, strict=True) for old, new in zip(batch, done, strict=True)
        }
    return [labelled.get(sentence, sentence) for sentence in sentences]


@torch.no_grad()
def _label_batch(teacher: Teacher, batch: list[Sentence]) -> list[Sentence]:
    labels, states = teacher.labels, teacher(batch)
    width, lengths = states.shape[1], torch.tensor([len(sentence.words) for sentence in batch])
    distances = torch.from_numpy(distance_classes(width))
    scores = teacher.heads.words(states, torch.ones(len(batch), 1, 1), distances, padding_scores(lengths, width))
    moods = teacher.heads.utterances(*summarise(states, lengths)).mood.argmax(-1).tolist()
    arcs = scores.arcs.log_softmax(-1).clamp(min=-50).numpy()
    scores.deps[:, :, labels.deps.index("root")] = -torch.inf
    pos, deps, disfluency = (part.argmax(-1).tolist() for part in (scores.pos, scores.deps, scores.disfluency))
    animate = (scores.animate[:, :, 0] > 0).tolist()

    rows = []
    for row, sentence in enumerate(batch):
        size, words = len(sentence.words), []
        heads = tree.best_tree(arcs[row, :size, : size + 1], final=True)
        for at, (word, head) in enumerate(zip(sentence.words, heads, strict=True)):
            tag, state = word.pos or labels.pos[pos[row][at]], word.disfluency or DISFLUENCIES[disfluency[row][at]]
            if word.head is None and state != REPARANDUM:
                dep = "root" if head == tree.ROOT else labels.deps[deps[row][at]]
                word = word._replace(head=ROOT if head == tree.ROOT else sentence.words[head].key, dep=dep)
            is_animate = animate[row][at] if word.animate is None and tag in _NOMINAL else word.animate
            words.append(word._replace(pos=tag, disfluency=state, animate=is_animate))
        rows.append(words)

    verbs = [
        (row, at)
        for row, words in enumerate(rows)
        for at, word in enumerate(words)
        if word.roles is None and word.disfluency == FLUENT and is_predicate(word.pos, word.dep)
    ]
    places = torch.tensor(verbs, dtype=torch.long).reshape(-1, 2)
    chances, roles = teacher.heads.predicates(scores, places, distances).roles.softmax(-1).max(-1)
    for (row, at), chosen, chance in zip(verbs, roles.tolist(), chances.tolist(), strict=True):
        words, found = rows[row], {}
        for place in sorted(range(len(words)), key=chance.__getitem__):
            if chosen[place] and place != at and words[place].disfluency not in (FILLER, REPARANDUM):
                name = labels.roles[chosen[place]]
                found[name if name[3:].isdigit() else place] = (words[place].key, name)  # a numbered role comes once
        words[at] = words[at]._replace(roles=tuple(found.values()))
    return [
        sentence._replace(words=tuple(words), mood=sentence.mood or MOODS[mood])
        for sentence, words, mood in zip(batch, rows, moods, strict=True)
    ]
