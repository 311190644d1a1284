import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sentences import SENTENCES

from midsentence.dialogue.context import parse_in_context
from midsentence.formats.output import Output
from midsentence.transcripts.passages import Passage, cue_passage

CALL = Path(__file__).parents[2] / "examples/call.vtt"


@pytest.fixture
def subtitles(run):
    def cues(transcript, to="srt", split="--split"):
        code, out, errors = run("parse", "--to", to, split, stdin=transcript.encode())
        assert (code, errors) == (0, "")
        return [cue.split("\n")[to == "srt" :] for cue in out.split("\n\n")[to == "vtt" : -1]]

    return cues


def test_cues_keep_their_times_speakers_and_order(run):
    assert run("parse", CALL, "--to", "srt")[1].split("\n\n") == [
        "1\n00:00:01,000 --> 00:00:03,200\nCaller: I sent the landlord",
        "2\n00:00:03,200 --> 00:00:03,500\nAgent: Mhm.",
        "3\n00:00:03,500 --> 00:00:05,800\nCaller: a cheque on Monday.",
        "4\n00:00:06,400 --> 00:00:08,000\nAgent: Did he cash it?",
        "",
    ]


@pytest.mark.parametrize("to", ["srt", "vtt"])
def test_subtitles_read_back_as_the_clean_transcript(run, english, tmp_path, to):
    assert run("parse", CALL, "--to", to, "--out", tmp_path) == (0, "", "")
    before = [(u.speaker, u.start, u.end, u.fluent) for u in english.read(CALL)]
    assert [(u.speaker, u.start, u.end, u.text) for u in english.read(tmp_path / f"call.vtt.{to}")] == before


def test_two_unnamed_voices_share_their_cue(subtitles):
    timing = "00:00:01,000 --> 00:00:03,000"
    assert subtitles(f"1\n{timing}\n- Did you um see it?\n- I saw it.\n") == [
        [timing, "- Did you see it?", "- I saw it."]
    ]


def test_a_turn_with_no_end_lasts_until_the_next(subtitles):
    first, last = subtitles("[59:58] Ann: Who sent it?\n[1:00:04] Bo: I did.\n")
    assert (first[0], last[0]) == ("00:59:58,000 --> 01:00:04,000", "01:00:04,000 --> 01:00:05,000")


def test_timed_words_are_gathered_into_short_cues(subtitles):
    words = [
        "the",
        "woman",
        "who",
        "lives",
        "next",
        "to",
        "the",
        "old",
        "station",
        "sent",
        "a",
        "very",
        "long",
        "letter",
        "to",
        "the",
        "editor",
        "of",
        "the",
        "evening",
        "paper",
    ]
    cues = subtitles("".join(f"call A {at}.0 0.5 {word}\n" for at, word in enumerate(words)), split="--no-split")
    assert [word for _, text in cues for word in text.split()[1:]] == words
    assert (len(cues), cues[0][0][:12], cues[1][0][-12:]) == (2, "00:00:00,000", "00:00:20,500")


def test_speakers_who_talk_at_once_each_keep_one_cue(english):
    cues = {"A": (0.0, 4.0), "B": (0.5, 4.5)}
    words = zip("ABABAB", ["we", "it", "left", "was", "early", "late"], strict=True)
    passages = [
        (Passage(1, s, [(word, at / 2, at / 2 + 0.4)], cue=cues[s]), None) for at, (s, word) in enumerate(words)
    ]
    rows = Output.SRT.parts(parse_in_context(english.model, passages, split=True), None)
    assert list(Output.SRT.assemble(rows)) == [
        "1\n00:00:00,000 --> 00:00:04,000\nA: we left early\n\n",
        "2\n00:00:00,500 --> 00:00:04,500\nB: it was late\n\n",
    ]


def test_words_never_become_markup(subtitles):
    call = json.dumps({"segments": [{"start": 0, "end": 1, "speaker": "A>B", "text": "R&D <b x --> y"}]})
    assert subtitles(call, "vtt")[0][1] == "<v A&gt;B>R&amp;D &lt;b x --&gt; y</v>"
    line = subtitles(call)[0][1]
    assert ("<b" in line, "-->" in line, line.replace("\u2060", "")) == (False, False, "A>B: R&D <b x --> y")


WORDS = " ".join([*SENTENCES, "Um, book it for Tuesday. Actually, make that Wednesday. Open it. Never mind."]).split()


@given(st.lists(st.tuples(st.sampled_from("AB"), st.integers(1, 7)), min_size=1, max_size=20), st.integers(0, 60))
def test_each_speakers_subtitles_spell_their_fluent_transcript(english, cues, skipped):
    said = {"A": iter(WORDS[skipped:] * 9), "B": iter(WORDS[-14:] * 10)}
    texts = [(speaker, " ".join(next(said[speaker]) for _ in range(size))) for speaker, size in cues]
    passages = [(cue_passage(at, *spoken, at, at + 1), None) for at, spoken in enumerate(texts)]
    speech = list(parse_in_context(english.model, passages, split=True))
    rows = list(Output.SRT.parts(speech, None))
    lines = list(Output.FLUENT.parts(speech, None))
    assert [row.start for row in rows] == sorted({row.start for row in rows})
    for speaker in "AB":
        shown = " ".join(row.text for row in rows if row.speaker == speaker)
        assert shown.split() == " ".join(line[3:] for line in lines if line.startswith(speaker)).split()
