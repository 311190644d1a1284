"""Reads each value of an utterance among its neighbours."""

from collections.abc import Sequence
from functools import lru_cache

from midsentence.values.context import BIRTH, FUTURE, PAST, Context
from midsentence.values.contexts.amounts import amount_context
from midsentence.values.contexts.codes import code_context
from midsentence.values.contexts.dates import date_context
from midsentence.values.contexts.edges import is_cut_short
from midsentence.values.contexts.surroundings import Neighbour, Said, Surroundings, link_between
from midsentence.values.contexts.times import time_context
from midsentence.values.mentions import Interpretation, Mention
from midsentence.values.reading import LONGEST, words_of
from midsentence.values.resolving import describe

_AMOUNTS = ("number", "percent", "money", "quantity", "duration")
_FINDERS = dict.fromkeys(_AMOUNTS, amount_context) | {"date": date_context, "time": time_context, "code": code_context}
_BEFORE, _AFTER, _TALK = 80, 60, 300  # characters that count: on each side of a value, and of earlier talk
_REACH = 4  # how many values away a neighbour may be


def interpret(
    text: str,
    mentions: Sequence[Mention],
    prompt: str | None = None,
    earlier_text: str = "",
    region: str | None = None,
) -> list[Interpretation]:
    """Reads each value of a text in the light of its labels, the other values and the prompt.

    Args:
        text: An utterance's fluent text.
        mentions: Its values, in order.
        prompt: What the other side has just said.
        earlier_text: What the speaker said before it in the same turn.
        region: The speaker's country, such as "GB".

    Example:
        >>> interpret("the 11th", [Mention("date", 0, 8, hint="future")], prompt="Which day in June?")[0].context
        '+ of june'
    """
    prompt, earlier_text = (prompt or "")[-_TALK:], earlier_text[-_TALK:]
    contexts: list[Context] = []
    found = []
    for index, mention in enumerate(mentions):
        said, context = _said(text, mention), Context()
        if mention.kind in _FINDERS and (len(said.text) <= LONGEST or mention.kind == "code"):
            before = text[max(mention.start - _BEFORE, 0) : mention.start]
            around = Surroundings(
                said=said._replace(text="") if mention.kind == "code" else said,
                before=f"{earlier_text[-_BEFORE:]} {before}"[-_BEFORE:],
                after=text[mention.end : mention.end + _AFTER],
                previous=_neighbour(text, mentions, index, -1, contexts),
                following=_neighbour(text, mentions, index, 1, contexts),
                earlier_text=earlier_text,
                prompt=prompt,
                region=region,
            )
            context = _context(around)
        contexts.append(context)
        written = context.written()
        unit, ambiguous = describe(mention.kind, said.text, written, region)
        is_past = context.hint in (PAST, BIRTH) and mention.hint != FUTURE  # a range's end has its start's hint
        found.append(Interpretation(context=written, unit=unit, ambiguous=ambiguous, past=is_past))
    return found


@lru_cache(maxsize=1024)  # a stream asks again at every word
def _context(around: Surroundings) -> Context:
    context = _FINDERS[around.said.kind](around)
    return context._replace(in_doubt=True) if is_cut_short(around) else context


def _said(text: str, mention: Mention) -> Said:
    return Said(
        kind=mention.kind,
        text=text[mention.start : mention.end],
        rejected=mention.rejected,
        bound=mention.bound,
        hint=mention.hint,
        hint_is_sure=mention.hint_is_sure,
    )


def _neighbour(
    text: str, mentions: Sequence[Mention], index: int, step: int, contexts: list[Context]
) -> Neighbour | None:
    """The nearest value of the same family, before a value if `step` is -1, and otherwise after it."""
    finder = _FINDERS[mentions[index].kind]
    nearby = (at for at in range(index + step, index + step * (_REACH + 1), step) if 0 <= at < len(mentions))
    other = next((at for at in nearby if _FINDERS.get(mentions[at].kind) is finder), None)
    if other is None or finder is code_context or mentions[other].end - mentions[other].start > LONGEST:
        return None
    first, last = sorted((index, other))
    gap = " ".join(text[mentions[at].end : mentions[at + 1].start] for at in range(first, last))
    # A lone dash is a link, though `words_of` takes it for punctuation.
    gap_words = ("-",) if gap.strip() in ("-", "–", "~") else words_of(gap[:_TALK])
    before = words_of(text[max(mentions[first].start - _AFTER, 0) : mentions[first].start])
    link = link_between(_said(text, mentions[first]), _said(text, mentions[last]), gap_words, before)
    context = contexts[other] if step < 0 else Context()
    return Neighbour(said=_said(text, mentions[other]), gap=gap_words, link=link, context=context)
