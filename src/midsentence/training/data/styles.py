"""Shows a passage as one of its sources might write it: bare, punctuated, or with a recogniser's stray marks."""

from collections.abc import Sequence
from random import Random

from midsentence.runtime.cues import Cues, gap_cues
from midsentence.training.data.targets import Example

_STYLES = {"bare": 58, "names": 6, "written": 21, "lower": 5, "stray": 10}


def written_cues(examples: Sequence[Example], random: Random) -> list[Cues]:
    style = random.choices(list(_STYLES), list(_STYLES.values()))[0]
    punctuated, timed = style in ("written", "lower", "stray"), random.random() < 0.5
    cues: list[Cues] = []
    marks = ""
    for example in examples:
        for at, word in enumerate(example.words):
            capital = word.text[0].isupper() if at else style != "names" or not cues
            if style == "stray" and random.random() < 0.15:
                marks, capital = random.choice((",", ",", "") if at else (",", "")), random.random() < 0.6
            spelling = "A" if capital and style not in ("bare", "lower") and (word.text != "I" or not cues) else "a"
            cues.append(gap_cues(marks, spelling, word.pause if timed else None, cues[-1] if cues else None))
            marks = word.punctuation + "." * word.text.endswith(".") if punctuated else ""
        if punctuated and not marks.strip(",") and example.sentence.complete:
            marks = "?" if example.sentence.mood == "question" else "."
    return cues
