import json
import shutil
import subprocess
import wave

import av
import numpy as np
import pytest

from midsentence import InputError
from midsentence.speech import Sphinx, Whisper, listen, read_audio

RATE = 16_000


@pytest.fixture(scope="module")
def spoken(tmp_path_factory):
    """Synthesises a sentence."""
    if not shutil.which("flite"):
        pytest.skip("needs the speech synthesiser flite")

    def speak(text):
        path = tmp_path_factory.mktemp("audio") / "said.wav"
        subprocess.run(["flite", "-voice", "rms", "-t", text, "-o", path], check=True)
        return path

    return speak


@pytest.fixture(scope="module")
def whisper(tmp_path_factory):
    from ctranslate2.converters import TransformersConverter

    converter = TransformersConverter("openai/whisper-tiny", copy_files=["tokenizer.json"])
    try:
        return converter.convert(str(tmp_path_factory.mktemp("whisper") / "tiny"), quantization="int8")
    except OSError as error:
        pytest.skip(f"needs to download openai/whisper-tiny: {error}")


def silence(seconds):
    return [np.zeros(RATE // 4, np.int16)] * int(4 * seconds)


def finished(updates):
    return [utterance for update in updates for utterance in update.finished]


def test_the_parse_forms_as_words_arrive_with_their_times(english, spoken):
    audio = [*silence(3), *read_audio(spoken("the boy opened the window"))]
    updates = list(listen(english, Sphinx(), audio))
    (utterance,) = finished(updates)
    assert len({update.current.text for update in updates if update.current}) > 2
    assert str(utterance.clauses[0]) == "open(agent: the boy, patient: the window)"
    times = [time for word in utterance.words for time in (word.start, word.end)]
    assert times == sorted(times)
    assert 3 < times[0] < 3.5 < times[-1] <= len(audio) / 4


def test_a_pause_ends_a_complete_utterance_but_not_an_incomplete_one(english, spoken):
    parts = ["i would like to go to", "the station", "close the door"]
    audio = [chunk for part in parts for chunk in (*read_audio(spoken(part)), *silence(2.5))]
    first, second = finished(listen(english, Sphinx(), audio, partials=False))
    assert (first.text, second.text) == ("i would like to go to the station", "close the door")


def test_silence_gives_nothing(english):
    assert list(listen(english, Sphinx(), silence(40))) == []


def test_speech_with_no_pause_is_heard_in_stretches_that_leave_nothing_out(english, spoken):
    class Counting:
        weight = partial_seconds = 1

        def final(self, samples, choose):
            return [("go", 0, len(samples) / RATE)]

    sound = np.concatenate(list(read_audio(spoken("we all went down to the river and " * 36))))
    for chunks in (np.array_split(sound, 30), [sound]):
        words = [word for u in finished(listen(english, Counting(), chunks, partials=False)) for word in u.words]
        assert max(word.end - word.start for word in words) <= 25
        assert sum(word.end - word.start for word in words) == pytest.approx(len(sound) / RATE, abs=0.6)


def test_the_prompt_serves_the_choice_and_the_parse_of_every_turn(english, spoken):
    prompt, answer = "What is your date of birth?", "the third of may nineteen eighty"

    class Unsure:
        weight, partial_seconds = 0.2, 1

        def final(self, samples, choose):
            return [(choose([("the third of my nine teen", -1.0), (answer, -6.0)]), None, None)]

    audio = [*read_audio(spoken(answer)), *silence(5)] * 2
    assert (
        finished(listen(english, Unsure(), audio, partials=False, prompt=prompt)) == english.parse(answer, prompt) * 2
    )
    assert answer not in [utterance.text for utterance in finished(listen(english, Unsure(), audio, partials=False))]


def test_the_command_takes_a_prompt(run, spoken):
    arguments = ("listen", spoken("seven thirty"), "--recogniser", "sphinx", "--to", "jsonl", "--no-partials")
    asked, unasked = (run(*arguments, *prompt)[1].splitlines()[-1] for prompt in (["--prompt", "What time?"], []))
    assert json.loads(asked)["finished"][0]["values"][0]["kind"] == "time"
    assert asked != unasked


def test_the_command_hears_another_format_and_rate(run, spoken, tmp_path):
    with av.open(spoken("the boy opened the window")) as source, av.open(tmp_path / "a.mp3", "w") as copy:
        track = copy.add_stream("mp3", rate=44_100, layout="stereo")
        for frame in (*source.decode(audio=0), None):
            copy.mux(track.encode(frame))
    done = run("listen", tmp_path / "a.mp3", "--recogniser", "sphinx", "--to", "fluent")
    assert done == (0, "the boy opened the window\n", "")


def test_whisper_decodes_a_growing_buffer(run, spoken, whisper):
    code, out, _ = run("listen", spoken("she gave her sister a book"), "--whisper", whisper, "--to", "jsonl")
    first, *_, last = map(json.loads, out.splitlines())
    (utterance,) = last["finished"]
    assert (code, utterance["text"].lower().strip(".")) == (0, "she gave her sister a book")
    assert len(first["open"][0]["words"]) < 6
    assert 0 <= utterance["start"] < 0.5 < utterance["words"][3]["start"] < utterance["end"] < 3


def test_a_whisper_folder_with_no_model_is_refused(tmp_path):
    with pytest.raises(ValueError, match="cannot load the Whisper model"):
        Whisper(tmp_path)


def test_what_is_not_audio_is_refused_by_name(tmp_path):
    (tmp_path / "notes.wav").write_text("these are notes")
    for name in ("notes.wav", "missing.wav"):
        with pytest.raises(InputError, match=f"{name}: cannot be read as audio"):
            list(read_audio(tmp_path / name))


def test_an_empty_recording_gives_nothing(english, tmp_path):
    with wave.open(str(tmp_path / "a.wav"), "w") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
    assert list(listen(english, Sphinx(), read_audio(tmp_path / "a.wav"))) == []


def test_the_stretches_do_not_depend_on_how_the_sound_is_cut_up(english, spoken):
    class Measuring:
        weight = partial_seconds = 1

        def final(self, samples, choose):
            return [("go", 0, len(samples) / RATE)]

    def times(chunks):
        return [
            (w.start, w.end) for u in finished(listen(english, Measuring(), chunks, partials=False)) for w in u.words
        ]

    speech = list(read_audio(spoken("close the door")))
    sound = np.concatenate([*silence(1), *speech, *silence(60), *speech, *silence(1), *speech])
    assert len(times([sound])) == 3
    assert times(np.array_split(sound, 3001)) == times(np.array_split(sound, 7)) == times([sound])


def test_the_words_before_an_error_in_the_sound_are_finished(english, spoken):
    def broken():
        yield from read_audio(spoken("the boy opened the window"))
        raise InputError("unplugged")

    updates = []
    with pytest.raises(InputError, match="unplugged"):
        updates.extend(listen(english, Sphinx(), broken(), partials=False))
    assert [utterance.text for utterance in finished(updates)] == ["the boy opened the window"]


@pytest.mark.parametrize(("text", "is_soon"), [("close the door", True), ("hang on a second", False)])
def test_silence_finishes_an_utterance_later_if_the_speaker_will_go_on(english, spoken, text, is_soon):
    class Scripted:
        weight = partial_seconds = 1

        def final(self, samples, choose):
            return [(word, None, None) for word in text.split()]

    sound = iter([*read_audio(spoken(text)), *silence(8)])
    next(update for update in listen(english, Scripted(), sound, partials=False) if update.finished)
    waited = 8 - len(list(sound)) / 4
    assert waited == pytest.approx(1.5 if is_soon else 4.3, abs=0.6)
