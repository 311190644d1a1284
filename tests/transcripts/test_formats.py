"""One exchange, as each maker writes it."""

import json

import pytest

from midsentence import InputError

FIRST, AFTER = "She sent the parcel to her sister.", "Mhm."
WORDS = [
    *[("A", word, at / 2, at / 2 + 0.5) for at, word in enumerate(FIRST.split()[:4], 2)],
    ("B", AFTER, 3.0, 3.25),
    *[("A", word, at / 2, at / 2 + 0.5) for at, word in enumerate(FIRST.split()[4:], 7)],
]
SRT = """1
00:00:01,000 --> 00:00:03,000
A: She sent
<i>the parcel</i>

2
00:00:03,000 --> 00:00:03,250
B: {\\an8}Mhm. [door
slams]

3
00:00:03,500 --> 00:00:05,000
A: (LAUGHS) to her sister.
"""
VTT = """WEBVTT - a call
Kind: captions

STYLE
::cue { color: red }

first
00:01.000 --> 00:03.000 align:start position:0%
<v.loud A>She sent the <c.yellow>parcel</c></v>

NOTE nobody says this
or this

00:03.000 --> 00:03.250
<v B>Mhm.

a name 3
00:03.500 --> 00:05.000
<v A>to her&nbsp;sister.
"""
CHAT = """@UTF8
@Begin
@Participants:\tA Adult, B Adult
*A:\tShe sent &=coughs the
\tparcel [!] +/. \x151000_3000\x15
%com:\ta comment
*B:\tMhm . \x153000_3250\x15
*A:\t+, to (.) her xxx si:ster . \x153500_5000\x15
@End
"""
TEXT = """[00:01.000 --> 00:03.000] A: She sent
the parcel [laughter]
[00:03.000 --> 00:03.250] B: Mhm.
[00:03.500 --> 00:05.000] A: to her sister.
"""
CTM = ";; a comment\n" + "".join(
    f"call {who} {a} {b - a} {w} 0.9\n" for who, w, a, b in sorted(WORDS, key=lambda w: w[0])
)
TIMED = [{"word": word, "start": start, "end": end, "speaker": who} for who, word, start, end in WORDS]
WHISPER = {"text": "", "segments": [{"words": [word | {"word": " " + word["word"]} for word in TIMED]}]}
PUNCTUATED = [word | {"word": word["word"].lower().strip("."), "punctuated_word": word["word"]} for word in TIMED]
DEEPGRAM = {"metadata": {}, "results": {"channels": [{"alternatives": [{"transcript": "", "words": PUNCTUATED}]}]}}
IN_MILLISECONDS = [{"text": w, "start": 1000 * a, "end": 1000 * b, "speaker": who} for who, w, a, b in WORDS]
ASSEMBLYAI = {"status": "completed", "text": "", "words": IN_MILLISECONDS, "utterances": None, "error": None}
FILES = {
    "a.srt": SRT,
    "a.vtt": VTT,
    "a.cha": CHAT,
    "a.txt": TEXT,
    "a.ctm": CTM,
    "whisper.json": json.dumps(WHISPER),
    "deepgram.json": json.dumps(DEEPGRAM, indent=1),
    "assemblyai.json": json.dumps(ASSEMBLYAI),
}
SAVINGS = {
    "clean": lambda name, text: (text, name),
    "on windows": lambda name, text: ("\ufeff" + text.replace("\n", "\r\n"), name.upper()),
    "with no suffix": lambda name, text: ("\n" + text.rstrip(), "transcript"),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", FILES)
def test_a_sentence_runs_on_past_a_listeners_mhm_with_its_times_and_speaker(said, name, saving):
    assert said(*SAVINGS[saving](name, FILES[name])) == [("A", FIRST, 1.0, 5.0), ("B", AFTER, 3.0, 3.25)]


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


def test_chat_keeps_what_was_said_and_drops_its_codes(read):
    tier = (
        "*CHI:\t&-um <I want> [/] I want 0the &+ba ball@c [: toy] [*] (be)cause go [x 2] &*MOT:mhm ice+cream ? [+ exc]"
    )
    assert [u.text for u in read(tier, "a.cha")] == ["um I want I want ba- ball because go go ice cream?"]


def test_a_ctm_files_recordings_are_kept_apart(said):
    text = "one 1 0 1 go\none 1 1 1 <sil>\none 1 2 1 to(2)\ntwo 1 0.5 1 bed\n"
    assert said(text, "a.ctm") == [("one 1", "go to", 0, 3), ("two 1", "bed", 0.5, 1.5)]


def cues(*texts):
    return "WEBVTT\n\n" + "".join(f"00:0{at}.000 --> 00:0{at + 1}.000\n{text}\n\n" for at, text in enumerate(texts))


@pytest.mark.parametrize(
    "texts",
    [
        [" \nwe<00:00:00.500><c> took</c>", "we took\n ", "we took\nthe last", "the last", "the last\ntrain"],
        ["we", "we took", "we took the", "we took the\nlast train"],
    ],
)
def test_rolling_captions_are_read_once(read, texts):
    assert [u.text for u in read(cues(*texts), "a.vtt")] == ["we took the last train"]


def test_a_real_repeat_or_a_number_in_subtitles_is_kept(read):
    utterances = read(cues("No.", "No.", "It was\n1984", "- Sure?\n- Yes."), "a.vtt", split=False)
    assert [u.text for u in utterances] == ["No. No. It was 1984", "Sure?", "Yes."]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.srt", SRT.replace("00:00:03,250", "00:00:O3,250"), "line 7: expected times"),
        ("a.srt", SRT.replace("--> 00:00:03,250", "-> 00:00:03,250"), "line 7: expected times"),
        ("a.srt", "just some words", "no cue times"),
        ("a.ctm", CTM + "call A soon 1 word\n", "line 10: expected recording"),
        ("a.cha", CHAT + "stray words\n", "line 10: expected a line like"),
        ("a.conllu", "# text = go\n1 go go\n", "line 2: expected 10 columns"),
        ("a.conllu", "1-10000000\tgo" + "\t_" * 8, "runs past the last word"),
        ("a.conllu", "# a comment\n" * 10_001, "no blank line"),
        ("a.json", '{\n"segments": [\n{"text": }', "line 3: not valid JSON"),
        ("a.json", '{"name": "a package"}', "not a transcript in the JSON of AssemblyAI, AWS"),
        ("a.json", '{"status": "error", "error": "no audio"}', "reported an error: 'no audio'"),
        ("a.json", '{"segments": [{"text": "go", "start": "soon"}]}', "expected a time, not 'soon'"),
        ("a.json", '{"segments": [{"text": 5, "start": 0}]}', "wrong kind"),
        ("a.txt", "fine\n" + "x" * 1_100_000, "line 2: more than 1,000,000"),
        ("a.txt", "go".encode("utf-16-le"), "not UTF-8"),
        ("a.csv", "speaker,text\n", "no speech was found"),
        ("a.pdf", "%PDF", ".pdf files are not read"),
        ("a.wav", "RIFF", "use midsentence listen"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_with_its_name_line_and_cause(read, name, text, cause):
    with pytest.raises(InputError) as refusal:
        read(text, name)
    assert name in str(refusal.value)
    assert cause in str(refusal.value)
