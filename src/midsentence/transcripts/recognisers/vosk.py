"""Vosk: its results one after another, or vosk-transcriber's file."""

from collections.abc import Iterator, Sequence

from midsentence.transcripts.entries import Entry
from midsentence.transcripts.notation.times import in_seconds
from midsentence.transcripts.recognisers import Record, first_of

_KEYS = {"text", "result", "alternatives", "partial", "partial_result", "spk", "spk_frames"}


def recognises(record: Record) -> bool:
    if "terms" in first_of(record, "monologues"):
        return True
    if "alternatives" in record:
        return "text" in first_of(record, "alternatives")
    return "partial" in record or (
        "text" in record and (record.keys() <= _KEYS or "conf" in first_of(record, "result"))
    )


def read(records: Sequence[Record]) -> Iterator[Entry]:
    for record in records:
        if "monologues" in record:
            terms = (term for monologue in record["monologues"] for term in monologue["terms"])
            yield from (Entry(term["text"], in_seconds(term["start"]), in_seconds(term["end"])) for term in terms)
        elif "partial" not in record:
            best = first_of(record, "alternatives") or record
            words = best.get("result") or ()
            timed = [Entry(word["word"], in_seconds(word["start"]), in_seconds(word["end"])) for word in words]
            yield from timed or [Entry(best["text"])]
