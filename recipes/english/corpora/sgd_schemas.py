"""The Schema-Guided Dialogue corpus as forms and as tools, under its own schemas and the five rewordings of SGD-X."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from midsentence.actions.fields import Field, Schema
from midsentence.text.tokens import Splitter
from midsentence.training.data.marked import UNKNOWN, Domain, Mark, MarkedTurn, as_dialogue
from recipes.english.augmentation.spoken_numbers import cardinal
from recipes.english.budgets import SEED
from recipes.english.corpora.archives import read_members
from recipes.english.corpora.commands import Command, sets_of_tools
from recipes.english.corpora.stretches import Place, stretches_of

_Json = dict[str, Any]
_KINDS = {
    "date": r"(\w+_)?date",
    "time": r"(\w+_)?time",
    "number": r"amount|(average_)?rating",
    "integer": r"number_of_.*",
}
_MOST_TURNS = 5  # of a dialogue; later ones mostly ask about results and say goodbye


class _Service:
    """One wording of a service. Its fields and tools are kept under their names in the dialogues."""

    def __init__(self, original: _Json, wording: _Json) -> None:
        asked = {name for intent in original["intents"] for name in _parameters(intent)}
        self.fields = {
            slot["name"]: _field(slot, worded)
            for slot, worded in zip(original["slots"], wording["slots"], strict=True)
            if slot["name"] in asked
        }
        self.form = Schema(original["service_name"].split("_")[0], wording["description"], (*self.fields.values(),))
        self.tools = {
            intent["name"]: Schema(worded["name"], worded["description"], (*map(self.fields.get, _parameters(intent)),))
            for intent, worded in zip(original["intents"], wording["intents"], strict=True)
        }


def read_sgd_forms(data: Path, splitter: Splitter) -> list[Domain]:
    forms: defaultdict[Schema, list[MarkedTurn]] = defaultdict(list)
    for turns, name, service in _dialogues(data):
        forms[service.form] += as_dialogue(list(_turns(turns, name, service, splitter)))
    return [Domain(schemas=(form,), turns=tuple(turns), is_form=True) for form, turns in forms.items()]


def read_sgd_tools(data: Path, splitter: Splitter) -> list[Domain]:
    """The turns that open its dialogues. A set of tools is one service's."""
    commands: defaultdict[Schema, list[Command]] = defaultdict(list)
    for (opening, *_), _, service in _dialogues(data):
        tool = service.tools.get(opening["frames"][0]["state"]["active_intent"])
        if tool and len(opening["frames"]) == 1:
            names = {field.name for field in tool.fields}
            places = [place for place in _said(opening, service) if place.mark.field in names]
            commands[service.form].append(Command(tool, opening["utterance"], places))
    random = Random(SEED)
    return [domain for own in commands.values() for domain in sets_of_tools(own, splitter, random)]


def _dialogues(data: Path) -> Iterator[tuple[list[_Json], str, _Service]]:
    """Each one's turns, the name of its first service, and one wording of that."""
    files = read_members(data / "sgd-dialogues/train.tar.xz", r"\.json$")
    original = json.loads(files.pop("train/schema.json"))
    wordings = [original, *map(json.loads, read_members(data / "sgd-x/train.tar.xz", r"schema\.json$").values())]
    services = {
        service["service_name"]: [_Service(service, wording[at]) for wording in wordings]
        for at, service in enumerate(original)
    }
    random = Random(SEED)
    for dialogue in (dialogue for file in files.values() for dialogue in json.loads(file)):
        name = dialogue["turns"][0]["frames"][0]["service"]
        yield dialogue["turns"], name, random.choice(services[name])


def _parameters(intent: _Json) -> list[str]:
    return [*intent["required_slots"], *intent["optional_slots"]]


def _field(slot: _Json, worded: _Json) -> Field:
    options = tuple(slot["possible_values"]) if slot["is_categorical"] else ()
    if set(options) == {"True", "False"}:
        kind = "boolean"
    elif options:
        kind = "integer" if all(map(str.isdigit, options)) else "enum"
    else:
        kind = next((kind for kind, pattern in _KINDS.items() if re.fullmatch(pattern, slot["name"])), "string")
    return Field(worded["name"], kind, worded["description"], options=options if kind == "enum" else ())


def _turns(turns: list[_Json], name: str, service: _Service, splitter: Splitter) -> Iterator[MarkedTurn]:
    """The user's turns, until one is about another service."""
    known: dict[str, list[str]] = {}
    for asked, turn in list(zip([None, *turns[1::2]], turns[::2], strict=False))[:_MOST_TURNS]:
        if [frame["service"] for frame in turn["frames"]] != [name]:
            return
        (frame,) = turn["frames"]
        state, acts = frame["state"]["slot_values"], {action["act"] for action in frame["actions"]}
        informed = {action["slot"] for action in frame["actions"] if action["act"] == "INFORM"}
        accepted = [slot for slot in state if slot not in informed and not set(state[slot]) & set(known.get(slot, ()))]
        accepted = [slot for slot in accepted if slot in service.fields]
        offered = [_place(asked, slot, state[slot], service) for slot in accepted] if asked else []
        yield MarkedTurn(
            prompt=stretches_of(asked["utterance"] if asked else "", offered, splitter),
            said=stretches_of(turn["utterance"], _said(turn, service), splitter),
            confirmation="yes" if acts == {"AFFIRM"} else "no" if "NEGATE" in acts and "no" in _words(turn) else None,
        )
        known = state


def _words(turn: _Json) -> list[str]:
    return re.findall(r"\w+", turn["utterance"].lower())


def _said(turn: _Json, service: _Service) -> list[Place]:
    actions = [action for action in turn["frames"][0]["actions"] if action["act"] == "INFORM"]
    return [_place(turn, a["slot"], a["values"], service) for a in actions if a["slot"] in service.fields]


def _place(turn: _Json, slot: str, spellings: list[str], service: _Service) -> Place:
    """Slots with few values have no spans, so their words are looked for."""
    field, text, value = service.fields[slot], turn["utterance"], spellings[0]
    mark = Mark(field.name, hint="future" if field.kind == "date" else None)
    for span in turn["frames"][0]["slots"]:
        if span["slot"] == slot and text[span["start"] : span["exclusive_end"]] in spellings:
            return Place(span["start"], span["exclusive_end"], mark)
    is_listed = field.kind in ("enum", "boolean", "integer") and value != "dontcare"
    names = f"{value}|{cardinal(int(value))}" if value.isdigit() else re.escape(value)
    found = list(re.finditer(rf"(?<![:\w])(?:{names})(?![:\w])", text, re.IGNORECASE))
    meant = value.lower() if field.kind == "boolean" else value
    if is_listed and len(found) == 1 and field.kind != "boolean":
        return Place(*found[0].span(), mark._replace(meant=meant if field.kind == "enum" else None))
    if is_listed and not found and turn["speaker"] == "USER":
        return Place(0, 0, mark._replace(meant=meant))
    return Place(0, 0, mark._replace(operation=UNKNOWN))
