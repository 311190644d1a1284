"""What Jain and Waibel (1990) claim, paraphrased, and the bar that each claim must clear."""

from statistics import mean

from midsentence.papers.experiments.study import A_LOSS, NO_LOSS, Claim, Measures, difference, in_most_seeds, share

NOISES = ("words 30% shorter", "words 30% longer", "silences", "determiners deleted", "ahh", "repetitions")


def _noise_tolerance(measures: Measures, variant: str) -> float:
    """Roles right under noise, relative to the same network on clean sentences."""
    noisy = mean(measures[f"{variant}{noise}: roles"] for noise in NOISES)
    return noisy / max(measures[f"{variant}training sample: roles"], 0.01)


def _cost_of_sharing(measures: Measures) -> float:
    return _noise_tolerance(measures, "unshared by Adam, ") - _noise_tolerance(measures, "shared by Adam, ")


def _cost_of_speed(measures: Measures) -> float:
    worst = min(measures["words 30% shorter: whole"], measures["words 30% longer: whole"])
    return measures["training sample: whole"] - worst


def _structural_less_phrasal_errors(measures: Measures) -> float:
    blocks_right = measures["a phrase replaced: blocks"]
    return (blocks_right - measures["a phrase replaced: whole"]) - (1 - blocks_right)


# fmt: off
CLAIMS = (
    share("IV", "The assembled modules model the training set with no fine-tuning",
          "whole parse", "training: whole", 0.95),
    in_most_seeds("IIIa", '"Fido dug up a bone near the tree in the garden" parses', "whole parse", "Fido: whole"),
    in_most_seeds("IIIa", '"I know the man who John says Mary gave the book" parses', "whole parse", "I know: whole"),
    in_most_seeds("IVa", '"The dog who ate the snake was given a bone" parses, untrained',
                  "whole parse", "figure 2: whole"),
    in_most_seeds("IVa", "At first, four blocks are expected in one clause",
                  'mapping before "the" is stored', "expects one clause"),
    in_most_seeds("IVa", '"The" raises the expectation of an embedded clause',
                  'blocks 2 to 4 map to clause 2 after "the"', "expects embedding"),
    in_most_seeds("IVa", "The relative link is expected with it", 'unit above 0.5 before "who"', "expects relative"),
    in_most_seeds("IVa", '"Ate" settles an embedded clause of three phrases',
                  'mapping of blocks 1 to 5 after "ate"', "decides embedding"),
    in_most_seeds("IVa", "The main clause is first taken as Agent/Action/Patient",
                  'strongest roles after "dog" and "snake"', "expects active"),
    in_most_seeds("IVa", '"Was given" makes its subject the recipient',
                  'strongest role before "was" and after "given"', "revises to recipient"),
    in_most_seeds("IVa", "A fourth phrase is then expected, as agent",
                  "strongest role of the empty place, above 0.2", "expects agent"),
    in_most_seeds("IVa", "The embedded clause is predicted as Agent/Action/Patient",
                  'strongest roles after "who"', "expects active relative"),
    difference("IVb", "Words that differ only in ID need no training",
               "whole parse, against training", "other IDs throughout: whole", "training sample: whole", 0),
    in_most_seeds("IVb", '"Peter promised the mitt to the boy" parses', "whole parse", "other IDs: whole"),
    share("IVb", "Novel sentences parse", "whole parse, unseen with two clauses", "unseen, two clauses: whole", 0.75),
    share("IVb", "Replacing a word is almost always tolerated", "whole parse", "a word replaced: whole", 0.95),
    difference("IVb", "Replacing a phrase gives more errors",
               "whole parse, word less phrase", "a word replaced: whole", "a phrase replaced: whole", A_LOSS),
    Claim("IVb", "Those errors are mainly structural", "errors above the Phrase level, less errors in it",
          _structural_less_phrasal_errors, 0.01, "points"),
    share("IVb", "Interchanging clauses works quite well", "whole parse", "a clause replaced: whole", 0.85),
    difference("IVb", "Weight sharing helps generalisation", "whole parse on unseen, shared less unshared",
               "shared by Adam, unseen, two clauses: whole", "unshared by Adam, unseen, two clauses: whole", A_LOSS),
    share("IVc", "Ungrammatical verbs give no difficulty", "whole parse", "ungrammatical verbs: whole", 0.95),
    in_most_seeds("IVc", '"We am happy" parses', "whole parse", "we am: whole"),
    in_most_seeds("IVc", '"Peter was gave a bone to Fido" is read as active', "whole parse", "was gave, active: whole"),
    in_most_seeds("IVc", '"The bone was gave to the dog by the man" is read as passive',
                  "whole parse", "was gave, passive: whole"),
    share("IVc", "Single clauses with determiners deleted are right 85% of the time",
          "whole parse", "determiners deleted, one clause: whole", 0.85),
    difference("IVc", "Deleting determiners hurts sentences of several clauses more", "whole parse, one less more",
               "determiners deleted, one clause: whole", "determiners deleted, more clauses: whole", A_LOSS),
    share("IVc", "Deleting a preposition gives few errors", "roles right", "a preposition deleted: roles", 0.8),
    in_most_seeds("IVc", '"The book was given to the girl the man" parses', "whole parse", "no by: whole"),
    difference("IVc", 'Deleting an infinitive\'s "to" causes serious problems', "fall in whole parse",
               "training: whole", 'infinitive "to" deleted: whole', 0.3),
    Claim("IVc", "The network is somewhat sensitive to word speed",
          "fall in whole parse at the worse speed", _cost_of_speed, A_LOSS, "points"),
    difference("IVc", "Silences between words are tolerated",
               "whole parse, against training", "silences: whole", "training sample: whole", NO_LOSS),
    difference("IVc", '"Ahh" troubles it more than simpler networks',
               "roles right, 1989 less 1990", "1989 ahh: roles", "ahh: roles", A_LOSS),
    difference("IVc", "Repetitions trouble it more than simpler networks",
               "roles right, 1989 less 1990", "1989 repetitions: roles", "repetitions: roles", A_LOSS),
    Claim("IVc", "Conjecture: sharing the Phrase level's weights costs noise tolerance",
          "share of right roles kept under six noises, unshared less shared", _cost_of_sharing, A_LOSS, "points"),
)
# fmt: on
