"""The forms that parses are written in."""

import json
from enum import StrEnum
from typing import Any

from midsentence.formats.pretty import pretty, printable
from midsentence.results import Utterance


class Output(StrEnum):
    PRETTY = "pretty"
    JSONL = "jsonl"
    CONLLU = "conllu"
    FLUENT = "fluent"

    @property
    def suffix(self) -> str:
        return {Output.PRETTY: ".pretty.txt", Output.FLUENT: ".fluent.txt"}.get(self, f".{self}")

    def write(self, utterance: Utterance, sentence_id: str) -> str:
        match self:
            case Output.PRETTY:
                return pretty(utterance) + "\n"
            case Output.JSONL:
                return json_line(utterance.to_dict())
            case Output.FLUENT:
                return printable(utterance.fluent) + "\n" if utterance.fluent else ""
            case Output.CONLLU:
                from midsentence.formats.conll import to_conllu  # on use: it is slow to import

                return to_conllu(utterance, sentence_id)


def json_line(record: dict[str, Any]) -> str:
    return json.dumps(record, ensure_ascii=False) + "\n"
