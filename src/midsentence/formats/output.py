"""The forms that parses are written in."""

import unicodedata
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import Any, cast

from midsentence.dialogue.pronouns import referent
from midsentence.dialogue.settling import Settled, settle
from midsentence.dialogue.spoken import Spoken
from midsentence.engine.protocol import Model
from midsentence.formats import table
from midsentence.formats.bio import to_bio
from midsentence.formats.escaping import json_line, printable
from midsentence.formats.formatted import formatted_if_bare, formatted_lines
from midsentence.formats.pretty import pretty
from midsentence.formats.subtitles.layout import USUAL_LIMITS, CueLimits
from midsentence.formats.subtitles.rows import Row, rows_of
from midsentence.formats.subtitles.writing import write_cues

Part = str | Row


class Output(StrEnum):
    """Any process makes `parts` of any stretch of speech, and one `assemble`s them in order after the `header`."""

    PRETTY = "pretty"
    JSONL = "jsonl"
    CONLLU = "conllu"
    CSV = "csv"
    FLUENT = "fluent"
    FORMATTED = "formatted"
    BIO = "bio"
    SRT = "srt"
    VTT = "vtt"

    @property
    def suffix(self) -> str:
        longer = {Output.PRETTY: ".pretty.txt", Output.FLUENT: ".fluent.txt", Output.BIO: ".bio.jsonl"}
        return ".formatted.txt" if self is Output.FORMATTED else longer.get(self, f".{self}")

    @property
    def header(self) -> str:
        return {Output.CSV: table.csv_lines([table.COLUMNS]), Output.VTT: "WEBVTT\n\n"}.get(self, "")

    @property
    def is_subtitles(self) -> bool:
        return self in (Output.SRT, Output.VTT)

    def parts(self, model: Model, speech: Iterable[Spoken], file: str | None, label: str = "input") -> Iterator[Part]:
        """`label` starts the utterances' ids if they are from no file."""
        if self.is_subtitles:
            return rows_of(formatted_if_bare(model, settle(speech)))
        if self is Output.FORMATTED:
            return formatted_lines(model, settle(speech))
        if self is Output.FLUENT:
            return map(_fluent_line, settle(speech))
        # A CoNLL-U sentence id has no spaces, and a slash is reserved.
        name = "_".join((file or label).replace("/", "_").split())
        if self is Output.CONLLU:  # a correction marks its old words, which may be in an earlier sentence
            return (_conllu(settled, file, f"{name}-{settled.spoken.place}") for settled in settle(speech))
        return (self._written(spoken, file, f"{name}-{spoken.place}") for spoken in speech)

    def assemble(self, parts: Iterable[Part], limits: CueLimits = USUAL_LIMITS, is_live: bool = False) -> Iterable[str]:
        """The texts to write. `limits` and `is_live` are for subtitles, as in `write_cues`."""
        if self.is_subtitles:
            return write_cues(cast(Iterable[Row], parts), limits, is_vtt=self is Output.VTT, is_live=is_live)
        return cast(Iterable[str], parts)

    def _written(self, spoken: Spoken, file: str | None, utterance_id: str) -> str:
        source = {} if file is None else {"file": file}
        match self:
            case Output.JSONL:
                return json_line(source | _with_referents(spoken))
            case Output.CSV:
                return table.to_csv(spoken.utterance, utterance_id, file)
            case Output.BIO:
                return json_line(source | to_bio(spoken.utterance))
            case _:
                return pretty(spoken.utterance) + "\n"


def _conllu(settled: Settled, file: str | None, utterance_id: str) -> str:
    from midsentence.formats.conll import to_conllu  # on use: it is slow to import

    spoken = settled.spoken
    text = to_conllu(spoken.utterance, utterance_id, prompt=spoken.prompt, group=settled.group.utterances)
    rows = [row.split("\t") for row in text.split("\n")]
    comments = [] if file is None else [[f"# file = {unicodedata.normalize('NFC', file)}"]]
    return "\n".join("\t".join(map(printable, cells)) for cells in comments + rows)


def _fluent_line(settled: Settled) -> str:
    speaker, text = settled.spoken.utterance.speaker, settled.text
    return printable(f"{speaker}: {text}" if speaker else text) + "\n" if text else ""


def _with_referents(spoken: Spoken) -> dict[str, Any]:
    utterance = spoken.utterance
    record = utterance.to_dict()
    if utterance.speaker:
        for clause, written in zip(utterance.clauses, record["clauses"], strict=True):
            for role, fields in zip(clause.roles, written["roles"], strict=True):
                if name := referent(role, utterance, spoken.addressee):
                    fields["refers_to"] = name
    return record
