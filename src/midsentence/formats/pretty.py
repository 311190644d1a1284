"""A parse laid out for people to read."""

from midsentence.formats.escaping import printable
from midsentence.formats.values import with_reading
from midsentence.results import Clause, Utterance, Value
from midsentence.update import Update

_LINKS = {"relative": "relative to", "subordinate": "subordinate to", "coordinate": "coordinate with"}


def pretty(utterance: Utterance) -> str:
    facts = [fact for fact in (utterance.mood, utterance.act) if fact]
    if utterance.complete is not None:
        facts.append(f"{utterance.complete:.0%} complete")
    if utterance.end_of_turn is not None:
        facts.append(f"{utterance.end_of_turn:.0%} end of turn")
    speaker = f"{utterance.speaker}: " if utterance.speaker else ""
    lines = [speaker + utterance.text + (f"   ({', '.join(facts)})" if facts else "")]
    if utterance.phrases:
        lines.append("  " + " ".join(f"[{phrase}]" for phrase in utterance.phrases))
    for clause in utterance.clauses:
        lines.append("  " + _heading(clause, utterance))
        lines += [f"    {role.role:<11} {role.text}" for role in clause.roles]
        lines += [f"    {name:<11} ..." for name in clause.expects]
    if utterance.values:
        lines.append("  values:")
        lines += [f"    {value.kind:<11} {with_reading(value)}{_notes(value)}" for value in utterance.values]
    for heading, corrections in (("corrections", utterance.corrections), ("doubts", utterance.doubts)):
        if corrections:
            lines.append(f"  {heading}:")
            lines += [f"    {c.kind:<11} {c.old}" + (f" -> {c.new}" if c.new else "") for c in corrections]
    return "".join(printable(line) + "\n" for line in lines)


def pretty_update(heard: str, update: Update) -> str:
    """A line with what a word changed, and under it any utterance that it finished."""
    line = f"{heard:<14}{'; '.join(map(str, update.changes))}".rstrip()
    return printable(line) + "\n" + "".join(f"\n{pretty(utterance)}\n" for utterance in update.finished)


def _notes(value: Value) -> str:
    notes = [note for note in (value.bound, value.rejected and "rejected", value.ambiguous and "ambiguous") if note]
    return f" ({', '.join(notes)})" if notes else ""


def _heading(clause: Clause, utterance: Utterance) -> str:
    heading = "(verb not heard yet)" if clause.word is None else clause.word.text
    facts = clause.frame or clause.verb, clause.negated and "negated", clause.status, clause.tense
    if details := [fact for fact in facts if fact]:
        heading += f" ({', '.join(details)})"
    link = clause.link
    if link and link.phrase is not None:
        heading += f', {_LINKS[link.kind]} "{utterance.phrases[link.phrase]}"'
    elif link and link.clause is not None and (above := utterance.clauses[link.clause].word):
        heading += f', {_LINKS[link.kind]} "{above}"'
    return heading
