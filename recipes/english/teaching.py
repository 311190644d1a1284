"""Reads the corpora, trains the teacher, and has it label them. Each result is kept, so no step is done twice."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path
from random import Random

import torch
from midsentence.training.distillation.teacher import Teacher, train_teacher
from transformers import AutoModel, AutoTokenizer

from midsentence.annotation import Sentence
from midsentence.files import atomic_path
from midsentence.training.data.labels import collect_labels
from midsentence.training.data.noise import Noise
from midsentence.training.data.plan import Source
from midsentence.training.data.splitting import learn_splitter
from midsentence.training.distillation.labelling import label
from midsentence.training.loop import Report
from recipes.english.corpora import ami, plain, propbank, treebanks
from recipes.english.corpora.frames import Frames
from recipes.english.generators import structures
from recipes.english.generators.stock import DATIVE_CLASSES, Stock
from recipes.english.store import stored

VECTORS = "sentence-transformers/all-MiniLM-L6-v2"
# Plain text for the teacher to label: whether it was typed, and how many words to take.
PLAIN = {
    "topical-chat": (True, 450_000),
    "sgd": (True, 120_000),
    "slurp": (True, 70_000),
    "clinc150": (True, 100_000),
    "snips": (True, 40_000),
    "taskmaster4": (True, 25_000),
    "earnings": (False, 180_000),
    "primock57": (False, 35_000),
}
AMI_SENTENCES_LABELLED = 12_000  # of the meetings with no disfluency layer; the rest teach boundaries and next words
# More of some texts, with no labels. They teach boundaries and next words, at a fraction of the cost.
BARE = {"earnings": 800_000, "topical-chat": 900_000, "sgd": 500_000}


class Recipe:
    def __init__(self, data: Path, work: Path, report: Report, threads: int) -> None:
        self.data, self.work, self.report, self.threads = data, work, report, threads
        self.treebanks = {
            "ewt": self.read("ewt", lambda: treebanks.read_ewt(data)),
            "gum-spoken": self.read("gum-spoken", lambda: treebanks.read_gum(data, spoken=True)),
            "gum-written": self.read("gum-written", lambda: treebanks.read_gum(data, spoken=False)),
            "atis": self.read("atis", lambda: treebanks.read_atis(data)),
            "learners": self.read("learners", lambda: treebanks.read_learners(data)),
            "childes": self.read("childes", lambda: treebanks.read_childes(data)),
        }
        self.trees = [sentence for corpus in self.treebanks.values() for sentence in corpus]
        self.labels, self.splitter = collect_labels(self.trees), learn_splitter(self.trees)
        self.repairs = {
            "ami": self.read("ami", lambda: ami.read_ami(data, self.splitter, annotated=True)),
            "rev16": self.read("rev16", lambda: plain.read_rev16(data, self.splitter)),
            "disfl-qa": self.read("disfl-qa", lambda: plain.read_disfl_qa(data, self.splitter)),
        }

    def read(self, name: str, make: Callable[[], Sequence[Sentence]]) -> list[Sentence]:
        self.report("reading", 0.0, name)
        return stored(self.work / "read" / f"{name}.jsonl", make)

    @cached_property
    def frames(self) -> Frames:
        return Frames(self.data)

    @cached_property
    def spanned(self) -> dict[str, list[propbank.Spanned]]:
        held_out = treebanks.read_ewt(self.data, "dev")
        masc = [sentence for part in ("spoken", "written") for sentence in propbank.read_masc(self.data, part)]
        return {"masc": masc, "frames": list(self.frames.examples(held_out))}

    @cached_property
    def table(self) -> tuple[list[str], torch.Tensor]:
        rows = AutoTokenizer.from_pretrained(VECTORS).get_vocab()
        return sorted(rows, key=rows.get), AutoModel.from_pretrained(VECTORS).get_input_embeddings().weight.detach()

    def with_spans(self, teacher: Teacher, spanned: Sequence[propbank.Spanned]) -> list[Sentence]:
        parsed = label(teacher, [entry.sentence for entry in spanned], self.threads)
        pairs = zip(parsed, spanned, strict=True)
        return [propbank.with_roles(sentence, entry.propositions, exhaustive=False) for sentence, entry in pairs]

    def stock(self, sentences: Sequence[Sentence]) -> Stock:
        attested = {*self.table[0], *(word.text.lower() for sentence in sentences for word in sentence.words)}
        return Stock(sentences, self.frames.verbs(), self.frames.in_classes(DATIVE_CLASSES), attested)

    def reworded(self, corpora: dict[str, list[Sentence]]) -> list[Sentence]:
        """There is no more web text to label, so the teacher labels EWT's sentences with other words in them."""
        noise = Noise(sentence for name in ("ewt", "gum-written", "masc", "topical-chat") for sentence in corpora[name])
        random = Random(0)
        return label(self.teacher, [noise.reword(sentence, random) for sentence in corpora["ewt"] * 2], self.threads)

    def train_once(self, name: str, network: torch.nn.Module, train: Callable[[Report, int], None]) -> None:
        done = self.work / f"{name}.weights.pt"
        if not done.exists():
            train(self.report, self.threads)
            with atomic_path(done) as path:
                torch.save(network.state_dict(), path)
        network.load_state_dict(torch.load(done, weights_only=True))
        network.eval()

    def teach(
        self, task: str, teacher: Teacher, sources: Callable[[], list[Source]], rate: float, floor: float
    ) -> None:
        def train(report: Report, threads: int) -> None:
            options = rate, floor, self.work / f"teacher-{task}.pt", report, threads
            train_teacher(f"teacher: {task}", teacher, sources(), Noise(self.trees), *options)

        self.train_once(f"teacher-{task}", teacher, train)

    @cached_property
    def teacher(self) -> Teacher:
        """It learns trees first, since MASC's and the frames' spans need trees before they can teach roles."""
        torch.manual_seed(0)
        teacher, banks, repairs = Teacher(self.labels), self.treebanks, self.repairs
        first = [
            *(
                Source(banks["ewt"], 1.8, 0.1),
                Source(banks["gum-written"], 1, 0.1),
                Source(banks["gum-spoken"], 1, 0.05),
            ),
            *(Source(banks["atis"], 0.5, 0.2), Source(banks["learners"], 0.5), Source(banks["childes"], 0.3)),
            Source(repairs["ami"], 0.4),
        ]
        self.teach("trees", teacher, lambda: first, rate=1.2e-4, floor=0.5)

        def second() -> list[Source]:
            short = [entry for entry in self.spanned["frames"] if len(entry.sentence.words) <= 16]
            masc = stored(self.work / "first/masc.jsonl", lambda: self.with_spans(teacher, self.spanned["masc"]))
            frames = stored(self.work / "first/frames.jsonl", lambda: self.with_spans(teacher, short))
            return [
                *(Source(banks["ewt"], 2, 0.08), Source(banks["gum-written"], 0.3), Source(banks["gum-spoken"], 0.7)),
                *(Source(banks["atis"], 0.4, 0.2), Source(banks["childes"], 0.1)),
                *(Source(only_given_roles(masc), 1), Source(only_given_roles(frames), 0.7)),
                *(Source(repairs["ami"], 0.3), Source(repairs["rev16"], 0.04), Source(repairs["disfl-qa"], 0.1)),
                Source(structures.generate(self.stock([*self.trees, *frames]), 1500, 1500), 1, 0.1),
            ]

        self.teach("roles", teacher, second, rate=9e-5, floor=0.0)
        return teacher

    def text(self, name: str, words: int) -> list[Sentence]:
        return plain.read_plain(self.data / "text" / name, self.splitter, typed=PLAIN[name][0], most_words=words)

    def bare(self, meetings: list[Sentence]) -> dict[str, list[Sentence]]:
        texts = {name: partial(self.text, name, words) for name, words in BARE.items()}
        texts |= {"meetings": meetings.copy, "rev16": self.repairs["rev16"].copy}
        return {
            f"bare-{name}": self.read(f"bare-{name}", lambda t=text: only_words(t())) for name, text in texts.items()
        }

    def labelled(self) -> dict[str, list[Sentence]]:
        """Every corpus, with what it lacks filled in by the teacher."""

        def taught(make: Callable[[], Sequence[Sentence]]) -> Callable[[], list[Sentence]]:
            return lambda: label(self.teacher, make(), self.threads)

        meetings = self.read("meetings", lambda: ami.read_ami(self.data, self.splitter, annotated=False))
        known = {**self.treebanks, **self.repairs, "meetings": meetings[:AMI_SENTENCES_LABELLED]}
        known["rev16"] = known["rev16"][: len(known["rev16"]) // 3]
        jobs = {
            **{name: taught(corpus.copy) for name, corpus in known.items() if name != "ewt"},
            **{
                name: lambda name=name: self.with_spans(self.teacher, self.spanned[name]) for name in ("masc", "frames")
            },
            **{name: taught(lambda name=name: self.text(name, PLAIN[name][1])) for name in PLAIN},
        }
        corpora = {"ewt": self.treebanks["ewt"], "bare-meetings": meetings[AMI_SENTENCES_LABELLED:]}
        for number, (name, make) in enumerate(jobs.items()):
            self.report("labelling", number / len(jobs), name)
            corpora[name] = stored(self.work / "labelled" / f"{name}.jsonl", make)
        self.report("labelling", 1.0, "")
        return corpora


def only_given_roles(sentences: Sequence[Sentence]) -> list[Sentence]:
    """Without the teacher's own labels, from which it would learn nothing."""
    blank = {"pos": None, "head": None, "dep": None, "animate": None}
    return [
        Sentence(tuple(word._replace(roles=word.roles if word.frame else None, **blank) for word in sentence.words))
        for sentence in sentences
    ]


def only_words(sentences: Sequence[Sentence]) -> list[Sentence]:
    return [s._replace(words=tuple(word._replace(disfluency=None) for word in s.words)) for s in sentences]
