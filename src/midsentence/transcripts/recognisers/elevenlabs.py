"""ElevenLabs' Scribe. Times are in seconds."""

from collections.abc import Iterator, Sequence

from midsentence.transcripts.entries import Entry, by_time, on_channel
from midsentence.transcripts.notation.times import in_seconds
from midsentence.transcripts.recognisers import Record, first_of


def recognises(record: Record) -> bool:
    transcript = first_of(record, "transcripts") or record
    is_scribes_word = first_of(transcript, "words").get("type") in ("word", "spacing", "audio_event")
    return is_scribes_word or (transcript.get("words") == [] and "language_probability" in transcript)


def read(records: Sequence[Record]) -> Iterator[Entry]:
    for record in records:
        channels = record.get("transcripts") or [record]
        yield from by_time(entry for channel in channels for entry in _words(channel))


def _words(channel: Record) -> Iterator[Entry]:
    for word in channel["words"]:
        if word["type"] not in ("spacing", "audio_event"):
            speaker = word.get("speaker_id") or on_channel(
                word.get("channel_index", channel.get("channel_index")), None
            )
            yield Entry(word["text"], in_seconds(word.get("start")), in_seconds(word.get("end")), speaker=speaker)
