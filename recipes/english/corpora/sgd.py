"""The Schema-Guided Dialogue corpus: typed turns of users, with their prompts, values, and answers of yes and no."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from midsentence.text.annotation import NONE, Sentence
from midsentence.text.tokens import Splitter
from recipes.english.augmentation.spoken_numbers import cardinal
from recipes.english.corpora.answers import may_have_act, opens_with_no, opens_with_yes
from recipes.english.corpora.archives import read_members
from recipes.english.corpora.ordinary_words import with_ordinary_words
from recipes.english.corpora.spans import Span, conform, counts_in, label_turn

# By the name of the slot. "destination" and "event_name" hold several kinds, and titles are of none.
_KINDS = {
    "date": r"(\w+_)?date",
    "time": r"(\w+_)?time",
    "money": r"amount",
    "number": r"rating",
    "person": r"directed_by|recipient_account_name",
    "place": r"(\w+_)?city(_of_event)?|area|origin|(from_|to_)?location",
    "organisation": r"(restaurant|hotel|theater)_name",
}
_COUNTED_SLOTS = re.compile(r"number_of_(?!days)\w+|(group|party)_size|passengers|travelers")
_DAYS = re.compile(r"[ -](?:more )?(?:day|night)s?\b", re.IGNORECASE)
_AFTER_ONE = re.compile(r"[ ](?:ticket|room|seat|person|bed|bath|adult|passenger)", re.IGNORECASE)


def read_sgd(data: Path, splitter: Splitter) -> list[Sentence]:
    sentences: list[Sentence] = []
    for file in read_members(data / "sgd-dialogues/train.tar.xz", r"dialogues_\d+\.json$").values():
        for dialogue in json.loads(file):
            prompt = None
            for turn in dialogue["turns"]:
                text = turn["utterance"]
                if turn["speaker"] == "USER":
                    spans = [*_slot_spans(turn), *_other_spans(turn)]
                    sentences += label_turn(text, spans, splitter, prompt=prompt, act=_act(turn), end_of_turn=1.0)
                prompt = text
    return with_ordinary_words(sentences)


def _slot_spans(turn: dict[str, Any]) -> Iterator[Span]:
    text = turn["utterance"]
    for frame in turn["frames"]:
        for slot in frame["slots"]:
            name, start, end = slot["slot"], slot["start"], slot["exclusive_end"]
            kind = next((kind for kind, pattern in _KINDS.items() if re.fullmatch(pattern, name)), None)
            if name == "destination" and frame["service"].startswith(("Hotels", "Buses")):
                kind = "place"
            if name == "number_of_days" and (unit := _DAYS.match(text, end)):
                kind, end = "duration", unit.end()
            if kind:
                yield from conform(text, Span(start, end, kind))


def _other_spans(turn: dict[str, Any]) -> Iterator[Span]:
    """Slots with few values have no spans, so their words are looked for."""
    text = turn["utterance"]
    slots = [slot for frame in turn["frames"] for slot in frame["slots"]]
    free = [
        count
        for count in counts_in(text, 0, len(text))
        if not any(slot["start"] <= count.start < slot["exclusive_end"] for slot in slots)
    ]
    for action in (action for frame in turn["frames"] for action in frame["actions"] if action["values"]):
        value = action["values"][0]
        if action["slot"] == "airlines" and value in text:
            yield Span(text.index(value), text.index(value) + len(value), "organisation")
        if _COUNTED_SLOTS.fullmatch(action["slot"]) and value.isdigit():
            for count in free:
                said = text[count.start : count.end].lower()
                if said in (value, cardinal(int(value))) and (said != "one" or _AFTER_ONE.match(text, count.end)):
                    yield count


def _act(turn: dict[str, Any]) -> str | None:
    text = turn["utterance"]
    acts = {action["act"] for frame in turn["frames"] for action in frame["actions"]}
    if acts & {"AFFIRM", "AFFIRM_INTENT"}:
        return "yes" if opens_with_yes(text) or (acts == {"AFFIRM"} and not opens_with_no(text)) else None
    if acts & {"NEGATE", "NEGATE_INTENT"}:
        return "no" if opens_with_no(text) else None
    return None if may_have_act(text) or acts & {"SELECT", "THANK_YOU", "GOODBYE"} else NONE
