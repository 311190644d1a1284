"""ElevenLabs' Scribe: a response, or a log of live messages. Times are in seconds."""

from collections.abc import Iterator, Sequence

from midsentence.transcripts.entries import Entry, by_time, on_channel
from midsentence.transcripts.notation.times import in_seconds
from midsentence.transcripts.recognisers import Record, first_of

_FINAL, _TIMED_FINAL = "committed_transcript", "committed_transcript_with_timestamps"
_LIVE = (_FINAL, _TIMED_FINAL, "partial_transcript", "committed_transcript_entities")


def recognises(record: Record) -> bool:
    if record.get("message_type") in _LIVE:
        return True
    transcript = first_of(record, "transcripts") or record
    is_scribes_word = first_of(transcript, "words").get("type") in ("word", "spacing", "audio_event")
    return is_scribes_word or (transcript.get("words") == [] and "language_probability" in transcript)


def read(records: Sequence[Record]) -> Iterator[Entry]:
    records = [record for record in records if record.get("message_type") in (None, _FINAL, _TIMED_FINAL)]
    for record, following in zip(records, [*records[1:], {}], strict=False):
        # A live transcript is sent again with its times, if those were asked for.
        if record.get("message_type") != _FINAL or following.get("message_type") != _TIMED_FINAL:
            yield from by_time(entry for channel in record.get("transcripts") or [record] for entry in _words(channel))


def _words(channel: Record) -> Iterator[Entry]:
    if not channel.get("words"):
        yield Entry(channel.get("text", ""))
    names = channel.get("speaker_names") or {}
    for word in channel.get("words") or ():
        if word.get("type") not in ("spacing", "audio_event"):
            speaker = names.get(word.get("speaker_id")) or word.get("speaker_id")
            speaker = speaker or on_channel(word.get("channel_index", channel.get("channel_index")), None)
            yield Entry(word["text"], in_seconds(word.get("start")), in_seconds(word.get("end")), speaker=speaker)
