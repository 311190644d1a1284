"""The stages that take a released model as their start: its parses as labels, and its lexicon and weights."""

import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from midsentence.annotation import FLUENT, ROOT, Sentence, is_predicate, tokens_of
from midsentence.batching import parse_in_batches
from midsentence.decoding.model import NeuralModel
from midsentence.repairs import repaired_order
from midsentence.results import Utterance
from midsentence.runtime.model_file import Lexicon, ModelFile, read_model
from midsentence.runtime.vocabulary import Vocabulary
from midsentence.training.data.corpus import Corpus
from midsentence.training.data.labels import collect_labels
from midsentence.training.data.verbs import learn_verbs
from midsentence.training.loop import Run
from recipes.english.corpora import propbank
from recipes.english.students import DIRECTIONS, code_lengths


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
        vocabulary=Vocabulary(base.vocabulary.pieces, base.vocabulary.words, code_lengths()),
        verbs=replace(base.verbs, directions=DIRECTIONS, modals=learn_verbs(list(trees), base.verbs).modals),
    )


def parse_corpora(run: Run, released: ModelFile, corpora: list[Corpus]) -> Corpus:
    """With the released model's trees, roles and disfluencies wherever they have none."""
    return Corpus(_parsed(released, list(Corpus.joined(corpora))))


def parse_spanned(run: Run, released: ModelFile, spanned: list[propbank.Spanned]) -> Corpus:
    parsed = _parsed(released, [entry.sentence for entry in spanned])
    return Corpus(propbank.with_given_roles(*pair, keeps_rest=True) for pair in zip(spanned, parsed, strict=True))


def _parsed(released: ModelFile, sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    orders = ((sentence, repaired_order(sentence.words)) for sentence in sentences)
    texts = (((s, order), tokens_of(s.words[index] for index in order), None) for s, order in orders)
    for (sentence, order), utterances in parse_in_batches(NeuralModel(released), texts, split=False):
        yield _filled(sentence, order, utterances[0]) if len(utterances) == 1 else sentence


def _filled(sentence: Sentence, order: list[int], utterance: Utterance) -> Sentence:
    words, pairs = list(sentence.words), list(zip(order, utterance.words, strict=True))
    # Where it took a meant word for a stumble, its tree is that of another sentence.
    is_parsed = sentence.complete and not any(
        found.disfluency and words[at].disfluency == FLUENT for at, found in pairs
    )
    for at, found in pairs:
        word = words[at]
        word = word._replace(pos=word.pos or found.pos, disfluency=word.disfluency or found.disfluency or FLUENT)
        if is_parsed and word.head is None:
            word = word._replace(head=ROOT if found.head is None else words[order[found.head]].key, dep=found.dep)
        words[at] = word
    for clause in utterance.clauses if is_parsed else ():
        verb = words[order[clause.action]]
        if verb.roles is None and is_predicate(verb.pos, verb.dep):
            roles = tuple((words[order[role.head]].key, role.label) for role in clause.roles)
            words[order[clause.action]] = verb._replace(roles=roles, frame=clause.frame)
    return sentence._replace(words=tuple(words), mood=sentence.mood or utterance.mood)
