"""The networks of Jain (1989) and Jain and Waibel (1990), their formalism, and their experiments."""

import os
from importlib.resources import as_file, files
from pathlib import Path

from midsentence.errors import ModelError
from midsentence.papers.activity import PaperNetwork, RoleTraces
from midsentence.papers.errors import CapacityError, LexiconError, UnknownWordError
from midsentence.papers.listener import PaperModel
from midsentence.papers.weights import WeightsFile

__all__ = ["CapacityError", "LexiconError", "PaperModel", "RoleTraces", "UnknownWordError", "load_model"]


def load_model(name: str, weights: str | os.PathLike[str] | None = None) -> PaperModel:
    """Load a paper's network, for `midsentence.Parser`.

    Args:
        name: "jain1989" or "jain1990".
        weights: A file written by `midsentence reproduce`, of this release or an earlier one. None for the bundled one.

    Raises:
        ModelError: The name is unknown, or the file is unreadable or is another network's.

    Example:
        >>> parser = midsentence.Parser(load_model("jain1989", "jain1989/weights.npz"))
    """
    if name not in ("jain1989", "jain1990"):
        raise ModelError(f"{name!r} is not a paper network: choose 'jain1989' or 'jain1990'")
    if weights is not None:
        saved = WeightsFile.read(Path(weights))
    else:
        with as_file(files(__name__) / name / "weights.npz") as bundled:
            saved = WeightsFile.read(bundled)
    network = _untrained(name, saved.version)
    saved.fill(network)
    return PaperModel(network)


def _untrained(name: str, version: int) -> PaperNetwork:
    # Imported on use, so that a program that wants only the formalism reads no corpus.
    if name == "jain1989":
        from midsentence.papers.jain1989 import corpus as corpus1989
        from midsentence.papers.jain1989.network import FORMAT_1_HIDDEN, Network1989

        if version == 1:
            return Network1989(corpus1989.FORMAT_1_LEXICON, hidden_count=FORMAT_1_HIDDEN)
        return Network1989(corpus1989.LEXICON)
    from midsentence.papers.jain1990 import corpus as corpus1990
    from midsentence.papers.jain1990.network import Design1990, Network1990

    if version == 1:
        return Network1990(corpus1990.read_lexicon("lexicon_format1.txt"), Design1990(slaved_slots=False))
    return Network1990(corpus1990.LEXICON)
