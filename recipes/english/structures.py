"""The stage that generates constructions of which treebanks have too few."""

from pathlib import Path

from midsentence.training.data.corpus import Corpus
from midsentence.training.distillation.encoder import Pretrained
from midsentence.training.distillation.pretrained import fixed_vectors
from midsentence.training.loop import Run
from recipes.english.corpora.frames import Frames
from recipes.english.generators import lookalikes, structures
from recipes.english.generators.stock import DATIVE_CLASSES, Stock


def generate_structures(
    run: Run, data: Path, vectors: Pretrained, trees: list[Corpus], count: int, seed: int
) -> Corpus:
    """They are labelled by rule."""
    sentences, frames = list(Corpus.joined(trees)), Frames(data)
    attested = {*fixed_vectors(vectors)[0], *(word.text.lower() for sentence in sentences for word in sentence.words)}
    stock = Stock(sentences, frames.verbs(), frames.in_classes(DATIVE_CLASSES), attested)
    return Corpus([*structures.generate(stock, count, seed), *lookalikes.generate(stock, count // 20, seed)])
