"""The forms that parses are written in."""

import json
from enum import StrEnum
from typing import Any

from midsentence.formats import table
from midsentence.formats.bio import to_bio
from midsentence.formats.pretty import pretty, printable
from midsentence.results import Utterance


class Output(StrEnum):
    PRETTY = "pretty"
    JSONL = "jsonl"
    CONLLU = "conllu"
    CSV = "csv"
    FLUENT = "fluent"
    BIO = "bio"

    @property
    def suffix(self) -> str:
        longer = {Output.PRETTY: ".pretty.txt", Output.FLUENT: ".fluent.txt", Output.BIO: ".bio.jsonl"}
        return longer.get(self, f".{self}")

    @property
    def header(self) -> str:
        return table.header() if self is Output.CSV else ""

    def write(self, utterance: Utterance, sentence_id: str) -> str:
        match self:
            case Output.PRETTY:
                return pretty(utterance) + "\n"
            case Output.JSONL:
                return json_line(utterance.to_dict())
            case Output.FLUENT:
                speaker = f"{utterance.speaker}: " if utterance.speaker else ""
                return printable(speaker + utterance.fluent) + "\n" if utterance.fluent else ""
            case Output.CSV:
                return table.to_csv(utterance, sentence_id)
            case Output.BIO:
                return json_line(to_bio(utterance))
            case Output.CONLLU:
                from midsentence.formats.conll import to_conllu  # on use: it is slow to import

                return to_conllu(utterance, sentence_id)


def json_line(record: dict[str, Any]) -> str:
    return json.dumps(record, ensure_ascii=False) + "\n"
