"""EVI: real callers' postcodes, names, spellings and birthdays as a recogniser heard them, with the true values."""

import csv
import json
import re
from difflib import SequenceMatcher
from pathlib import Path
from random import Random
from typing import NamedTuple

from midsentence import values
from midsentence.text.annotation import NO_VALUE, NONE, Sentence
from midsentence.text.tokens import Splitter
from midsentence.transcripts.text import read_lines
from midsentence.values.trimming import trimmings
from recipes.english.corpora.spans import Span, label_turn

# The corpus does not hold the words of its prompts. The third request for a name asked for its spelling.
_PROMPTS = {
    "postcode": (
        *("What is your postcode?", "Please tell me your postcode.", "Can I take your post code, please?"),
        *("Sorry, what was the postcode again?", "And the postcode of your home address?"),
    ),
    "name": (
        *("What is your full name?", "Please tell me your first and last name.", "Who am I speaking with?"),
        *("Could you say your name again?", "And your name, please?"),
    ),
    "spelling": (
        *("Please spell your full name.", "Could you spell your name for me?", "How do you spell that?"),
        "Can you spell out your first and last name?",
    ),
    "dob": (
        *("What is your date of birth?", "Please tell me your date of birth.", "And your date of birth?"),
        *("When were you born?", "Could you repeat your date of birth, please?"),
    ),
}
_KINDS = {"postcode": "code", "name": "person", "spelling": "code", "dob": "date"}
_CARRIER = re.compile(
    r"(?:(?:yes|yeah|so|hello|hi) )*(?:(?:my |the )(?:full )?(?:name|post ?code|date of birth|birthday)(?: is|'s) |"
    r"it's |it is |this is |i was born (?:on )?)?",
    re.IGNORECASE,
)
_ALIKE = 0.6  # how much of the truth must have been heard, for the words to be taken as an attempt at it


class Answer(NamedTuple):
    """One answer of a caller."""

    item: str  # "postcode", "name", "spelling" or "dob"
    prompt: str
    heard: list[str]  # the recogniser's alternatives, the best first
    kind: str
    truth: str  # what the value should resolve to, as text


def read_evi_answers(data: Path) -> list[Answer]:
    """Every answer in which something was heard."""
    records = {row["scenario_id"]: row for row in csv.DictReader(read_lines(data / "evi/records.en.csv.xz"))}
    random, answers = Random(0), []
    for row in csv.DictReader(read_lines(data / "evi/dialogues.train.tsv.xz"), delimiter="\t"):
        if row["scenario_id"] not in records or not row["transcription"].strip():
            continue
        truth = records[row["scenario_id"]][row["item"]]
        item = "spelling" if (row["item"], row["attempt_num"]) == ("name", "2") else row["item"]
        answer = Answer(
            item=item,
            prompt=random.choice(_PROMPTS[item]),
            heard=[text.strip() for text in json.loads(row["nbest"]) or [row["transcription"]]],
            kind=_KINDS[item],
            truth=_squeezed(truth) if _KINDS[item] == "code" else truth,
        )
        answers.append(answer)
    return answers


def read_evi(data: Path, splitter: Splitter) -> list[Sentence]:
    """The best alternatives that are like the truth. Many were cut short, so only whole values end their turn."""
    sentences: list[Sentence] = []
    for answer in {(answer.item, answer.heard[0]): answer for answer in read_evi_answers(data)}.values():
        text = answer.heard[0]
        start = carrier.end() if (carrier := _CARRIER.match(text)) else 0
        kind = _kind(answer, text[start:])
        if kind is None:
            continue
        end_of_turn = 1.0 if _is_whole(answer, kind, text[start:]) else None
        spans = [Span(start, len(text), kind)]
        turn = label_turn(text, spans, splitter, prompt=answer.prompt, act=NONE, end_of_turn=end_of_turn)
        for sentence in turn:
            words = tuple(word._replace(value=word.value or NO_VALUE) for word in sentence.words)
            sentences.append(sentence._replace(words=words, complete=True if end_of_turn else None))
    return sentences


def _kind(answer: Answer, said: str) -> str | None:
    if answer.item == "dob":
        is_figures = said.replace(" ", "").isdigit() and len(said) > 4
        return "date" if is_figures or (values.is_well_formed("date", said) and not trimmings(said)) else None
    words = said.split()
    if answer.item != "postcode" and len(words) <= 3 and all(len(word) > 2 for word in words):
        return "person" if _likeness(said, answer.truth) >= _ALIKE else None
    letters = "".join(str(values.resolve("code", word) or word) for word in words)
    is_read_out = answer.item == "postcode" or (answer.item == "spelling" and sum(len(w) > 3 for w in words) != 1)
    return "code" if is_read_out and _likeness(letters, answer.truth) >= _ALIKE else None


def _is_whole(answer: Answer, kind: str, said: str) -> bool:
    if answer.item in ("name", "spelling"):
        return _squeezed(str(values.resolve(kind, said))) == _squeezed(answer.truth)
    return values.is_well_formed(kind, said, "birth" if kind == "date" else "postcode")


def _likeness(heard: str, truth: str) -> float:
    return SequenceMatcher(None, _squeezed(heard), _squeezed(truth)).ratio()


def _squeezed(text: str) -> str:
    return re.sub(r"\W", "", text).upper()
