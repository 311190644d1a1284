"""The recipe for two cores. It trains the first release's parsing network further, and has no teacher.

One that parses better than that network takes hours to train and to run on a processor. So the release itself gives
the trees and roles that corpora lack, and the new layers are learned from their own labels.
"""

from pathlib import Path

from recipes.english import rehearsing, students, variants
from recipes.english.budgets import MINILM, Budget
from recipes.english.graph import Corpora, finishing_stages, joined
from recipes.english.mixing import ALONE, TALK, Portion, unrelated
from recipes.english.sources import Sources
from recipes.english.stages import Stage
from recipes.english.turn_ends import as_finished

RELEASED = "646467e:src/midsentence/english/english.midsentence"
PARSING_NETWORK = {
    "ewt": Portion(13, 0.12),
    "gum-written": Portion(2.5, 0.08),
    "gum-spoken": Portion(4, 0.05, TALK),
    "masc": Portion(1.5, 0.05),
    "frames": unrelated(4, 0.05),
    "atis": unrelated(0.8, 0.15),
    "childes": unrelated(0.6, 0.1),
    "structures": unrelated(2.5, 0.1),
    "ami": Portion(5, 0.02, TALK),
    "meetings": Portion(3, 0.0, TALK),
    "rev16": Portion(2.5, 0.0, TALK),
    "earnings": Portion(2, 0.0, TALK),
    "topical-chat": Portion(4, 0.1, (1, 1, 2, 2, 3, 4)),
    "primock-pauses": Portion(2.5),
    "ami-pauses": Portion(0.8),
    "sgd": Portion(2.5, 0.1),
    "clinc150": Portion(1.3, 0.1),
    "slurp": Portion(1, 0.1),
    "banking": Portion(1.2, 0.05),
    "restaurants": Portion(1.2, 0.1),
    "nlu++": Portion(1, 0.05),
    "evi": Portion(0.6),
    "joined-repairs": Portion(7, 0.02),
    "later-repairs": Portion(1, needs_punctuation=True),
    "punctuated-repairs": Portion(0.2, needs_punctuation=True),
    "turns": Portion(10, 0.03),
    "values": Portion(3.5, 0.06),
    "clauses": Portion(5, 0.06),
    "roles": Portion(1.2, 0.06),
    "boundaries": Portion(2, 0.05),
    "punctuated-boundaries": Portion(0.5, needs_punctuation=True),
    "read-outs": Portion(3),
    "swapped-values": Portion(4, 0.05),
    "corrections": Portion(1.5),
}
REPAIR_NETWORK = {
    "repairs": Portion(27, 0.04),
    "punctuated-repairs": Portion(0.8, needs_punctuation=True),
    "reworded-repairs": Portion(12, 0.04),
    "corrections": Portion(6, 0.03),
    "disfl-qa": unrelated(1),
    "ami": Portion(36, 0.08, sizes=ALONE),
    "gum-spoken": Portion(1.5),
    "lookalikes": unrelated(3, 0.03),
    "ewt": Portion(2.5, 0.4),
    "sgd": Portion(1.5, 0.4),
    "banking": Portion(2, 0.1),
    "restaurants": Portion(1.2, 0.1),
    "turns": Portion(1.2),
    "values": Portion(2, 0.05),
    "clauses": Portion(1.5, 0.5),
    "boundaries": Portion(0.6, 0.05),
    "read-outs": Portion(1.5),
}
_WHOLE_TURNS = ("values", "clauses", "roles", "boundaries", "swapped-values", "clinc150", "slurp", "banking", "repairs")
_PARSED = (
    *_WHOLE_TURNS,
    *("turns", "read-outs", "sgd", "restaurants", "nlu++", "gum-spoken"),
    *("ewt", "gum-written", "atis", "childes", "ami", "meetings", "rev16", "earnings", "topical-chat", "disfl-qa"),
    *("primock-pauses", "ami-pauses", "evi", "punctuated-repairs", "punctuated-boundaries"),
)


