"""What the teachers are trained on, and how much of each."""

from recipes.english.mixing import ALONE, Portion, unrelated

# Only a passage's last sentence is ever cut short, so long passages leave more whole trees to learn from.
_LONG = (4, 6)
_DIALOGUE = {
    "sgd": Portion(1.8),
    "restaurants": Portion(1.2),
    "nlu++": Portion(0.9),
    "evi": Portion(0.4),
    "earnings-values": Portion(1),
    "slurp-slots": Portion(1),
    "read-outs": Portion(1.8),
    "swapped-values": Portion(1.5),
    "primock-pauses": Portion(1.2),
    "ami-pauses": Portion(1),
    "turns": Portion(8),
    "values": Portion(4.5, 0.03),
    "clauses": Portion(5),
}
TREE_TEACHER = {
    "ewt": Portion(42, 0.03, _LONG),
    "gum-written": Portion(11, 0.03, _LONG),
    "gum-spoken": Portion(8, 0.02, _LONG),
    "atis": unrelated(1.5),
    "learners": unrelated(1),
    "childes": unrelated(2.5),
    **{name: portion._replace(weight=portion.weight * 0.8) for name, portion in _DIALOGUE.items()},
}
PARSING_TEACHER = {
    "ewt": Portion(39, 0.03, _LONG),
    "gum-written": Portion(8, 0.03, _LONG),
    "gum-spoken": Portion(6, 0.02, _LONG),
    "atis": unrelated(0.8),
    "learners": unrelated(0.4),
    "childes": unrelated(1.3),
    "masc": Portion(5, sizes=_LONG),
    "frames": Portion(8, sizes=_LONG, in_order=False),
    "roles": Portion(1.8),
    "structures": unrelated(0.7),
    **_DIALOGUE,
}
REPAIR_TEACHER = {
    "ami": Portion(62, sizes=ALONE),
    "repairs": Portion(20),
    "punctuated-repairs": Portion(0.3, needs_punctuation=True),
    "gum-spoken": Portion(6, sizes=ALONE),
    "disfl-qa": unrelated(1),
    "ewt": Portion(4, sizes=ALONE),
    "banking": Portion(1.5),
    "values": Portion(2),
    "read-outs": Portion(1.5),
}
