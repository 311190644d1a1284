"""Scores a parser on labelled sentences."""

from collections.abc import Sequence

from midsentence.evaluation.figures import boundary_figures, completeness_figures, stream_figures, whole_figures
from midsentence.evaluation.meaning import clause_figures, correction_figures, turn_figures, value_figures
from midsentence.parser import Parser
from midsentence.text.annotation import Sentence, count_words


def evaluate(parser: Parser, sentences: Sequence[Sentence], *, streaming: bool = True) -> dict[str, float]:
    """Every figure whose layer both the sentences and the model have. docs/training.md defines them.

    Args:
        parser: What is scored.
        sentences: From `midsentence.transcripts.labelled.read_treebank`.
        streaming: Whether to score the parse after every word too, which is slower.
    """
    measures = [whole_figures, boundary_figures, completeness_figures]
    measures += [correction_figures, value_figures, clause_figures, turn_figures, *[stream_figures] * streaming]
    figures = {name: value for measure in measures for name, value in measure(parser.model, sentences).items()}
    sizes = {"sentences": len(sentences), "words": count_words(sentences)}
    return sizes | {name: round(value, 2) for name, value in figures.items() if value is not None}
