"""The stages that read the corpora, and keep a slice of each out of training."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any, NamedTuple

from midsentence.annotation import Sentence, count_words
from midsentence.runtime.labels import Labels
from midsentence.tokens import Splitter
from midsentence.training.data.corpus import Corpus
from midsentence.training.data.labels import collect_labels
from midsentence.training.data.splitting import learn_splitter
from midsentence.training.loop import Run
from recipes.english.corpora.propbank import Spanned

_BLOCK = 12  # sentences or turns. Near pairs stand side by side, and must mostly fall on one side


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
    """One block in `one_in` is held out. Of the rest, blocks from all through are kept, up to about `most_words`."""
    units = corpus.blocks(1)
    blocks = [range(units[at].start, units[at : at + _BLOCK][-1].stop) for at in range(0, len(units), _BLOCK)]
    held_out = blocks[::one_in] if one_in else []
    training = sorted(set(blocks) - set(held_out), key=lambda block: block.start)
    if corpus.word_count > most_words:
        count = min(len(blocks) * most_words // corpus.word_count + 1, len(training))
        training = sorted(Random(0).sample(training, count), key=lambda block: block.start)
    return Split(training=corpus.taken(training), held_out=corpus.taken(held_out))


def read_spanned(
    run: Run, most_words: int, reader: Callable[..., Iterable[Spanned]], options: dict[str, Any]
) -> list[Spanned]:
    spanned = list(reader(**options))
    return spanned[:: count_words(entry.sentence for entry in spanned) // most_words + 1]


def learn_conventions(run: Run, treebanks: Sequence[Corpus]) -> Conventions:
    trees = list(Corpus.joined(treebanks))
    return Conventions(labels=collect_labels(trees), splitter=learn_splitter(trees))
