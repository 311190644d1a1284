from midsentence.transcripts.reading import read_file


def prompts(tmp_path, text, name="a.txt"):
    (tmp_path / name).write_text(text)
    return [passage.prompt for passage in read_file(tmp_path / name) if passage.pieces]


def test_each_speaker_is_prompted_by_the_others_last_turn(tmp_path):
    text = "Agent: Hello.\nWhat size?\nCaller: Large.\nAgent: Anything else?\nCaller: No.\n"
    assert prompts(tmp_path, text) == [None, None, "Hello. What size?", "Large.", "Anything else?"]


def test_a_listeners_mhm_does_not_part_the_prompt(tmp_path):
    text = "Agent: read me your\nCaller: mhm\nAgent: six digit code\nCaller: four one five\n"
    assert prompts(tmp_path, text)[-1] == "read me your six digit code"


def test_a_prompt_holds_nothing_from_another_call_or_from_the_future(tmp_path):
    rows = ["call,speaker,start,end,text", "1,A,0,1,What size?", "2,B,0,1,Hello.", "2,A,2,9,Wait there.", "2,B,3,4,Oh."]
    assert prompts(tmp_path, "\n".join(rows), "a.csv") == [None, None, "Hello.", None]


def test_read_gives_the_model_those_prompts(english, read, monkeypatch):
    given, listener = [], type(english.model).listener

    def recording(model, split, prompt=None):
        given.append(prompt)
        return listener(model, split, prompt)

    monkeypatch.setattr(type(english.model), "listener", recording)
    read("Agent: What size?\nCaller: Large.\nAgent: Anything else?\n")
    assert given == [None, "What size?", "Large."]
