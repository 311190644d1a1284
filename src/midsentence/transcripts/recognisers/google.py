"""Google Cloud Speech-to-Text, versions 1 and 2: a response, the operation that holds it, or a streaming log."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from midsentence.errors import InputError
from midsentence.transcripts.entries import Entry, by_time, on_channel
from midsentence.transcripts.notation.times import in_seconds
from midsentence.transcripts.recognisers import Record, first_of, folded


def recognises(record: Record) -> bool:
    return any(map(_is_googles, _responses(record)))


def _is_googles(response: Record) -> bool:
    is_watsons = "result_index" in response  # IBM's results look much the same
    results = response["results"] if first_of(response, "results") else []
    bests = (first_of(result, "alternatives") for result in results if isinstance(result, dict))
    return not is_watsons and any(best.keys() & {"transcript", "words"} for best in bests)


def _responses(record: Record) -> list[Record]:
    """A batch of version 2 has one for each recording, under its address."""
    response = record["response"] if isinstance(record.get("response"), dict) else record
    if not isinstance(response.get("results"), dict):
        return [response]
    files = [folded(file) for file in response["results"].values() if isinstance(file, dict)]
    if errors := [file["error"] for file in files if file.get("error")]:
        raise InputError(f"the recogniser reported an error: {str(errors[0])[:200]!r}")
    holders = (file["inlineresult"] if isinstance(file.get("inlineresult"), dict) else file for file in files)
    return [holder["transcript"] for holder in holders if isinstance(holder.get("transcript"), dict)]


def read(records: Sequence[Record]) -> Iterator[Entry]:
    if len(records) > 1:  # a log of one stream
        yield from _recording([response for record in records for response in _responses(record)])
    else:
        yield from (entry for response in _responses(records[0]) for entry in _recording([response]))


def _recording(responses: Sequence[Record]) -> Iterator[Entry]:
    results = [folded(result) for response in responses for result in response.get("results", ())]
    is_stream = len(responses) > 1 and _has_interims(results)
    finals = [result for result in results if result.get("isfinal", not is_stream and "stability" not in result)]
    has_channels = len({result.get("channeltag") for result in finals} - {None, 0}) > 1
    channels: dict[int | None, list[Entry]] = {}
    for result in finals:
        channel = result.get("channeltag") if has_channels else None
        best = first_of(result, "alternatives")
        words = [_word(folded(word), channel) for word in best.get("words", ())]
        text = best.get("transcript", "")
        earlier = channels.setdefault(channel, [])
        # To give speakers, version 1 lists every word again from the start.
        if len(words) > len(text.split()) + len(earlier) / 2 and words[0].speaker != on_channel(channel, None):
            earlier.clear()
        earlier += words or [Entry(word, speaker=on_channel(channel, None)) for word in text.split()]
    entries = (entry for channel in channels.values() for entry in channel)
    yield from by_time(entries) if has_channels else entries


def _has_interims(results: Sequence[Record]) -> bool:
    """Google's JSON leaves out a false `isFinal` and an unset `stability`, so an interim may have neither."""
    if any(result.keys() & {"isfinal", "stability"} for result in results):
        return True
    bests = [first_of(result, "alternatives") for result in results]
    texts = [best.get("transcript", "") for best in bests if not best.keys() & {"confidence", "words"}]
    return any(text and later != text and later.startswith(text) for text, later in pairwise(texts))


def _word(word: Record, channel: int | None) -> Entry:
    end = _seconds(word.get("endtime", word.get("endoffset")))
    start = _seconds(word.get("starttime", word.get("startoffset", None if end is None else 0)))  # zero is left out
    speaker = word.get("speakerlabel") or word.get("speakertag") or None
    return Entry(text=word["word"], start=start, end=end, speaker=on_channel(channel, speaker))


def _seconds(duration: Record | str | float | None) -> float | None:
    if isinstance(duration, dict):
        return in_seconds(float(duration.get("seconds", 0)) + duration.get("nanos", 0) / 1e9)
    return in_seconds(duration.removesuffix("s") if isinstance(duration, str) else duration)
