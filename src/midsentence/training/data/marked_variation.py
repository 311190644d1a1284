"""Varies marked turns and their schemas, so that the slot network cannot learn either by heart."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from random import Random

from midsentence.actions.fields import NUMBERS, Field, Schema
from midsentence.actions.likeness import SOUND, SPELLING, Likeness
from midsentence.actions.queries import spaced
from midsentence.engine.lexicon import Lexicon
from midsentence.engine.slot_features import Written
from midsentence.training.data.conventions import EDITING_TERMS
from midsentence.training.data.framing import Framer
from midsentence.training.data.marked import Domain, Mark, MarkedTurn, Stretch, words_in

_Words = tuple[Written, ...]
_PORTABLE = ("date", "duration", "email", "phone")  # kinds whose values suit any field of the kind
_LINKS = ("and", "and", "and then", "then", "also", "and also", "oh and", "plus", "", "")
_AFTERTHOUGHTS = ("no make that", "actually make it", "sorry i meant", "no wait", "or rather", "no sorry", "actually")
_REVERSALS = ("no the other way round", "sorry other way around", "wait reverse that", "no swap those", "no vice versa")
_LONGEST_JOINED = 45  # words


class Varier:
    def __init__(self, domains: Sequence[Domain], lexicon: Lexicon, likeness: Likeness) -> None:
        self._likeness, self._framer = likeness, Framer(domains, lexicon.splitter)
        self._known = [word for word in lexicon.vocabulary.words if word.isalpha()]
        self._known_vectors = likeness.vectors(self._known)[[SPELLING, SOUND]]
        self._sound_alikes = lru_cache(maxsize=None)(self._find_sound_alikes)
        self._values: defaultdict[object, list[_Words]] = defaultdict(list)
        for domain in domains:
            for turn in domain.turns:
                for at, field in _plain_values(turn, domain).items():
                    stretch = turn.said[at]
                    self._values[_pool(field, stretch.marks[0])].append(stretch.words)

    def sample(self, domain: Domain, words: int, random: Random) -> Domain:
        """About so many words of the domain's turns, varied, under another wording of its schemas."""
        waiting = random.sample(domain.turns, min(len(domain.turns), words))
        turns: list[MarkedTurn] = []
        while waiting and words > 0:
            turn = waiting.pop()
            if random.random() < 0.2:
                turn = _joined(turn, random.choice(domain.turns), random)
            elif turn.calls and random.random() < 0.35:
                turn = self._framer.framed(turn, random)
            turns.append(self._varied(turn, domain, random))
            words -= len(words_in(turns[-1].stretches))
        sample = domain._replace(turns=tuple(turns))
        for schema in domain.schemas:
            for field in schema.fields:
                if field.kind == "string" and random.random() < 0.1:
                    sample = self._as_enum(sample, schema, field, random)
        schemas = (_reworded(schema, waiting, random) for schema in sample.schemas)
        return sample._replace(schemas=tuple(schemas))

    def _varied(self, turn: MarkedTurn, domain: Domain, random: Random) -> MarkedTurn:
        said, plain = list(turn.said), _plain_values(turn, domain)
        spellings = [word.text.lower() for word in words_in(turn.stretches)]
        for at, field in plain.items():
            stretch = said[at]
            is_said_once = all(spellings.count(word.text.lower()) == 1 for word in stretch.words if word.text != "the")
            if field.kind == "enum" and random.random() < 0.12:
                said[at] = self._misheard(stretch, field, random)
            elif field.kind not in ("enum", "time") and is_said_once and turn.earlier is None and random.random() < 0.3:
                said[at] = _reworded_as(stretch, self._another(field, stretch.marks[0], random))
        if plain and random.random() < 0.12:
            at = random.choice(list(plain))
            wrong = self._another(plain[at], said[at].marks[0], random)
            if _spelling(wrong) != _spelling(said[at].words):
                said = _corrected(said, at, wrong, may_come_last=len(plain) == 1, random=random)
        elif len(plain) == 2 and len(turn.calls) < 2 and random.random() < 0.12:
            said = _reversed(said, plain, random)
        return turn._replace(said=tuple(said))

    def _another(self, field: Field, mark: Mark, random: Random) -> _Words:
        if field.kind == "enum":
            return _phrase(
                spaced(random.choice([option for option in field.options if option != mark.meant] or ["no"]))
            )
        return random.choice(self._values[_pool(field, mark)])

    def _misheard(self, stretch: Stretch, field: Field, random: Random) -> Stretch:
        at = random.randrange(len(stretch.words))
        word, listed = stretch.words[at], " ".join(map(spaced, field.options)).split()
        if word.text.lower() not in listed or len(word.text) < 4 or not word.text.isalpha():
            return stretch
        alike = [other for other in self._sound_alikes(word.text.lower()) if other not in listed] or [word.text]
        misheard = word._replace(text=random.choice(alike))
        return stretch._replace(words=(*stretch.words[:at], misheard, *stretch.words[at + 1 :]))

    def _find_sound_alikes(self, word: str) -> list[str]:
        spelling, sound = (self._known_vectors @ self._likeness.vectors([word])[[SPELLING, SOUND], 0, :, None])[..., 0]
        return [self._known[at] for at in (-spelling - 2 * sound).argsort()[:6] if sound[at] > 0.7]

    def _as_enum(self, sample: Domain, schema: Schema, field: Field, random: Random) -> Domain:
        """With a free-text field made into an enum of the values that it is given."""
        options = {_spelling(words): None for words in self._values[field][:6]}
        turns = []
        for turn in sample.turns:

            def chosen(stretch: Stretch, turn: MarkedTurn = turn) -> Stretch:
                marks = list(stretch.marks)
                for at, mark in enumerate(marks):
                    if mark.field == field.name and (sample.is_form or turn.calls[mark.call] == schema.name):
                        marks[at] = mark._replace(meant=_spelling(stretch.words))
                        options[_spelling(stretch.words)] = None
                        if mark.operation not in ("set", "unsure") or not stretch.words:
                            options[""] = None
                return stretch._replace(marks=tuple(marks))

            turns.append(turn._replace(prompt=tuple(map(chosen, turn.prompt)), said=tuple(map(chosen, turn.said))))
        if "" in options or len(options) < 2:
            return sample
        enum = field._replace(kind="enum", options=tuple(options))
        schemas = (
            own._replace(fields=tuple(enum if other is field else other for other in own.fields))
            if own.name == schema.name
            else own
            for own in sample.schemas
        )
        return sample._replace(schemas=tuple(schemas), turns=tuple(turns))


