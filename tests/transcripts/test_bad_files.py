"""A file is read or refused, whatever is in it. `benchmarks/reading.py` checks that this is quick."""

import json
import os
import threading
from contextlib import suppress

import pytest
from exchange import CHAT, CTM, FILES, SRT, docx
from hypothesis import given, settings
from hypothesis import strategies as st

import midsentence
from midsentence import InputError
from midsentence.transcripts.reading import read_file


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
        ("a.csv", "price,count\n1,2\n", "no column of text"),
        ("a.csv", "text,speaker\nwell, yes,Mia\n", "line 2: the row has 3 cells"),
        ("a.vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\n[music]\n", "no speech was found"),
        ("a.cha", "*A:\tgo\n" + "\ton and on\n" * 30_000, "line 1: the tier runs on"),
        ("a.json", '{"segments": [{"text": "go", "start": ' + "9" * 400 + "}]}", "is too large"),
        ("a.json", '{"message": "Not Found"}', "--column text=NAME"),
        ("a.json", '[{"type": "a.done", "text": "go"}, {"type": "b.done", "text": "go"}]', "unknown service"),
        ("a.json", '{"result_index": 0, "results": [{"alternatives": [{"transcript": "go"}]}]}', "not a transcript"),
        ("a.csv", "one,two,text\nMia,Raj,Hello.\nRaj,Mia,Hi.\nRaj,Eve,So.\nMia,Raj,Yes.\n", "'one' or 'two'"),
        ("a.csv", "asked,answered\nIs it paid?,It is not.\nAre you sure?,I am sure.\n", "several columns could be"),
        ("a.docx", docx("<altChunk/>"), "embeds another file"),
        ("a.docx", docx("<p>" * 600 + "</p>" * 600), "nested too deeply"),
        ("a.jsonl", FILES["assemblyai.jsonl"][1] + '{"type": "Aside", "text": "go"}', "line 9: not a transcript"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.TextGrid", FILES["a.TextGrid"][1][:400], "ends before its last tier"),
        ("a.eaf", '<!DOCTYPE a [<!ENTITY b "c">]><ANNOTATION_DOCUMENT/>', "DOCTYPE"),
        ("a.docx", docx("<p/>")[:60], "not a Word document"),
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


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_named_pipe_is_read_if_it_has_a_writer_and_refused_if_not(english, tmp_path):
    os.mkfifo(pipe := tmp_path / "a.txt")
    with pytest.raises(InputError, match="no speech"):
        list(english.read(pipe))
    threading.Thread(target=pipe.write_text, args=["go home"], daemon=True).start()
    assert [utterance.text for utterance in english.read(pipe)] == ["go home"]


def read_or_refuse(path):
    with suppress(InputError):
        for passage in read_file(path):
            assert passage.speaker is None or isinstance(passage.speaker, str)
            json.dumps(passage, allow_nan=False, ensure_ascii=False).encode()


DAMAGE = ["", "\n", " ", '"', ":", "\t", "<", "[", "-", "9" * 400, "null", "[]", "{}", "NaN", "1e999", "\\ud800"]


@settings(max_examples=300)
@given(
    st.sampled_from(sorted(FILES)),
    st.lists(st.tuples(st.integers(0, 4000), st.integers(0, 9), st.sampled_from(DAMAGE)), min_size=1, max_size=3),
)
def test_a_damaged_file_is_read_or_refused(tmp_path, name, edits):
    text = FILES[name][1]
    for place, length, replacement in edits:
        start = place % len(text)
        text = text[:start] + replacement + text[start + length :]
    (tmp_path / name).write_text(text, encoding="utf-8")
    read_or_refuse(tmp_path / name)


def test_a_bad_file_does_not_stop_its_folder(tmp_path):
    bad = {
        "a.docx": docx("<p>" * 5000 + "</p>" * 5000),
        "b.docx": docx('<p><r><sym char="zz"/></r></p>'),
        "c.txt.xz": b"not compressed",
        "d.json": b"[" * 100_000,
        "e.csv": b'text,speaker\n"go,Mia\n',
        "f.eaf": b"<ANNOTATION_DOCUMENT>",
        "g.txt": bytes(range(256)),
    }
    for name, content in (bad | {"h.txt": b"go home"}).items():
        (tmp_path / name).write_bytes(content)
    errors = []
    assert [row.words for row in midsentence.stats(tmp_path, on_error=errors.append)] == [2]
    assert [name in str(error) for name, error in zip(bad, errors, strict=True)] == [True] * len(bad)
    assert not any("midsentence failed" in str(error) for error in errors)
