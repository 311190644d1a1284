"""The recipe as a graph of stages: corpora, variants, teachers, labels, the two networks, and the tuned model."""

from pathlib import Path
from typing import Any

from recipes.english import mix, students, teaching, tune, variants
from recipes.english.budgets import MINILM, Budget
from recipes.english.mixing import Portion
from recipes.english.sources import TREEBANKS, Sources
from recipes.english.stages import Field, Stage

Corpora = dict[str, list[Any]]  # each is a list of stages or of their fields, whose results are joined
_VALUED = ("values", "sgd", "restaurants", "slurp-slots", "gum-spoken", "gum-written", "nlu++", "evi")
_TYPED = ("ewt", "frames", "topical-chat", "sgd", "sgd-text", "banking", "clinc150", "slurp", "snips", "taskmaster4")
_SPOKEN_TO_MACHINES = ("sgd", "restaurants", "slurp", "clinc150", "banking", "nlu++", "taskmaster4")
# The corpora that each set of reworded copies is made from, and its size as a share of the most words of a corpus.
_REWORDED = {
    "reworded-web": (("ewt", "ewt", "ewt", "gum-written"), 1.7),
    "reworded-talk": (("gum-spoken",), 0.2),
    "reworded-examples": (("turns", "turns", "values", "clauses", "clauses", "boundaries"), 0.9),
    "reworded-repairs": (("repairs",), 0.9),
}
_WORDS_A_STAGE = 400_000  # of reworded copies, so that they are made side by side