def _plain_values(turn: MarkedTurn, domain: Domain) -> dict[int, Field]:
    """By their index in what is said: the stretches that set a field, alone, by naming its value."""
    schemas, marks, found = {schema.name: schema for schema in domain.schemas}, turn.marks, {}
    for at, stretch in enumerate(turn.said):
        if len(stretch.marks) != 1 or not stretch.words or stretch.words[0].glued:
            continue
        (mark,) = stretch.marks
        schema = domain.schemas[0] if domain.is_form else schemas[turn.calls[mark.call]]
        field = next(field for field in schema.fields if field.name == mark.field)
        is_alone = sum((other.field, other.call) == (mark.field, mark.call) for other in marks) == 1
        is_named = mark.meant is None or (field.kind == "enum" and spaced(mark.meant) == _spelling(stretch.words))
        if mark.operation == "set" and is_alone and is_named and field.kind != "boolean":
            found[at] = field
    return found


def _pool(field: Field, mark: Mark) -> object:
    """Values with the same pool may take each other's place."""
    return (field.kind, mark.hint) if field.kind in _PORTABLE else field


def _reworded(schema: Schema, unused: Sequence[MarkedTurn], random: Random) -> Schema:
    fields = tuple(field._replace(description="") if random.random() < 0.12 else field for field in schema.fields)
    if random.random() < 0.15:
        fields = tuple(field._replace(minimum=None, maximum=None) for field in fields)
    examples = schema.examples if random.random() < 0.7 else ()
    if not examples and random.random() < 0.4:
        asked = (words_in(turn.said) for turn in unused if turn.calls == (schema.name,) and not turn.prompt)
        examples = tuple(_spelling(words) for words in asked if len(words) < 10)[: random.randint(1, 3)]
    description = "" if random.random() < 0.05 else schema.description
    return schema._replace(fields=fields, examples=examples, description=description)


