"""Rebuilds the bundled English model. Run it again after a stop, and it goes on.

    python -m recipes.english.train DATA WORK

DATA is the folder that `recipes.english.prepare` builds. WORK keeps each stage's result, about 3 GB in all.
"""

import argparse
import os
import subprocess
from dataclasses import replace
from pathlib import Path

from midsentence.engine.model_file import BUNDLED, write_model
from recipes.english.budgets import BUDGETS, MINILM
from recipes.english.graph import RELEASED, Recipe
from recipes.english.sources import EXAMPLES
from recipes.english.stages import Files, run_stages


def build(data: Path, work: Path, out: Path, budget_name: str, start: str | None) -> None:
    budget, commit = BUDGETS[budget_name], _commit()
    recipe = Recipe(data, budget, start)
    os.environ["OMP_NUM_THREADS"] = "1"  # stages run side by side, and their products are too small to share out
    model = run_stages(recipe.tuned, work, processes=min(os.cpu_count() or 1, 4))
    examples = tuple(sorted(folder.name for folder in EXAMPLES.iterdir() if folder.is_dir()))
    provenance = {
        "language": "English",
        "licence": "CC BY-SA 4.0",
        "commit": commit,
        "budget": budget_name,
        "start": start,
        "seed": budget.seed,
        "teacher": "@".join(budget.teacher),
        "vectors": "@".join(MINILM),
        "data": Files(data, tuple(sorted(recipe.sources.folders))).hashes(),
        "examples": Files(EXAMPLES, examples).hashes(),
    }
    write_model(replace(model, provenance=provenance | model.provenance), out)


def _commit() -> str:
    """It ends in "-dirty" if files have been edited since."""
    command = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
    return (
        subprocess.run(command, cwd=EXAMPLES, capture_output=True, text=True, check=False).stdout.strip() or "unknown"
    )


if __name__ == "__main__":
    cli = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    cli.add_argument("data", type=Path)
    cli.add_argument("work", type=Path)
    cli.add_argument("--out", type=Path, default=BUNDLED, help="the model file to write (default: the bundled one)")
    cli.add_argument("--budget", choices=list(BUDGETS), default="full")
    cli.add_argument("--scratch", action="store_true", help="do not start from the first release's parsing network")
    arguments = cli.parse_args()
    build(arguments.data, arguments.work, arguments.out, arguments.budget, None if arguments.scratch else RELEASED)
