"""Which corpora the recipe reads, from which folders, and how much of each it holds out."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from recipes.english.budgets import Budget
from recipes.english.corpora import ami, earnings, evi, frames, pauses, plain, polyai, propbank, sgd, slurp, treebanks
from recipes.english.corpora import written as written_examples
from recipes.english.corpora.written_repairs import read_repairs
from recipes.english.reading import learn_conventions, read_corpus, read_spanned
from recipes.english.stages import Field, Files, Stage

EXAMPLES = Path(__file__).with_name("examples")
TREEBANKS = ("ewt", "gum-spoken", "gum-written", "atis", "learners", "childes")
_AS_RELEASED = 30  # one run in so many: those that the first release held out, so that no model has seen them
# Whether each was typed, and whether a line is a turn.
_PLAIN = {
    "topical-chat": (True, False),
    "earnings": (False, False),
    "primock57": (False, False),
    "slurp": (True, True),
    "clinc150": (True, True),
    "snips": (True, True),
    "taskmaster4": (True, True),
}


class Sources:
    """`corpora` are stages that give a `reading.Split`, and `spanned` those that give sentences with role spans."""

    def __init__(self, data: Path, budget: Budget) -> None:
        self._data, self._budget = data, budget
        self.corpora: dict[str, Stage] = {}
        self.folders: set[str] = set()
        self._add_treebanks()
        trees = [self.training(name) for name in TREEBANKS]
        self.conventions = Stage("conventions", learn_conventions, trees)
        self.splitter = Field(self.conventions, "splitter")
        self._add_talk()
        self._add_dialogue()
        self._add_examples()
        readers = {
            "masc": (propbank.read_masc, {"data": self.files("masc-propbank")}),
            "frames": (frames.read_examples, {"data": self.files("propbank-frames", "ud-ewt", "propbank-ewt")}),
            "roles": (written_examples.read_roles, self._examples("roles")),
        }
        most = budget.most_words
        self.spanned = {name: Stage(f"read-{name}", read_spanned, most, *reader) for name, reader in readers.items()}

    def training(self, name: str) -> Field:
        return Field(self.corpora[name], "training")

    def held_out(self, name: str) -> Field:
        return Field(self.corpora[name], "held_out")

    def files(self, *folders: str) -> Files:
        self.folders.update(folders)
        return Files(self._data, folders)

    def _add(self, name: str, most_words: int, one_in: int | None, reader: Callable[..., Any], **options: Any) -> None:
        self.corpora[name] = Stage(f"read-{name}", read_corpus, most_words, one_in, reader, options)

    def _from(self, *folders: str) -> dict[str, Any]:
        return {"data": self.files(*folders), "splitter": self.splitter}

    def _examples(self, folder: str) -> dict[str, Any]:
        return {"examples": Files(EXAMPLES, (folder,)), "splitter": self.splitter}

    def _add_treebanks(self) -> None:
        most = self._budget.most_words
        self._add("ewt", most, _AS_RELEASED, treebanks.read_ewt, data=self.files("ud-ewt", "propbank-ewt"))
        self._add("gum-spoken", most, _AS_RELEASED, treebanks.read_gum, data=self.files("ud-gum-open"), spoken=True)
        self._add("gum-written", most, None, treebanks.read_gum, data=self.files("ud-gum-open"), spoken=False)
        self._add("atis", most, None, treebanks.read_atis, data=self.files("ud-atis"))
        self._add("learners", most, None, treebanks.read_learners, data=self.files("ud-eslspok"))
        self._add("childes", most, None, treebanks.read_childes, data=self.files("ud-childes"))

    def _add_talk(self) -> None:
        most = self._budget.most_words
        self._add("ami", self._budget.most_words, _AS_RELEASED, ami.read_ami, annotated=True, **self._from("ami"))
        self._add("meetings", most, None, ami.read_ami, annotated=False, **self._from("ami"))
        self._add("ami-pauses", most // 5, 10, pauses.read_ami_pauses, **self._from("ami"))
        self._add("primock-pauses", most, 10, pauses.read_primock_pauses, **self._from("primock57-times"))
        self._add("rev16", most, None, plain.read_rev16, **self._from("rev16"))
        self._add("disfl-qa", most, None, plain.read_disfl_qa, **self._from("disfl-qa"))
        for text, (typed, as_turns) in _PLAIN.items():
            options = {"text": text, "typed": typed, "as_turns": as_turns, "words": most}
            self._add(text, most, None, plain.read_plain, **options, **self._from(f"text/{text}"))

    def _add_dialogue(self) -> None:
        most = self._budget.most_words
        self._add("sgd", most, None, sgd.read_sgd, **self._from("sgd-dialogues"))
        self._add("restaurants", most, None, polyai.read_restaurants, **self._from("polyai"))
        self._add("nlu++", most, None, polyai.read_nlu_plus_plus, **self._from("polyai"))
        self._add("banking", most, 8, polyai.read_banking, **self._from("polyai"))
        self._add("evi", most, None, evi.read_evi, **self._from("evi"))
        self._add("earnings-values", most // 8, None, earnings.read_earnings, **self._from("earnings21-entities"))
        self._add("slurp-slots", most, None, slurp.read_slurp, **self._from("slurp-slots"))
        options = {"count": most // 40, "seed": self._budget.seed, "splitter": self.splitter}
        self._add("read-outs", most, None, written_examples.generate_read_outs, **options)

    def _add_examples(self) -> None:
        most = self._budget.most_words
        self._add("turns", most, 16, written_examples.read_turns, **self._examples("turns"))
        self._add("values", most, 16, written_examples.read_values, **self._examples("values"))
        self._add("clauses", most, 16, written_examples.read_clauses, **self._examples("clauses"))
        for name, reader in (("repairs", read_repairs), ("boundaries", written_examples.read_boundaries)):
            self._add(name, most, 14, reader, needs_punctuation=False, **self._examples(name))
            self._add(f"punctuated-{name}", most, None, reader, needs_punctuation=True, **self._examples(name))
