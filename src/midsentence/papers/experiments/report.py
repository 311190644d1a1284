"""A study's measurements as a Markdown report."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from midsentence.papers.experiments.study import Claim, NetworkT, Outcome, Study

_COLUMNS = ("roles", "whole")
_FORMATS = {"share": (100, ".1f", "%"), "points": (100, "+.1f", " points"), "number": (1, ".2f", "")}


@dataclass(frozen=True)
class SeedResult:
    """All that was measured of one trained network. An accuracy has the shares "roles" and "whole"."""

    claims: dict[str, Outcome]
    accuracy: dict[str, dict[str, float]]  # by condition
    variants: dict[str, dict[str, dict[str, float]]]  # by variant and condition
    quoted: dict[str, bool]
    refused: dict[str, float]


def write_report(study: Study[NetworkT], results: Sequence[SeedResult], kept: NetworkT, folder: Path) -> Path:
    """Write report.md and return its path. `kept` is the network of seed 0, whose parses and pictures are shown."""
    sections = [
        f"# {study.title}",
        f"Seeds: {len(results)}, each trained from scratch. A figure is their mean, with the range in brackets. "
        "Every seed's figures are in measures.json.",
        _bullets(study.caveats),
        "## Claims",
        "Statements are paraphrased. A claim holds if the mean meets the threshold and its control's does not.",
        _table(
            ("Section", "The paper says", "Test", "Threshold", "Measured", "Control", "Holds"),
            (_claim_row(claim, [result.claims[claim.statement] for result in results]) for claim in study.claims),
        ),
        "Not counted as claims:",
        _bullets(study.not_claims),
        "## Accuracy",
        "The share of sentences with every verb, role and head word right, and with the whole parse right: "
        "also every word in its block, and every clause, attachment and link.",
        _accuracy_table(study, results),
        *_capacity_section(study, results),
        "## Variants",
        "Roles right / whole parse right, with the same seeds.",
        _variant_table(study, results),
        "## The paper's sentences",
        "The parses and pictures are those of seed 0, whose weights are in weights.npz.",
        _quoted_table(study, results, kept),
        "## Activation traces",
        *(f"![{name}]({name})\n\n{caption}" for name, caption in study.draw(kept, folder)),
    ]
    path = folder / "report.md"
    path.write_text("\n\n".join(sections) + "\n", "utf-8")
    return path


def _claim_row(claim: Claim, outcomes: Sequence[Outcome]) -> tuple[str, ...]:
    figures, controls = zip(*outcomes, strict=True)
    if claim.unit == "seeds":
        threshold, measured, control = "most seeds", _count(figures), _count(controls)
    else:
        scale, _, suffix = _FORMATS[claim.unit]
        threshold = f"{'at most ' * claim.at_most}{claim.threshold * scale:g}{suffix}"
        measured, control = _spread(figures, claim.unit), _spread([mean(controls)], claim.unit)
    verdict = "yes" if claim.holds(outcomes) else "**no**"
    return claim.section, claim.statement, claim.test, threshold, measured, f"{claim.control_name}: {control}", verdict


def _accuracy_table(study: Study[NetworkT], results: Sequence[SeedResult]) -> str:
    rows = []
    for condition, cases in study.conditions.items():
        shares = [_spread([result.accuracy[condition][column] for result in results]) for column in _COLUMNS]
        rows.append((condition, str(len(cases)), *shares))
    return _table(("Sentences", "Count", "Roles right", "Whole parse right"), rows)


def _capacity_section(study: Study[NetworkT], results: Sequence[SeedResult]) -> list[str]:
    rows = [
        (name, str(len(sentences)), _spread([result.refused[name] for result in results]))
        for name, sentences in study.near_capacity.items()
    ]
    return ["## Capacity", _table(("Untrained sentences with", "Count", "Refused"), rows)] if rows else []


def _variant_table(study: Study[NetworkT], results: Sequence[SeedResult]) -> str:
    def pair(accuracies: list[dict[str, float]]) -> str:
        return " / ".join(f"{mean(accuracy[column] for accuracy in accuracies):.0%}" for column in _COLUMNS)

    rows = []
    for name, conditions in study.compared.items():
        for condition in conditions:
            variant = pair([result.variants[name][condition] for result in results])
            rows.append((name, condition, variant, pair([result.accuracy[condition] for result in results])))
    return _table(("Variant", "Sentences", "The variant", "The main network"), rows)


def _quoted_table(study: Study[NetworkT], results: Sequence[SeedResult], kept: NetworkT) -> str:
    trained = {kept.lexicon.without_ids(sentence.words) for sentence in study.trained_on}
    rows = []
    for name, case in study.quoted.items():
        is_trained = kept.lexicon.without_ids(case.words) in trained
        right = _count([result.quoted[name] for result in results])
        parse = kept.read(kept.run(case.speech))
        rows.append((" ".join(case.words), "yes" if is_trained else "no", right, f"`{parse}`"))
    return _table(("Heard", "Trained, apart from IDs", "Seeds that parse it", "Parse"), rows)


def _count(truths: Sequence[float]) -> str:
    return f"{sum(truths):.0f} of {len(truths)}"


def _spread(figures: Sequence[float], unit: str = "share") -> str:
    scale, style, suffix = _FORMATS[unit]
    middle = f"{mean(figures) * scale:{style}}{suffix}"
    least, most = (f"{figure * scale:{style.replace('.1f', '.0f')}}" for figure in (min(figures), max(figures)))
    return middle if least == most else f"{middle} ({least} to {most})"


def _bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)
