"""The stages that read the corpora, and keep a slice of each out of training."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from midsentence.decoding.labels import Labels
from midsentence.text.annotation import Sentence, count_words
from midsentence.text.tokens import Splitter
from midsentence.training.data.corpus import Corpus
from midsentence.training.data.labels import collect_labels
from midsentence.training.data.splitting import learn_splitter
from midsentence.training.loop import Run
from recipes.english.corpora.propbank import Spanned


class Split(NamedTuple):
    training: Corpus
    held_out: Corpus  # for the `tune` stage and the benchmarks, so that no development set is tuned on


class Conventions(NamedTuple):
    labels: Labels
    splitter: Splitter


def read_corpus(
    run: Run, most_words: int, one_in: int | None, reader: Callable[..., Iterable[Sentence]], options: dict[str, Any]
) -> Split:
    return split_corpus(Corpus(reader(**options)), most_words, one_in)


def split_corpus(corpus: Corpus, most_words: int, one_in: int | None) -> Split:
    """One run in `one_in` is held out. Near pairs stand side by side, and so mostly fall on one side."""
    if not one_in:
        return Split(training=corpus.sampled(most_words), held_out=Corpus())
    runs = corpus.runs()
    training = corpus.taken(run for number, run in enumerate(runs) if number % one_in)
    return Split(training=training.sampled(most_words), held_out=corpus.taken(runs[::one_in]))


def read_spanned(
    run: Run, most_words: int, reader: Callable[..., Iterable[Spanned]], options: dict[str, Any]
) -> list[Spanned]:
    spanned = list(reader(**options))
    return spanned[:: count_words(entry.sentence for entry in spanned) // most_words + 1]


def learn_conventions(run: Run, treebanks: Sequence[Corpus]) -> Conventions:
    trees = list(Corpus.joined(treebanks))
    return Conventions(labels=collect_labels(trees), splitter=learn_splitter(trees))
