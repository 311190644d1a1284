"""Trains a model on a user's treebank, from scratch or from another model."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import torch

from midsentence.annotation import FLUENT, Sentence, count_words, is_predicate, tokens_of
from midsentence.decoding.model import NeuralModel
from midsentence.errors import InputError
from midsentence.runtime.model_file import BUNDLED, Lexicon, ModelFile, read_model, write_model
from midsentence.runtime.verbs import Verbs
from midsentence.runtime.vocabulary import Vocabulary
from midsentence.training.data.labels import collect_labels
from midsentence.training.data.lexicon import frequent_words
from midsentence.training.data.noise import Noise
from midsentence.training.data.plan import Source
from midsentence.training.data.splitting import learn_splitter
from midsentence.training.data.verbs import learn_verbs
from midsentence.training.export import export, restore
from midsentence.training.loop import Report, Schedule
from midsentence.training.network.parser import Network, Settings
from midsentence.training.student import train_student
from midsentence.treebank import read_treebank


def train_model(
    files: Sequence[Path],
    out: Path,
    *,
    base: Path | None = None,
    scratch: bool = False,
    epochs: int | None = None,
    report: Report = lambda task, done, remark: None,
    threads: int = 1,
) -> None:
    """Write a model to `out`. Until then, a checkpoint beside it lets the same call go on where it stopped."""
    sentences = [sentence for file in files for sentence in read_treebank(file)]
    if all(word.head is None for sentence in sentences for word in sentence.words):
        raise InputError(f"{files[0]}: the HEAD column is empty, so there are no trees to learn from")
    start = read_model(base or BUNDLED)
    out.parent.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)
    if scratch:
        lexicon = _new_lexicon(sentences, start.lexicon)
        network, noise, rate = Network(lexicon, Settings()), None, 4e-3
    else:
        lexicon = _extended_lexicon(sentences, start.lexicon)
        sentences = _rehearsed(sentences, start)
        knows_repairs = "disfluency" in start.lexicon.labels.learned and start.provenance.get("language") == "English"
        network, noise, rate = restore(start, lexicon), Noise(sentences) if knows_repairs else None, 4e-4
    epochs = epochs or (30 if scratch else 10)
    # A small treebank gets small batches, so that it still makes enough steps.
    schedule = Schedule(batch_words=min(max(count_words(sentences) // 50, 60), 700), hold=0.2)
    checkpoint = out.with_name(out.name + ".checkpoint")
    sources = [Source(sentences, epochs, noise=0.15)]
    train_student("training", network, lexicon, sources, noise, rate, schedule, checkpoint, report, threads)
    provenance = {"data": [file.name for file in files], "words": count_words(sentences), "epochs": epochs}
    provenance |= {"vectors": start.provenance.get("vectors")}
    inherited = {} if scratch else {"language": start.provenance.get("language"), "base": start.provenance}
    write_model(export(network, lexicon, sentences, provenance | inherited), out)
    checkpoint.unlink()


def _new_lexicon(sentences: list[Sentence], source: Lexicon) -> Lexicon:
    """Only the fixed vectors are kept, and what PropBank's frames mean if the treebank uses them."""
    labels, known = collect_labels(sentences), set(source.verbs.rolesets)
    frames = [word.frame in known for sentence in sentences for word in sentence.words if word.frame]
    verbs = replace(source.verbs, lemmas={}) if sum(frames) > len(frames) / 2 else Verbs()
    vocabulary = Vocabulary(source.vocabulary.pieces, frequent_words(sentences))
    return Lexicon(labels, learn_splitter(sentences), vocabulary, learn_verbs(sentences, verbs), source.vectors)


def _extended_lexicon(sentences: list[Sentence], base: Lexicon) -> Lexicon:
    return replace(
        base,
        labels=collect_labels(sentences, base.labels),
        splitter=learn_splitter(sentences, base.splitter),
        verbs=learn_verbs(sentences, base.verbs),
    )


def _rehearsed(sentences: list[Sentence], base: ModelFile) -> list[Sentence]:
    """Fill the layers that the treebank lacks with the base model's own answers, so that it does not forget them."""
    model, rehearsed = NeuralModel(base), []
    knows_roles, knows_disfluency = (layer in base.lexicon.labels.learned for layer in ("roles", "disfluency"))
    for sentence in sentences:
        utterance, *more = model.parse([tokens_of(sentence.words)], split=False)[0]
        if more:  # too long to be one utterance
            rehearsed.append(sentence)
            continue
        words = list(sentence.words)
        for clause in utterance.clauses if knows_roles else ():
            at = clause.action
            if at is not None and words[at].roles is None and is_predicate(words[at].pos, words[at].dep):
                roles = tuple((words[role.head].key, role.label or "") for role in clause.roles)
                words[at] = words[at]._replace(roles=roles, frame=clause.frame)
        if knows_disfluency:
            pairs = zip(words, utterance.words, strict=True)
            words = [word._replace(disfluency=word.disfluency or found.disfluency or FLUENT) for word, found in pairs]
        rehearsed.append(sentence._replace(words=tuple(words), mood=sentence.mood or utterance.mood))
    return rehearsed
