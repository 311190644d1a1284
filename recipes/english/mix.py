"""What the two networks that ship are trained on. Real speech has its own disfluencies; typed text is given some.

An "unparsed" corpus is all of it that has disfluency labels, and a "bare" one has no labels but its punctuation.
"""

from recipes.english.mixing import ALONE, TALK, Portion, unrelated

_RUN_ON = (2, 3, 4, 5)
PARSING_NETWORK = {
    # Trees and roles that people gave.
    "ewt": Portion(9.5, 0.13),
    "gum-written": Portion(2, 0.1),
    "gum-spoken": Portion(2, 0.06, TALK),
    "masc": Portion(1.4, 0.08),
    "frames": unrelated(4.5, 0.06),
    "atis": unrelated(0.6, 0.15),
    "learners": unrelated(0.2, 0.08),
    "childes": unrelated(0.7, 0.1),
    # Real talk.
    "ami": Portion(1.6, 0.02, TALK),
    "unparsed-ami": Portion(2, 0.0, TALK),
    "meetings": Portion(1.5, 0.02, TALK),
    "unparsed-meetings": Portion(4, 0.0, TALK),
    "rev16": Portion(1.2, 0.0, TALK),
    "unparsed-rev16": Portion(1, 0.0, TALK),
    "earnings": Portion(1.4, 0.02, TALK),
    "primock57": Portion(1.1, 0.02, TALK),
    "primock-pauses": Portion(0.5),
    "ami-pauses": Portion(0.9),
    "bare-meetings": Portion(2.5, 0.0, _RUN_ON),
    "bare-rev16": Portion(2, 0.0, _RUN_ON),
    "bare-earnings": Portion(3, 0.0, _RUN_ON),
    "bare-topical-chat": Portion(2.5, 0.0, _RUN_ON),
    # Typed dialogue and commands.
    "topical-chat": Portion(4, 0.1, (1, 1, 2, 2, 3, 4)),
    "sgd": Portion(1.8, 0.12),
    "taskmaster4": Portion(0.4, 0.12),
    "slurp": Portion(1, 0.12),
    "slurp-slots": Portion(0.7, 0.12),
    "clinc150": Portion(1.5, 0.12),
    "snips": Portion(0.8, 0.12),
    "banking": Portion(1.2, 0.08),
    "restaurants": Portion(1.2, 0.1),
    "nlu++": Portion(0.6, 0.08),
    "evi": Portion(0.45),
    "earnings-values": Portion(0.7),
    # Written examples.
    "joined-repairs": Portion(3.6, 0.02),
    "later-repairs": Portion(0.6, needs_punctuation=True),
    "punctuated-repairs": Portion(0.1, needs_punctuation=True),
    "turns": Portion(3.2, 0.03),
    "values": Portion(1.8, 0.06),
    "clauses": Portion(2, 0.08),
    "roles": Portion(0.5, 0.08),
    "boundaries": Portion(1, 0.06),
    "punctuated-boundaries": Portion(0.2, needs_punctuation=True),
    # Generated.
    "structures": unrelated(2, 0.12),
    "read-outs": Portion(0.6),
    "unparsed-read-outs": Portion(1.5),
    "swapped-values": Portion(3, 0.06),
    "reworded-web": Portion(11, 0.08),
    "reworded-talk": Portion(1, 0.04, TALK),
    "reworded-examples": Portion(5, 0.05),
    "joined-reworded-repairs": Portion(1.5),
    "later-reworded-repairs": Portion(0.3, needs_punctuation=True),
    "corrections": Portion(1.8),
    "beginnings": Portion(2.2, 0.03),
}
# The parsing network's last words dwell on turn ends, and on what is rare in real text.
FINISHING = PARSING_NETWORK | {
    "structures": unrelated(7.5, 0.12),
    "roles": Portion(1.8, 0.08),
    "punctuated-boundaries": Portion(0.5, needs_punctuation=True),
    "endings": unrelated(2.5, 0.05),
    "turns": Portion(7, 0.03),
    "reworded-examples": Portion(8, 0.05),
    "beginnings": Portion(3, 0.03),
    # So that trees and roles keep their share.
    "ewt": Portion(12, 0.13),
    "gum-written": Portion(3, 0.1),
    "reworded-web": Portion(14, 0.08),
    "frames": unrelated(5.5, 0.06),
    "masc": Portion(2, 0.08),
    # In meetings, people go on after whole sentences far more often than callers do.
    "ami-pauses": Portion(0.2),
    "unparsed-meetings": Portion(2, 0.0, TALK),
    "bare-meetings": Portion(1, 0.0, _RUN_ON),
}
_SHORT_RUNS = (1, 1, 1, 2, 3)
REPAIR_NETWORK = {
    "repairs": Portion(15, 0.04),
    "punctuated-repairs": Portion(0.3, needs_punctuation=True),
    "reworded-repairs": Portion(14, 0.04),
    "corrections": Portion(7, 0.03),
    "disfl-qa": unrelated(0.8),
    "unparsed-ami": Portion(11, 0.03, _SHORT_RUNS),
    "unparsed-meetings": Portion(15, 0.0, _SHORT_RUNS),
    "unparsed-rev16": Portion(3.5, sizes=ALONE),
    "unparsed-earnings": Portion(3, sizes=ALONE),
    "unparsed-primock57": Portion(1.8, sizes=ALONE),
    "gum-spoken": Portion(1.2),
    "lookalikes": unrelated(4.5, 0.03),
    "ewt": Portion(2.5, 0.3),
    "frames": unrelated(1, 0.15),
    "topical-chat": Portion(2.8, 0.25),
    "sgd": Portion(1.5, 0.3),
    "banking": Portion(1.5, 0.1),
    "restaurants": Portion(1, 0.08),
    "clinc150": Portion(1.2, 0.3),
    "evi": Portion(0.4),
    "turns": Portion(1.2),
    "values": Portion(1.4, 0.05),
    "clauses": Portion(1.2, 0.3),
    "boundaries": Portion(0.5, 0.05),
    "unparsed-read-outs": Portion(1.3),
    "swapped-values": Portion(1.5, 0.05),
    "reworded-examples": Portion(2, 0.15),
}
