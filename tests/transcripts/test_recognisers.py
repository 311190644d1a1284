"""What is particular to each recogniser's JSON."""

import json

import pytest
from exchange import google, one_a_line


def test_vosks_results_are_read_as_it_prints_them(said):
    words = [{"word": word, "start": at, "end": at + 1, "conf": 1} for at, word in enumerate(["open", "the", "door"])]
    records = [{"partial": "open a"}, {"result": words[:2], "text": "open the"}, {"text": ""}]
    records.append({"alternatives": [{"result": words[2:], "text": "door"}, {"text": "drawer"}]})
    for text in ("\n".join(json.dumps(record, indent=2) for record in records), json.dumps(records)):
        assert said(text, "vosk.json") == [(None, "open the door", 0, 3)]


def test_whisper_without_word_times_gives_its_segments_times(said):
    segments = [{"start": 0, "end": 2, "text": " He locked the"}, {"start": 2, "end": 3, "text": " door. [MUSIC]"}]
    assert said(json.dumps({"segments": segments}), "a.json") == [(None, "He locked the door.", 0, 3)]


def test_each_of_deepgrams_channels_is_a_speaker(said):
    sides = [[{"word": "no", "start": 2, "end": 3}], [{"word": "ready", "start": 0, "end": 1}]]
    record = {"results": {"channels": [{"alternatives": [{"words": words}]} for words in sides]}}
    assert said(json.dumps(record), "a.json") == [("channel 1", "ready", 0, 1), ("channel 0", "no", 2, 3)]


def test_only_the_last_message_of_each_of_fluxs_turns_counts(said):
    def message(turn, event, text, start, end):
        window = {"audio_window_start": start, "audio_window_end": end}
        return {"type": "TurnInfo", "turn_index": turn, "event": event, "transcript": text, "words": [], **window}

    log = [
        {"type": "Connected"},
        message(0, "EagerEndOfTurn", "Book a cap", 0, 1),
        message(0, "EndOfTurn", "Book a cab.", 0, 2),
        message(1, "Update", "Make it two.", 9, 10),
    ]
    assert said(one_a_line(log), "a.jsonl") == [(None, "Book a cab.", 0, 2), (None, "Make it two.", 9, 10)]


def test_youtubes_words_have_their_own_times(read):
    parts = [{"utf8": "mind", "acAsrConf": 0}, {"utf8": " the", "tOffsetMs": 500}]
    events = [
        {"tStartMs": 0, "dDurationMs": 9000},
        {"tStartMs": 1000, "dDurationMs": 4000, "segs": parts},
        {"tStartMs": 1990, "aAppend": 1, "segs": [{"utf8": "\n"}]},
        {"tStartMs": 2000, "dDurationMs": 1000, "segs": [{"utf8": "gap", "acAsrConf": 0}]},
    ]
    (utterance,) = read(json.dumps({"wireMagic": "pb3", "events": events}), "a.json3")
    assert [(w.text, w.start, w.end) for w in utterance.words] == [("mind", 1, 1.5), ("the", 1.5, 2), ("gap", 2, 3)]


def test_googles_batch_is_read_once_though_it_holds_two_copies(said):
    result = {"transcript": google(), "inlineResult": {"transcript": google()}}
    operation = {"done": True, "response": {"results": {"gs://calls/a.wav": result}}}
    assert said(json.dumps(operation), "a.json") == said(json.dumps(google()), "b.json")


def test_older_results_of_aws_name_speakers_in_a_second_list(said):
    times = {"start_time": "1.0", "end_time": "2.0"}
    items = [{"type": "pronunciation", "alternatives": [{"content": "Stop"}], **times}]
    labels = {"segments": [{"items": [{"speaker_label": "spk_1", **times}]}]}
    record = {"results": {"transcripts": [], "items": items, "speaker_labels": labels}}
    assert said(json.dumps(record), "a.json") == [("spk_1", "Stop", 1, 2)]


PIECES = list(enumerate([" We", " can", "'t", " pay", " $7", ".25", " to", " B", " &", " Q", "."]))


@pytest.mark.parametrize(
    "record",
    [
        {"text": "", "chunks": [{"text": text, "timestamp": [at, at + 1]} for at, text in PIECES]},
        {"segments": [{"words": [{"word": text, "start": at, "end": at + 1} for at, text in PIECES]}]},
        {
            "transcription": [
                {"text": text, "offsets": {"from": 1000 * at, "to": 1000 * at + 1000}} for at, text in PIECES
            ]
        },
    ],
)
def test_pieces_of_words_are_joined_and_symbols_kept(said, record):
    assert said(json.dumps(record), "a.json") == [(None, "We can't pay $7.25 to B & Q.", 0, 10)]


