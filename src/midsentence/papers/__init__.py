"""The networks of Jain (1989) and Jain and Waibel (1990), their formalism, and their experiments."""

import os
from importlib.resources import as_file, files
from pathlib import Path

from midsentence.errors import ModelError
from midsentence.papers.activity import PaperNetwork, RoleTraces
from midsentence.papers.errors import CapacityError, LexiconError, UnknownWordError
from midsentence.papers.listener import PaperModel
from midsentence.papers.weights import load_weights

__all__ = ["CapacityError", "LexiconError", "PaperModel", "RoleTraces", "UnknownWordError", "load_model"]


def load_model(name: str, weights: str | os.PathLike[str] | None = None) -> PaperModel:
    """Load "jain1989" or "jain1990", with the bundled weights or a file written by `midsentence reproduce`."""
    network = _untrained(name)
    if weights is not None:
        load_weights(network, Path(weights))
    else:
        with as_file(files(__name__) / name / "weights.npz") as bundled:
            load_weights(network, bundled)
    return PaperModel(network)


def _untrained(name: str) -> PaperNetwork:
    # Imported on use, so that a program that wants only the formalism reads no corpus.
    if name == "jain1989":
        from midsentence.papers.jain1989 import network as network1989
        from midsentence.papers.jain1989 import training as training1989

        return network1989.Network1989(training1989.LEXICON)
    if name == "jain1990":
        from midsentence.papers.jain1990 import network as network1990
        from midsentence.papers.jain1990 import training as training1990

        return network1990.Network1990(training1990.LEXICON)
    raise ModelError(f"{name!r} is not a paper network: choose 'jain1989' or 'jain1990'")
