"""How many words of each corpus are generated or labelled. A teacher labels about 1,200 words a second on a core."""

ALL = 1_000_000

REWORDED = {
    "reworded-web": (("ewt", "ewt", "ewt", "gum-written"), 500_000),
    "reworded-talk": (("gum-spoken",), 50_000),
    "reworded-examples": (("turns", "turns", "values", "clauses", "clauses", "boundaries"), 230_000),
    "reworded-repairs": (("repairs",), 400_000),
}
SWAPPED_VALUES = 150_000
CORRECTED = 300_000
PRECEDED = 1_200_000  # drawn; about a fifth are kept
BEGINNINGS = 160_000
STRUCTURES = 50_000  # sentences

# Speech, of which it is not known which words were meant.
FOR_REPAIR_TEACHER = {
    "meetings": 520_000,
    "rev16": 130_000,
    "earnings": 140_000,
    "primock57": ALL,
    "primock-pauses": ALL,
    "ami-pauses": 50_000,
    "earnings-values": 35_000,
    "childes": 40_000,
    "learners": ALL,
    "turns": ALL,
}
# Corpora whose roles are spans. The first teacher parses them for the second, and the second for the small network.
SPANNED = {"masc": (ALL, ALL), "frames": (110_000, 230_000), "roles": (ALL, ALL)}
ENDINGS = {"endings": ALL}
FOR_PARSING_TEACHER = {
    **dict.fromkeys(("ewt", "gum-written", "gum-spoken", "learners", "childes"), ALL),
    "atis": 30_000,
    "ami": 90_000,
    "meetings": 80_000,
    "rev16": 60_000,
    "earnings": 70_000,
    "primock57": 50_000,
    **dict.fromkeys(("primock-pauses", "ami-pauses", "earnings-values", "slurp-slots", "nlu++", "restaurants"), ALL),
    "topical-chat": 200_000,
    "sgd": 80_000,
    "taskmaster4": 20_000,
    "slurp": 50_000,
    "clinc150": 80_000,
    "snips": 45_000,
    "banking": 55_000,
    "evi": 18_000,
    **dict.fromkeys(("repairs", "punctuated-repairs", "turns", "values", "clauses"), ALL),
    **dict.fromkeys(("boundaries", "punctuated-boundaries"), ALL),
    "read-outs": 30_000,
    **dict.fromkeys(("swapped-values", "reworded-web", "reworded-talk", "reworded-examples"), ALL),
}
