"""The recipe as a graph of stages: corpora, variants, teachers, labels, the two networks, and the tuned model."""

from pathlib import Path
from typing import Any

from recipes.english import (
    amounts,
    endings,
    exporting,
    lexicons,
    mix,
    moods,
    preambles,
    structures,
    students,
    teacher_mix,
    teaching,
    tune,
    variants,
)
from recipes.english.budgets import MINILM, Budget
from recipes.english.mixing import Portion
from recipes.english.sources import TREEBANKS, Sources
from recipes.english.stages import Field, Stage

RELEASED = "646467e:src/midsentence/english/english.midsentence"
Corpora = dict[str, list[Any]]  # each is a list of stages or of their fields, whose results are joined
_VALUED = ("values", "sgd", "restaurants", "slurp-slots", "gum-spoken", "gum-written", "nlu++", "evi")
_TYPED = ("ewt", "topical-chat", "sgd", "banking", "clinc150", "slurp", "snips", "taskmaster4")
_SPOKEN_TO_MACHINES = ("sgd", "restaurants", "slurp", "clinc150", "banking", "nlu++", "taskmaster4")
_STATING = ("values", "clauses", "boundaries", "banking", "topical-chat")
_BATCH_WORDS = 1500  # for labelling and rewording


class Recipe:
    def __init__(self, data: Path, budget: Budget, start: str | None) -> None:
        """`start` names a model in the repository's history, whose parsing network is trained further."""
        self.budget, self.sources = budget, Sources(data, budget)
        self.given: Corpora = {name: [self.sources.training(name)] for name in self.sources.corpora}
        self._add_variants()
        self._add_teachers()
        unparsed = self.given | self._labelled(
            "repair-labels", self.repair_teacher, self.given, amounts.FOR_REPAIR_TEACHER
        )
        self.corpora = unparsed | self._labelled("labels", self.teacher, unparsed, amounts.FOR_PARSING_TEACHER)
        self.corpora |= self._spanned("labels", self.teacher, fills=True)
        self.corpora |= {f"unparsed-{name}": corpus for name, corpus in unparsed.items()}
        self._add_derived()
        self._add_networks(start and Stage("released", lexicons.read_released, start))
        self._add_export()

    def _add_variants(self) -> None:
        budget, given, seed = self.budget, self.given, self.budget.seed
        for name, (originals, words) in amounts.REWORDED.items():
            rewording = budget.reworder, _joined(given, originals), self._scaled(words), seed, _BATCH_WORDS
            given[name] = [Stage(name, variants.reword, *rewording)]
        carriers = _joined(given, (*["values"] * 6, "restaurants", "nlu++", "nlu++", "slurp-slots"))
        swapping = carriers, _joined(given, _VALUED), self.sources.splitter, self._scaled(amounts.SWAPPED_VALUES), seed
        given["swapped-values"] = [Stage("swapped-values", variants.swap_values, *swapping)]
        generating = self.sources.files("propbank-frames"), MINILM, _joined(given, TREEBANKS)
        count = self._scaled(amounts.STRUCTURES)
        given["structures"] = [Stage("structures", structures.generate_structures, *generating, count, seed)]

    def _add_teachers(self) -> None:
        """The parsing teacher learns trees first, since spans need trees before they can teach roles."""
        budget, given, seed = self.budget, self.given, self.budget.seed
        labels, train = Field(self.sources.conventions, "labels"), teaching.train_parsing_teacher
        repairs = *_mixed(given, teacher_mix.REPAIR_TEACHER), budget.repair_teacher, seed
        self.repair_teacher = Stage("repair-teacher", teaching.train_repair_teacher, budget.teacher, *repairs)
        trees = *_mixed(given, teacher_mix.TREE_TEACHER), budget.tree_teacher, seed
        tree_teacher = Stage("tree-teacher", train, budget.teacher, labels, *trees)
        self.spanned = self._spanned("spans", tree_teacher, fills=False)
        roles = *_mixed(given | self.spanned, teacher_mix.PARSING_TEACHER), budget.parsing_teacher, seed + 1
        self.teacher = Stage("parsing-teacher", train, tree_teacher, labels, *roles)

    def _spanned(self, stage: str, teacher: Stage, fills: bool) -> Corpora:
        corpora = {}
        for name, spanned in self.sources.spanned.items():
            labelling = teacher, spanned, self._scaled(amounts.SPANNED[name][fills]), _BATCH_WORDS, fills
            corpora[name] = [Stage(f"{stage}-{name}", teaching.label_spanned, *labelling)]
        return corpora

    def _labelled(self, stage: str, teacher: Stage, corpora: Corpora, words: dict[str, int]) -> Corpora:
        shards = self.budget.shards
        samples = {name: corpora[name] for name in words}, {name: self._scaled(most) for name, most in words.items()}
        stages = [
            Stage(f"{stage}-{shard}", teaching.label_corpora, teacher, *samples, shard, shards, _BATCH_WORDS)
            for shard in range(shards)
        ]
        return {name: [Field(part, name) for part in stages] for name in words}

    def _add_derived(self) -> None:
        corpora, given, seed = self.corpora, self.given, self.budget.seed

        def derive(name: str, *call: Any) -> None:
            corpora[name] = [Stage(name, *call)]

        for name in ("repairs", "reworded-repairs"):
            derive(f"joined-{name}", variants.select_repairs, corpora[name], False)
            derive(f"later-{name}", variants.select_repairs, corpora[name], True)
        for name in ("meetings", "rev16", "earnings", "topical-chat"):
            derive(f"bare-{name}", variants.strip_labels, given[name])
        derive("lookalikes", variants.mine_lookalikes, _joined(given, _TYPED))
        derive("endings", endings.mine_endings, _joined(given, (*_TYPED, "restaurants", "nlu++")))
        corpora |= self._labelled("ending-labels", self.teacher, corpora, amounts.ENDINGS)
        preceded = _joined(given, ("repairs", "repairs", "reworded-repairs")), _joined(corpora, _STATING)
        derive("preceded-repairs", preambles.add_preambles, *preceded, self._scaled(amounts.PRECEDED), seed)
        carriers = _joined(corpora, ("swapped-values", "swapped-values", "values", "values", "roles", "slurp", "sgd"))
        correcting = self.budget.reworder, self.sources.training("repairs"), carriers, self._scaled(amounts.CORRECTED)
        derive("corrections", variants.add_corrections, *correcting, seed, _BATCH_WORDS)
        turns = _joined(corpora, ("swapped-values", "reworded-examples", "turns", "turns", *_SPOKEN_TO_MACHINES))
        cutting = self.teacher, turns, self._scaled(amounts.BEGINNINGS), seed, _BATCH_WORDS
        derive("beginnings", teaching.label_beginnings, *cutting)

    def _add_networks(self, start: Stage | None) -> None:
        budget, given, sources = self.budget, self.given, self.sources
        if start:
            new_layers = _joined(given, ("turns", "values", "clauses"))
            self.lexicon = Stage("lexicon", lexicons.extend_lexicon, start, sources.training("ewt"), new_layers)
        else:
            trees = [*_joined(given, TREEBANKS), *self.spanned["frames"]]
            others = [sources.training(name) for name in sources.corpora if name not in TREEBANKS]
            frames = sources.files("propbank-frames")
            self.lexicon = Stage("lexicon", lexicons.make_lexicon, frames, sources.conventions, MINILM, trees, others)
        parsing = *_mixed(self.corpora, mix.PARSING_NETWORK), budget.parsing_network, budget.seed, start
        weights = Stage("parsing-network", students.train_parsing_network, self.lexicon, *parsing)
        trained = Stage("parsing-model", exporting.export_parsing_network, self.lexicon, weights)
        mended = Stage("moods", moods.mend_moods, {name: self.corpora[name] for name in mix.FINISHING})
        corpora = {name: [Field(mended, name)] for name in mix.FINISHING}
        finishing = corpora, mix.FINISHING, budget.finishing, budget.seed + 1, trained
        self.parsing_network = Stage("finishing", students.train_parsing_network, self.lexicon, *finishing)
        repairs = *_mixed(self.corpora, mix.REPAIR_NETWORK), budget.repair_network, budget.seed
        self.repair_network = Stage("repair-network", students.train_repair_network, self.lexicon, MINILM, *repairs)

    def _add_export(self) -> None:
        budget, held_out = self.budget, self.sources.held_out
        calibration = {
            "roles": [held_out("ewt")],
            "complete": [held_out("ewt"), held_out("gum-spoken")],
            "turn": [held_out("turns"), held_out("primock-pauses")],
            "values": [held_out("values")],
        }
        sample = _joined(self.given, ("ewt", "gum-spoken", "ami", "turns", "values", "repairs", "sgd"))
        networks = self.lexicon, self.parsing_network, MINILM, self.repair_network
        self.exported = Stage("export", exporting.export_networks, *networks, sample, calibration, budget.tuning_words)
        corpora = {name: held_out(name) for name in tune.CORPORA}
        self.tuned = Stage("tune", tune.tune, self.exported, corpora, budget.tuning_words, budget.tuning_choices)

    def _scaled(self, amount: int) -> int:
        return int(amount * self.budget.scale)


def _joined(corpora: Corpora, names: tuple[str, ...]) -> list[Any]:
    return [part for name in names for part in corpora[name]]


def _mixed(corpora: Corpora, portions: dict[str, Portion]) -> tuple[Corpora, dict[str, Portion]]:
    return {name: corpora[name] for name in portions}, portions
