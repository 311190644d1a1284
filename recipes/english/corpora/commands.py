"""Corpora of single commands with intents and slots, as sets of tools. They have names, but no descriptions."""

import csv
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from midsentence.actions.fields import Field, Schema
from midsentence.text.tokens import Splitter
from midsentence.training.data.marked import OTHER, UNKNOWN, Domain, Mark, MarkedTurn
from midsentence.transcripts.text import read_lines
from midsentence.values import is_well_formed
from recipes.english.budgets import SEED
from recipes.english.corpora.archives import read_members
from recipes.english.corpora.stretches import Place, stretches_of

_MOST_TOOLS, _SET_TURNS, _OTHERS_SHARE = 7, 60, 0.12
_LEAST_COMMANDS, _LEAST_USES = 15, 0.04  # of an intent that is kept; and the share of them that use a slot that is
_OPENING = re.compile(r"(?:(?:on|at|for|in|to|from|by|my|the|a|an) )*", re.IGNORECASE)
_SLURP_SLOT = re.compile(r"\[(\w+) : (.*?)\]")
_TOP_SLOT = re.compile(r"\[SL:(\w+) ([^\[\]]*) \]")
_KINDS = {"date": "date", "time": "time", "party_size_number": "integer", "rating_value": "integer"}
_KINDS |= {"best_rating": "integer", "year": "integer", "email_address": "email"}
# Their values are of several kinds, or are not the smallest spans. A schema need not have a field for every value.
_LEFT_OUT = re.compile(r"date_time.*|timeRange|timeofday|spatial_relation|.*descript.*|method_.*|.*modifier|.*_exact")


class Command(NamedTuple):
    tool: Schema
    text: str
    places: Sequence[Place] = ()


_Slotted = tuple[str, list[tuple[str | None, str]]]  # an intent, and the parts of a text with the slot of each


def read_commands(data: Path, splitter: Splitter) -> list[Domain]:
    """SNIPS, TOP and SLURP."""
    random = Random(SEED)
    corpora = [_snips(data), _slurp(data), *_top(data).values()]
    return [domain for corpus in corpora for domain in sets_of_tools(list(_commands(corpus)), splitter, random)]


def read_clinc(data: Path, splitter: Splitter) -> list[Domain]:
    """Its domains but small talk and talk about the assistant, which are hardly requests."""
    files = {path: json.loads(file) for path, file in read_members(data / "intents/clinc150.tar.xz", "json$").items()}
    requests, random, domains = files["data_full.json"]["train"], Random(SEED), list[Domain]()
    for name, intents in files["domains.json"].items():
        if name not in ("small_talk", "meta"):
            commands = [Command(Schema(intent), text) for text, intent in requests if intent in intents]
            domains += sets_of_tools(commands, splitter, random)
    return domains


def sets_of_tools(commands: Sequence[Command], splitter: Splitter, random: Random) -> Iterator[Domain]:
    """Random sets of the commands' tools, with some commands for those and a few for others."""
    by_tool: defaultdict[Schema, list[Command]] = defaultdict(list)
    for command in commands:
        by_tool[command.tool].append(command)
    turns = min(len(commands), _SET_TURNS)
    for _ in range(len(commands) // turns if commands else 0):
        tools = random.sample(list(by_tool), min(len(by_tool), random.randint(4, _MOST_TOOLS)))
        chosen = [
            random.choice(commands if random.random() < _OTHERS_SHARE else by_tool[random.choice(tools)])
            for _ in range(turns)
        ]
        marked = (_turn(command, command.tool in tools, splitter) for command in chosen)
        yield Domain(schemas=tuple(tools), turns=tuple(marked), is_form=False)


def _turn(command: Command, is_served: bool, splitter: Splitter) -> MarkedTurn:
    places = [Place(0, len(command.text), call=0), *(command.places if is_served else ())]
    said = stretches_of(command.text, places, splitter)
    return MarkedTurn(prompt=(), said=said, calls=(command.tool.name if is_served else OTHER,))


def _commands(corpus: Iterable[_Slotted]) -> Iterator[Command]:
    by_intent: defaultdict[str, list[list[tuple[str | None, str]]]] = defaultdict(list)
    for intent, parts in corpus:
        by_intent[intent].append(parts)
    for intent, texts in by_intent.items():
        uses = Counter(slot for parts in texts for slot, _ in parts if slot and not _LEFT_OUT.fullmatch(slot))
        kept = [slot for slot, count in uses.most_common(7) if count >= _LEAST_USES * len(texts)]
        fields = {slot: Field(slot, _KINDS.get(slot, "string")) for slot in kept}
        if len(texts) >= _LEAST_COMMANDS:
            tool = Schema(intent, fields=tuple(fields.values()))
            yield from (Command(tool, "".join(t for _, t in parts), list(_places(parts, fields))) for parts in texts)


def _places(parts: list[tuple[str | None, str]], fields: dict[str, Field]) -> Iterator[Place]:
    slots, start = [slot for slot, _ in parts], 0
    for slot, text in parts:
        if slot in fields:
            kind = fields[slot].kind
            skipped = _OPENING.match(text).end() if kind != "date" else 0
            is_clear = slots.count(slot) == 1 and (kind not in ("date", "time") or is_well_formed(kind, text))
            yield Place(start + skipped, start + len(text), Mark(slot, "set" if is_clear else UNKNOWN))
        start += len(text)


def _parts(marked: str, slot: re.Pattern[str]) -> list[tuple[str | None, str]]:
    pieces = [None, *slot.split(marked)]
    between = zip(pieces[1::3], [*pieces[2::3], None], [*pieces[3::3], ""], strict=True)
    return [part for before, name, text in between for part in ((None, before), (name and name.lower(), text))]


def _snips(data: Path) -> Iterator[_Slotted]:
    for file in read_members(data / "intents/snips.tar.xz", r"\.json$").values():
        ((intent, examples),) = json.loads(file.decode(errors="replace")).items()  # one emoji is not valid UTF-8
        yield from ((intent, [(part.get("entity"), part["text"]) for part in e["data"]]) for e in examples)


def _slurp(data: Path) -> Iterator[_Slotted]:
    for entry in map(json.loads, read_lines(data / "slurp-slots/annotated.jsonl.xz")):
        if entry["scenario"] != "general":
            yield f"{entry['scenario']}_{entry['action']}", _parts(entry["sentence_annotation"], _SLURP_SLOT)


def _top(data: Path) -> dict[str, list[_Slotted]]:
    """By domain, those with no intent inside another. Its clitics and marks are written apart."""
    domains: defaultdict[str, list[_Slotted]] = defaultdict(list)
    for file in read_members(data / "intents/top.tar.xz", r"\.tsv$").values():
        for row in csv.DictReader(file.decode().splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE):
            whole = re.fullmatch(r"\[IN:(\w+) (.*) \]", row["en_parse"].strip())
            if whole and "[IN:" not in whole[2] and "UNSUPPORTED" not in whole[1]:
                text = re.sub(r" (?=[?.,!]|'\w)|(?<=\d) (?=: \d)|(?<=\d :) ", "", whole[2])
                domains[row["domain"]].append((whole[1].lower(), _parts(text, _TOP_SLOT)))
    return domains
