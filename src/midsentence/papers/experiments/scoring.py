"""Running a network on test cases and marking what it gets right."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from midsentence.papers.activity import PaperNetwork
from midsentence.papers.analysis import Analysis, head_of
from midsentence.papers.buffers import Spoken, speak
from midsentence.papers.errors import CapacityError
from midsentence.papers.listener import PaperModel

Column = Literal["roles", "whole", "blocks", "heads"]


@dataclass(frozen=True)
class Case:
    """A test case: the speech, the wanted parse, and the original sentence if the speech is a changed one."""

    speech: tuple[Spoken, ...]
    answer: Analysis
    original: Analysis | None = None

    @classmethod
    def from_text(cls, answer: str, heard: str | None = None) -> "Case":
        """Make a case from a parse in the corpora's notation. Its own words are spoken unless `heard` is given."""
        analysis = Analysis.from_text(answer)
        return cls(speech=speak(analysis.words if heard is None else heard.lower().split()), answer=analysis)

    @classmethod
    def of(cls, sentence: Analysis) -> "Case":
        """Make a case of a sentence spoken as in training."""
        return cls(speech=speak(sentence.words), answer=sentence)

    @property
    def words(self) -> list[str]:
        """The words that are heard."""
        return [spoken.word for spoken in self.speech]


def clean(sentences: Iterable[Analysis]) -> list[Case]:
    """Make a case of each sentence, unchanged."""
    return [Case.of(sentence) for sentence in sentences]


def mark(network: PaperNetwork, case: Case) -> dict[Column, bool]:
    """Whether all the roles, the whole parse, the phrase blocks, and the blocks' head words are right."""
    lexicon = network.lexicon
    parse, answer = network.read(network.run(case.speech)), case.answer

    def heads(analysis: Analysis) -> list[str]:
        found = [block.words[head_of(block.words, lexicon)] for block in analysis.blocks]
        return [word for word in found if "determiner" not in lexicon.features_of(word)]

    return {
        "roles": parse.roles(lexicon) == answer.roles(lexicon),
        "whole": parse == answer,
        "blocks": [block.words for block in parse.blocks] == [block.words for block in answer.blocks],
        "heads": heads(parse) == heads(answer),
    }


def is_refused(network: PaperNetwork, sentence: Analysis) -> bool:
    """Whether a parser with this network raises CapacityError at some word of the sentence."""
    model = PaperModel(network)
    try:
        model.parse([model.tokens(" ".join(sentence.words), 0, None, None)], split=False)
    except CapacityError:
        return True
    return False


class Scorer:
    """Scores one network, and runs it on each case only once."""

    def __init__(self, network: PaperNetwork) -> None:
        self.network = network
        self._marks: dict[tuple[tuple[Spoken, ...], Analysis], dict[Column, bool]] = {}

    def share(self, cases: Sequence[Case], column: Column) -> float:
        """The share of the cases that are right in this respect."""
        for case in cases:
            if (case.speech, case.answer) not in self._marks:
                self._marks[case.speech, case.answer] = mark(self.network, case)
        return sum(self._marks[case.speech, case.answer][column] for case in cases) / len(cases)
