"""Step 3: have the teachers fill in the labels that the corpora lack. Labels that a corpus has are kept."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from midsentence.training.data.corpus import Corpus
from midsentence.training.distillation import labelling
from midsentence.training.distillation.repair_teacher import label_repairs
from recipes.english.prepare import Prepared, make_corpora
from recipes.english.rows import Row
from recipes.english.teach import BATCH_WORDS, Teacher, label_spanned
from recipes.english.work import Job, run_jobs

_PART_WORDS = 200_000  # a few minutes' work, so that little is lost at a stop


class LabelledCorpora(NamedTuple):
    whole: dict[str, Corpus]  # all of each corpus, with the repair teacher's labels
    parsed: dict[str, Corpus]  # the part of each that the parsing teacher has labelled too, or else all of it


def label(
    table: Mapping[str, Row], prepared: Prepared, parsing_teacher: Teacher, repair_teacher: Teacher, work: Path
) -> LabelledCorpora:
    def parse(corpora: Mapping[str, Corpus]) -> dict[str, Corpus]:
        samples = {name: corpus.sampled(table[name].parsed) for name, corpus in corpora.items() if table[name].parsed}
        return {**corpora, **in_parts(with_trees, parsing_teacher, samples, work)}

    spoken = {name: corpus for name, corpus in prepared.corpora.items() if table[name].repaired}
    whole = prepared.corpora | in_parts(with_repairs, repair_teacher, spoken, work)
    jobs = {name: Job(label_spanned, (parsing_teacher, spanned, True)) for name, spanned in prepared.spanned.items()}
    parsed = parse(whole) | run_jobs(work, jobs)
    parsed |= parse(make_corpora(table, parsed, prepared.setting, work, from_labelled=True))
    return LabelledCorpora(whole=parsed | whole, parsed=parsed)


def with_repairs(teacher: Teacher, corpus: Corpus) -> Corpus:
    return Corpus(label_repairs(teacher.for_repairs(), list(corpus), BATCH_WORDS))


def with_trees(teacher: Teacher, corpus: Corpus) -> Corpus:
    return Corpus(labelling.label(teacher.for_parsing(), list(corpus), BATCH_WORDS))


def in_parts(
    fill: Callable[[Teacher, Corpus], Corpus], teacher: Teacher, corpora: Mapping[str, Corpus], work: Path
) -> dict[str, Corpus]:
    parts = {name: corpus.parts(_PART_WORDS) for name, corpus in corpora.items()}
    jobs = {f"{name} {n}": Job(fill, (teacher, part)) for name in parts for n, part in enumerate(parts[name])}
    filled = run_jobs(work, jobs)
    return {name: Corpus.joined([filled[f"{name} {n}"] for n in range(len(parts[name]))]) for name in parts}