class Recipe:
    def __init__(self, data: Path, budget: Budget) -> None:
        self.budget, self.sources = budget, Sources(data, budget)
        self.given: Corpora = {name: [self.sources.training(name)] for name in self.sources.corpora}
        self._add_variants()
        self._add_teachers()
        self.labelled = self._labelled()
        self.labelled |= self._derived()
        parsing_mix, repair_mix, seed = mix.PARSING_NETWORK, mix.REPAIR_NETWORK, budget.seed
        parsing = self._portions(self.labelled, parsing_mix), parsing_mix, budget.parsing_network, seed
        repairs = self._portions(self.labelled, repair_mix), repair_mix, budget.repair_network, seed
        self.parsing_network = Stage("parsing-network", students.train_parsing_network, self.lexicon, *parsing)
        self.repair_network = Stage("repair-network", students.train_repair_network, self.lexicon, MINILM, *repairs)
        networks = self.lexicon, self.parsing_network, self.repair_network
        self.exported, self.tuned = finishing_stages(self.sources, budget, *networks)

    def _add_variants(self) -> None:
        budget, given = self.budget, self.given
        for name, (originals, share) in _REWORDED.items():
            words = int(budget.most_words * share)
            count, corpora = words // _WORDS_A_STAGE + 1, joined(given, originals)
            given[name] = [
                Stage(
                    f"{name}-{n}",
                    variants.reword,
                    budget.reworder,
                    corpora,
                    words // count,
                    budget.seed + n,
                    budget.labelling_batch,
                )
                for n in range(count)
            ]
        carriers = joined(given, (*["values"] * 6, "restaurants", "nlu++", "nlu++", "slurp-slots"))
        swapping = carriers, joined(given, _VALUED), self.sources.splitter, budget.most_words // 2, budget.seed
        given["swapped-values"] = [Stage("swapped-values", variants.swap_values, *swapping)]

    def _add_teachers(self) -> None:
        """The parsing teacher learns trees first, since spans need trees before they can teach roles."""
        budget, given, seed = self.budget, self.given, self.budget.seed
        labels, train = Field(self.sources.conventions, "labels"), teaching.train_parsing_teacher
        repairs = self._portions(given, mix.REPAIR_TEACHER), mix.REPAIR_TEACHER, budget.repair_teacher, seed
        self.repair_teacher = Stage("repair-teacher", teaching.train_repair_teacher, budget.teacher, *repairs)
        trees = self._portions(given, mix.TREE_TEACHER), mix.TREE_TEACHER, budget.tree_teacher, seed
        tree_teacher = Stage("tree-teacher", train, budget.teacher, labels, *trees)
        spanned = self._spanned("spans", tree_teacher, fills=False)
        frames, treebanks = self.sources.files("propbank-frames"), joined(given, TREEBANKS)
        count = budget.most_words // 10
        self.structures = Stage("structures", students.generate_structures, frames, MINILM, treebanks, count, seed)
        corpora = self._portions(given | spanned | {"structures": [self.structures]}, mix.PARSING_TEACHER)
        self.teacher = Stage(
            "parsing-teacher",
            train,
            tree_teacher,
            labels,
            corpora,
            mix.PARSING_TEACHER,
            budget.parsing_teacher,
            seed + 1,
        )
        others = joined(given, tuple(name for name in self.sources.corpora if name not in TREEBANKS))
        worded = [*treebanks, *spanned["frames"]]
        self.lexicon = Stage("lexicon", students.make_lexicon, frames, self.sources.conventions, MINILM, worded, others)

    def _spanned(self, name: str, teacher: Stage, fills: bool) -> Corpora:
        corpora = {}
        for corpus, spanned in self.sources.spanned.items():
            shards = self.budget.shards // 2 + 1 if corpus == "frames" else 1
            corpora[corpus] = [
                Stage(
                    f"{name}-{corpus}-{n}",
                    teaching.label_spanned,
                    teacher,
                    spanned,
                    n,
                    shards,
                    self.budget.labelling_batch,
                    fills,
                )
                for n in range(shards)
            ]
        return corpora

    def _labelled(self) -> Corpora:
        shards, batch = self.budget.shards, self.budget.labelling_batch
        stages = [
            Stage(
                f"labels-{n}", teaching.label_corpora, self.teacher, self.repair_teacher, self.given, n, shards, batch
            )
            for n in range(shards)
        ]
        labelled: Corpora = {name: [Field(stage, name) for stage in stages] for name in self.given}
        return labelled | self._spanned("labels", self.teacher, fills=True) | {"structures": [self.structures]}

    def _derived(self) -> Corpora:
        """The corpora that are made from labelled ones."""
        budget, labelled, derived = self.budget, self.labelled, {}
        for name in ("repairs", "reworded-repairs"):
            for form, as_written in (("joined", False), ("later", True)):
                derived[f"{form}-{name}"] = [
                    Stage(f"{form}-{name}", variants.select_repairs, labelled[name], as_written)
                ]
        derived["lookalikes"] = [Stage("lookalikes", variants.mine_lookalikes, joined(labelled, _TYPED))]
        count = budget.shards // 3 + 1
        words, batch, written = budget.most_words // count, budget.labelling_batch, self.sources.training("repairs")
        carriers = joined(
            labelled, ("swapped-values", "reworded-examples", "values", "roles", "slurp", "clinc150", "sgd")
        )
        turns = joined(labelled, ("swapped-values", "reworded-examples", "turns", "turns", *_SPOKEN_TO_MACHINES))
        seeds = range(budget.seed, budget.seed + count)
        derived["corrections"] = [
            Stage(
                f"corrections-{seed}", variants.add_corrections, budget.reworder, written, carriers, words, seed, batch
            )
            for seed in seeds
        ]
        derived["beginnings"] = [
            Stage(f"beginnings-{seed}", teaching.label_beginnings, self.teacher, turns, words, seed, batch)
            for seed in seeds
        ]
        return derived

    def _portions(self, corpora: Corpora, portions: dict[str, Portion]) -> Corpora:
        return {name: corpora[name] for name in portions}


def finishing_stages(
    sources: Sources, budget: Budget, lexicon: Stage, parsing_network: Stage, repair_network: Stage
) -> tuple[Stage, Stage]:
    """The exported model, and that model tuned."""
    held_out = sources.held_out
    calibration = {
        "roles": [held_out("ewt")],
        "complete": [held_out("ewt"), held_out("gum-spoken")],
        "turn": [held_out("turns"), held_out("primock-pauses")],
        "values": [held_out("values")],
    }
    sample = [sources.training(name) for name in ("ewt", "gum-spoken", "ami", "turns", "values", "repairs", "sgd")]
    networks = lexicon, parsing_network, MINILM, repair_network
    exported = Stage("export", students.export_networks, *networks, sample, calibration, budget.tuning_words)
    corpora = {name: held_out(name) for name in tune.CORPORA}
    return exported, Stage("tune", tune.tune, exported, corpora, budget.tuning_words, budget.tuning_choices)


def joined(corpora: Corpora, names: tuple[str, ...]) -> list[Any]:
    return [part for name in names for part in corpora[name]]
