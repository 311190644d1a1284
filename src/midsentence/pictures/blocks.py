"""An utterance as HTML: its words in phrase blocks, its corrections and values, and its clauses with their roles."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from midsentence.pictures.colours import colour_of
from midsentence.pictures.readings import reading
from midsentence.pictures.text import inert

Record = dict[str, Any]
_REACH = 2  # how many utterances later a correction may come


class Guess(NamedTuple):
    """A role that a word may fill, but that is not in the parse."""

    offset: int
    word: str
    role: str
    p: float


@cache
def style() -> str:
    from importlib.resources import files

    return (files(__package__) / "blocks.css").read_text(encoding="utf-8")


def styled(utterances: Iterable[Record]) -> str:
    return f"<style>{style()}</style>{draw(utterances)}"


def draw(utterances: Iterable[Record], undecided: Sequence[Sequence[Guess]] = ()) -> str:
    """Draws one speaker's consecutive utterances, from `Utterance.to_dict()`. It needs `style()`.

    `undecided` has the guesses for each word that has no role yet.
    """
    records = list(utterances)
    return "".join(
        _utterance(record, records[at + 1 : at + 1 + _REACH], undecided) for at, record in enumerate(records)
    )


def _utterance(utterance: Record, later: list[Record], undecided: Sequence[Sequence[Guess]]) -> str:
    corrected_later = _words_in(utterance, [correction["old"] for each in later for correction in each["corrections"]])
    terms = _words_in(utterance, [correction["term"] for correction in utterance["corrections"] if correction["term"]])
    is_only_a_term = all(clause["action"] in terms for clause in utterance["clauses"])  # "mind" in "Never mind."
    offsets = {word["offset"] for word in utterance["words"]}
    standing = [value for value in utterance["values"] if corrected_later.isdisjoint(range(*value["span"]))]
    cards = [*map(_correction, utterance["corrections"]), *map(_suspected, utterance["doubts"]), *map(_value, standing)]
    parts = [
        _row("ms-facts", _facts(utterance, is_last=not later, is_corrected=bool(corrected_later))),
        _row("ms-words", _blocks(utterance, corrected_later | terms)),
        _row("ms-cards", cards),
        *([] if is_only_a_term else _clauses(utterance, None, corrected_later | terms)),
        _row("ms-roles", [_undecided(guesses) for guesses in undecided if guesses[0].offset in offsets]),
    ]
    return f'<div class="ms-utterance tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _words_in(utterance: Record, excerpts: list[Record]) -> set[int]:
    offsets = enumerate(word["offset"] for word in utterance["words"])
    return {at for at, offset in offsets if any(each["start"] <= offset < each["end"] for each in excerpts)}


def _row(kind: str, parts: Iterable[str]) -> str:
    content = "".join(parts)
    return content and f'<div class="{kind}">{content}</div>'


def _facts(utterance: Record, is_last: bool, is_corrected: bool) -> Iterator[str]:
    yield from (f"<span>{inert(utterance[name])}</span>" for name in ("speaker", "mood") if utterance[name])
    if utterance["act"]:
        yield f'<span class="ms-act">{inert(utterance["act"])}</span>'
    if is_corrected:
        yield '<span class="ms-corrected">corrected below</span>'
    if utterance["complete"] is not None:
        yield _meter(utterance["complete"], "complete")
    if is_last and utterance["end_of_turn"] is not None:
        yield _meter(utterance["end_of_turn"], "end of turn")


def _meter(probability: float, name: str) -> str:
    bar = f'<span class="ms-bar"><span style="width:{probability:.0%}"></span></span>'
    return f'<span class="ms-meter">{bar}{probability:.0%} {name}</span>'


def _correction(correction: Record) -> str:
    text = f"<del>{inert(correction['old']['text'])}</del>"
    if correction["new"]:
        text += f" → <ins>{inert(correction['new']['text'])}</ins>"
    return f'<span class="ms-correction">{_label(correction["kind"], correction["p"])}{text}</span>'


def _suspected(doubt: Record) -> str:
    """Nothing is struck through, since the words all stay."""
    text = " → ".join(inert(doubt[part]["text"]) for part in ("old", "new") if doubt[part])
    return f'<span class="ms-suspected">{_label("possible " + doubt["kind"], doubt["p"])}{text}?</span>'


def _value(value: Record) -> str:
    text, read = inert(value["text"]), reading(value)
    name = " · ".join(filter(None, (value["kind"], value["bound"], value["rejected"] and "rejected")))
    if value["rejected"]:
        return f'<span class="ms-value ms-rejected">{_label(name, value["p"])}<s>{text}</s></span>'
    if read is None:
        text += ' <span class="ms-doubt">cannot be read</span>'
    elif read != value["text"]:
        text += f' = <span class="ms-reading">{inert(read)}</span>'
    if value["ambiguous"]:
        text += ' <span class="ms-doubt">ambiguous</span>'
    return f'<span class="ms-value">{_label(name, value["p"])}{text}</span>'


def _blocks(utterance: Record, retracted: set[int]) -> Iterator[str]:
    words, phrases = utterance["words"], utterance["phrases"]
    phrase_of = {at: number for number, phrase in enumerate(phrases) for at in phrase["words"]}
    # The main clause comes first, and so names a word that has roles in several.
    role_of = {role["head"]: role["role"] for clause in utterance["clauses"][::-1] for role in clause["roles"]}
    for number, places in groupby(range(len(words)), phrase_of.get):
        text = "".join(_word(words, at, at in retracted) for at in places).strip()
        if number is None or retracted.issuperset(phrases[number]["words"]):
            yield f'<span class="ms-loose">{text}</span>'
        elif phrases[number]["kind"] == "verb":
            yield f'<span class="ms-phrase ms-verb">{text}</span>'
        else:
            yield f'<span class="ms-phrase" {_tint(role_of.get(phrases[number]["head"], ""))}>{text}</span>'


def _word(words: list[Record], at: int, is_retracted: bool) -> str:
    word, before = words[at], words[at - 1]
    space = "" if at and before["offset"] + len(before["text"]) == word["offset"] else " "
    text = inert(word["text"])
    disfluency = word["disfluency"] or (is_retracted and "reparandum")
    return space + (f'<s title="{disfluency}">{text}</s>' if disfluency else text)


def _clauses(utterance: Record, parent: int | None, retracted: set[int]) -> Iterator[str]:
    for number, clause in enumerate(utterance["clauses"]):
        if _parent(utterance["clauses"], number) != parent:
            continue
        link = clause["link"]
        negated = "negated" if clause["negated"] else None
        notes = [clause["frame"], clause["status"], clause["tense"], negated, link and link["kind"]]
        is_withdrawn = clause["action"] in retracted
        if is_withdrawn:
            notes = ["withdrawn"]
        if clause["action"] is None:
            heading = '<span class="ms-action ms-unheard">verb to come</span>'
        else:
            heading = f'<span class="ms-action">{inert(utterance["words"][clause["action"]]["text"])}</span>'
        heading += f'<span class="ms-note">{inert(" · ".join(filter(None, notes)))}</span>'
        roles = [_filled_role(role, utterance["words"], retracted) for role in clause["roles"]]
        roles += [_role(name, "…", None, " ms-expected") for name in clause["expects"] if not is_withdrawn]
        kind = "ms-clause ms-withdrawn" if is_withdrawn else "ms-clause"
        yield (
            f'<div class="{kind}"><div>{heading}</div><div class="ms-roles">{"".join(roles)}</div>'
            f"{''.join(_clauses(utterance, number, retracted))}</div>"
        )


def _parent(clauses: list[Record], number: int) -> int | None:
    """The clause that it is drawn inside. Links that run in a circle lead to no top, so those stay outside."""
    above = [number]
    while (link := clauses[above[-1]]["link"]) and link["clause"] is not None:
        if link["clause"] in above:
            return None
        above.append(link["clause"])
    return above[1] if len(above) > 1 else None


def _filled_role(role: Record, words: list[Record], retracted: set[int]) -> str:
    span = range(*role["span"])
    if role["head"] in retracted:
        return _role(role["role"], inert(role["text"]), None, " ms-withdrawn")
    if retracted.isdisjoint(span):
        return _role(role["role"], inert(role["text"]), role["p"])
    return _role(role["role"], "".join(_word(words, at, at in retracted) for at in span).strip(), role["p"])


def _undecided(guesses: Sequence[Guess]) -> str:
    options = " or ".join(f"<span {_tint(guess.role)}>{_label(guess.role, guess.p)}</span>" for guess in guesses)
    return f'<span class="ms-undecided"><strong>{inert(guesses[0].word)}</strong> <i>undecided</i> {options}</span>'


def _role(name: str, text: str, probability: float | None, kind: str = "") -> str:
    return f'<span class="ms-role{kind}" {_tint(name)}>{_label(name, probability)}{text}</span>'


def _label(name: str, probability: float | None) -> str:
    figure = "" if probability is None else f' <span class="ms-p">{probability:.2f}</span>'
    return f'<span class="ms-name">{inert(name)}{figure}</span>'


def _tint(role: str) -> str:
    return f'style="--tint:{colour_of(role)}"'
