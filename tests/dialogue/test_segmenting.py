"""Where a transcript's turns end, what prompts them, and that batching changes neither."""

import itertools
import random

import pytest
from sentences import SENTENCES

from midsentence.dialogue.conversation import parse_transcript
from midsentence.transcripts.passages import cue_passage
from midsentence.transcripts.reading import read_file


@pytest.fixture
def turns(english, tmp_path):
    """Gives the text and the prompt of each turn of a transcript."""

    def segmented(text, name="a.txt"):
        (tmp_path / name).write_text(text)
        found, latest = [], {}
        for spoken in parse_transcript(english.model, read_file(tmp_path / name), split=True):
            utterance = spoken.utterance
            if utterance.words[0].offset == 0:
                latest[utterance.speaker] = []
                found.append((latest[utterance.speaker], spoken.prompt))
            latest[utterance.speaker].append(utterance.text)
        return [(" ".join(texts), prompt) for texts, prompt in found]

    return segmented


def table(*rows):
    return "\n".join(["speaker,start,end,text", *rows]), "a.csv"


def test_each_speaker_is_prompted_by_the_others_last_turn(turns):
    assert turns("Agent: Hello.\nWhat size?\nCaller: Large.\nAgent: Anything else?\nCaller: No.\n") == [
        ("Hello. What size?", None),
        ("Large.", "Hello. What size?"),
        ("Anything else?", "Large."),
        ("No.", "Anything else?"),
    ]


def test_a_listeners_mhm_parts_neither_the_turn_nor_the_prompt(turns):
    found = turns("Agent: read me your\nCaller: Mhm.\nAgent: six digit code\nCaller: four one five\n")
    assert (found[0][0], found[-1]) == ("read me your six digit code", ("four one five", "read me your six digit code"))


def test_a_question_needs_no_question_mark_to_give_up_the_floor(turns):
    said = ["what day would you like", "tuesday", "what time would you like", "seven thirty"]
    text = "".join(f"{speaker}: {words}\n" for speaker, words in zip(["Agent", "Caller"] * 2, said, strict=True))
    assert turns(text) == list(zip(said, [None, *said], strict=False))


def test_an_incomplete_sentence_outlasts_an_interruption_and_is_the_next_prompt_whole(turns):
    found = turns("Ann: Could you send it to the\nBo: Sorry, the line is bad.\nAnn: old address?\nBo: Yes.\n")
    assert (found[0][0], found[-1][1]) == ("Could you send it to the old address?",) * 2


@pytest.mark.parametrize(
    ("first", "silence", "count"),
    [("We left.", 1, 1), ("We left.", 3, 2), ("We left for the", 3, 1), ("We left for the", 30, 2)],
)
def test_a_pause_ends_a_complete_turn_and_a_long_silence_ends_any(turns, first, silence, count):
    assert len(turns(*table(f"A,0,1,{first}", f"A,{1 + silence},40,Paris train."))) == count


def test_a_question_stays_in_the_prompt_when_its_speaker_pauses_and_goes_on(turns):
    found = turns(*table("A,0,1,What time?", "A,5,6,No rush.", "B,7,8,Seven."))
    assert found[-1] == ("Seven.", "What time? No rush.")


def test_a_prompt_holds_nothing_from_another_call_or_from_the_future(turns):
    rows = ["call,speaker,start,end,text", "1,A,0,1,What size?", "2,B,0,1,Hello.", "2,A,2,9,Wait there.", "2,B,3,4,Oh."]
    assert [prompt for _, prompt in turns("\n".join(rows), "a.csv")] == [None, None, "Hello.", None]


def test_a_turn_is_parsed_as_an_answer_to_its_prompt(english, tmp_path):
    (tmp_path / "a.txt").write_text("Agent: What is the room number?\nCaller: seven thirty\nAgent: Thank you.\n")
    (answer,) = (u._replace(speaker=None) for u in english.read(tmp_path / "a.txt") if u.speaker == "Caller")
    assert [answer] == english.parse("seven thirty", "What is the room number?") != english.parse("seven thirty")


@pytest.mark.parametrize("seed", range(3))
def test_results_do_not_depend_on_what_is_batched_and_what_is_streamed(english, monkeypatch, seed):
    chance = random.Random(seed)
    texts = [*SENTENCES, "mhm", "Why?", "and then the", "...", "Book it for Tuesday.", "Actually, make that Friday."]
    starts = itertools.accumulate(chance.choice([1, 1, 4, 25]) for _ in range(40))
    passages = [
        cue_passage(line, chance.choice("AABC"), chance.choice(texts), start, start + 1)
        for line, start in enumerate(starts)
    ]
    batched = list(parse_transcript(english.model, passages, split=True))
    orders = [spoken.origin.order for spoken in batched]
    assert orders == sorted(orders)
    monkeypatch.setattr("midsentence.dialogue.conversation._WINDOW", 50)
    monkeypatch.setattr("midsentence.dialogue.conversation._LONG_TURN", 10)
    assert list(parse_transcript(english.model, passages, split=True)) == batched


@pytest.mark.parametrize(("speakers", "text"), [("AB", SENTENCES[0] + "."), ("A", SENTENCES[0]), ("A", "...")])
def test_a_long_transcript_is_read_only_a_little_ahead(english, monkeypatch, speakers, text):
    monkeypatch.setattr("midsentence.dialogue.conversation._WINDOW", 500)
    monkeypatch.setattr("midsentence.dialogue.conversation._LONG_TURN", 100)
    passages = (cue_passage(line, speakers[line % len(speakers)], text, None, None) for line in range(5_000))
    next(parse_transcript(english.model, passages, split=True))
    assert next(passages).line < 1_000
