"""A parse laid out for people to read."""

import unicodedata

from midsentence.results import Clause, Update, Utterance

_LINKS = {"relative": "relative to", "subordinate": "subordinate to", "coordinate": "coordinate with"}


def pretty(utterance: Utterance) -> str:
    facts = [utterance.mood] if utterance.mood else []
    if utterance.complete is not None:
        facts.append(f"{utterance.complete:.0%} complete")
    speaker = f"{utterance.speaker}: " if utterance.speaker else ""
    lines = [speaker + utterance.text + (f"   ({', '.join(facts)})" if facts else "")]
    if utterance.phrases:
        lines.append("  " + " ".join(f"[{phrase}]" for phrase in utterance.phrases))
    for clause in utterance.clauses:
        lines.append("  " + _heading(clause, utterance))
        lines += [f"    {role.role:<12}{role.text}" for role in clause.roles]
        lines += [f"    {name:<12}..." for name in clause.expects]
    return "".join(printable(line) + "\n" for line in lines)


def pretty_update(heard: str, update: Update) -> str:
    """A line with what a word changed, and under it any utterance that it finished."""
    line = f"{heard:<14}{'; '.join(map(str, update.changes))}".rstrip()
    return printable(line) + "\n" + "".join(f"\n{pretty(utterance)}\n" for utterance in update.finished)


def _heading(clause: Clause, utterance: Utterance) -> str:
    heading = "(verb not heard yet)" if clause.word is None else clause.word.text
    if details := [detail for detail in (clause.frame or clause.verb, clause.negated and "negated") if detail]:
        heading += f" ({', '.join(details)})"
    link = clause.link
    if link and link.phrase is not None:
        heading += f', {_LINKS[link.kind]} "{utterance.phrases[link.phrase]}"'
    elif link and link.clause is not None and (above := utterance.clauses[link.clause].word):
        heading += f', {_LINKS[link.kind]} "{above}"'
    return heading


def printable(line: str) -> str:
    """Control characters in the input must not reach a terminal as commands."""
    if line.isprintable():
        return line
    return "".join(ascii(c)[1:-1] if unicodedata.category(c) in ("Cc", "Cs") else c for c in line)
