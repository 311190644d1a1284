"""How much work the recipe does."""

from typing import NamedTuple

from midsentence.training.distillation.encoder import Pretrained
from recipes.english.mixing import Training

MINILM = Pretrained("sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41")
ROBERTA = Pretrained("FacebookAI/roberta-base", "e2da8e2f811d1448a5b465c236feacd80ffbac7b")
DISTILROBERTA = Pretrained("distilbert/distilroberta-base", "fb53ab8802853c8e4fbdbcd0529f21fc6f459b2b")


class Budget(NamedTuple):
    teacher: Pretrained
    reworder: Pretrained  # a masked language model
    most_words: int  # that are read of any one corpus
    scale: float  # of the amounts in `amounts.py`
    shards: int  # into which labelling is divided, so that it can be shared out and resumed
    tree_teacher: Training
    parsing_teacher: Training
    repair_teacher: Training
    parsing_network: Training
    finishing: Training
    repair_network: Training
    tuning_words: int  # of each held-out corpus
    tuning_choices: int = 10  # at most, for each threshold
    seed: int = 0


BUDGETS = {
    "full": Budget(
        teacher=ROBERTA,
        reworder=DISTILROBERTA,
        most_words=800_000,
        scale=1.0,
        shards=4,
        tree_teacher=Training(words=650_000, batch_words=450, rate=8e-5, floor=0.7),
        parsing_teacher=Training(words=1_400_000, batch_words=450, rate=6e-5),
        repair_teacher=Training(words=950_000, batch_words=350, rate=6e-5),
        parsing_network=Training(words=20_000_000, batch_words=2000, rate=2e-3),
        finishing=Training(words=4_000_000, batch_words=2000, rate=4e-4),
        repair_network=Training(words=6_000_000, batch_words=700, rate=3e-4),
        tuning_words=12_000,
    ),
    # Shows, on any machine, that every stage works. Its model is of no use.
    "tiny": Budget(
        teacher=MINILM,
        reworder=MINILM,
        most_words=1000,
        scale=0.002,
        shards=1,
        tree_teacher=Training(words=2000, batch_words=300, rate=2e-4),
        parsing_teacher=Training(words=2000, batch_words=300, rate=2e-4),
        repair_teacher=Training(words=2000, batch_words=300, rate=2e-4),
        parsing_network=Training(words=20_000, batch_words=400, rate=3e-3),
        finishing=Training(words=2000, batch_words=400, rate=5e-4),
        repair_network=Training(words=3000, batch_words=300, rate=2e-4),
        tuning_words=40,
        tuning_choices=2,
    ),
}
