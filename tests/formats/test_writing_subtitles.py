import json
import re
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sentences import SENTENCES

from midsentence.dialogue.conversation import parse_transcript
from midsentence.dialogue.settling import settle
from midsentence.formats.output import Output
from midsentence.formats.subtitles.layout import CueLimits
from midsentence.formats.subtitles.rows import rows_of
from midsentence.transcripts.passages import Passage, cue_passage

CALL = Path(__file__).parents[2] / "examples/call.vtt"


@pytest.fixture
def subtitles(run):
    def cues(transcript, to="srt", *options):
        code, out, errors = run("parse", "--to", to, *options, stdin=transcript.encode())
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


def test_each_turn_of_a_cue_gets_its_own_with_a_share_of_the_time(subtitles):
    assert subtitles("1\n00:00:01,000 --> 00:00:05,000\n- Did you um see it?\n- I saw it.\n- Good.\n") == [
        ["00:00:01,000 --> 00:00:02,600", "Did you see it?"],
        ["00:00:02,600 --> 00:00:03,900", "I saw it."],
        ["00:00:03,900 --> 00:00:05,000", "Good."],
    ]


def test_a_long_cue_is_divided_between_clauses_and_its_lines_between_phrases(subtitles):
    text = (
        "we sent the signed contract to the new landlord on monday "
        "because he wanted a copy of the papers before the end of the month"
    )
    first, second = subtitles(f"1\n00:00:00,000 --> 00:00:10,000\n{text}\n")
    assert first == ["00:00:00,000 --> 00:00:04,640", "we sent the signed contract", "to the new landlord on monday"]
    assert second[1:] == ["because he wanted a copy of the papers", "before the end of the month"]
    assert second[0] == "00:00:04,640 --> 00:00:10,000"


def test_a_few_words_in_a_very_long_cue_stay_together_and_are_not_left_on_screen(subtitles):
    assert subtitles("1\n00:00:03,000 --> 00:01:10,000\nThank you all.\n") == [
        ["00:00:03,000 --> 00:00:10,000", "Thank you all."]
    ]


def test_cues_are_put_in_order_and_given_a_length(subtitles):
    cues = "1\n00:00:09,000 --> 00:00:09,000\nGoodbye.\n\n2\n00:00:01,000 --> 00:00:02,000\nHello.\n"
    assert subtitles(cues) == [
        ["00:00:01,000 --> 00:00:02,000", "Hello."],
        ["00:00:09,000 --> 00:00:10,000", "Goodbye."],
    ]


def test_settings_are_kept_in_their_own_format(subtitles):
    vtt = "WEBVTT\n\n00:01.000 --> 00:02.000 line:0 region:top align:start\nUm, hello.\n"
    assert subtitles(vtt, "vtt") == [["00:00:01.000 --> 00:00:02.000 line:0 align:start", "Hello."]]
    assert subtitles(vtt) == [["00:00:01,000 --> 00:00:02,000", "Hello."]]
    srt = ["00:00:01,000 --> 00:00:02,000 X1:10 X2:90 Y1:5 Y2:20", "{\\an8}Hello."]
    assert subtitles("\n".join(["1", *srt])) == [srt]
    assert subtitles("\n".join(["1", *srt]), "vtt") == [["00:00:01.000 --> 00:00:02.000", "Hello."]]


def test_the_limits_are_options(subtitles):
    cue = "1\n00:00:00,000 --> 00:00:04,000\nShe sent a cheque. He paid it in.\n"
    apart = [["She sent a cheque."], ["He paid it in."]]
    assert [lines for _, *lines in subtitles(cue, "srt", "--line-length=20", "--cue-lines=1")] == apart
    assert [lines for _, *lines in subtitles(cue, "srt", "--cue-seconds=3")] == apart


@pytest.mark.parametrize("options", [("--to=srt", "--cue-seconds=nan"), ("--to=csv", "--cue-lines=1")])
def test_a_limit_that_cannot_apply_is_refused(run, options):
    code, out, errors = run("parse", CALL, *options)
    assert (code, out, "--cue-seconds" in errors) == (1, "", True)


def test_a_folder_of_subtitles_is_not_resumed_with_other_limits(run, tmp_path):
    assert run("parse", CALL, "--to", "srt", "--out", tmp_path)[0] == 0
    assert "limit on cues" in run("parse", CALL, "--to", "srt", "--out", tmp_path, "--line-length=20")[2]


@pytest.mark.parametrize("to", ["srt", "vtt"])
def test_ffmpeg_reads_every_cue(run, tmp_path, to):
    av = pytest.importorskip("av")
    segments = [{"start": 0, "end": 30, "speaker": "A&B", "text": " ".join(SENTENCES) + " 2 <b> --> x"}]
    written = run("parse", "--to", to, stdin=json.dumps({"segments": segments}).encode())[1]
    (tmp_path / f"a.{to}").write_text(written, "utf-8")
    with av.open(tmp_path / f"a.{to}") as file:
        read = [(packet.pts, packet.pts + packet.duration) for packet in file.demux() if packet.size]
    assert len(read) > 4
    assert read == list(map(times_of, written.split("\n\n")[to == "vtt" : -1]))


def times_of(cue):
    """Its start and end, in milliseconds."""
    clocks = re.findall(r"(\d\d):(\d\d):(\d\d)[.,](\d{3})", cue)
    return tuple(((int(h) * 60 + int(m)) * 60 + int(s)) * 1000 + int(ms) for h, m, s, ms in clocks)


