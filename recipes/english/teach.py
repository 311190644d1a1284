"""Step 2: fine-tune the two teachers, large pretrained encoders that label text and are never shipped."""

from collections.abc import Mapping
from pathlib import Path
from random import Random
from typing import NamedTuple

import torch

from midsentence.decoding.labels import Labels
from midsentence.training.data.corpus import Corpus
from midsentence.training.data.hearing import Hearing
from midsentence.training.data.noise import Noise
from midsentence.training.distillation.encoder import Pretrained
from midsentence.training.distillation.labelling import label
from midsentence.training.distillation.parsing_teacher import ParsingTeacher, TeachingObjective
from midsentence.training.distillation.repair_teacher import RepairTeacher, RepairTeachingObjective
from midsentence.training.fine_tuning import fine_tune
from midsentence.training.loop import Run, Schedule
from recipes.english.budgets import SEED, Budget, Training
from recipes.english.corpora.propbank import Spanned, with_given_roles
from recipes.english.prepare import Prepared
from recipes.english.rows import Row, Share, plan_of, shares
from recipes.english.weights import Weights, weights_of, with_weights
from recipes.english.work import Job, run_jobs

BATCH_WORDS = 1500  # for labelling
_NOISE = 0.03
_SPANNED_SENTENCES = 7000  # of a corpus: about as many as the teacher has time to read
# Only a passage's last sentence is ever cut short, so long passages leave more whole trees to learn from.
_PARSING_SIZES, _REPAIR_SIZES = (4, 6), (1, 1, 1, 2)


class Teacher(NamedTuple):
    pretrained: Pretrained
    weights: Weights
    labels: Labels | None = None  # the repair teacher has none

    def for_parsing(self) -> ParsingTeacher:
        return with_weights(ParsingTeacher(self.labels, self.pretrained), self.weights)

    def for_repairs(self) -> RepairTeacher:
        return with_weights(RepairTeacher(self.pretrained), self.weights)


def teach(table: Mapping[str, Row], prepared: Prepared, work: Path, budget: Budget) -> tuple[Teacher, Teacher]:
    """The parsing teacher and the repair teacher. The first learns trees before it can learn roles from spans."""
    corpora, labels = prepared.corpora, prepared.labels

    def parsing_job(start: Teacher | Pretrained, corpora: Mapping[str, Corpus], training: Training) -> Job:
        mix = _resized(shares(table, corpora, "teacher", lambda kind: min(kind.parser_noise, _NOISE)), _PARSING_SIZES)
        return Job(train_parsing_teacher, (start, labels, mix, corpora["ewt"], training), trains=True)

    jobs = {"trees": parsing_job(budget.teacher, corpora, budget.tree_teacher)}
    first = run_jobs(work, jobs | {"repairs": repair_job(table, corpora, budget)})
    samples = {name: _sample(spanned) for name, spanned in prepared.spanned.items()}
    jobs = {name: Job(label_spanned, (first["trees"], spanned, False)) for name, spanned in samples.items()}
    with_roles = corpora | run_jobs(work, jobs)
    second = run_jobs(work, {"roles": parsing_job(first["trees"], with_roles, budget.parsing_teacher)})
    return second["roles"], first["repairs"]


def repair_job(table: Mapping[str, Row], corpora: Mapping[str, Corpus], budget: Budget) -> Job:
    mix = _resized(shares(table, corpora, "repair_teacher", lambda kind: kind.context_noise), _REPAIR_SIZES)
    return Job(train_repair_teacher, (budget.teacher, mix, corpora["ewt"], budget.repair_teacher), trains=True)


def train_parsing_teacher(
    run: Run, start: Teacher | Pretrained, labels: Labels, mix: list[Share], trees: Corpus, training: Training
) -> Teacher:
    torch.manual_seed(SEED)
    if isinstance(start, Pretrained):
        pretrained, teacher, schedule = start, ParsingTeacher(labels, start), Schedule(warm_up=0.08, floor=0.7)
    else:
        pretrained, teacher, schedule = start.pretrained, start.for_parsing(), Schedule(warm_up=0.03)
    objective = TeachingObjective(teacher, Hearing(Noise(trees), trees), training.batch_words)
    fine_tune(teacher, [teacher.heads], objective, plan_of(mix, training), training.learning_rate, schedule, run)
    return Teacher(pretrained=pretrained, weights=weights_of(teacher), labels=labels)


def train_repair_teacher(
    run: Run, pretrained: Pretrained, mix: list[Share], trees: Corpus, training: Training
) -> Teacher:
    torch.manual_seed(SEED)
    teacher = RepairTeacher(pretrained)
    objective, plan = RepairTeachingObjective(teacher, Noise(trees), training.batch_words), plan_of(mix, training)
    new = [teacher.heads, teacher.cues]
    fine_tune(teacher, new, objective, plan, training.learning_rate, Schedule(warm_up=0.08), run)
    return Teacher(pretrained=pretrained, weights=weights_of(teacher))


def label_spanned(teacher: Teacher, spanned: list[Spanned], fills: bool) -> Corpus:
    """Spans become roles on the heads of the teacher's trees. Unless it `fills`, it keeps none of its own labels."""
    parsed = label(teacher.for_parsing(), [entry.sentence for entry in spanned], BATCH_WORDS)
    pairs = zip(spanned, parsed, strict=True)
    return Corpus(with_given_roles(entry, sentence, keeps_rest=fills) for entry, sentence in pairs)


def _sample(spanned: list[Spanned]) -> list[Spanned]:
    return Random(SEED).sample(spanned, _SPANNED_SENTENCES) if len(spanned) > _SPANNED_SENTENCES else spanned


def _resized(mix: list[Share], sizes: tuple[int, ...]) -> list[Share]:
    return [share._replace(kind=share.kind._replace(sizes=sizes)) for share in mix]