def _joined(first: MarkedTurn, second: MarkedTurn, random: Random) -> MarkedTurn:
    """Both in one breath, unless the second might bear on the first or needs its own prompt."""
    words = words_in(second.said)
    if first.calls or second.calls:
        are_apart = bool(first.calls and second.calls) and not set(first.calls) & set(second.calls)
    else:
        are_apart = bool(second.marks) and not {m.field for m in first.marks} & {m.field for m in second.marks}
    is_short = len(words) + len(words_in(first.said)) <= _LONGEST_JOINED
    if not are_apart or not is_short or second.prompt or second.earlier is not None or len(words) < 3:
        return first
    shift = len(first.calls)
    moved = [
        stretch._replace(
            marks=tuple(mark._replace(call=mark.call + shift) for mark in stretch.marks),
            call=None if stretch.call is None else stretch.call + shift,
        )
        for stretch in second.said
    ]
    link = Stretch(_phrase(random.choice(_LINKS)))
    return first._replace(said=(*first.said, link, *moved), calls=first.calls + second.calls, confirmation=None)


def _corrected(said: list[Stretch], at: int, wrong: _Words, may_come_last: bool, random: Random) -> list[Stretch]:
    """With a wrong value that is put right at once, or at the end, or is ruled out after the right one."""
    right, chance = said[at], random.random()
    mistake = Stretch(_closed(wrong, ","), call=right.call)
    if chance < 0.2:
        denial = _reworded_as(right._replace(marks=()), (Written("not"), *wrong))
        return [*said[:at], right._replace(words=_closed(right.words, ",")), denial, *said[at + 1 :]]
    if chance < 0.5 and may_come_last and said[-1].call == right.call:
        term = Stretch(_phrase(random.choice(_AFTERTHOUGHTS)), call=right.call)
        in_place = _reworded_as(right._replace(marks=()), wrong)
        return [*said[:at], in_place, *said[at + 1 :], term, right._replace(words=_closed(right.words, "."))]
    term = Stretch(_closed(_phrase(random.choice(EDITING_TERMS)), ","), call=right.call)
    return [*said[:at], mistake, term, *said[at:]]


def _reversed(said: list[Stretch], plain: dict[int, Field], random: Random) -> list[Stretch]:
    """With two values of one sort each said for the other's field, and then the mistake owned."""
    (first, one), (second, other) = plain.items()
    shares_word = set(spaced(f"{one.name}").split()) & {"from", "source", "origin", "start", "to", "destination"}
    is_pair = one.kind == other.kind and one.options == other.options
    if not is_pair or not (shares_word or one.options or one.kind in NUMBERS):
        return said
    swapped = list(said)
    swapped[first] = _reworded_as(said[second]._replace(call=said[first].call), said[second].words, said[first])
    swapped[second] = _reworded_as(said[first]._replace(call=said[second].call), said[first].words, said[second])
    return [*swapped, Stretch(_closed(_phrase(random.choice(_REVERSALS)), "."), call=said[second].call)]


def _reworded_as(stretch: Stretch, words: _Words, place: Stretch | None = None) -> Stretch:
    """With other words, and the punctuation that followed it or `place`."""
    return stretch._replace(words=_closed(words, (place or stretch).words[-1].punctuation))


def _closed(words: _Words, punctuation: str) -> _Words:
    return (*words[:-1], words[-1]._replace(punctuation=punctuation))


def _phrase(text: str) -> _Words:
    return tuple(map(Written, text.split()))


def _spelling(words: _Words) -> str:
    return "".join(" " * (not word.glued) + word.text.lower() for word in words).strip()
