"""The 1989 network's lexicon and sentences."""

from importlib.resources import files

from midsentence.papers.analysis import Analysis, read_corpus
from midsentence.papers.lexicon import FeatureLexicon

_DATA = files("midsentence.papers.jain1989")
LEXICON = FeatureLexicon.from_text((_DATA / "lexicon.txt").read_text("utf-8"))
FORMAT_1_LEXICON = FeatureLexicon.from_text((_DATA / "lexicon_format1.txt").read_text("utf-8"))


def read_sentences(name: str) -> list[Analysis]:
    """Read the "phrase" or "structure" sentences, which train those levels, or the "development" or "test" ones."""
    return read_corpus((_DATA / f"{name}_sentences.txt").read_text("utf-8"))
