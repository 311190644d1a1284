"""Running a study: train from scratch for each seed, measure, and write the report."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from midsentence.errors import InputError, needs_extra
from midsentence.papers.experiments.report import SeedResult, write_report
from midsentence.papers.experiments.study import NetworkT, Study, Subject
from midsentence.papers.regimen import TRAININGS, Training
from midsentence.papers.weights import round_for_storage, save_weights

Progress = Callable[[str, float], None]  # what is being done, and the share of the work that is behind


@dataclass(frozen=True)
class Reproduction:
    """What `reproduce` found.

    Attributes:
        report: The path of report.md.
        claims_held: How many claims met their threshold while their control missed it.
        claims: How many were tested.
    """

    report: Path
    claims_held: int
    claims: int


def reproduce(
    year: int, folder: Path, *, seeds: int = 5, training: Training = "tuned", progress: Progress = lambda *_: None
) -> Reproduction:
    """Train a paper's network from scratch and test its claims.

    Args:
        year: 1989 or 1990.
        folder: Gets report.md, its pictures, measures.json and the weights of seed 0.
        seeds: How many networks to train.
        training: "tuned" is this project's. "papers" is plain descent, with a short window and no forced gates.
        progress: Called with what is being done, and the share of the work that is behind.

    Raises:
        InputError: An argument is out of range, or the folder cannot be written.
    """
    if seeds < 1:
        raise InputError(f"at least one seed is needed, not {seeds}")
    if training not in TRAININGS:
        raise InputError(f"the training must be 'tuned' or 'papers', not {training!r}")
    with needs_extra("papers"):
        study = _study(year, training)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "measures.json").touch()  # to fail now, and not after the training
    except OSError as error:
        raise InputError(f"cannot write to {folder}: {error.strerror}") from error
    return run_study(study, folder, seeds, progress)


def run_study(study: Study[NetworkT], folder: Path, seeds: int, progress: Progress) -> Reproduction:
    """Train and measure each seed of a study, and write its report to `folder`."""
    networks, results = [], []
    for seed in range(seeds):
        network = study.build(seed)
        for epoch, error in enumerate(study.train(network), 1):
            progress(f"seed {seed}: epoch {epoch}, error {error:.2f}", seed / seeds)
        round_for_storage(network)
        progress(f"seed {seed}: tests and controls", (seed + 0.5) / seeds)
        networks.append(network)
        results.append(_measure(Subject(study, network, seed)))

    progress("writing the report", 1.0)
    save_weights(networks[0], folder / "weights.npz")
    (folder / "measures.json").write_text(json.dumps([asdict(result) for result in results], indent=1), "utf-8")
    held = [claim.holds([result.claims[claim.statement] for result in results]) for claim in study.claims]
    report = write_report(study, results, networks[0], folder)
    return Reproduction(report=report, claims_held=sum(held), claims=len(held))


def _measure(subject: Subject[NetworkT]) -> SeedResult:
    def accuracy(of: Subject[NetworkT], condition: str) -> dict[str, float]:
        return {"roles": of.right(condition, "roles"), "whole": of.right(condition, "whole")}

    study = subject.study
    return SeedResult(
        claims={claim.statement: claim.measure(subject) for claim in study.claims},
        accuracy={condition: accuracy(subject, condition) for condition in study.conditions},
        variants={
            name: {condition: accuracy(subject.variant(name), condition) for condition in conditions}
            for name, conditions in study.compared.items()
        },
        quoted={name: subject.parses(name) for name in study.quoted},
        refused={name: subject.refused(name) for name in study.near_capacity},
    )


def _study(year: int, training: Training) -> Study[Any]:
    # Imported on use, since each reads its corpora.
    if year == 1989:
        from midsentence.papers.experiments import study1989

        return study1989.build_study(training)
    if year == 1990:
        from midsentence.papers.experiments import study1990

        return study1990.build_study(training)
    raise InputError(f"there is no paper of {year}: choose 1989 or 1990")
