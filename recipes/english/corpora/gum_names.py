"""The names of people, places and organisations among GUM's entity mentions."""

import re
from collections.abc import Iterator

import conllu

from midsentence.text.annotation import NO_VALUE, Labelled, Sentence

_KINDS = {"person": "person", "place": "place", "organization": "organisation"}
_MENTION = re.compile(r"\((\d+)-(\w+)[^()]*(\))?|(\d+)\)")
_NAME_PARTS = ("flat", "compound", "amod", "nummod", "nmod", "nmod:poss", "dep")
_TITLES = frozenset(("mr", "mrs", "ms", "miss", "dr", "doctor", "president", "professor", "sir", "senator", "judge"))
_NOT_NAMES = frozenset(("mom", "dad", "mum", "mommy", "daddy", "grandma", "grandpa", "honor", "god", "lord", "justice"))
_COMMON_NOUNS = frozenset(
    ("court", "administration", "government", "state", "nation", "church", "university", "city", "earth")
)
_NUMERIC = re.compile(r".*[\d@%$£€].*|.*\w\.\w{2,}.*|half|quarter|dozens?|couple|percent|cents?|dollars?")


def mentions(rows: conllu.TokenList) -> Iterator[tuple[range, str]]:
    """The keys of each mention's words, and its type."""
    opened: dict[str, list[tuple[int, str]]] = {}
    for key, row in enumerate(rows):
        for entity, kind, at_once, closed in _MENTION.findall((row["misc"] or {}).get("Entity") or ""):
            if entity:
                opened.setdefault(entity, []).append((key, kind))
            if (at_once or closed) and opened.get(entity or closed):
                first, kind = opened[entity or closed].pop()
                yield range(first, key + 1), kind


def with_names(sentence: Sentence, rows: conllu.TokenList) -> Sentence:
    """Tags each proper name. Other proper nouns, and words that may be in an amount or a date, are left unknown."""
    by_key = {word.key: word for word in sentence.words}
    proper = {key for key in by_key if (rows[key]["xpos"] or "").startswith("NNP") or by_key[key].pos == "PROPN"}
    found = sorted(mentions(rows), key=lambda mention: -len(mention[0]))
    unknown = proper | _numeric(sentence, rows) | {key for keys, kind in found if kind == "time" for key in keys}
    tags: dict[int, str] = {}
    for keys, kind in found:
        head = next((by_key[key] for key in keys if key in by_key and by_key[key].head not in keys), None)
        if kind not in _KINDS or head is None or head.key not in proper or head.key in tags:
            continue
        if head.dep == "compound" and head.head in proper:  # the "World" of "World Cup"
            continue
        name = _name(head, [by_key[key] for key in keys if key in by_key], proper, is_person=kind == "person")
        tags |= {key: f"{'I' if at else 'B'}-{_KINDS[kind]}" for at, key in enumerate(name)}
    for word in sentence.words:
        if word.key not in tags and (word.key not in unknown or word.dep == "nmod:desc"):
            tags[word.key] = NO_VALUE
    return sentence._replace(words=tuple(word._replace(value=tags.get(word.key)) for word in sentence.words))


def _numeric(sentence: Sentence, rows: conllu.TokenList) -> set[int]:
    """Numbers, the words that they count, and the small words within and before them."""
    keys: set[int | None] = set()
    for word in sentence.words:
        if word.pos in ("NUM", "SYM") or "NumType" in (rows[word.key]["feats"] or {}):
            keys |= {word.key, word.head} if word.dep == "nummod" else {word.key}
        elif _NUMERIC.fullmatch(word.text.lower()):
            keys.add(word.key)
    joining = ("a", "an", "and", "point", "old", "per", "square")
    beside = {
        word.key for word in sentence.words if word.text.lower() in joining and {word.key - 1, word.key + 1} & keys
    }
    return {key for key in keys if key is not None} | beside


def _name(head: Labelled, mention: list[Labelled], proper: set[int], *, is_person: bool) -> list[int]:
    """The keys from the name's first proper word to its last, or none if it is not plainly a name."""
    parts = {head.key}
    for _ in mention:
        for word in mention:
            if word.head in parts and word.key in proper and _is_part(word, mention, is_person=is_person):
                parts.add(word.key)
    name = [word for word in mention if min(parts) <= word.key <= max(parts)]
    if is_person:
        while name and name[0].text.lower().rstrip(".") in _TITLES:
            name = name[1:]
        is_described = any(word.head == head.key and word.dep in ("det", "nmod:poss") for word in mention)
        if is_described or head.text.lower() in _NOT_NAMES or (head.lemma or head.text).lower() != head.text.lower():
            return []  # "the Secretary", "Americans"
    if len(name) == 1 and name[0].text.lower() in _COMMON_NOUNS:
        return []
    is_broken = any("," in word.punctuation for word in name[:-1])
    has_others = any(word.key not in parts and word.dep not in ("case", "det", "cc") for word in name)
    is_joined = any(word.head in parts and word.dep == "conj" and word.key in proper for word in mention)
    return [] if is_broken or has_others or is_joined else [word.key for word in name]


def _is_part(word: Labelled, mention: list[Labelled], *, is_person: bool) -> bool:
    if is_person:
        return word.dep == "flat"
    if word.dep == "nmod":  # "the University of Portsmouth", but not "Disneyland in Paris"
        return any(other.head == word.key and other.text == "of" for other in mention)
    return word.dep in _NAME_PARTS
