"""Every corpus of the recipe: its reader, its amount, and its weight for each network. `rows.Row` names the columns."""

from recipes.english.augmentation import variants
from recipes.english.corpora import (
    ami,
    earnings,
    evi,
    frames,
    icsi,
    pauses,
    plain,
    podcasts,
    polyai,
    propbank,
    sgd,
    slurp,
    treebanks,
    written,
    written_repairs,
)
from recipes.english.rows import ALL, Kind, Row, make, read

# Real speech has its own disfluencies; typed text is given some.
PROSE = Kind(parser_noise=0.12, context_noise=0.3)
UNRELATED = Kind(parser_noise=0.09, context_noise=0.15, sizes=(1, 1, 1, 2), in_order=False)
TALK = Kind(parser_noise=0.02, context_noise=0.03, sizes=(1, 1, 2, 3, 4, 5))
EDITED_TALK = Kind(parser_noise=0.1, context_noise=0.3, sizes=(1, 2, 3, 4, 5, 6, 8))
REQUESTS = Kind(parser_noise=0.14, context_noise=0.4)
EXAMPLES = Kind(parser_noise=0.06, context_noise=0.12)
AS_SAID = Kind(parser_noise=0.0, context_noise=0.0)
PUNCTUATED = Kind(parser_noise=0.0, context_noise=0.0, needs_punctuation=True)

TREEBANKS = ("ewt", "gum-spoken", "gum-written", "atis", "learners", "childes")
_VALUED = "values readings sgd restaurants slurp-slots gum-spoken gum-written nlu++ evi"
_TYPED = "ewt topical-chat sgd banking clinc150 slurp snips taskmaster4"
_TO_MACHINES = "sgd restaurants slurp clinc150 banking nlu++ taskmaster4"

