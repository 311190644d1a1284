"""The stages that train the teachers, and have them fill in the labels that corpora lack."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import NamedTuple, TypeVar

import torch
from torch import Tensor, nn

from midsentence.decoding.labels import Labels
from midsentence.text.annotation import Sentence, count_words, is_complete
from midsentence.training.data.corpus import Corpus
from midsentence.training.data.hearing import Hearing
from midsentence.training.data.noise import Noise
from midsentence.training.distillation.encoder import Pretrained
from midsentence.training.distillation.labelling import label
from midsentence.training.distillation.parsing_teacher import ParsingTeacher, TeachingObjective
from midsentence.training.distillation.repair_teacher import RepairTeacher, RepairTeachingObjective, label_repairs
from midsentence.training.loop import Run, Schedule
from midsentence.training.repairing import fine_tune
from recipes.english.corpora import propbank
from recipes.english.mixing import Portion, Training, plan_of, weights_of

Network = TypeVar("Network", bound=nn.Module)


class Trained(NamedTuple):
    """A teacher as it is kept between stages. The repair teacher has no labels."""

    pretrained: Pretrained
    labels: Labels | None
    weights: dict[str, Tensor]


def train_parsing_teacher(
    run: Run,
    start: Trained | Pretrained,
    labels: Labels,
    corpora: dict[str, list[Corpus]],
    mix: dict[str, Portion],
    training: Training,
    seed: int,
) -> Trained:
    torch.manual_seed(seed)
    is_first = isinstance(start, Pretrained)
    teacher = ParsingTeacher(labels, start) if is_first else _parsing_teacher(start)
    trees = Corpus.joined(corpora["ewt"])[:6000]
    objective = TeachingObjective(teacher, Hearing(Noise(trees), trees), training.batch_words)
    schedule = Schedule(warm_up=0.08 if is_first else 0.03, floor=training.floor)
    fine_tune(teacher, [teacher.heads], objective, plan_of(corpora, mix, training, seed), training.rate, schedule, run)
    return Trained(pretrained=start if is_first else start.pretrained, labels=labels, weights=weights_of(teacher))


def train_repair_teacher(
    run: Run,
    pretrained: Pretrained,
    corpora: dict[str, list[Corpus]],
    mix: dict[str, Portion],
    training: Training,
    seed: int,
) -> Trained:
    torch.manual_seed(seed)
    teacher = RepairTeacher(pretrained)
    objective, plan = RepairTeachingObjective(teacher, training.batch_words), plan_of(corpora, mix, training, seed)
    fine_tune(teacher, [teacher.heads, teacher.cues], objective, plan, training.rate, Schedule(warm_up=0.08), run)
    return Trained(pretrained=pretrained, labels=None, weights=weights_of(teacher))


def label_corpora(
    run: Run,
    trained: Trained,
    corpora: dict[str, list[Corpus]],
    most_words: dict[str, int],
    shard: int,
    shards: int,
    batch_words: int,
) -> dict[str, Corpus]:
    """By either teacher: one of `shards` parts of a sample of each corpus."""
    if trained.labels:
        fill = partial(label, _parsing_teacher(trained))
    else:
        fill = partial(label_repairs, _restored(RepairTeacher(trained.pretrained), trained))
    labelled = {}
    for number, (name, parts) in enumerate(corpora.items()):
        run.report(run.task, number / len(corpora), name)
        sample = Corpus.joined(parts).sampled(most_words[name])
        labelled[name] = Corpus(fill(sample.shard(shard, shards), batch_words))
    return labelled


def label_spanned(
    run: Run, parsing: Trained, spanned: list[propbank.Spanned], most_words: int, batch_words: int, fills: bool
) -> Corpus:
    """Spans become roles on the heads of the teacher's trees. Unless it `fills`, it keeps none of its own labels."""
    count = len(spanned) * most_words // count_words(entry.sentence for entry in spanned) + 1
    if count < len(spanned):
        spanned = Random(0).sample(spanned, count)
    parsed = label(_parsing_teacher(parsing), [entry.sentence for entry in spanned], batch_words)
    return Corpus(
        propbank.with_given_roles(entry, sentence, keeps_rest=fills)
        for entry, sentence in zip(spanned, parsed, strict=True)
    )


def label_beginnings(
    run: Run, parsing: Trained, turns: Sequence[Corpus], words: int, seed: int, batch_words: int
) -> Corpus:
    """About `words` of turns, each cut short, with the teacher's view of whether it could have ended there."""
    random, cut = Random(seed), list[Sentence]()
    for turn in Corpus.joined(turns).drawn(words, random):
        *before, last = turn[: random.randint(1, len(turn))]
        ends = [at for at, word in enumerate(last.words) if at and not word.glued]
        if ends and not any(word.repair for word in last.words):
            heard = random.choice(ends)
            complete = is_complete(last, heard)
            said = (*last.words[: heard - 1], last.words[heard - 1]._replace(punctuation=""))
            cut += [*before, last._replace(words=said, complete=complete, mood=None, act=None, end_of_turn=None)]
    return Corpus(label(_parsing_teacher(parsing), cut, batch_words))


def _parsing_teacher(trained: Trained) -> ParsingTeacher:
    return _restored(ParsingTeacher(trained.labels, trained.pretrained), trained)


def _restored(network: Network, trained: Trained) -> Network:
    network.load_state_dict(trained.weights)
    return network.eval()
