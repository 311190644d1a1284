"""What can go wrong with the paper networks."""

from midsentence.errors import InputError


class LexiconError(InputError):
    """A word cannot be used or added."""


class UnknownWordError(LexiconError):
    """A word is not in the network's lexicon.

    Attributes:
        word: The word, in lower case.
    """

    def __init__(self, word: str, lexicon_size: int) -> None:
        super().__init__(word, lexicon_size)
        self.word = word

    def __str__(self) -> str:
        return (
            f"{self.word!r} is not among this network's {self.args[1]} words; "
            f"parser.model.add_word({self.word!r}, like=...) adds it without training"
        )


class CapacityError(InputError):
    """A sentence has more phrases, clauses or words than the network has room for."""