class FurtherRecipe:
    def __init__(self, data: Path, budget: Budget) -> None:
        self.budget, self.sources = budget, Sources(data, budget)
        self.released = Stage("released", rehearsing.read_released, RELEASED)
        given = self._given()
        new_layers = joined(given, ("turns", "values", "clauses"))
        self.lexicon = Stage("lexicon", rehearsing.extend_lexicon, self.released, given["ewt"][0], new_layers)
        parsed = self._parsed(given)
        for_repairs = given | parsed | self._for_repairs(parsed)
        labelled = for_repairs | self._whole_turns(parsed)
        self.parsing_network = Stage(
            "parsing-network",
            students.train_parsing_network,
            self.lexicon,
            {name: labelled[name] for name in PARSING_NETWORK},
            PARSING_NETWORK,
            budget.parsing_network,
            budget.seed,
            self.released,
        )
        repairs = {name: for_repairs[name] for name in REPAIR_NETWORK}, REPAIR_NETWORK, budget.repair_network
        self.repair_network = Stage(
            "repair-network", students.train_repair_network, self.lexicon, MINILM, *repairs, budget.seed
        )
        networks = self.lexicon, self.parsing_network, self.repair_network
        self.exported, self.tuned = finishing_stages(self.sources, budget, *networks)

    def _given(self) -> Corpora:
        budget = self.budget
        given: Corpora = {name: [self.sources.training(name)] for name in self.sources.corpora}
        rewording = budget.reworder, given["repairs"], 2 * budget.most_words, budget.seed, budget.labelling_batch
        given["reworded-repairs"] = [Stage("reworded-repairs", variants.reword, *rewording)]
        valued = joined(given, ("values", "sgd", "restaurants", "gum-spoken", "gum-written", "evi"))
        swapping = joined(given, ("values", "values", "values", "nlu++")), valued, self.sources.splitter
        given["swapped-values"] = [
            Stage("swapped-values", variants.swap_values, *swapping, 2 * budget.most_words, budget.seed)
        ]
        return given

    def _parsed(self, given: Corpora) -> Corpora:
        parsed: Corpora = {
            name: [Stage(f"parsed-{name}", rehearsing.parse_corpora, self.released, given[name])]
            for name in _PARSED
            if name in given
        }
        for name, spanned in self.sources.spanned.items():
            parsed[name] = [Stage(f"parsed-{name}", rehearsing.parse_spanned, self.released, spanned)]
        frames, trees = (
            self.sources.files("propbank-frames"),
            joined(given, ("ewt", "gum-spoken", "gum-written", "childes")),
        )
        count = self.budget.parsing_network.words // 400
        parsed["structures"] = [
            Stage("structures", students.generate_structures, frames, MINILM, trees, count, self.budget.seed)
        ]
        return parsed

    def _for_repairs(self, parsed: Corpora) -> Corpora:
        budget, typed = self.budget, joined(parsed, ("ewt", "frames", "topical-chat", "sgd", "banking", "clinc150"))
        carriers = joined(parsed, ("swapped-values", "values", "restaurants"))
        correcting = None, self.sources.training("repairs"), carriers, 2 * budget.most_words, budget.seed, 0
        return {
            "lookalikes": [Stage("lookalikes", variants.mine_lookalikes, typed)],
            "corrections": [Stage("corrections", variants.add_corrections, *correcting)],
        }

    def _whole_turns(self, parsed: Corpora) -> Corpora:
        turns: Corpora = {name: [Stage(f"finished-{name}", as_finished, parsed[name])] for name in _WHOLE_TURNS}
        for form, as_written in (("joined", False), ("later", True)):
            turns[f"{form}-repairs"] = [Stage(f"{form}-repairs", variants.select_repairs, turns["repairs"], as_written)]
        return turns
