"""Builds the bundled English model from nothing. Run it again after a stop, and it goes on.

    python -m recipes.english.run DATA WORK

DATA holds the corpora, and those that it lacks are downloaded. WORK keeps each step's results in a folder of that
step's name. A result is made again when its inputs change. After a change to a step's code, delete its folder.
"""

import argparse
import json
import subprocess
from dataclasses import replace
from pathlib import Path
from typing import Any

from midsentence.engine.model_file import BUNDLED, write_model
from recipes.english.budgets import BUDGETS, MINILM, SEED
from recipes.english.evaluate import evaluate
from recipes.english.export import export
from recipes.english.label import label
from recipes.english.prepare import RECIPE, prepare
from recipes.english.schema_table import SCHEMA_TABLE
from recipes.english.slots import prepare_schemas
from recipes.english.table import TABLE
from recipes.english.teach import teach
from recipes.english.train import train


def build(data: Path, work: Path, out: Path, budget_name: str, left_out: list[str]) -> None:
    budget, commit = BUDGETS[budget_name], _commit()
    table = {name: row for name, row in TABLE.items() if name not in left_out}
    schema_table = {name: row for name, row in SCHEMA_TABLE.items() if name not in left_out}

    prepared = prepare(table, data, work / "prepare", budget)
    schemas = prepare_schemas(schema_table, data, prepared.setting.splitter, work / "prepare")
    parsing_teacher, repair_teacher = teach(table, prepared, work / "teach", budget)
    labelled = label(table, prepared, parsing_teacher, repair_teacher, work / "label")
    networks = train(table, prepared, labelled, schemas, work / "train", budget)
    model = export(networks, prepared, schemas, work / "export", budget)
    provenance = _provenance(commit, budget_name, prepared.digests | schemas.digests)
    write_model(replace(model, provenance=provenance | model.provenance), out)
    figures = evaluate(out, prepared.held_out, budget.tuning_words)

    print(json.dumps(figures, indent=1))


def _provenance(commit: str, budget_name: str, digests: dict[str, str]) -> dict[str, Any]:
    return {
        "language": "English",
        "licence": "CC BY-SA 4.0",
        "commit": commit,
        "budget": budget_name,
        "seed": SEED,
        "teacher": "@".join(BUDGETS[budget_name].teacher),
        "vectors": "@".join(MINILM),
        "data": digests,
    }


def _commit() -> str:
    """It ends in "-dirty" if files have been edited since."""
    command = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
    return subprocess.run(command, cwd=RECIPE, capture_output=True, text=True, check=False).stdout.strip() or "unknown"


if __name__ == "__main__":
    cli = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    cli.add_argument("data", type=Path)
    cli.add_argument("work", type=Path)
    cli.add_argument("--out", type=Path, default=BUNDLED, help="the model file to write (default: the bundled one)")
    cli.add_argument("--budget", choices=list(BUDGETS), default="full")
    cli.add_argument(
        "--without", nargs="+", default=[], choices=[*TABLE, *SCHEMA_TABLE], metavar="CORPUS", help="leave these out"
    )
    arguments = cli.parse_args()
    build(arguments.data, arguments.work, arguments.out, arguments.budget, arguments.without)
