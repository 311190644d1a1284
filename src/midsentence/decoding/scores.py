"""What the networks give the decoder."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from midsentence.decoding.arrays import Floats, Integers


class Decisions(NamedTuple):
    """The revising level's output for B utterances of N words, with P verbs among them and R role labels.

    A network from an older model file may lack the fields that have a default.
    """

    pos: Integers  # [B, N]
    heads: Integers  # [B, N]: the best column of `arcs`
    deps: Integers  # [B, N]
    disfluency: Floats  # [B, N, 3]: probabilities
    animate: Floats  # [B, N, 1]: logits
    arcs: Floats  # [B, N, N + 1]: the diagonal is the root, and the last column a head not yet heard
    early_roles: Floats  # [B, N, R]: the probabilities of each word's role under a verb not yet heard
    verbs: Integers  # [P, 2]: the utterance and the word, in order, after one dummy
    roles: Floats  # [P, N, R]: probabilities
    expects: Floats  # [P, 1, R]: logits of the roles still to come
    senses: Floats  # [P, 1, sense width]
    complete: Floats  # [B, 1]: logits
    mood: Floats  # [B, 4]: logits
    early_expects: Floats  # [B, R]: logits
    is_final: NDArray[np.bool_]  # [B, 1]: whether it was read as finished, as it is once it looks complete
    values: Floats | None = None  # [B, N, value tags]: probabilities
    suspicion: Floats | None = None  # [B, N, 2]: logits of being in a repair, and of correcting an earlier utterance
    clauses: Floats | None = None  # [P, 1, statuses + tenses + 1]: logits, the last of being negated
    turn: Floats | None = None  # [B, 1 + acts]: logits, the first of the end of the turn
    value_labels: Floats | None = None  # [B, N, 1 + bounds + hints]: logits, the first of being rejected


class ContextScores(NamedTuple):
    """The context network's probabilities for N words. An older network lacks the fields that have a default."""

    hesitation: Floats  # [N]
    anchors: Floats  # [N, 3]: that no repair is made at a word, that one is, and that it is a cancel
    # [N, 4, N]: for a repair made at a word, the first and last old word, the term's first, and the last new one.
    # The anchor itself stands for no term, and the word before it for no new words.
    pointers: Floats
    punctuation: Floats | None = None  # [N, marks]: of the mark after the word
    cases: Floats | None = None  # [N, cases]
    marker: Floats | None = None  # [N]: that it is in a filler use of "like", "you know" or "I mean"