def test_words_listed_apart_from_their_text_give_it_their_times(read):
    words = [{"word": word, "start": at, "end": at + 1} for at, word in enumerate(["pay", "ten", "dollars", "now"])]
    (utterance,) = read(json.dumps({"text": "Pay $10 now.", "words": words}), "a.json")
    assert utterance.text == "Pay $10 now."
    times = {word.text: (word.start, word.end) for word in utterance.words}
    assert [times[text] for text in ("Pay", "10", "now")] == [(0, 1), (1, 3), (3, 4)]


def test_a_lone_surrogate_is_replaced_and_colour_codes_are_dropped(said):
    text = r'{"segments": [{"text": "\u001b[1mgo \ud83d home\u0000", "start": 0, "end": 1, "speaker": "\udc00"}]}'
    assert said(text, "a.json") == [("\ufffd", "go \ufffd home", 0, 1)]


def googles(text, **fields):
    return {"results": [{"alternatives": [{"transcript": text}], **fields}]}


AZURES = {"Offset": 0, "Duration": 10_000_000}
LOGS = {
    "google": [
        {"speechEventType": "SPEECH_ACTIVITY_BEGIN", "speechEventOffset": "0.2s"},
        googles("Lock"),
        googles("Lock the gap", stability=0.9),
        googles("Lock the gate.", isFinal=True),
        {"results": [{"alternatives": [{}], "isFinal": True}]},
        {"metadata": {"totalBilledDuration": "2s"}},
        {"totalBilledTime": "15s", "requestId": "7"},
    ],
    "azure": [
        {"Text": "lock the", **AZURES},
        {"RecognitionStatus": "Success", "DisplayText": "Lock the gate.", "SpeakerId": "Unknown", **AZURES},
        {"RecognitionStatus": "EndOfDictation", **AZURES},
    ],
    "assemblyai": [
        {"type": "SpeechStarted", "timestamp": 0},
        {"type": "Turn", "turn_order": 0, "transcript": "Lock the gate.", "words": []},
        {"type": "LLMGatewayResponse", "turn_order": 0, "transcript": "Lock the gate.", "data": {}},
        {"type": "Warning", "warning_code": 1, "warning": "slow"},
        {"type": "Silence", "start_ms": 1000, "end_ms": 2000},
    ],
    "elevenlabs": [
        {"message_type": "session_started"},
        {"message_type": "partial_transcript", "text": "Lock"},
        {"message_type": "committed_transcript", "text": "Lock the gate."},
        {"message_type": "committed_transcript_with_timestamps", "text": "Lock the gate.", "words": None},
        {"message_type": "committed_transcript_entities", "text": "Lock the gate.", "entities": []},
    ],
    "openai": [
        {"type": "transcript.text.delta", "delta": "Lock"},
        {"type": "transcript.text.segment", "text": "Lock the gate.", "start": 0, "end": 1},
        {"type": "transcript.text.done", "text": "Lock the gate."},
    ],
}


@pytest.mark.parametrize("maker", LOGS)
def test_a_live_logs_interims_and_events_are_passed_over(words_by_speaker, maker):
    assert words_by_speaker(one_a_line(LOGS[maker]), "a.jsonl") == {None: "Lock the gate."}


def test_googles_whole_responses_are_not_taken_for_interims(words_by_speaker):
    log = one_a_line([googles("Lock the gate."), googles("Go home.")])
    assert words_by_speaker(log, "a.jsonl") == {None: "Lock the gate. Go home."}


def test_azures_live_channels_are_speakers_in_order_of_time(said):
    log = [
        {"RecognitionStatus": "Success", "DisplayText": text, "Channel": channel, **AZURES, "Offset": at * 10**7}
        for text, channel, at in [("It is.", 0, 2), ("Is it paid?", 1, 0)]
    ]
    assert said(one_a_line(log), "a.jsonl") == [("channel 1", "Is it paid?", 0, 1), ("channel 0", "It is.", 2, 3)]


def test_speakers_names_replace_their_numbers(words_by_speaker):
    elements = [{"type": "text", "value": "Go"}]
    rev = {"monologues": [{"speaker": 0, "speaker_info": {"id": "x", "display_name": "Mia"}, "elements": elements}]}
    assert words_by_speaker(json.dumps(rev), "a.json") == {"Mia": "Go"}
    words = [{"type": "word", "text": text, "speaker_id": f"speaker_{at}"} for at, text in enumerate(["Go", "No"])]
    scribe = {"words": words, "speaker_names": {"speaker_0": "Mia", "speaker_1": None}}
    assert words_by_speaker(json.dumps(scribe), "a.json") == {"Mia": "Go", "speaker_1": "No"}
