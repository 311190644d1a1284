"""How much work the recipe does."""

from typing import NamedTuple

from midsentence.training.distillation.encoder import Pretrained

MINILM = Pretrained("sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41")
ROBERTA = Pretrained("FacebookAI/roberta-base", "e2da8e2f811d1448a5b465c236feacd80ffbac7b")
DISTILROBERTA = Pretrained("distilbert/distilroberta-base", "fb53ab8802853c8e4fbdbcd0529f21fc6f459b2b")
SEED = 0


class Training(NamedTuple):
    """One network's share of the work."""

    words: int  # read in all; the table's weights say in what proportions
    batch_words: int
    learning_rate: float


class Budget(NamedTuple):
    teacher: Pretrained
    reworder: Pretrained  # a masked language model
    most_words: int  # of any one corpus
    tree_teacher: Training
    parsing_teacher: Training
    repair_teacher: Training
    parsing_network: Training
    context_network: Training
    slot_network: Training
    tuning_words: int  # of each held-out corpus
    tuning_choices: int  # at most, for each threshold


BUDGETS = {
    "full": Budget(
        teacher=ROBERTA,
        reworder=DISTILROBERTA,
        most_words=30_000_000,
        tree_teacher=Training(words=800_000, batch_words=450, learning_rate=8e-5),
        parsing_teacher=Training(words=2_000_000, batch_words=450, learning_rate=6e-5),
        repair_teacher=Training(words=900_000, batch_words=400, learning_rate=6e-5),
        parsing_network=Training(words=70_000_000, batch_words=2000, learning_rate=3e-3),
        context_network=Training(words=45_000_000, batch_words=1500, learning_rate=3e-4),
        slot_network=Training(words=22_000_000, batch_words=800, learning_rate=2e-4),
        tuning_words=20_000,
        tuning_choices=10,
    ),
    # Shows, on any machine, that every step works. Its model is of no use.
    "tiny": Budget(
        teacher=MINILM,
        reworder=MINILM,
        most_words=1500,
        tree_teacher=Training(words=2000, batch_words=300, learning_rate=2e-4),
        parsing_teacher=Training(words=2000, batch_words=300, learning_rate=2e-4),
        repair_teacher=Training(words=2000, batch_words=300, learning_rate=2e-4),
        parsing_network=Training(words=20_000, batch_words=400, learning_rate=3e-3),
        context_network=Training(words=3000, batch_words=300, learning_rate=2e-4),
        slot_network=Training(words=3000, batch_words=300, learning_rate=2e-4),
        tuning_words=40,
        tuning_choices=2,
    ),
}
