"""Scores corrections, values, what clauses do, and turns. A layer that the model or the labels lack has no figure."""

from collections.abc import Iterator, Sequence

from midsentence.editing.draft import draft_of
from midsentence.editing.repairs import repaired_order, repairs_in
from midsentence.engine.model import NeuralModel
from midsentence.engine.protocol import Model
from midsentence.evaluation.counts import F1, Calibration, Figures, Share
from midsentence.evaluation.parsing import Parsed, parse_turns
from midsentence.text.annotation import FILLER, HESITATIONS, NONE, Labelled, Sentence, turns_of
from midsentence.text.tokens import normalise

_TURN_SENTENCES = 4  # that are heard up to a labelled one, so that a long turn costs no more than short ones
_NO_INTENT = ("statement", "question", "condition")
_ValueSpan = tuple[int, int, str]  # the indices of the first and last words, and the kind


def correction_figures(model: Model, sentences: Sequence[Sentence], *, punctuated: bool = False) -> Figures:
    """Whether the words that stay, in their order, are those that were meant. A hesitation may stay or go."""
    if not (_has_learned(model, "corrections") and any(word.repair for s in sentences for word in s.words)):
        return {}
    kept, fixed, damaged, reported, needless = Share(), Share(), Share(), Share(), Share()
    turns = [turn for turn in turns_of(sentences) if all(word.disfluency for s in turn for word in s.words)]
    for words, offsets, utterances in parse_turns(model, turns, split=True, punctuated=punctuated):
        draft, index_at = draft_of(utterances), {offset: index for index, offset in enumerate(offsets)}
        remaining = (draft.words[index].offset for index in draft.order())
        found = [index_at[offset] for offset in remaining if offset in index_at]
        said, meant, cleaned = (
            [normalise(words[index].text) for index in order if not _hesitates(words[index])]
            for order in (range(len(words)), repaired_order(words), found)
        )
        has_doubt = any(utterance.doubts for utterance in utterances)
        if repairs_in(words):
            fixed.add(cleaned == meant)
            damaged.add(cleaned not in (meant, said))
            if cleaned == said != meant:
                reported.add(has_doubt)
        else:
            kept.add(cleaned == said)
            needless.add(has_doubt)
    return {
        "fluent_kept": kept.figure(),
        "fluent_doubted": needless.figure(),
        "corrections_fixed": fixed.figure(),
        "corrections_damaged": damaged.figure(),
        "unapplied_doubted": reported.figure(),
    }


def value_figures(model: Model, sentences: Sequence[Sentence], *, punctuated: bool = False) -> Figures:
    """Exact spans with their kinds. A value found wholly among words with no label is not scored."""
    if not _has_learned(model, "values"):
        return {}
    values = F1()
    turns = [turn for turn in turns_of(sentences) if any(word.value for s in turn for word in s.words)]
    for parsed in parse_turns(model, turns, split=True, punctuated=punctuated):
        found = (span for span in _found_values(parsed) if any(w.value for w in parsed.words[span[0] : span[1] + 1]))
        values.add(set(labelled_values(parsed.words)), set(found))
    return {"value_f1": values.figure()}


def clause_figures(model: Model, sentences: Sequence[Sentence], *, punctuated: bool = False) -> Figures:
    """Over the labelled verbs. One that the model gives no clause counts as a statement, with no tense, not negated."""
    status, false_requests, tense, negated = Share(), Share(), Share(), F1()
    turns = [turn for turn in turns_of(sentences) if any(_has_function(word) for s in turn for word in s.words)]
    for words, offsets, utterances in parse_turns(model, turns, split=True, punctuated=punctuated):
        clauses = {clause.word.offset: clause for u in utterances for clause in u.clauses if clause.word}
        for word, clause in zip(words, map(clauses.get, offsets), strict=True):
            if word.status and _has_learned(model, "status"):
                found = clause.status if clause else "statement"
                status.add(found == word.status)
                if word.status in _NO_INTENT:
                    false_requests.add(found == "request")
            if word.tense and _has_learned(model, "tense"):
                tense.add(((clause and clause.tense) or NONE) == word.tense)
            if word.negated is not None and (_has_learned(model, "negated") or _has_learned(model, "roles")):
                negated.add({word.negated} & {True}, {clause and clause.negated} & {True})
    return {
        "status": status.figure(),
        "false_requests": false_requests.figure(),
        "tense": tense.figure(),
        "negated_f1": negated.figure(),
    }


def turn_figures(model: Model, sentences: Sequence[Sentence], *, punctuated: bool = False) -> Figures:
    """At the end of each labelled sentence, with its prompt and its turn so far."""
    has_acts, has_ends = _has_learned(model, "act"), _has_learned(model, "end_of_turn")
    heard = []
    for turn in turns_of(sentences):
        for end, sentence in enumerate(turn, 1):
            if (has_acts and sentence.act) or (has_ends and sentence.end_of_turn is not None):
                first, *rest = turn[max(end - _TURN_SENTENCES, 0) : end]
                heard.append([first._replace(prompt=turn[0].prompt), *rest])
    acts, answered, waited, calibration = Share(), Share(), Share(), Calibration()
    for turn, parsed in zip(heard, parse_turns(model, heard, split=True, punctuated=punctuated), strict=True):
        wanted, found = turn[-1], parsed.utterances[-1]
        if has_acts and wanted.act:
            acts.add((found.act or NONE) == wanted.act)
        if wanted.end_of_turn is not None and found.end_of_turn is not None:
            has_ended = wanted.end_of_turn >= 0.5
            (answered if has_ended else waited).add((found.end_of_turn >= 0.5) == has_ended)
            calibration.add(found.end_of_turn, has_ended)
    return {
        "act": acts.figure(),
        "turns_answered": answered.figure(),
        "turns_waited": waited.figure(),
        "end_of_turn_calibration_error": calibration.figure(),
    }


def _has_learned(model: Model, layer: str) -> bool:
    return isinstance(model, NeuralModel) and layer in model.lexicon.labels.learned


def _has_function(word: Labelled) -> bool:
    return (word.status, word.tense, word.negated) != (None, None, None)


def _hesitates(word: Labelled) -> bool:
    """An editing term is a filler too, but may go only with its repair."""
    return word.disfluency == FILLER and (not word.repair or normalise(word.text) in HESITATIONS)


def labelled_values(words: Sequence[Labelled]) -> list[_ValueSpan]:
    """A value runs on over words with no label, as a hesitation within it has none."""
    spans: list[_ValueSpan] = []
    is_open = False
    for index, word in enumerate(words):
        edge, _, kind = (word.value or "").partition("-")
        if edge == "I" and is_open and spans[-1][2] == kind:
            spans[-1] = spans[-1][0], index, kind
        elif kind:
            spans.append((index, index, kind))
        is_open = bool(kind) or (is_open and word.value is None)
    return spans


def _found_values(parsed: Parsed) -> Iterator[_ValueSpan]:
    index_at = {offset: index for index, offset in enumerate(parsed.offsets)}
    for utterance in parsed.utterances:
        for value in utterance.values:
            words = utterance.words[slice(*value.span)]
            if indices := [index_at[word.offset] for word in words if word.offset in index_at]:
                yield indices[0], indices[-1], value.kind
