import json
import multiprocessing
import pickle
import shutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import count, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sentences import SENTENCES, TEXTS, assert_nothing_lost, assert_well_formed

import midsentence
from midsentence.engine.model_file import BUNDLED


@given(TEXTS, st.booleans())
def test_no_word_is_lost_and_every_tree_is_well_formed(english, text, split):
    utterances = english.parse(text, split=split)
    assert_nothing_lost(text, utterances)
    for utterance in utterances:
        assert_well_formed(utterance)
        assert json.loads(json.dumps(utterance.to_dict(), allow_nan=False)) == utterance.to_dict()


@given(st.lists(TEXTS, max_size=12))
def test_no_result_depends_on_its_batch(english, texts):
    assert list(english.pipe(texts * 2)) == [english.parse(text) for text in texts] * 2


def test_pipe_is_lazy(english):
    endless = (f"call number {number}" for number in count())
    assert [parse[0].text for parse in islice(english.pipe(endless), 2)] == ["call number 0", "call number 1"]


@pytest.mark.parametrize("text", ["", " \n\t"])
def test_empty_input_has_no_utterances(english, text):
    assert english.parse(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "two large coffees",
        "🙂🙂 👍",
        "...",
        "a" * 2000,
        "uh um",
        "." * 5000,
        "( " * 3000,
        "a," * 2000,
        "'s" * 3000,
        "\ud800",
    ],
    ids=lambda text: ascii(text[:8]),
)
def test_odd_input_is_parsed_whole(english, text):
    utterances = english.parse(text)
    assert_nothing_lost(text, utterances)
    for utterance in utterances:
        assert_well_formed(utterance)


def test_a_hundred_thousand_words_with_no_pause_are_closed_into_utterances(english):
    text = " ".join([SENTENCES[0]] * 10_000)
    utterances = english.parse(text, split=False)
    assert_nothing_lost(text, utterances)
    assert max(len(utterance.words) for utterance in utterances) <= 128


def test_a_text_in_pieces_parses_as_it_does_whole(english):
    pieces = [sentence + " \n" for sentence in SENTENCES * 5]
    assert list(english.parse_pieces(pieces)) == english.parse("".join(pieces))


@pytest.mark.parametrize(
    "call",
    [
        lambda p: p.parse(b"go"),
        lambda p: p.parse("go", prompt=5),
        lambda p: p.clean(None),
        lambda p: p.pipe("go"),
        lambda p: p.pipe(5),
        lambda p: list(p.pipe([None])),
        lambda p: p.parse_pieces("a string"),
        lambda p: p.parse_pieces(None),
        lambda p: list(p.parse_pieces([b"go"])),
        lambda p: p.read(5),
        lambda p: p.read("a.txt", form=5),
        lambda p: p.rescore(None),
        lambda p: p.rescore([("go", 0.5)], weight="1"),
        lambda p: p.trace(["go"]),
        lambda p: p.stream(speaker=5),
        lambda p: p.stream().feed(5),
        lambda p: p.stream().revise(None),
        lambda p: p.stream().revoke("1"),
        lambda p: p.stream().next_words(2.5),
        lambda p: midsentence.load([]),
    ],
)
def test_an_argument_of_the_wrong_type_is_refused(english, call):
    with pytest.raises(midsentence.InputError):
        call(english)


def test_a_parser_can_be_sent_to_a_process_pool(tmp_path, monkeypatch):
    shutil.copy(BUNDLED, tmp_path / "own")
    monkeypatch.chdir(tmp_path)
    parser = midsentence.load("own")
    monkeypatch.chdir(tmp_path.parent)
    assert len(pickle.dumps(parser)) < 1000
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert list(pool.map(parser.parse, SENTENCES)) == list(parser.pipe(SENTENCES))


def test_results_are_frozen_and_can_be_sent_between_processes(english):
    (utterance,) = english.parse(SENTENCES[0])
    with pytest.raises(AttributeError):
        utterance.text = "other"
    assert pickle.loads(pickle.dumps(utterance)) == utterance
    assert "give(recipient: the dog who ate the snake, patient: a bone)" in str(utterance)


def test_parsing_imports_no_pytorch_prints_nothing_and_starts_no_telemetry(tmp_path):
    script = "import sys, midsentence; midsentence.load().parse('go home'); sys.exit('torch' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, env={"HOME": str(tmp_path)})
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    assert not list(tmp_path.iterdir())  # ONNX Runtime's telemetry would have left a device id here
