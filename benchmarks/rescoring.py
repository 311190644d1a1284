"""Word error before and after re-ranking, and the oracle's, on synthesised commands and on real meetings.

    python benchmarks/rescoring.py DATA WORK --whisper FOLDER

Each recogniser's alternatives are kept in WORK, so a second run only ranks them. The commands are lines of CLINC150
that the recipe does not train on. Those of the "tuning" part are for choosing weights.
"""

import argparse
import json
import re
import wave
from pathlib import Path

import jiwer
import numpy as np
from huggingface_hub import hf_hub_download
from piper import PiperVoice

import midsentence
from midsentence.speech import Sphinx, Whisper, read_audio
from midsentence.speech.audio import RATE
from midsentence.speech.stretches import stretches
from midsentence.transcripts.text import read_lines

VOICES = ("en_US-ljspeech-medium", "en_US-john-medium")
COUNTS = {"tuning": 160, "commands": 240}
FILLERS = {"uh", "um", "mm", "hmm", "mhm", "mmhmm"}


def words_of(text):
    return [word for word in re.sub(r"[^a-z0-9' ]", " ", text.lower().replace("_", "")).split() if word not in FILLERS]


def commands(data, part):
    """With no numbers, which Whisper writes as digits and PocketSphinx as words."""
    lines = list(dict.fromkeys(line for line in read_lines(data / "text/clinc150/all.txt.xz") if line.strip()))
    unseen = [line.strip() for at, line in enumerate(lines) if at % 100 >= 80]
    numbers = r"\b(one|two|three|four|five|six|seven|eight|nine|ten|\w+teen|twenty|thirty|forty|fifty|hundred)\b"
    usable = [line for line in unseen if re.fullmatch(r"[a-z' ]+", line) and not re.search(numbers, line)]
    np.random.default_rng(0).shuffle(usable)
    return usable[: COUNTS[part]] if part == "tuning" else usable[-COUNTS[part] :]


def voice(name):
    locale, speaker, quality = name.split("-")
    stem = f"en/{locale}/{speaker}/{quality}/{name}.onnx"
    return PiperVoice.load(*(hf_hub_download("rhasspy/piper-voices", stem + end) for end in ("", ".json")))


def recordings(data, work, part):
    """Each recording's path and its words."""
    if part == "meetings":
        for path in sorted((data / "ami-audio").glob("*.wav")):
            rows = [line.split("\t") for line in path.with_suffix(".words.tsv").read_text().splitlines()]
            yield path, " ".join(row[3] for row in rows if row[4] == "w")
        return
    voices = [voice(name) for name in VOICES]
    for number, text in enumerate(commands(data, part)):
        if not (path := work / f"{part}-{number}.wav").exists():
            with wave.open(str(path), "wb") as file:
                voices[number % len(voices)].synthesize_wav(text, file)
        yield path, text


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


def oracle(reference, heard):
    """The best choice for each stretch in turn."""
    texts = [alternatives[0][0] for alternatives in heard]
    for at, alternatives in enumerate(heard):
        texts[at] = min(dict(alternatives), key=lambda text: errors(reference, [*texts[:at], text, *texts[at + 1 :]]))
    return texts


def word_error(results, choose):
    wrong = sum(errors(reference, choose(reference, heard)) for reference, heard in results)
    return round(100 * wrong / sum(len(words_of(reference)) for reference, _ in results), 2)


def main():
    cli = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    cli.add_argument("data", type=Path)
    cli.add_argument("work", type=Path)
    cli.add_argument("--whisper", default="base")
    arguments = cli.parse_args()
    arguments.work.mkdir(parents=True, exist_ok=True)
    parser = midsentence.load()
    for name, recogniser in {"sphinx": Sphinx(), "whisper": Whisper(arguments.whisper)}.items():
        for part in ("tuning", "commands", "meetings"):
            if not (kept := arguments.work / f"{name}-{part}.json").exists():
                found = recordings(arguments.data, arguments.work, part)
                kept.write_text(json.dumps([(text, alternatives_of(recogniser, path)) for path, text in found]))
            results = json.loads(kept.read_text())

            def ranked(_, heard, weight=recogniser.weight):
                return [parser.rescore(alternatives, weight=weight)[0][0] for alternatives in heard]

            choices = {"before": lambda _, heard: [each[0][0] for each in heard], "after": ranked, "oracle": oracle}
            print(name, part, {label: word_error(results, choose) for label, choose in choices.items()}, flush=True)


if __name__ == "__main__":
    main()
