"""Running a network on test cases and counting what it gets right."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import mean

from midsentence.papers.activity import PaperNetwork
from midsentence.papers.analysis import Analysis, head_of
from midsentence.papers.buffers import Spoken, speak


@dataclass(frozen=True)
class Case:
    speech: Sequence[Spoken]
    answer: Analysis

    @classmethod
    def from_text(cls, answer: str, heard: str | None = None) -> "Case":
        analysis = Analysis.from_text(answer)
        return cls(speak(analysis.words if heard is None else heard.lower().split()), analysis)

    @property
    def text(self) -> str:
        return " ".join(spoken.word for spoken in self.speech)


def clean(sentences: Iterable[Analysis]) -> list[Case]:
    return [Case(speak(sentence.words), sentence) for sentence in sentences]


def score(network: PaperNetwork, cases: Sequence[Case]) -> dict[str, float]:
    """The share of sentences with all their roles, whole parse, phrase blocks, and blocks' head words right."""
    lexicon, marks = network.lexicon, []

    def heads(analysis: Analysis) -> list[str]:
        found = [block.words[head_of(block.words, lexicon)] for block in analysis.blocks]
        return [word for word in found if "determiner" not in lexicon.features_of(word)]

    for case in cases:
        parse, answer = network.read(network.run(case.speech)), case.answer
        marks.append(
            {
                "roles": parse.roles(lexicon) == answer.roles(lexicon),
                "whole": parse == answer,
                "blocks": [block.words for block in parse.blocks] == [block.words for block in answer.blocks],
                "heads": heads(parse) == heads(answer),
            }
        )
    return {column: float(mean(mark[column] for mark in marks)) for column in marks[0]}
