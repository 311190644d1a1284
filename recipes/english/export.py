"""Step 5: calibrate the networks on held-out data, export them, and choose the decoder's thresholds."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

from midsentence.engine.model_file import ModelFile
from midsentence.training import export as exporter
from midsentence.training.calibration import calibrate
from midsentence.training.data.corpus import Corpus
from midsentence.training.data.plan import Passage, Plan, Source
from midsentence.training.network.parser import ParsingNetwork, Settings
from recipes.english import schema_thresholds, thresholds
from recipes.english.budgets import Budget
from recipes.english.prepare import Prepared
from recipes.english.slots import Schemas, export_slot_network
from recipes.english.train import Networks, context_network
from recipes.english.weights import with_weights
from recipes.english.work import Job, run_jobs

# The held-out corpora on which the temperature of each of the parsing network's losses is chosen.
_CALIBRATION = {
    "roles": ["ewt"],
    "complete": ["ewt", "gum-spoken"],
    "turn": ["turns", "primock-pauses"],
    "values": ["values", "readings"],
    "value labels": ["readings"],
}
_SAMPLE = ("ewt", "gum-spoken", "ami", "turns", "values", "repairs", "sgd")  # from which the 8-bit ranges are taken


def export(networks: Networks, prepared: Prepared, schemas: Schemas, work: Path, budget: Budget) -> ModelFile:
    words, held_out = budget.tuning_words, prepared.held_out
    calibration = {loss: [held_out[name] for name in names] for loss, names in _CALIBRATION.items()}
    sample = [prepared.corpora[name] for name in _SAMPLE]
    model = run_jobs(work, {"graphs": Job(export_networks, (networks, schemas, sample, calibration, words))})["graphs"]
    tuning = model, {name: held_out[name] for name in thresholds.CORPORA}, words, budget.tuning_choices
    model = run_jobs(work, {"thresholds": Job(thresholds.tune, tuning)})["thresholds"]
    tuning = model, schemas.held_out, schemas.held_out_confirmations, words, budget.tuning_choices
    return run_jobs(work, {"schema-thresholds": Job(schema_thresholds.tune, tuning)})["schema-thresholds"]


def export_networks(
    networks: Networks, schemas: Schemas, sample: list[Corpus], calibration: dict[str, list[Corpus]], most_words: int
) -> ModelFile:
    lexicon, passages = networks.lexicon, _passages(sample, most_words // 4)
    parsing = with_weights(ParsingNetwork(lexicon, Settings()), networks.parsing)
    temperatures: dict[str, float] = {}
    for loss, corpora in calibration.items():
        temperatures |= calibrate(parsing, lexicon, _passages(corpora, most_words), [loss])
    model = exporter.export(parsing, lexicon, passages, {"temperatures": temperatures})
    context = with_weights(context_network(lexicon), networks.context)
    model = exporter.with_context_network(model, context, passages, ["corrections", "formatting"])
    return export_slot_network(model, networks.slots, schemas, passages)


def _passages(corpora: Sequence[Corpus], most_words: int) -> list[Passage]:
    sources = [Source(corpus, min(most_words / max(corpus.word_count, 1), 1.0)) for corpus in corpora]
    return Plan(sources, round_words=10**9, seed=0).passages(0, Random(0))
