"""Step 6: measure the model on the corpora's held-out slices. Its thresholds were chosen on them too."""

from collections.abc import Mapping
from pathlib import Path

import midsentence
from midsentence import evaluation
from midsentence.evaluation.counts import Figures
from midsentence.training.data.corpus import Corpus


def evaluate(model: Path, held_out: Mapping[str, Corpus], most_words: int) -> dict[str, Figures]:
    parser = midsentence.load(model)
    return {
        name: evaluation.evaluate(parser, list(corpus.sampled(most_words)), streaming=False)
        for name, corpus in held_out.items()
        if len(corpus)
    }
