"""Rev AI: a transcript, or a log of streaming messages."""

from collections.abc import Iterator, Sequence

from midsentence.transcripts.entries import Entry
from midsentence.transcripts.notation.times import in_seconds
from midsentence.transcripts.recognisers import Record, first_of


def recognises(record: Record) -> bool:
    is_message = record.get("type") in ("partial", "final") and "elements" in record
    return is_message or record.get("monologues") == [] or "elements" in first_of(record, "monologues")


def read(records: Sequence[Record]) -> Iterator[Entry]:
    for record in records:
        monologues = [] if record.get("type") == "partial" else record.get("monologues", [record])
        for monologue in monologues:
            name = (monologue.get("speaker_info") or {}).get("display_name") or monologue.get("speaker_name")
            speaker = name or monologue.get("speaker", monologue.get("speaker_id"))
            for element in monologue["elements"]:
                yield Entry(
                    text=element["value"],
                    start=in_seconds(element.get("ts")),
                    end=in_seconds(element.get("end_ts")),
                    speaker=speaker,
                    attaches=element["type"] == "punct",
                )
