"""JSON of no known maker is read by its field names."""

import json

import pytest

TURNS = [("user", "Is it paid?"), ("assistant", "It is."), ("user", "Good.")]


@pytest.mark.parametrize(
    "document",
    [
        [{"Speaker": who, "Text": text} for who, text in TURNS],
        [{"from": who, "value": text, "id": at} for at, (who, text) in enumerate(TURNS)],
        {"messages": [{"role": who, "content": text} for who, text in [("system", "Be brief."), *TURNS]]},
        {"items": [{"role": who, "content": [{"type": "text", "text": text}]} for who, text in TURNS]},
        {"items": [{"role": who, "content": [text]} for who, text in TURNS]},
        {"text": "All of it.", "turns": [{"speaker": {"id": 1, "name": who}, "text": text} for who, text in TURNS]},
        {"segments": [{"speaker_id": who, "text": text, "start": 1.5, "end": 2} for who, text in TURNS]},
        {"segments": [{"side": who, "text": text, "start": "0:01"} for who, text in TURNS]},
        {"turns": [{"who": who, "words": [{"word": word} for word in text.split()]} for who, text in TURNS]},
        {"turns": [{"who": who, "text": text, "spans": [{"text": "it"}]} for who, text in TURNS]},
        {"notes": [{"text": "Paid."}], **{key: [{"who": who, "text": text} for who, text in TURNS] for key in "ab"}},
        [{"type": who, "body": text} for who, text in TURNS],
        {role: [{"text": text} for who, text in TURNS if who == role] for role in ("user", "assistant")},
        {str(at): {"speaker": who, "text": text} for at, (who, text) in enumerate(TURNS)},
        [{"who": who, "text": said, "is_final": said == text} for who, text in TURNS for said in (text[:2], text)],
        {"name": "a call", "dialogue": "\n".join(f"{who}: {text}" for who, text in TURNS)},
    ],
)
def test_turns_are_found_by_their_names(words_by_speaker, document):
    assert words_by_speaker(json.dumps(document), "a.json") == {"user": "Is it paid? Good.", "assistant": "It is."}


def test_words_keep_their_times_in_seconds_or_milliseconds(read):
    for unit in (1, 1000):
        words = [{"text": text, "start": unit * at, "end": unit * (at + 1)} for at, text in enumerate(["go", "home"])]
        (utterance,) = read(json.dumps({"turns": [{"speaker": 0, "text": "Go home.", "words": words}]}), "a.json")
        assert utterance.text == "Go home."
        assert (utterance.speaker, [(word.start, word.end) for word in utterance.words[:2]]) == ("0", [(0, 1), (1, 2)])


def test_each_list_of_turns_is_a_conversation(read):
    calls = [{"turns": [{"speaker": "Agent", "text": text}]} for text in ("i will put it on the", "good morning")]
    assert [u.text for u in read(json.dumps(calls), "a.json")] == ["i will put it on the", "good morning"]


def test_the_user_may_name_the_fields(read):
    text = json.dumps({"log": [{"by": "Mia", "said": "Go.", "text": "Allez."}]})
    assert [(u.speaker, u.text) for u in read(text, "a.json", columns={"speaker": "by", "text": "said"})] == [
        ("Mia", "Go.")
    ]
