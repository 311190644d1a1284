"""All that a model knows besides its weights."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from midsentence.decoding.labels import Labels
from midsentence.decoding.verbs import Verbs
from midsentence.engine.vocabulary import Vocabulary
from midsentence.text.tokens import Splitter


@dataclass(frozen=True)
class Lexicon:
    labels: Labels
    splitter: Splitter
    vocabulary: Vocabulary
    verbs: Verbs
    vectors: NDArray[np.int8]  # [pieces, width]: the fixed table
