"""How much work the recipe does."""

from typing import NamedTuple

from midsentence.training.distillation.encoder import Pretrained

MINILM = Pretrained("sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41")
ROBERTA = Pretrained("FacebookAI/roberta-base", "e2da8e2f811d1448a5b465c236feacd80ffbac7b")


class Training(NamedTuple):
    """One network's share."""

    words: int  # read in all; a mix says in what proportions
    batch_words: int
    rate: float
    floor: float = 0.0  # the share of it at which a teacher's run ends, where another is to follow


class Budget(NamedTuple):
    teacher: Pretrained | None  # with none, the first release is trained further
    reworder: Pretrained  # a masked language model
    most_labelled_words: int  # of any one treebank or set of written examples
    most_words: int  # of any other corpus; the sets of generated variants are shares of it
    shards: int  # into which labelling is divided, so that it can be shared out and resumed
    labelling_batch: int  # words
    tree_teacher: Training | None
    parsing_teacher: Training | None
    repair_teacher: Training | None
    parsing_network: Training
    repair_network: Training
    tuning_words: int  # of each held-out corpus
    tuning_choices: int = 10  # at most, for each threshold
    seed: int = 0


BUDGETS = {
    # Shows, on any machine, that every stage of the "gpu" budget works. Its model is of no use.
    "tiny-gpu": Budget(
        teacher=MINILM,
        reworder=MINILM,
        most_labelled_words=1500,
        most_words=200,
        shards=1,
        labelling_batch=1000,
        tree_teacher=Training(words=2000, batch_words=300, rate=2e-4),
        parsing_teacher=Training(words=2000, batch_words=300, rate=2e-4),
        repair_teacher=Training(words=2000, batch_words=300, rate=2e-4),
        parsing_network=Training(words=20_000, batch_words=400, rate=3e-3),
        repair_network=Training(words=3000, batch_words=300, rate=2e-4),
        tuning_words=40,
        tuning_choices=2,
    ),
    "cpu": Budget(
        teacher=None,
        reworder=ROBERTA,
        most_labelled_words=260_000,
        most_words=80_000,
        shards=2,
        labelling_batch=2000,
        tree_teacher=None,
        parsing_teacher=None,
        repair_teacher=None,
        parsing_network=Training(words=6_000_000, batch_words=1000, rate=1.3e-3),
        repair_network=Training(words=3_100_000, batch_words=500, rate=3e-4),
        tuning_words=8000,
    ),
    "gpu": Budget(
        teacher=ROBERTA,
        reworder=ROBERTA,
        most_labelled_words=1_000_000,
        most_words=1_500_000,
        shards=14,
        labelling_batch=12_000,
        tree_teacher=Training(words=2_500_000, batch_words=4000, rate=1e-4, floor=0.5),
        parsing_teacher=Training(words=6_000_000, batch_words=5000, rate=8e-5),
        repair_teacher=Training(words=2_000_000, batch_words=1500, rate=5e-5),
        parsing_network=Training(words=110_000_000, batch_words=16_000, rate=5e-3),
        repair_network=Training(words=60_000_000, batch_words=6000, rate=3e-4),
        tuning_words=12_000,
    ),
}
BUDGETS["tiny-cpu"] = BUDGETS["tiny-gpu"]._replace(teacher=None)
