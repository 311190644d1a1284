"""The slot network's part in the steps: its own corpora, its training, and its export."""

import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import torch

from midsentence.engine.lexicon import Lexicon
from midsentence.engine.model_file import ModelFile
from midsentence.text.tokens import Splitter
from midsentence.training.data.marked import Domain, MarkedTurn
from midsentence.training.data.plan import Passage
from midsentence.training.distillation.pretrained import load_pretrained
from midsentence.training.loop import Run, Schedule
from midsentence.training.network.slots import SlotNetwork
from midsentence.training.slot_export import with_slot_network
from midsentence.training.slots import VALUE_SHARE, Domains, SlotObjective, train_slots
from recipes.english.budgets import MINILM, SEED, Training
from recipes.english.corpora.written_schemas import read_confirmations
from recipes.english.download.folder import prepare as download
from recipes.english.download.sources import FOLDERS
from recipes.english.prepare import RECIPE, digest, path_of
from recipes.english.rows import Share, plan_of
from recipes.english.schema_table import SCHEMA_TABLE, SchemaRow
from recipes.english.weights import Weights, weights_of, with_weights
from recipes.english.work import Job, run_jobs

_WIDTH, _LAYERS = 384, 6  # MiniLM-L6's
_HELD_OUT_CONFIRMATIONS = 14  # one run of them in so many
_RUN = 12
_CALIBRATION_WORDS = 1000  # in a batch


class Schemas(NamedTuple):
    corpora: list[Domains]
    confirmations: list[MarkedTurn]
    held_out: list[Domain]
    held_out_confirmations: list[MarkedTurn]
    digests: dict[str, str]


def prepare_schemas(table: Mapping[str, SchemaRow], data: Path, splitter: Splitter, work: Path) -> Schemas:
    folders = {"examples/confirmations", *(folder for row in table.values() for folder in row.folders.split())}
    for folder in FOLDERS:
        if folder.name in folders and not (data / folder.name).exists():
            download(folder, data)
    digests = {folder: digest(path_of(folder, data)) for folder in sorted(folders)}
    jobs = {
        name: Job(
            _read_current, ([digests[folder] for folder in row.folders.split()], row._replace(weight=0), data, splitter)
        )
        for name, row in table.items()
    }
    corpora, held_out = [], []
    for row, domains in zip(table.values(), run_jobs(work, jobs).values(), strict=True):
        corpora.append(Domains([domain for domain in domains if not _is_held_out(domain, row.held_out)], row.weight))
        held_out += [domain for domain in domains if _is_held_out(domain, row.held_out)]
    turns = list(enumerate(read_confirmations(RECIPE / "examples", splitter)))
    return Schemas(
        corpora=corpora,
        confirmations=[turn for at, turn in turns if at // _RUN % _HELD_OUT_CONFIRMATIONS],
        held_out=held_out,
        held_out_confirmations=[turn for at, turn in turns if not at // _RUN % _HELD_OUT_CONFIRMATIONS],
        digests=digests,
    )


def held_out_examples(splitter: Splitter) -> list[Domain]:
    """The written forms and sets of tools that are kept out of training."""
    rows = (row for row in SCHEMA_TABLE.values() if row.held_out)
    return [d for row in rows for d in row.reader(RECIPE / "examples", splitter) if _is_held_out(d, row.held_out)]


def _read_current(digests: list[str], row: SchemaRow, data: Path, splitter: Splitter) -> list[Domain]:
    """The digests make the job's arguments change with the files' contents."""
    return row.reader(RECIPE / "examples" if row.folders.startswith("examples/") else data, splitter)


def _is_held_out(domain: Domain, one_in: int) -> bool:
    """By its names, so that the same ones are held out as more are written."""
    names = " ".join(schema.name for schema in domain.schemas)
    return bool(one_in) and not zlib.crc32(names.encode()) % one_in


def train_slot_network(run: Run, lexicon: Lexicon, mix: list[Share], schemas: Schemas, training: Training) -> Weights:
    """`mix` teaches values."""
    torch.manual_seed(SEED)
    network = SlotNetwork(lexicon.vectors.shape[1], _WIDTH, _LAYERS)
    load_pretrained(network, MINILM, lexicon)
    objective = SlotObjective(network, lexicon, schemas.corpora, schemas.confirmations, training.batch_words)
    plan = plan_of(mix, training._replace(words=int(training.words * VALUE_SHARE)))
    train_slots(objective, plan, training.learning_rate, Schedule(warm_up=0.03, hold=0.3), run)
    return weights_of(network)


def export_slot_network(model: ModelFile, weights: Weights, schemas: Schemas, sample: list[Passage]) -> ModelFile:
    network = with_weights(SlotNetwork(model.lexicon.vectors.shape[1], _WIDTH, _LAYERS), weights)
    objective = SlotObjective(network, model.lexicon, schemas.corpora, schemas.confirmations, _CALIBRATION_WORDS)
    return with_slot_network(model, objective, sample)
