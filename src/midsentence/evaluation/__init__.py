"""Scores a parser on labelled sentences."""

from collections.abc import Sequence

from midsentence.annotation import Sentence, count_words
from midsentence.evaluation.figures import boundary_figures, completeness_figures, stream_figures, whole_figures
from midsentence.parser import Parser


def evaluate(parser: Parser, sentences: Sequence[Sentence], *, streaming: bool = True) -> dict[str, float]:
    """Every figure that the sentences have labels for. docs/training.md defines them."""
    measures = [whole_figures, boundary_figures, completeness_figures, *[stream_figures] * streaming]
    figures = {name: value for measure in measures for name, value in measure(parser.model, sentences).items()}
    sizes = {"sentences": len(sentences), "words": count_words(sentences)}
    return sizes | {name: round(value, 2) for name, value in figures.items() if value is not None}
