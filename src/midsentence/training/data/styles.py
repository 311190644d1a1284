"""Shows a passage as one of its sources might write it: bare, punctuated, or with a recogniser's stray stops."""

from collections.abc import Sequence
from random import Random

from midsentence.engine.cues import Cues, gap_cues
from midsentence.text.annotation import Labelled
from midsentence.training.data.targets import Example

_STYLES = {"bare": 53, "upper": 2, "names": 5, "written": 20, "lower": 4, "stray": 6, "pausing": 10}
_PUNCTUATED = ("written", "lower", "stray", "pausing")
# What a punctuating recogniser writes when the speaker falls silent, having finished or not.
_CLOSINGS: dict[bool, dict[str, float]] = {
    True: {".": 78, "": 12, ",": 1, "...": 1, "!": 2, "?": 6},
    False: {".": 69, "": 14, ",": 8, "...": 9, "?": 0.2},
}
_WAITING = ("case", "det", "mark", "cc", "aux", "cop", "nmod:poss")  # relations of words whose phrase is still open


def choose_style(needs_punctuation: bool, random: Random) -> str:
    return "written" if needs_punctuation else random.choices(list(_STYLES), list(_STYLES.values()))[0]


def written_cues(examples: Sequence[Example], style: str, random: Random) -> list[Cues]:
    punctuated, timed = style in _PUNCTUATED, random.random() < 0.5
    cues: list[Cues] = []
    punctuation = ""
    for example in examples:
        words = example.words
        for index, word in enumerate(words):
            capital = word.text[0].isupper() if index else style != "names" or not cues
            pause = word.pause if timed else None
            if style == "stray" and random.random() < 0.15:
                punctuation, capital = random.choice((",", ",", "") if index else (",", "")), random.random() < 0.6
            elif style == "pausing" and index and random.random() < _stray_stop_probability(words[index - 1], word):
                punctuation, capital = ".", word.text[0].isalpha()
            shows_capital = style == "upper" or (capital and style not in ("bare", "lower"))
            spelling = "A" if shows_capital and (word.text != "I" or not cues) else "a"
            cues.append(gap_cues(punctuation, spelling, pause, cues[-1] if cues else None))
            punctuation = word.punctuation + "." * word.text.endswith(".") if punctuated else ""
        if punctuated and not punctuation.strip(",") and example.sentence.complete:
            punctuation = "?" if example.sentence.is_question else "."
    return cues


def closing_punctuation(example: Example, style: str, random: Random) -> str:
    """After an utterance's last word. It must say no more of the turn's end than a recogniser's does."""
    if style not in _PUNCTUATED:
        return ""
    is_over = example.heard == len(example.sentence.words) and example.end_of_turn != 0
    if example.end_of_turn is not None:
        is_over = random.random() < example.end_of_turn
    if is_over and example.sentence.is_question and random.random() < 0.6:
        return "?"
    return random.choices(list(_CLOSINGS[is_over]), list(_CLOSINGS[is_over].values()))[0]


def _stray_stop_probability(before: Labelled, word: Labelled) -> float:
    """0, unless a recogniser's stop between them would surely be a pause, and no end."""
    if word.glued:
        return 0.0
    if word.value == "I-code" and word.text[0].isdigit():
        return 0.8 if len(word.text) > 1 else 0.2
    is_after_hesitation = before.disfluency == "filler" and not before.punctuation.strip(",")
    return 0.5 if is_after_hesitation else 0.2 if before.dep in _WAITING else 0.0
