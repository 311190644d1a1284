"""A study's measurements as a Markdown report."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import mean

from midsentence.papers.experiments.study import Claim, Measures, NetworkT, Study

_FORMATS = {"share": (100, ".0f", "%"), "points": (100, "+.0f", " points"), "number": (1, ".2g", "")}


def write_report(study: Study[NetworkT], runs: Sequence[Measures], kept: NetworkT, folder: Path) -> Path:
    """`kept` is the network of seed 0, whose parses and pictures are shown."""
    sections = [
        f"# {study.title}, reproduced",
        f"Seeds: {len(runs)}, each trained from scratch. A figure is their mean, with the range in brackets. "
        "Every seed's figures are in measures.json.",
        "## Claims",
        "Statements are paraphrased. A claim holds if the mean reaches the bar, which is the paper's number where "
        "it gives one and otherwise this project's reading of its words.",
        _table(
            ("Section", "The paper says", "Test", "Bar", "Measured", "Holds"),
            (_claim_row(claim, runs) for claim in study.claims),
        ),
        "## Accuracy",
        "The share of sentences with every role right, and with the whole parse right: every word in its block, "
        "and every clause, role, attachment and link. Noise is applied to training sentences.",
        _table(
            ("Sentences", "Count", "Roles right", "Whole parse right"),
            (
                (name, str(len(tests)), *(_spread([run[f"{name}: {c}"] for run in runs]) for c in ("roles", "whole")))
                for name, tests in study.conditions.items()
            ),
        ),
        "## Ablations",
        "Roles right / whole parse right, with the same seeds and training sentences.",
        _table(
            ("Sentences", "main network", *study.ablations),
            (
                (name, _pair(name, runs), *(_pair(f"{variant}, {name}", runs) for variant in study.ablations))
                for name in study.ablation_conditions
            ),
        ),
        "## The paper's sentences",
        "From here on the network is that of seed 0, whose weights are in weights.npz.",
        _table(
            ("Heard", "Parse", "As in the paper"),
            (
                (case.text, f"`{parse}`", "yes" if parse == case.answer else "**no**")
                for case in study.quoted.values()
                for parse in [kept.read(kept.run(case.speech))]
            ),
        ),
        "## Activation traces",
        *(f"![{name}]({name})\n\n{caption}" for name, caption in study.draw(kept, folder)),
    ]
    path = folder / "report.md"
    path.write_text("\n\n".join(sections) + "\n", "utf-8")
    return path


def _claim_row(claim: Claim, runs: Sequence[Measures]) -> tuple[str, ...]:
    figures = [claim.figure(run) for run in runs]
    if claim.unit == "seeds":
        bar, measured = "most seeds", f"{sum(figures):.0f} of {len(runs)}"
    else:
        scale, style, suffix = _FORMATS[claim.unit]
        bar, measured = f"{claim.bar * scale:{style}}{suffix}", _spread(figures, claim.unit)
    return claim.section, claim.statement, claim.test, bar, measured, "yes" if claim.holds(runs) else "**no**"


def _spread(figures: Sequence[float], unit: str = "share") -> str:
    scale, style, suffix = _FORMATS[unit]
    middle = f"{mean(figures) * scale:{style.replace('.0f', '.1f')}}{suffix}"
    least, most = (f"{figure * scale:{style}}" for figure in (min(figures), max(figures)))
    return middle if least == most else f"{middle} ({least} to {most})"


def _pair(name: str, runs: Sequence[Measures]) -> str:
    return " / ".join(f"{mean(run[f'{name}: {column}'] for run in runs):.0%}" for column in ("roles", "whole"))


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)
