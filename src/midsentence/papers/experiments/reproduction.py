"""Running a study: train from scratch for each seed, measure, and write the report."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from midsentence.errors import InputError, needs_extra
from midsentence.papers.activity import PaperNetwork
from midsentence.papers.experiments.report import write_report
from midsentence.papers.experiments.scoring import Case, score
from midsentence.papers.experiments.study import Measures, NetworkT, Study
from midsentence.papers.weights import round_for_storage, save_weights

Progress = Callable[[str, float], None]  # what is being done, and the share of the work that is behind


@dataclass(frozen=True)
class Reproduction:
    report: Path
    claims_held: int
    claims: int


def reproduce(year: int, folder: Path, *, seeds: int = 5, progress: Progress = lambda *_: None) -> Reproduction:
    """Write report.md, its pictures, measures.json and the weights of seed 0 into `folder`."""
    if seeds < 1:
        raise InputError(f"at least one seed is needed, not {seeds}")
    with needs_extra("papers"):
        study = _study(year)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "measures.json").touch()  # to fail now, and not after the training
    except OSError as error:
        raise InputError(f"cannot write to {folder}: {error.strerror}") from error
    return run_study(study, folder, seeds, progress)


def run_study(study: Study[NetworkT], folder: Path, seeds: int, progress: Progress) -> Reproduction:
    stages, done = seeds * (1 + len(study.ablations)), 0

    def train_and_score(
        title: str, network: PaperNetwork, epochs: Iterable[float], conditions: Mapping[str, Sequence[Case]]
    ) -> Measures:
        nonlocal done
        for epoch, error in enumerate(epochs, 1):
            progress(f"{title}: epoch {epoch}, error {error:.2f}", done / stages)
        round_for_storage(network)
        measures: Measures = {}
        for number, (name, tests) in enumerate(conditions.items()):
            progress(f"{title}: {name}", (done + 0.5 + 0.5 * number / len(conditions)) / stages)
            measures |= {f"{name}: {column}": value for column, value in score(network, tests).items()}
        done += 1
        return measures

    networks, runs = [], []
    for seed in range(seeds):
        network = study.build(seed)
        everything = {**study.conditions, **{name: [case] for name, case in study.quoted.items()}}
        measures = train_and_score(f"seed {seed}", network, study.train(network), everything) | study.measure(network)
        for name, ablate in study.ablations.items():
            conditions = {
                f"{name}, {condition}": study.conditions[condition] for condition in study.ablation_conditions
            }
            measures |= train_and_score(f"seed {seed}, {name}", *ablate(network), conditions)
        networks.append(network)
        runs.append(measures)

    progress("writing the report", 1.0)
    save_weights(networks[0], folder / "weights.npz")
    (folder / "measures.json").write_text(json.dumps(runs, indent=1), "utf-8")
    report = write_report(study, runs, networks[0], folder)
    return Reproduction(report, sum(claim.holds(runs) for claim in study.claims), len(study.claims))


def _study(year: int) -> Study[Any]:
    # Imported on use: the 1990 study reads its corpora and the bundled 1989 weights.
    if year == 1989:
        from midsentence.papers.experiments import study1989

        return study1989.build_study()
    if year == 1990:
        from midsentence.papers.experiments import study1990

        return study1990.build_study()
    raise InputError(f"there is no paper of {year}: choose 1989 or 1990")
