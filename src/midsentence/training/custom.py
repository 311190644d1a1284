"""Trains a model on a user's treebank, from scratch or from another model."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import torch

from midsentence.arguments import checked_path, several
from midsentence.decoding.boundaries import LONGEST_UTTERANCE
from midsentence.decoding.verbs import Verbs
from midsentence.engine.lexicon import Lexicon
from midsentence.engine.model_file import BUNDLED, ModelFile, is_model_file, read_model, write_model
from midsentence.engine.vocabulary import Vocabulary
from midsentence.errors import InputError
from midsentence.text.annotation import Sentence, count_words, turns_of
from midsentence.training.context import ContextObjective
from midsentence.training.data.corpus import Corpus
from midsentence.training.data.hearing import Hearing
from midsentence.training.data.labels import collect_labels
from midsentence.training.data.lexicon import frequent_words
from midsentence.training.data.noise import Noise
from midsentence.training.data.plan import Passage, Plan, Source
from midsentence.training.data.rehearsal import rehearsed
from midsentence.training.data.splitting import learn_splitter
from midsentence.training.data.verbs import learn_verbs
from midsentence.training.export import export, with_context_network
from midsentence.training.fine_tuning import fine_tune
from midsentence.training.loop import Report, Run, Schedule
from midsentence.training.network.context import ContextNetwork
from midsentence.training.network.parser import ParsingNetwork, Settings
from midsentence.training.parsing import ParsingObjective, train_parsing
from midsentence.training.restoring import restore_context_network, restore_parsing_network
from midsentence.transcripts.labelled import read_treebank

_CONTEXT_WIDTH, _CONTEXT_LAYERS = 128, 3  # with no pretraining, a large one is no better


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
    """Train a model and write it. Until then, checkpoints beside it let the same call go on where it stopped.

    Args:
        files: Treebanks in CoNLL-U.
        out: The model file to write. It may replace an earlier model, but not `base` or any other kind of file.
        base: The model to start from. The default is the bundled one.
        scratch: Whether to start from nothing but the base's fixed word vectors.
        epochs: Passes over the data: 10 by default, or 30 from scratch.
        report: Called often with the task, the share of it that is done, and a remark.
        threads: How many batches to compute at once: 1 or 2.
    """
    files = [checked_path(file, "a treebank") for file in several(files, "files")]
    out, base = checked_path(out, "out"), checked_path(base or BUNDLED, "base")
    _check_replaceable(out, [*files, base])
    sentences = [sentence for file in files for sentence in read_treebank(file)]
    if all(word.head is None for sentence in sentences for word in sentence.words):
        raise InputError(f"{files[0]}: the HEAD column is empty, so there are no trees to learn from")
    start = read_model(base)
    out.parent.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)
    teaches_repairs = any(word.repair for sentence in sentences for word in sentence.words)
    teaches_values = any(word.value for sentence in sentences for word in sentence.words)
    if scratch:
        lexicon = _new_lexicon(sentences, start.lexicon)
        network, noise, rate = ParsingNetwork(lexicon, Settings()), None, 4e-3
    else:
        lexicon = _extended_lexicon(sentences, start.lexicon)
        sentences = rehearsed(sentences, start)
        knows_repairs = "disfluency" in start.lexicon.labels.learned and start.provenance.get("language") == "English"
        network, noise, rate = (
            restore_parsing_network(start, lexicon),
            Noise(sentences) if knows_repairs else None,
            4e-4,
        )
    epochs, words = epochs or (30 if scratch else 10), count_words(sentences)
    # A small treebank gets small batches, so that it still makes enough steps.
    batch_words = min(max(words // 50, 60), 700)
    round_words = min(120 * batch_words, max(epochs * words // 8, 8 * batch_words))
    plan = Plan([Source(corpus, epochs, noise=0.15) for corpus in _corpora(sentences)], round_words, seed=0)
    run = Run("training", out.with_name(out.name + ".checkpoint"), report, threads)
    objective = ParsingObjective(network, lexicon, Hearing(noise, sentences), batch_words)
    train_parsing(objective, plan, rate, Schedule(hold=0.2), run)

    provenance = {"data": [file.name for file in files], "words": words, "epochs": epochs}
    provenance |= {"vectors": start.provenance.get("vectors")}
    inherited = {} if scratch else {"language": start.provenance.get("language"), "base": start.provenance}
    sample = [passage for number in range(min(plan.rounds, 4)) for passage in plan.passages(number, Random(0))]
    model = export(network, lexicon, sample, provenance | inherited)
    if not scratch:
        kept = {name: graph for name, graph in start.graphs.items() if name in ("context", "slots", "matcher")}
        # The value labels were not rehearsed, so the slot network gives them. Spans that the user taught are theirs.
        slot_spans = 0.0 if teaches_values else start.thresholds.slot_spans
        thresholds = replace(start.thresholds, certain_value=1.0, slot_spans=slot_spans)
        model = replace(model, settings=start.settings, graphs=model.graphs | kept, thresholds=thresholds)
    repair_run = replace(run, task="training repairs", checkpoint=out.with_name(out.name + ".repairs.checkpoint"))
    if teaches_repairs:
        model = _with_repairs_learned(model, plan, sample, batch_words, repair_run)
    write_model(model, out)
    for checkpoint in (run.checkpoint, repair_run.checkpoint):
        checkpoint.unlink(missing_ok=True)


def _corpora(sentences: list[Sentence]) -> tuple[Corpus, Corpus]:
    """The turns that are heard whole, and the other sentences, which are run together and so teach boundaries."""
    whole: list[Sentence] = []
    others: list[Sentence] = []
    for turn in turns_of(sentences):
        if (turn[0].prompt or len(turn) > 1) and count_words(turn) <= LONGEST_UTTERANCE:
            whole += turn
        else:
            others += [sentence._replace(opens_turn=False, prompt=None) for sentence in turn]
    return Corpus(whole), Corpus(others)


def _check_replaceable(out: Path, inputs: Sequence[Path]) -> None:
    if not out.exists():
        return
    if out.is_dir():
        raise InputError(f"{out} is a folder; name the model file to write")
    if any(file.exists() and out.samefile(file) for file in inputs):
        raise InputError(f"{out} is read in training, so it is not overwritten; give the new model another name")
    if not (out.is_file() and (out.stat().st_size == 0 or is_model_file(out))):
        raise InputError(f"{out} is not a model, so it is not overwritten; give the new model another name")


def _with_repairs_learned(model: ModelFile, plan: Plan, sample: list[Passage], batch_words: int, run: Run) -> ModelFile:
    if "context" in model.graphs:
        network, rate = restore_context_network(model), 2e-5
    else:
        network, rate = ContextNetwork(model.lexicon.vectors.shape[1], _CONTEXT_WIDTH, _CONTEXT_LAYERS), 5e-4
    objective = ContextObjective(network, model.lexicon, None, batch_words)
    fine_tune(network, [network.heads], objective, plan, rate, Schedule(), run)
    return with_context_network(model, network, sample, ["corrections"])


def _new_lexicon(sentences: list[Sentence], source: Lexicon) -> Lexicon:
    """Only the fixed vectors are kept, and what PropBank's frames mean if the treebank uses them."""
    labels, known = collect_labels(sentences), set(source.verbs.rolesets)
    frames = [word.frame in known for sentence in sentences for word in sentence.words if word.frame]
    verbs = replace(source.verbs, lemmas={}) if sum(frames) > len(frames) / 2 else Verbs()
    vocabulary = Vocabulary(source.vocabulary.pieces, frequent_words(sentences))
    return Lexicon(
        labels=labels,
        splitter=learn_splitter(sentences),
        vocabulary=vocabulary,
        verbs=learn_verbs(sentences, verbs),
        vectors=source.vectors,
    )


def _extended_lexicon(sentences: list[Sentence], base: Lexicon) -> Lexicon:
    return replace(
        base,
        labels=collect_labels(sentences, base.labels),
        splitter=learn_splitter(sentences, base.splitter),
        verbs=learn_verbs(sentences, base.verbs),
    )
