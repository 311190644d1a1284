"""An utterance as HTML: its words in phrase blocks, and its clauses nested, with their roles."""

from collections.abc import Iterable, Iterator
from functools import cache
from html import escape
from itertools import groupby
from typing import Any

from midsentence.pictures.colours import colour_of

Record = dict[str, Any]


@cache
def style() -> str:
    from importlib.resources import files

    return (files(__package__) / "blocks.css").read_text(encoding="utf-8")


def styled(utterances: Iterable[Record]) -> str:
    return f"<style>{style()}</style>{draw(utterances)}"


def draw(utterances: Iterable[Record]) -> str:
    """From `Utterance.to_dict()`. It needs `style()`."""
    return "".join(
        f'<div class="ms-utterance tex2jax_ignore mathjax_ignore">{_facts(utterance)}'
        f'<div class="ms-words">{"".join(_blocks(utterance))}</div>{"".join(_clauses(utterance, None))}</div>'
        for utterance in utterances
    )


def _facts(utterance: Record) -> str:
    facts = [f"<span>{escape(utterance[name])}</span>" for name in ("speaker", "mood") if utterance[name]]
    if (complete := utterance["complete"]) is not None:
        bar = f'<span class="ms-bar"><span style="width:{complete:.0%}"></span></span>'
        facts.append(f'<span class="ms-complete">{bar}{complete:.0%} complete</span>')
    return f'<div class="ms-facts">{"".join(facts)}</div>' if facts else ""


def _blocks(utterance: Record) -> Iterator[str]:
    words, phrases = utterance["words"], utterance["phrases"]
    phrase_of = {at: number for number, phrase in enumerate(phrases) for at in phrase["words"]}
    # The main clause comes first, and so names a word that has roles in several.
    role_of = {role["head"]: role["role"] for clause in utterance["clauses"][::-1] for role in clause["roles"]}
    for number, places in groupby(range(len(words)), phrase_of.get):
        text = "".join(_word(words, at) for at in places).strip()
        if number is None:
            yield f'<span class="ms-loose">{text}</span>'
        elif phrases[number]["kind"] == "verb":
            yield f'<span class="ms-phrase ms-verb">{text}</span>'
        else:
            yield f'<span class="ms-phrase" {_tint(role_of.get(phrases[number]["head"], ""))}>{text}</span>'


def _word(words: list[Record], at: int) -> str:
    word, before = words[at], words[at - 1]
    space = "" if at and before["offset"] + len(before["text"]) == word["offset"] else " "
    text = escape(word["text"])
    return space + (f'<s title="{word["disfluency"]}">{text}</s>' if word["disfluency"] else text)


def _clauses(utterance: Record, parent: int | None) -> Iterator[str]:
    for number, clause in enumerate(utterance["clauses"]):
        if _parent(utterance["clauses"], number) != parent:
            continue
        link = clause["link"]
        notes = [clause["frame"], "negated" if clause["negated"] else None, link and link["kind"]]
        if clause["action"] is None:
            heading = '<span class="ms-action ms-unheard">verb to come</span>'
        else:
            heading = f'<span class="ms-action">{escape(utterance["words"][clause["action"]]["text"])}</span>'
        heading += f'<span class="ms-note">{escape(" · ".join(filter(None, notes)))}</span>'
        roles = [_role(role["role"], escape(role["text"]), f"{role['p']:.2f}") for role in clause["roles"]]
        roles += [_role(name, "…", "", " ms-expected") for name in clause["expects"]]
        yield (
            f'<div class="ms-clause"><div>{heading}</div><div class="ms-roles">{"".join(roles)}</div>'
            f"{''.join(_clauses(utterance, number))}</div>"
        )


def _parent(clauses: list[Record], number: int) -> int | None:
    """The clause that it is drawn inside. Links that run in a circle lead to no top, so those stay outside."""
    above = [number]
    while (link := clauses[above[-1]]["link"]) and link["clause"] is not None:
        if link["clause"] in above:
            return None
        above.append(link["clause"])
    return above[1] if len(above) > 1 else None


def _role(name: str, text: str, chance: str, kind: str = "") -> str:
    label = f'<span class="ms-name">{escape(name)} <span class="ms-p">{chance}</span></span>'
    return f'<span class="ms-role{kind}" {_tint(name)}>{label}{text}</span>'


def _tint(role: str) -> str:
    return f'style="--tint:{colour_of(role)}"'
