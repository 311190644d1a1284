"""The stages that give the networks a lexicon: a new one, or that of a released model whose weights they start from."""

import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path

from midsentence.engine.lexicon import Lexicon
from midsentence.engine.model_file import ModelFile, read_model
from midsentence.engine.vocabulary import Vocabulary
from midsentence.text.annotation import HESITATIONS
from midsentence.training.data.corpus import Corpus
from midsentence.training.data.labels import collect_labels
from midsentence.training.data.lexicon import frequent_words
from midsentence.training.data.numbers import DIGITS, TEENS, TENS
from midsentence.training.data.verbs import learn_verbs
from midsentence.training.distillation.encoder import Pretrained
from midsentence.training.distillation.pretrained import fixed_vectors
from midsentence.training.loop import Run
from recipes.english.corpora.frames import Frames
from recipes.english.reading import Conventions

_DIRECTIONS = {"from": "source", "to": "destination", "into": "destination", "onto": "destination"}
_SAMPLE_SENTENCES = 12_000  # of each corpus, for counting words


def make_lexicon(
    run: Run, data: Path, conventions: Conventions, vectors: Pretrained, trees: list[Corpus], others: list[Corpus]
) -> Lexicon:
    worded = list(Corpus.joined(trees))
    sample = [*worded, *(s for corpus in others for s in corpus[:: len(corpus) // _SAMPLE_SENTENCES + 1])]
    pieces, table = fixed_vectors(vectors)
    return Lexicon(
        labels=replace(conventions.labels, learned=collect_labels(sample).learned),
        splitter=conventions.splitter,
        vocabulary=Vocabulary(pieces, frequent_words(sample), _code_lengths()),
        verbs=replace(learn_verbs(worded, Frames(data).verbs()), directions=_DIRECTIONS),
        vectors=table,
    )


def read_released(run: Run, blob: str) -> ModelFile:
    """`blob` names a model file in this repository's history, as "commit:path"."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model")
        path.write_bytes(subprocess.check_output(["git", "show", blob], cwd=Path(__file__).parent))
        return read_model(path)


def extend_lexicon(run: Run, released: ModelFile, trees: Corpus, others: list[Corpus]) -> Lexicon:
    base = released.lexicon
    learned = collect_labels([sentence for corpus in others for sentence in corpus[:2000]], base.labels).learned
    return replace(
        base,
        labels=replace(base.labels, learned=learned),
        vocabulary=Vocabulary(base.vocabulary.pieces, base.vocabulary.words, _code_lengths()),
        verbs=replace(base.verbs, directions=_DIRECTIONS, modals=learn_verbs(list(trees), base.verbs).modals),
    )


def _code_lengths() -> dict[str, int]:
    """How many characters each word adds to a code that is read out."""
    lengths = dict.fromkeys((*DIGITS, "oh", "nought", "double", *"abcdefghijklmnopqrstuvwxyz"), 1)
    lengths |= dict.fromkeys((*TEENS, *TENS, "triple", "treble", "hundred"), 2)
    lengths |= dict.fromkeys((*HESITATIONS, "dash", "hyphen", "space", "slash"), 0)
    return lengths | {f"{tens} {digit}": 0 for tens in TENS for digit in DIGITS[1:]}
