"""Word error before and after re-ranking, and the oracle's, on synthesised requests and on real meetings.

Each recogniser's alternatives are kept in the work folder, so a second run only ranks them.
"""

import json
import re
import wave
from functools import cache
from random import Random

import jiwer
import numpy as np
from huggingface_hub import hf_hub_download
from piper import PiperVoice

from benchmarks.tables import Table
from benchmarks.texts import texts_of
from midsentence.speech import Sphinx, Whisper, read_audio
from midsentence.speech.audio import RATE
from midsentence.speech.stretches import stretches

VOICES = ("en_US-ljspeech-medium", "en_US-john-medium")
REQUESTS = 100
FILLERS = {"uh", "um", "mm", "hmm", "mhm", "mmhmm"}
NUMBER = re.compile(r"\b(one|two|three|four|five|six|seven|eight|nine|ten|\w+teen|twenty|thirty|forty|fifty|hundred)\b")


def rescoring(inputs):
    rows = []
    for name, recogniser in {"Whisper": Whisper(inputs.whisper), "PocketSphinx": Sphinx()}.items():
        for part, recordings in {"requests": requests, "meetings": meetings}.items():
            kept = inputs.work / re.sub(r"[^\w.]+", "-", f"{name} {inputs.whisper} {part} {inputs.share}.json")
            if not kept.exists():
                heard = [(text, alternatives_of(recogniser, path)) for path, text in recordings(inputs)]
                kept.write_text(json.dumps(heard))

            def ranked(_, heard, weight=recogniser.weight):
                return [inputs.parser.rescore(alternatives, weight=weight)[0][0] for alternatives in heard]

            results = json.loads(kept.read_text())
            rows.append((f"{name}, {part}", *(word_error(results, choose) for choose in (first, ranked, oracle))))
    return Table(["Word error", "Before", "After", "Best of the alternatives"], rows)


def requests(inputs):
    """Each recording's path and its words. They have no numbers, which Whisper writes as digits."""
    lines = (text.spelling for text in texts_of(turn[0] for turn in inputs.held_out("banking") if len(turn) == 1))
    usable = [line for line in lines if re.fullmatch(r"[a-z' ]+", line) and not NUMBER.search(line)]
    Random(0).shuffle(usable)
    for number, text in enumerate(usable[: len(inputs.some(range(REQUESTS)))]):
        path = inputs.work / f"request-{inputs.share}-{number}.wav"
        if not path.exists():
            with wave.open(str(path), "wb") as file:
                voice(VOICES[number % len(VOICES)]).synthesize_wav(text, file)
        yield path, text


def meetings(inputs):
    for path in inputs.some(sorted((inputs.data / "ami-audio").glob("*.wav"))):
        rows = [line.split("\t") for line in path.with_suffix(".words.tsv").read_text().splitlines()]
        yield path, " ".join(row[3] for row in rows if row[4] == "w")


def words_of(text):
    return [word for word in re.sub(r"[^a-z0-9' ]", " ", text.lower().replace("_", "")).split() if word not in FILLERS]


@cache
def voice(name):
    locale, speaker, quality = name.split("-")
    stem = f"en/{locale}/{speaker}/{quality}/{name}.onnx"
    return PiperVoice.load(*(hf_hub_download("rhasspy/piper-voices", stem + end) for end in ("", ".json")))


def alternatives_of(recogniser, path):
    """For each stretch of speech, what `listen` would choose from. The recogniser's own choice is first."""
    heard = []
    quiet = np.zeros(RATE // 2, np.int16)  # Piper starts speaking at the first sample, as no recording does
    for stretch in stretches([quiet, *read_audio(path), quiet]):
        if stretch.is_over:
            recogniser.final(stretch.samples, lambda alternatives: heard.append(alternatives) or alternatives[0][0])
    return heard


def errors(reference, texts):
    counts = jiwer.process_words(" ".join(words_of(reference)), " ".join(words_of(" ".join(texts))))
    return counts.substitutions + counts.deletions + counts.insertions


def first(reference, heard):
    return [alternatives[0][0] for alternatives in heard]


def oracle(reference, heard):
    """The best choice for each stretch in turn."""
    texts = first(reference, heard)
    for at, alternatives in enumerate(heard):
        texts[at] = min(dict(alternatives), key=lambda text: errors(reference, [*texts[:at], text, *texts[at + 1 :]]))
    return texts


def word_error(results, choose):
    wrong = sum(errors(reference, choose(reference, heard)) for reference, heard in results)
    return 100 * wrong / sum(len(words_of(reference)) for reference, _ in results)
