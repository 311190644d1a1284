"""AssemblyAI: a transcript, or a log of streaming messages. Times are in milliseconds."""

from collections.abc import Iterator, Sequence

from midsentence.transcripts.entries import Entry, by_time, segment
from midsentence.transcripts.notation.times import in_seconds
from midsentence.transcripts.recognisers import Record, first_of

_STREAMING = ("Begin", "Turn", "SpeakerRevision", "LLMGatewayResponse")  # the last repeats a turn


def recognises(record: Record) -> bool:
    if record.get("type") in _STREAMING or record.get("message_type") in ("PartialTranscript", "FinalTranscript"):
        return True
    if "text" not in record and "utterances" not in record:
        return False
    word = first_of(record, "words") or first_of(first_of(record, "utterances"), "words")
    return (
        "audio_url" in record
        or (record.get("status") == "completed" and {"text", "start"} <= word.keys())
        or ("confidence" in record and {"text", "confidence"} <= word.keys() and isinstance(word.get("start"), int))
    )


def read(records: Sequence[Record]) -> Iterator[Entry]:
    turns: dict[int, Record] = {}  # of the session under way. Each message replaces the last for its turn.
    for record in [*records, {"type": "Begin"}]:
        if record.get("type") == "Turn":
            turns[record["turn_order"]] = record
        elif record.get("type") == "SpeakerRevision":
            for revision in record["revisions"]:
                if turn := turns.get(revision["turn_order"]):
                    turns[revision["turn_order"]] = turn | revision | {"words": revision.get("words") or turn["words"]}
        elif record.get("type") == "Begin":
            yield from (entry for order in sorted(turns) for entry in _turn(turns[order]))
            turns = {}
        elif record.get("type") not in _STREAMING and record.get("message_type") != "PartialTranscript":
            yield from by_time(entry for turn in record.get("utterances") or [record] for entry in _turn(turn))


def _turn(turn: Record) -> list[Entry]:
    whole = segment(turn.get("text") or turn.get("transcript") or "", *_times(turn), _speaker(turn))
    words = turn.get("words") or ()
    timed = [Entry(word["text"], *_times(word), speaker=_speaker(word, turn), cue=whole.cue) for word in words]
    return timed or [whole]


def _times(record: Record) -> tuple[float | None, float | None]:
    return in_seconds(record.get("start"), 1000), in_seconds(record.get("end"), 1000)


def _speaker(*records: Record) -> str | int | None:
    names = (record.get(key) for record in records for key in ("speaker", "speaker_label", "channel"))
    name = next((name for name in names if name is not None), None)
    return None if name in ("UNKNOWN", "PENDING") else name
