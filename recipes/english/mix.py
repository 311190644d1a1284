"""What the small network is trained on, and how much of each."""

from midsentence.annotation import Sentence
from midsentence.training.data.plan import Source
from midsentence.training.loop import Schedule

# For the small network: passes over each corpus in its three stages, and how often a sentence is made disfluent.
# Real speech brings its own disfluencies; text typed to assistants gets many.
MIX = {
    "ewt": (7, 11, 5, 0.17),
    "gum-written": (4, 6, 3, 0.12),
    "gum-spoken": (7, 10, 4, 0.1),
    "masc": (4, 5, 2, 0.1),
    "frames": (3.5, 5.5, 2, 0.1),
    "atis": (3, 11, 5, 0.2),
    "learners": (2, 3, 1, 0.1),
    "childes": (2, 2, 0.7, 0.15),
    "ami": (4, 7, 3, 0.06),
    "rev16": (3, 3, 1, 0.0),
    "disfl-qa": (1.5, 1.5, 0.6, 0.0),
    "meetings": (3, 2.5, 0.7, 0.06),
    "topical-chat": (3, 3.5, 1.2, 0.2),
    "earnings": (3, 3, 1, 0.08),
    "primock57": (3, 3, 1, 0.06),
    "sgd": (2.5, 2.5, 0.8, 0.3),
    "taskmaster4": (2, 3, 1, 0.3),
    "slurp": (2.5, 4, 1.2, 0.3),
    "clinc150": (2.5, 3.5, 1.2, 0.3),
    "snips": (2, 3, 1, 0.3),
    "structures": (1, 1, 1, 0.2),
    "lookalikes": (0, 0, 1, 0.15),
    "reworded": (0, 0, 3, 0.1),
    "bare-meetings": (0.5, 1.6, 0.6, 0.0),
    "bare-rev16": (0, 2.5, 1, 0.0),
    "bare-earnings": (0, 0.9, 0.3, 0.0),
    "bare-topical-chat": (0, 0.4, 0.1, 0.0),
    "bare-sgd": (0, 0.7, 0.1, 0.0),
}
# People who talk seldom stop after one sentence, so these are heard in longer runs.
TALK = ("gum-spoken", "ami", "rev16", "meetings", "earnings", "primock57")
UNRELATED = ("frames", "atis", "learners", "childes", "disfl-qa", "slurp", "clinc150", "snips", "structures")
UNRELATED += ("lookalikes",)
# Each stage's name, peak rate, schedule, and number of generated sentences. Each starts from the last.
STAGES = [
    ("student", 4e-3, Schedule(batch_words=1500, warm_up=0.02, hold=0.3, floor=0.6), 45_000),
    ("student, settling", 2.4e-3, Schedule(batch_words=1500, warm_up=0.01), 60_000),
    ("student, polishing", 1.1e-3, Schedule(batch_words=1500, warm_up=0.04), 22_000),
]


def hold_out(sentences: list[Sentence]) -> tuple[list[Sentence], list[Sentence]]:
    """Those to train on, and a slice for choosing the decoder's thresholds, so that no development set is used."""
    parts: tuple[list[Sentence], list[Sentence]] = [], []
    for at, sentence in enumerate(sentences):
        parts[at // 12 % 30 == 0].append(sentence)
    return parts


def run_sizes(name: str) -> tuple[int, ...] | None:
    return (2, 3, 4, 5) if name.startswith("bare-") else (1, 2, 3, 4, 5) if name in TALK else None


def student_sources(corpora: dict[str, list[Sentence]], stage: int) -> list[Source]:
    return [
        Source(corpora[name], passes[stage], noise, name not in UNRELATED, run_sizes(name))
        for name, (*passes, noise) in MIX.items()
    ]
