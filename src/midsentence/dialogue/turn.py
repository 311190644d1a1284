"""Makes one speaker's turn safe to act on: it keeps only what stands, and lists what is in doubt."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from midsentence.editing.spelling import clean_utterances
from midsentence.engine.protocol import Model
from midsentence.results import Clause, Doubt, Excerpt, Turn, Utterance, Value
from midsentence.text.tokens import end_of

_MOST_TOKENS = 250  # of the earlier utterances that a stream's turn holds, so that a lecture does not fill the memory


class TurnSoFar(NamedTuple):
    """What a stream keeps of a turn."""

    model: Model
    prompt: str | None = None
    start: int = 0  # the offset of its first word
    finished: tuple[Utterance, ...] = ()

    def extended(self, finished: tuple[Utterance, ...]) -> "TurnSoFar":
        sizes = accumulate(len(utterance.words) for utterance in reversed(self.finished))
        dropped = sum(size > _MOST_TOKENS for size in sizes)
        return self._replace(finished=(*self.finished[dropped:], *finished))

    def turn(self, still_open: tuple[Utterance, ...]) -> Turn:
        utterances = [own for own in (*self.finished, *still_open) if own.words[-1].offset >= self.start]
        return turn_of(self.model, utterances, self.prompt)


def turn_of(model: Model, utterances: Sequence[Utterance], prompt: str | None) -> Turn:
    """`utterances` are all of one speaker's since the prompt, as `model` parsed them."""
    text = " ".join(filter(None, clean_utterances(utterances))) if utterances else ""
    taken_back = [correction.old for utterance in utterances for correction in utterance.corrections]
    doubts = list(_suspected(utterances))
    suspected = [part for doubt in doubts for part in _parts(doubt)]
    values, unsettled = [], []
    for utterance in utterances:
        for value in utterance.values:
            said = _excerpt(utterance, value.span, value.text)
            if value.rejected or _is_taken_back(said, taken_back):
                continue
            if _touches(said, suspected) or _is_fragment(said, value, utterances) or value.in_doubt():
                unsettled.append(Doubt(reason="value", excerpt=said, value=value))
            else:
                values.append(value)
    requests, conditional = _requests(model, utterances, prompt, suspected, values)
    return Turn(
        text=text,
        values=tuple(values),
        requests=tuple(requests),
        doubts=tuple(sorted([*doubts, *unsettled, *conditional], key=lambda doubt: doubt.excerpt.start)),
        confirmed=_confirmed(model, text, prompt, is_in_doubt=bool(suspected)),
        end_of_turn=utterances[-1].end_of_turn if utterances else None,
        utterances=tuple(utterances),
    )


def _suspected(utterances: Sequence[Utterance]) -> Iterator[Doubt]:
    """The corrections that were not applied. A doubtful repeat changes no meaning."""
    for number, utterance in enumerate(utterances):
        for correction in utterance.doubts:
            if correction.kind != "repeat":
                yield Doubt(reason="correction", excerpt=correction.old, correction=correction)
        is_applied = any(correction.kind == "cancel" for correction in utterance.corrections)
        if (
            number
            and utterance.act == "cancel"
            and not is_applied
            and (earlier := utterances[number - 1]).act != "cancel"
        ):
            yield Doubt(reason="correction", excerpt=_excerpt(earlier, (0, len(earlier.words)), earlier.text))


def _parts(doubt: Doubt) -> list[Excerpt]:
    return [doubt.excerpt, *([doubt.correction.new] if doubt.correction and doubt.correction.new else [])]


def _excerpt(utterance: Utterance, span: tuple[int, int], text: str) -> Excerpt:
    words = utterance.words[span[0] : span[1]] or utterance.words
    return Excerpt(start=words[0].offset, end=end_of(words[-1]), text=text)


def _touches(said: Excerpt, others: Sequence[Excerpt]) -> bool:
    return any(other.start < said.end and said.start < other.end for other in others)


def _is_taken_back(said: Excerpt, taken_back: Sequence[Excerpt]) -> bool:
    """A correction inside a value, as in "four one, no, two five", has already been applied to its text."""
    return any(old.start < said.end <= old.end for old in taken_back)


def _is_fragment(said: Excerpt, value: Value, utterances: Sequence[Utterance]) -> bool:
    """Whether a later utterance replaces a part of the value, or the value is all that such a part now says."""
    for utterance in utterances:
        for correction in utterance.corrections:
            if correction.old.start >= utterance.words[0].offset:
                continue
            if said.end <= utterance.words[0].offset and _touches(said, [correction.old]):
                return True
            if correction.new and _touches(said, [correction.new]) and value.context is None:
                olds = (_excerpt(own, other.span, "") for own in utterances for other in own.values)
                return any(old.start < correction.old.start < old.end for old in olds)
    return False


def _requests(
    model: Model, utterances: Sequence[Utterance], prompt: str | None, suspected: list[Excerpt], standing: list[Value]
) -> tuple[list[Clause], list[Doubt]]:
    """Those that stand, with only the values that do; and those that are made under a condition."""
    reaches_back = any(c.old.start < u.words[0].offset for u in utterances for c in u.corrections)
    amended = model.listener(True, prompt).amend(utterances) if reaches_back else {}
    moved = [c.new for u in utterances for c in u.corrections if c.new and c.old.start < u.words[0].offset]
    stands = {(value.kind, value.text) for value in standing}
    requests, conditional = [], []
    for number, utterance in enumerate(utterances):
        whole = _excerpt(utterance, (0, len(utterance.words)), utterance.fluent)
        clauses = amended.get(number, utterance.clauses)
        for clause in clauses:
            if clause.status != "request" or clause.negated or clause.word is None or _touches(whole, suspected):
                continue
            verb = Excerpt(start=clause.word.offset, end=end_of(clause.word), text=clause.word.text)
            if number not in amended and _touches(verb, moved):  # it now stands in the utterance that it corrects
                continue
            if _has_condition(utterances, number):
                conditional.append(Doubt(reason="condition", excerpt=whole))
                break
            roles = (r._replace(values=tuple(v for v in r.values if (v.kind, v.text) in stands)) for r in clause.roles)
            requests.append(clause._replace(roles=tuple(roles)))
    return requests, conditional


def _has_condition(utterances: Sequence[Utterance], number: int) -> bool:
    """In the utterance, or in a neighbour that has no request of its own: "Send it. But only if he agrees." """
    for at, utterance in enumerate(utterances[max(number - 1, 0) : number + 2], max(number - 1, 0)):
        statuses = {clause.status for clause in utterance.clauses}
        if "condition" in statuses and (at == number or statuses == {"condition"}):
            return True
    return False


def _confirmed(model: Model, text: str, prompt: str | None, is_in_doubt: bool) -> bool | None:
    from midsentence.engine.slot_reader import slot_reader_for  # on use: the command's help need not wait for NumPy

    reader = slot_reader_for(model)
    if reader is None:
        return None
    p = reader.confirmation(text, prompt)
    if p["yes"] >= reader.thresholds.yes and not is_in_doubt:
        return True
    return False if p["no"] >= reader.thresholds.no else None