# fmt: off
TABLE = {
    # Trees and roles that people gave.
    "ewt": Row(read(treebanks.read_ewt, "ud-ewt propbank-ewt"), PROSE, held_out=30, parsed=ALL,
               teacher=38, repair_teacher=3, parser=9, context=1, slots=2),
    "gum-written": Row(read(treebanks.read_gum, "ud-gum-open", spoken=False), PROSE, is_well_written=True, parsed=ALL,
                       teacher=8, parser=2.2, context=0.6, slots=1.5),
    "gum-spoken": Row(read(treebanks.read_gum, "ud-gum-open", spoken=True), TALK, held_out=30, is_well_written=True,
                      parsed=ALL, teacher=6, repair_teacher=6, parser=1.8, context=0.8, slots=0.5),
    "atis": Row(read(treebanks.read_atis, "ud-atis"), UNRELATED, parsed=ALL, teacher=0.9, parser=0.6),
    "learners": Row(read(treebanks.read_learners, "ud-eslspok"), UNRELATED, repaired=True, parsed=ALL,
                    teacher=0.5, parser=0.2),
    "childes": Row(read(treebanks.read_childes, "ud-childes"), UNRELATED, words=60_000, repaired=True, parsed=ALL,
                   teacher=1.4, parser=0.7),
    "masc": Row(read(propbank.read_masc, "masc-propbank"), PROSE, has_spans=True, parsed=ALL, teacher=5, parser=1.8),
    "frames": Row(read(frames.read_examples, "propbank-frames ud-ewt propbank-ewt"), UNRELATED, has_spans=True,
                  parsed=ALL, teacher=8, parser=5.5, context=0.6),
    # Real talk.
    "ami": Row(read(ami.read_ami, "ami", annotated=True), TALK, held_out=30, parsed=100_000,
               repair_teacher=66, parser=1.2, stumbles=1.5, context=3),
    "meetings": Row(read(ami.read_ami, "ami", annotated=False), TALK, repaired=True, parsed=100_000,
                    parser=1.2, stumbles=3, context=6.5),
    "icsi": Row(read(icsi.read_icsi, "icsi"), TALK, repaired=True, parsed=100_000,
                parser=1.2, stumbles=3.5, context=7),
    "rev16": Row(read(plain.read_rev16, "rev16"), TALK, is_well_written=True, repaired=True, parsed=100_000,
                 parser=1.3, stumbles=1.2, context=2.4),
    "earnings": Row(read(plain.read_plain, "text/earnings", text="earnings", typed=False), TALK, words=500_000,
                    is_well_written=True, repaired=True, parsed=100_000,
                    parser=1.2, stumbles=0.8, boundaries=0.8, context=3, slots=1),
    "primock57": Row(read(plain.read_plain, "text/primock57", text="primock57", typed=False), TALK,
                     is_well_written=True, repaired=True, parsed=ALL, parser=1.2, context=1, slots=1),
    "podcasts": Row(read(podcasts.read_podcasts, "podcasts", verbatim=False), EDITED_TALK, held_out=1000,
                    is_well_written=True, stumbles=2, boundaries=22, context=42),
    "podcast-talk": Row(read(podcasts.read_podcasts, "podcasts", verbatim=True), EDITED_TALK, words=400_000,
                        is_well_written=True, repaired=True, parsed=ALL, parser=4, context=2, slots=1),
    "primock-pauses": Row(read(pauses.read_primock_pauses, "primock57-times"), AS_SAID, held_out=10, repaired=True,
                          parsed=ALL, teacher=1.2, parser=0.45),
    "ami-pauses": Row(read(pauses.read_ami_pauses, "ami"), AS_SAID, words=50_000, held_out=10, repaired=True,
                      parsed=ALL, teacher=0.9, parser=0.3),
    "earnings-values": Row(read(earnings.read_earnings, "earnings21-entities"), AS_SAID, words=40_000, repaired=True,
                           parsed=ALL, teacher=0.9, parser=0.6, slots=1),
    "evi": Row(read(evi.read_evi, "evi"), AS_SAID, parsed=25_000, teacher=0.4, parser=0.45, context=0.2, slots=2),
    "disfl-qa": Row(read(plain.read_disfl_qa, "disfl-qa"), UNRELATED, repair_teacher=1, context=0.4),
    # Typed dialogue and commands.
    "topical-chat": Row(read(plain.read_plain, "text/topical-chat", text="topical-chat", typed=True), PROSE,
                        parsed=350_000, parser=4.5, boundaries=2.5, context=2, slots=1),
    "sgd": Row(read(sgd.read_sgd, "sgd-dialogues"), REQUESTS, is_well_written=True, parsed=130_000,
               teacher=1.6, parser=1.8, context=1.5, slots=6),
    "taskmaster4": Row(read(plain.read_requests, "text/taskmaster4", text="taskmaster4"), REQUESTS, parsed=20_000,
                       parser=0.3, context=0.2, slots=0.5),
    "slurp": Row(read(plain.read_requests, "text/slurp", text="slurp"), REQUESTS, parsed=ALL,
                 parser=1.1, context=1.2, slots=2),
    "slurp-slots": Row(read(slurp.read_slurp, "slurp-slots"), REQUESTS, parsed=ALL, teacher=0.9, parser=0.6, slots=2),
    "clinc150": Row(read(plain.read_requests, "text/clinc150", text="clinc150"), REQUESTS, parsed=ALL,
                    parser=1.8, context=1.8, slots=3),
    "snips": Row(read(plain.read_requests, "text/snips", text="snips"), REQUESTS, parsed=50_000,
                 parser=0.7, context=0.6, slots=1.5),
    "banking": Row(read(polyai.read_banking, "polyai"), EXAMPLES, held_out=8, parsed=80_000,
                   repair_teacher=1.5, parser=1.2, context=1, slots=1),
    "restaurants": Row(read(polyai.read_restaurants, "polyai"), EXAMPLES, parsed=ALL,
                       teacher=1.1, parser=1.1, context=0.5, slots=4),
    "nlu++": Row(read(polyai.read_nlu_plus_plus, "polyai"), EXAMPLES, parsed=ALL, teacher=0.8, parser=0.5, slots=3),
    # Written examples.
    "repairs": Row(read(written_repairs.read_repairs, "examples/repairs", needs_punctuation=False), EXAMPLES,
                   held_out=14, is_well_written=True, parsed=ALL, context=10.5),
    "punctuated-repairs": Row(read(written_repairs.read_repairs, "examples/repairs", needs_punctuation=True),
                              PUNCTUATED, parsed=ALL, parser=0.1, context=0.15),
    "fillers": Row(read(written_repairs.read_fillers, "examples/fillers"), EXAMPLES, held_out=14,
                   is_well_written=True, parsed=ALL, parser=0.2, context=0.4),
    "turns": Row(read(written.read_turns, "examples/turns"), EXAMPLES, held_out=16, repaired=True, parsed=ALL,
                 teacher=7.5, parser=4.5, context=0.6, slots=3),
    "replies": Row(read(written.read_turns, "examples/replies", folder="replies"), EXAMPLES, held_out=16,
                   repaired=True, parsed=ALL, parser=2.4, context=0.3, slots=1),
    "values": Row(read(written.read_values, "examples/values"), EXAMPLES, held_out=16, parsed=ALL,
                  teacher=3.5, parser=1.5, context=0.6, slots=8),
    "readings": Row(read(written.read_readings, "examples/readings"), EXAMPLES, held_out=16, is_well_written=True,
                    parsed=ALL, teacher=11, parser=2.5, context=1.2, slots=26),
    "long-readings": Row(read(written.read_readings, "examples/long-readings", folder="long-readings"), EXAMPLES,
                         held_out=16, is_well_written=True, parsed=ALL, parser=2.8, context=1.4, slots=42),
    "clauses": Row(read(written.read_clauses, "examples/clauses"), EXAMPLES, held_out=16, is_well_written=True,
                   parsed=ALL, teacher=5, parser=1.9, context=0.7),
    "roles": Row(read(written.read_roles, "examples/roles"), EXAMPLES, has_spans=True, parsed=ALL,
                 teacher=1.8, parser=0.9),
    "boundaries": Row(read(written.read_boundaries, "examples/boundaries", needs_punctuation=False), EXAMPLES,
                      held_out=14, is_well_written=True, parsed=ALL, parser=1.3, context=0.4),
    "punctuated-boundaries": Row(read(written.read_boundaries, "examples/boundaries", needs_punctuation=True),
                                 PUNCTUATED, parsed=ALL, parser=0.25),
    # Generated.
    "read-outs": Row(read(written.generate_read_outs, "", count=20_000), AS_SAID, parsed=30_000,
                     teacher=1.6, repair_teacher=1.5, parser=0.6, stumbles=1.3, context=0.7, slots=2),
    "structures": Row(make(variants.generate_structures, " ".join(TREEBANKS)), UNRELATED, words=700_000,
                      teacher=0.7, parser=4),
    "swapped-values": Row(make(variants.swap_values, "values " * 3 + "readings " * 3 + "restaurants nlu++ slurp-slots",
                               _VALUED),
                          EXAMPLES, words=300_000, parsed=ALL, teacher=1.5, parser=3.2, context=1, slots=14),
    "reworded-web": Row(make(variants.reword, "ewt ewt ewt gum-written"), PROSE, words=1_300_000, parsed=ALL,
                        parser=19),
    "reworded-talk": Row(make(variants.reword, "gum-spoken"), TALK, words=80_000, parsed=ALL, parser=1),
    "reworded-examples": Row(make(variants.reword, "turns turns values clauses clauses boundaries"), EXAMPLES,
                             words=300_000, parsed=ALL, parser=5.5, context=1, slots=2),
    "reworded-readings": Row(make(variants.reword, "readings"), EXAMPLES, words=200_000, parsed=ALL,
                             parser=1.5, slots=12),
    "reworded-repairs": Row(make(variants.reword, "repairs"), EXAMPLES, words=700_000, context=6),
    "lookalikes": Row(make(variants.mine_lookalikes, _TYPED), UNRELATED, context=1.5),
    # Generated from labelled corpora. Bare speech gives no sign of a stop before a correction.
    "joined-repairs": Row(make(variants.join_repairs, "repairs", needs_labels=True), EXAMPLES, parser=3.6),
    "later-repairs": Row(make(variants.select_later_repairs, "repairs", needs_labels=True), PUNCTUATED, parser=0.5),
    "joined-reworded-repairs": Row(make(variants.join_repairs, "reworded-repairs", needs_labels=True), EXAMPLES,
                                   parser=1.8),
    "later-reworded-repairs": Row(make(variants.select_later_repairs, "reworded-repairs", needs_labels=True),
                                  PUNCTUATED, parser=0.3),
    "corrections": Row(make(variants.add_corrections, "repairs",
                            "swapped-values swapped-values values values readings roles slurp sgd", needs_labels=True),
                       EXAMPLES, words=600_000, parser=2, context=4),
    "beginnings": Row(make(variants.cut_turns_short, "swapped-values reworded-examples turns turns " + _TO_MACHINES,
                           needs_labels=True),
                      EXAMPLES, words=250_000, parsed=ALL, parser=2.6),
}
# fmt: on
