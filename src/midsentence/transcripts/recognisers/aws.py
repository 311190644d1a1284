"""Amazon Transcribe's batch result."""

from collections.abc import Iterator, Sequence

from midsentence.transcripts.entries import Entry, by_time
from midsentence.transcripts.notation.times import in_seconds
from midsentence.transcripts.recognisers import Record


def recognises(record: Record) -> bool:
    return isinstance(record.get("results"), dict) and {"transcripts", "items"} <= record["results"].keys()


def read(records: Sequence[Record]) -> Iterator[Entry]:
    for record in records:
        results = record["results"]
        # Older results name a word's speaker only in a second list, under the word's start.
        turns = (results.get("speaker_labels") or {}).get("segments", ())
        speakers = {item["start_time"]: item["speaker_label"] for turn in turns for item in turn["items"]}
        channels = (results.get("channel_labels") or {}).get("channels") or [results]
        yield from by_time(_word(item, channel, speakers) for channel in channels for item in channel["items"])


def _word(item: Record, channel: Record, speakers: dict[str, str]) -> Entry:
    return Entry(
        text=item["alternatives"][0]["content"],
        start=in_seconds(item.get("start_time")),
        end=in_seconds(item.get("end_time")),
        speaker=item.get("speaker_label") or channel.get("channel_label") or speakers.get(item.get("start_time", "")),
        attaches=item["type"] == "punctuation",
    )
