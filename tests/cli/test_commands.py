import json
import os
import re
import select
import subprocess
import sys

import pytest

TEXT = "the dog who ate the snake was given a bone"


def test_parse_prints_a_readable_parse(run):
    code, out, errors = run("parse", "--text", TEXT)
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert (code, errors) == (0, "")
    assert [re.sub(r"(\.01)[^)]*", r"\1", line) for line in lines[1:8]] == [  # less the status and tense
        "[the dog] [who] [ate] [the snake] [was given] [a bone]",
        "given (give.01)",
        "recipient the dog who ate the snake",
        "patient a bone",
        'ate (eat.01), relative to "the dog"',
        "agent the dog",
        "patient the snake",
    ]


def test_standard_input_gives_the_librarys_results(run, english):
    code, out, _ = run("parse", "--to", "jsonl", stdin=f"\ufeff{TEXT}\r\n\r\ncafé 🙂\r\n".encode())
    assert code == 0
    assert list(map(json.loads, out.splitlines())) == [u.to_dict() for t in (TEXT, "café 🙂") for u in english.parse(t)]


def test_empty_input_gives_nothing(run):
    assert run("parse") == (0, "", "")


CODES = "\x1b[2J\x07\x7f\x9b1m"


@pytest.mark.parametrize(
    "arguments",
    [
        *(["parse", "--to", to] for to in ("pretty", "jsonl", "conllu", "csv", "fluent", "bio")),
        ["parse", "--to", "vtt", "--out", "out"],
        ["find"],
        ["find", "--count-by", "file,speaker"],
        ["stats"],
    ],
    ids=" ".join,
)
def test_terminal_codes_in_words_and_names_are_shown_and_not_obeyed(run, tmp_path, arguments):
    segments = [{"start": 0, "end": 1, "speaker": f"Ann{CODES}", "text": f"say hel{CODES}lo"}]
    (tmp_path / f"a{CODES}.json").write_text(json.dumps({"segments": segments}))
    _, out, errors = run(*arguments, f"a{CODES}.json", f"missing{CODES}\n.txt", cwd=tmp_path)
    out += "".join(path.read_text() for path in tmp_path.glob("out/*.vtt"))
    assert ("say" in out or "Ann" in out, "missing" in errors, errors.count("\n")) == (True, True, 1)
    assert not re.search("[\x1b\x07\x7f\x9b]", out + errors)


def test_lines_end_in_lf_where_the_system_would_write_crlf():
    script = "import sys; sys.stdout.reconfigure(newline='\\r\\n'); from midsentence.cli import main; main()"
    out = subprocess.check_output([sys.executable, "-c", script, "parse", "--text", "go home", "--to", "conllu"])
    assert (out.endswith(b"\n\n"), b"\r" in out) == (True, False)


def test_stream_answers_each_word_before_the_next_is_written(command, english):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "stream", "--to", "jsonl"], **pipes) as process:
        for word in TEXT.split():
            process.stdin.write(word + " ")
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["open"][-1]["words"][-1]["text"] == word
        process.stdin.close()
        assert json.loads(process.stdout.readline())["finished"] == [english.parse(TEXT)[0].to_dict()]


def test_stream_shows_changes_and_ends_speech_at_an_empty_line(run):
    _, out, _ = run("stream", stdin=b"she\nleft\n\nhe waved")
    assert "+ left agent: she" in out
    assert out.count("(end)") == 2


def test_stream_writes_its_prompt_into_conllu(run):
    _, out, _ = run("stream", "--prompt", "Which size?", "--to", "conllu", stdin=b"the large one")
    assert "# prompt = Which size?" in out


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (["parse", "missing.txt"], b"", "missing.txt: No such file"),
        (["parse"], "go".encode("utf-16-le"), "not UTF-8"),
        (["parse", "--text", "go", "--model", "nowhere"], b"", "nowhere"),
        (["parse", "--text", "go", "file.txt"], b"", "not both"),
        (["parse", "the dog barked"], b"", "use --text"),
        (["listen", "missing.wav"], b"", "missing.wav"),
        (["trace", "go", "--out", "plot.pdf"], b"", ".svg or .png"),
        (["parse", "--to", "xml"], b"", "xml"),
        (["parse", "--out", "results"], b"", "--out needs files"),
        (["parse", "--to", "srt"], b"go home", "subtitles need times"),
        (["stream", "--to", "vtt"], b"go home", "subtitles need times"),
        (["parse", "a.vtt", "b.vtt", "--to", "srt"], b"", "give --out"),
        (["find", "-", "--status", "promise"], b"", "choose from commitment"),
        (["find", "-", "--role", "agnet=I"], b"", "'agnet' is not a role"),
        (["find", "-", "--count-by", "colour"], b"", "cannot count by 'colour'"),
        (["find", "."], b"", "no files in ."),
        (["evaluate", "missing.conllu"], b"", "missing.conllu"),
    ],
)
def test_bad_input_gives_one_line_and_a_failure(run, tmp_path, arguments, stdin, cause):
    code, out, errors = run(*arguments, stdin=stdin, cwd=tmp_path)
    assert code != 0
    assert (out, errors.count("\n")) == ("", 1)
    assert cause in errors


def test_in_a_terminal_stream_redraws_as_keys_are_typed(command):
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    with subprocess.Popen(
        [*command, "stream"], stdin=theirs, stdout=theirs, stderr=theirs, env={"TERM": "xterm"}
    ) as process:
        shown = b""
        for keys, wanted in ((b"", b"Ctrl-D"), (b"she ate", b"eat.01"), (b"\x7f\x7f\x7fleft", b"leave.")):
            os.write(ours, keys)
            while wanted not in shown:
                assert select.select([ours], [], [], 60)[0], shown
                shown += os.read(ours, 4096)
        os.write(ours, b"\x04")
    assert process.returncode == 0
    assert b"\x1b[1A" in shown  # the cursor went back up over the last parse


@pytest.mark.parametrize("name", ["parse", "find", "stats"])
def test_progress_is_shown_in_a_terminal_and_is_no_part_of_the_results(command, run, name, tmp_path):
    pty = pytest.importorskip("pty")
    (tmp_path / "a.txt").write_text("she sent the letter")
    ours, theirs = pty.openpty()
    arguments = [name, str(tmp_path / "a.txt")]
    out = subprocess.check_output([*command, *arguments], stderr=theirs, env=os.environ | {"TERM": "xterm"})
    assert (b"100%" in os.read(ours, 65536), out.decode()) == (True, run(*arguments)[1])


@pytest.mark.parametrize(
    "name", ["parse", "find", "stats", "stream", "listen", "serve", "trace", "train", "evaluate", "reproduce"]
)
def test_every_command_has_help(run, name):
    code, out, _ = run(name, "--help")
    assert (code, out.split()[:3]) == (0, ["Usage:", "midsentence", name])


def test_a_tables_columns_can_be_named(run):
    table = b"a,b,c\nMia,Raj,Go home.\n"
    code, out, _ = run("parse", "--to", "jsonl", "--column", "Speaker=b", "--column", "text=c", stdin=table)
    assert (code, json.loads(out)["speaker"], json.loads(out)["text"]) == (0, "Raj", "Go home.")
    assert "KIND=NAME" in run("parse", "--column", "b", stdin=table)[2]
    assert "not a kind of column" in run("parse", "--column", "voice=b", stdin=table)[2]
