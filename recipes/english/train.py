"""Step 4: train the networks that ship. The parsing network starts from random weights."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

import torch

from midsentence.decoding.labels import Labels
from midsentence.engine.lexicon import Lexicon
from midsentence.engine.vocabulary import Vocabulary
from midsentence.text.annotation import HESITATIONS, spelled
from midsentence.training.context import ContextObjective
from midsentence.training.data.corpus import Corpus
from midsentence.training.data.hearing import Hearing
from midsentence.training.data.labels import collect_labels
from midsentence.training.data.lexicon import frequent_words
from midsentence.training.data.noise import Noise
from midsentence.training.data.numbers import DIGITS, TEENS, TENS
from midsentence.training.data.verbs import learn_verbs
from midsentence.training.distillation.pretrained import fixed_vectors, load_pretrained
from midsentence.training.fine_tuning import fine_tune
from midsentence.training.loop import Run, Schedule
from midsentence.training.network.context import ContextNetwork
from midsentence.training.network.parser import ParsingNetwork, Settings
from midsentence.training.parsing import ParsingObjective, train_parsing
from recipes.english.augmentation.variants import Setting
from recipes.english.budgets import MINILM, SEED, Budget, Training
from recipes.english.corpora.frames import Frames
from recipes.english.label import LabelledCorpora
from recipes.english.prepare import Prepared
from recipes.english.rows import Read, Row, Share, plan_of, shares
from recipes.english.slots import Schemas, train_slot_network
from recipes.english.table import TREEBANKS
from recipes.english.weights import Weights, weights_of
from recipes.english.work import Job, run_jobs

_DIRECTIONS = {"from": "source", "to": "destination", "into": "destination", "onto": "destination"}
_SAMPLE_SENTENCES = 12_000  # of each corpus, for counting words
_TAGGED = ("ewt", "gum-spoken", "slurp", "clinc150", "ami")  # from which generated stumbles take their words
_CONTEXT_WIDTH, _CONTEXT_LAYERS = 384, 6  # MiniLM-L6's


class Networks(NamedTuple):
    lexicon: Lexicon
    parsing: Weights
    context: Weights
    slots: Weights


def train(
    table: Mapping[str, Row],
    prepared: Prepared,
    labelled: LabelledCorpora,
    schemas: Schemas,
    work: Path,
    budget: Budget,
) -> Networks:
    lexicon = run_jobs(work, {"lexicon": lexicon_job(table, prepared, labelled)})["lexicon"]
    tagged = Corpus.joined([labelled.parsed[name] for name in _TAGGED])
    parsing = lexicon, parsing_mix(table, labelled), tagged, labelled.whole["turns"], budget.parsing_network
    context = lexicon, shares(table, labelled.whole, "context", lambda kind: kind.context_noise), tagged
    slots = lexicon, shares(table, labelled.parsed, "slots", lambda _: 0.0), schemas, budget.slot_network
    jobs = {
        "slots": Job(train_slot_network, slots, trains=True),
        "parsing": Job(train_parsing_network, parsing, trains=True),
        "context": Job(train_context_network, (*context, budget.context_network), trains=True),
    }
    return Networks(lexicon=lexicon, **run_jobs(work, jobs))


def lexicon_job(table: Mapping[str, Row], prepared: Prepared, labelled: LabelledCorpora) -> Job:
    trees = Corpus.joined([labelled.parsed[name] for name in (*TREEBANKS, "frames")])
    others = [
        labelled.parsed[name] for name, row in table.items() if isinstance(row.source, Read) and name not in TREEBANKS
    ]
    sample = Corpus(sentence for corpus in others for sentence in corpus[:: len(corpus) // _SAMPLE_SENTENCES + 1])
    return Job(make_lexicon, (prepared.setting, prepared.labels, trees, sample))


def parsing_mix(table: Mapping[str, Row], labelled: LabelledCorpora) -> list[Share]:
    def column(corpora: Mapping[str, Corpus], name: str) -> list[Share]:
        return shares(table, corpora, name, lambda kind: kind.parser_noise)

    unlabelled = [share._replace(noise=0.0, keeps_labels=False) for share in column(labelled.whole, "boundaries")]
    return [*column(labelled.parsed, "parser"), *column(labelled.whole, "stumbles"), *unlabelled]


def make_lexicon(setting: Setting, labels: Labels, trees: Corpus, others: Corpus) -> Lexicon:
    sentences = [*trees, *others]
    pieces, vectors = fixed_vectors(MINILM)
    return Lexicon(
        labels=replace(labels, learned=collect_labels(sentences).learned),
        splitter=setting.splitter,
        vocabulary=Vocabulary(pieces, frequent_words(sentences), _code_lengths()),
        verbs=replace(learn_verbs(list(trees), Frames(setting.data).verbs()), directions=_DIRECTIONS),
        vectors=vectors,
    )


def train_parsing_network(
    run: Run, lexicon: Lexicon, mix: list[Share], tagged: Corpus, turns: Corpus, training: Training
) -> Weights:
    torch.manual_seed(SEED)
    network, sentences = ParsingNetwork(lexicon, Settings()), list(tagged)
    # In a transcript, a prompt is whatever the last speaker said, and seldom a question.
    questions = list(dict.fromkeys(sentence.prompt for sentence in turns if sentence.prompt))
    remarks = [spelled(sentence.words) for sentence in Random(SEED).choices(sentences, k=2 * len(questions))]
    hearing = Hearing(Noise(sentences), sentences, [*questions, *remarks])
    objective = ParsingObjective(network, lexicon, hearing, training.batch_words)
    train_parsing(objective, plan_of(mix, training), training.learning_rate, Schedule(warm_up=0.02, hold=0.25), run)
    return weights_of(network)


def train_context_network(run: Run, lexicon: Lexicon, mix: list[Share], tagged: Corpus, training: Training) -> Weights:
    torch.manual_seed(SEED)
    network = context_network(lexicon)
    load_pretrained(network, MINILM, lexicon)
    objective = ContextObjective(network, lexicon, Noise(tagged), training.batch_words)
    new = [network.heads, network.formatting, network.cues]
    fine_tune(network, new, objective, plan_of(mix, training), training.learning_rate, Schedule(warm_up=0.03), run)
    return weights_of(network)


def context_network(lexicon: Lexicon) -> ContextNetwork:
    return ContextNetwork(lexicon.vectors.shape[1], _CONTEXT_WIDTH, _CONTEXT_LAYERS)


def _code_lengths() -> dict[str, int]:
    """How many characters each word adds to a code that is read out."""
    lengths = dict.fromkeys((*DIGITS, "oh", "nought", "double", *"abcdefghijklmnopqrstuvwxyz"), 1)
    lengths |= dict.fromkeys((*TEENS, *TENS, "triple", "treble", "hundred"), 2)
    lengths |= dict.fromkeys((*HESITATIONS, "dash", "hyphen", "space", "slash"), 0)
    return lengths | {f"{tens} {digit}": 0 for tens in TENS for digit in DIGITS[1:]}
