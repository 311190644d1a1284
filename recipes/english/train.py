"""Rebuilds the bundled English model from a folder of corpora. Run it again after a stop, and it goes on.

    python recipes/english.py DATA WORK

DATA is laid out as docs/training.md says. WORK holds checkpoints and labelled text, about 3 GB.
"""

import argparse
import gc
from functools import partial
from pathlib import Path

import torch
from midsentence.training.distillation.teacher import ENCODER
from midsentence.training.student import train_student

from midsentence.annotation import count_words
from midsentence.cli.progress import progress
from midsentence.runtime.model_file import BUNDLED, Lexicon, write_model
from midsentence.runtime.vocabulary import Vocabulary
from midsentence.training.calibration import calibrate
from midsentence.training.data.lexicon import compress_table, frequent_words
from midsentence.training.data.noise import Noise
from midsentence.training.data.verbs import learn_verbs
from midsentence.training.export import export
from midsentence.training.loop import share_cores
from midsentence.training.network.parser import Network, Settings
from recipes.english.generators import lookalikes, structures
from recipes.english.mix import STAGES, hold_out, student_sources
from recipes.english.store import stored
from recipes.english.teaching import VECTORS, Recipe


def build(recipe: Recipe, out: Path) -> None:
    corpora = recipe.labelled()
    everything = [sentence for corpus in corpora.values() for sentence in corpus]
    worded = [
        sentence for name in ("ewt", "gum-spoken", "gum-written", "childes", "frames") for sentence in corpora[name]
    ]
    pieces, vectors = compress_table(*recipe.table)
    vocabulary, verbs = Vocabulary(pieces, frequent_words(everything)), learn_verbs(worded, recipe.frames.verbs())
    lexicon = Lexicon(recipe.labels, recipe.splitter, vocabulary, verbs, vectors)
    noise = Noise(sentence for name in ("ewt", "atis", "sgd", "slurp", "clinc150") for sentence in corpora[name])
    held_out = {}
    for name in ("ewt", "gum-spoken", "ami"):
        corpora[name], held_out[name] = hold_out(corpora[name])
    corpora |= recipe.bare(corpora["bare-meetings"])
    stock = recipe.stock([*worded, *corpora["masc"], *corpora["topical-chat"]])
    corpora["lookalikes"] = lookalikes.generate(stock, 4000, seed=0)
    corpora["reworded"] = stored(recipe.work / "labelled/reworded.jsonl", partial(recipe.reworded, corpora))
    gc.freeze()  # or the collector would walk millions of words again and again

    torch.manual_seed(0)
    network = Network(lexicon, Settings())
    for stage, (task, rate, schedule, count) in enumerate(STAGES):
        generated = partial(structures.generate, stock, count, seed=count)
        corpora["structures"] = stored(recipe.work / f"labelled/structures-{stage}.jsonl", generated)
        lessons = student_sources(corpora, stage), noise, rate, schedule, recipe.work / f"student-{stage}.pt"
        recipe.train_once(f"student-{stage}", network, partial(train_student, task, network, lexicon, *lessons))
    provenance = {
        "temperatures": calibrate(network, lexicon, held_out["ewt"]),  # the one with roles that no model gave
        "language": "English",
        "licence": "CC BY-SA 4.0",
        "teacher": ENCODER,
        "vectors": VECTORS,
        "data": {name: count_words(corpus) for name, corpus in corpora.items()},
    }
    write_model(export(network, lexicon, everything, provenance), out)


if __name__ == "__main__":
    cli = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    cli.add_argument("data", type=Path)
    cli.add_argument("work", type=Path)
    cli.add_argument("--out", type=Path, default=BUNDLED, help="the model file to write (default: the bundled one)")
    arguments = cli.parse_args()
    with progress() as report:
        build(Recipe(arguments.data, arguments.work, report, share_cores()), arguments.out)