def test_a_turn_with_no_end_lasts_until_the_next(subtitles):
    first, last = subtitles("[59:58] Ann: Who sent it?\n[1:00:04] Bo: I did.\n")
    assert (first[0], last[0]) == ("00:59:58,000 --> 01:00:04,000", "01:00:04,000 --> 01:00:05,000")


def test_timed_words_are_gathered_into_cues_that_end_at_a_pause(subtitles):
    words = zip([0, 0.4, 0.8, 1.2, 5], ["she", "sent", "a", "letter", "thanks"], strict=True)
    assert subtitles("".join(f"call A {at:.1f} 0.3 {word}\n" for at, word in words)) == [
        ["00:00:00,000 --> 00:00:01,500", "A: she sent a letter"],
        ["00:00:05,000 --> 00:00:06,000", "A: thanks"],
    ]


def test_speakers_who_talk_at_once_each_keep_one_cue(english):
    cues = {"A": (0.0, 4.0), "B": (0.5, 4.5)}
    words = zip("ABABAB", ["we", "it", "left", "was", "early", "late"], strict=True)
    passages = [Passage(1, s, [(word, at / 2, at / 2 + 0.4)], cue=cues[s]) for at, (s, word) in enumerate(words)]
    rows = Output.SRT.parts(english.model, parse_transcript(english.model, passages, split=True), None)
    assert list(Output.SRT.assemble(rows)) == [
        "1\n00:00:00,000 --> 00:00:02,400\nA: we left early\n\n",
        "2\n00:00:00,500 --> 00:00:02,900\nB: it was late\n\n",
    ]


def test_words_never_become_markup(subtitles):
    call = json.dumps({"segments": [{"start": 0, "end": 1, "speaker": "A>B", "text": "R&D <b x --> y"}]})
    assert subtitles(call, "vtt")[0][1] == "<v A&gt;B>R&amp;D &lt;b x --&gt; y</v>"
    line = subtitles(call)[0][1]
    assert ("<b" in line, "-->" in line, line.replace("\u2060", "")) == (False, False, "A>B: R&D <b x --> y")


WORDS = " ".join([*SENTENCES, "Um, book it for Tuesday. Actually, make that Wednesday. Open it. Never mind."]).split()


@st.composite
def transcripts(draw):
    """Passages with each kind of times, which may be of no length, far too long, shared or overlapping."""
    said = {"A": iter(WORDS[draw(st.integers(0, 60)) :] * 20), "B": iter(WORDS[-14:] * 40)}
    kinds = draw(st.lists(st.sampled_from(["cue", "start", "words"]), min_size=1, max_size=2))
    passages, start = [], 0.0
    for line in range(draw(st.integers(1, 10))):
        speaker, kind = draw(st.sampled_from("AB")), draw(st.sampled_from(kinds))
        words = [next(said[speaker]) for _ in range(draw(st.integers(1, 40)))]
        length = draw(st.sampled_from([0, 0.01, 2, 9, 67]))
        if kind == "words":
            step = length / len(words)
            pieces = [(word, start + at * step, start + (at + 1) * step) for at, word in enumerate(words)]
            passages.append(Passage(line=line, speaker=speaker, pieces=pieces))
        else:
            passages.append(
                cue_passage(line, speaker, " ".join(words), start, start + length if kind == "cue" else None)
            )
        start = draw(st.sampled_from([start + length, start + length + 3, start, start + 1, max(start - 5, 0)]))
    return passages


LIMITS = st.builds(
    CueLimits, line_length=st.sampled_from([42, 16]), lines=st.integers(1, 3), seconds=st.sampled_from([7, 1])
)


@settings(max_examples=100)
@given(transcripts(), LIMITS)
def test_cues_are_ordered_within_the_limits_and_lose_no_word(english, passages, limits):
    speech = list(parse_transcript(english.model, passages, split=True))
    cues = list(Output.SRT.assemble(Output.SRT.parts(english.model, speech, None), limits))
    times = list(map(times_of, cues))
    assert [start for start, _ in times] == sorted(start for start, _ in times)
    assert all(0 < end - start <= 1000 * limits.seconds for start, end in times)
    texts = [cue.strip().split("\n")[2:] for cue in cues]
    assert all(0 < len(lines) <= limits.lines for lines in texts)
    assert all(0 < len(line) <= limits.line_length for lines in texts for line in lines)
    fluent = list(Output.FLUENT.parts(english.model, speech, None))
    is_in_order = all(one.pieces[-1][1] + 1 < other.pieces[0][1] for one, other in pairwise(passages)) and all(
        (one.pieces[-1][2] or 0) <= other.pieces[0][1] for one, other in pairwise(passages)
    )
    arrange = list if is_in_order else sorted
    for label in ("A:", "B:"):
        shown = [word for lines in texts if lines[0].startswith(label) for word in " ".join(lines).split()[1:]]
        assert arrange(shown) == arrange(word for line in fluent if line.startswith(label) for word in line.split()[1:])


def test_the_text_can_be_spelled_otherwise(english):
    speech = parse_transcript(english.model, [cue_passage(1, None, "we um left", 0, 2)], split=True)
    rows = rows_of((settled, [slot.upper() for slot in settled.slots]) for settled in settle(speech))
    assert list(Output.SRT.assemble(rows)) == ["1\n00:00:00,000 --> 00:00:02,000\nWE LEFT\n\n"]
