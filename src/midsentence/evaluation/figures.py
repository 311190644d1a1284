"""Compares a model's parses with labelled sentences. The model is given their words, without the punctuation."""

from collections.abc import Sequence
from random import Random

from midsentence.engine.protocol import Model
from midsentence.evaluation.counts import F1, BoundaryF1, Calibration, Edits, Figures, Share
from midsentence.evaluation.parsing import parse_sentences, parse_turns
from midsentence.results import Utterance
from midsentence.text.annotation import FLUENT, REPARANDUM, ROOT, Sentence, is_complete, tokens_of

Triple = tuple[int, int, str | None]  # the offsets of a verb and its argument, and the label
_RUN_TOGETHER = 4


def whole_figures(model: Model, sentences: Sequence[Sentence]) -> Figures:
    shares = {name: Share() for name in ("pos", "uas", "las", "frame", "mood")}
    roles, core, repairs, removed, calibration = F1(), F1(), F1(), Share(), Calibration()
    for sentence, (_, _, utterances) in zip(sentences, parse_sentences(model, sentences), strict=True):
        offsets = _offsets(sentence)
        found = [(word, utterance) for utterance in utterances for word in utterance.words]
        frames = {clause.word.offset: clause.frame for u in utterances for clause in u.clauses if clause.word}
        for gold, (word, utterance) in zip(sentence.words, found, strict=True):
            if gold.pos and word.pos:
                shares["pos"].add(word.pos == gold.pos)
            if gold.head is not None and word.dep and gold.disfluency != REPARANDUM:
                head = None if word.head is None else utterance.words[word.head].offset
                attached = head == (None if gold.head == ROOT else offsets.get(gold.head, -1))
                shares["uas"].add(attached)
                shares["las"].add(attached and word.dep.split(":")[0] == (gold.dep or "").split(":")[0])
            if gold.frame:
                shares["frame"].add(frames.get(word.offset) == gold.frame)
            if gold.disfluency:
                repairs.add({gold.disfluency} & {REPARANDUM}, {word.disfluency} & {REPARANDUM})
            if gold.disfluency == FLUENT:
                removed.add(10 * (word.disfluency is not None))
        if sentence.mood and utterances[-1].mood:
            shares["mood"].add(utterances[-1].mood == sentence.mood)
        if (wanted := _wanted_roles(sentence)) is not None:
            likely = _found_roles(utterances)
            roles.add(wanted, likely.keys())
            core.add(*({role for role in side if (role[2] or "")[3:].isdigit()} for side in (wanted, likely)))
            for role, probability in likely.items():
                calibration.add(probability, role in wanted)
    return {name: share.figure() for name, share in shares.items()} | {
        "role_f1": roles.figure(),
        "core_f1": core.figure(),
        "role_calibration_error": calibration.figure(),
        "repair_f1": repairs.figure(),
        "wrongly_removed_per_1000": removed.figure(),
    }


def boundary_figures(model: Model, sentences: Sequence[Sentence]) -> Figures:
    """Sentences are run together, a few at a time."""
    groups = [sentences[at : at + _RUN_TOGETHER] for at in range(0, len(sentences), _RUN_TOGETHER)]
    boundaries = BoundaryF1()
    for group, (_, _, utterances) in zip(groups, parse_turns(model, groups, split=True), strict=True):
        boundaries.add_lengths([len(s.words) for s in group], [len(u.words) for u in utterances])
    return {"boundary_f1": boundaries.figure()}


def completeness_figures(model: Model, sentences: Sequence[Sentence]) -> Figures:
    """Each whole sentence is paired with itself cut at a random place where its tree is still open."""
    random, cases = Random(0), []
    for sentence in sentences:
        places = [size for size in range(1, len(sentence.words)) if is_complete(sentence, size) is False]
        if places and sentence.complete:
            cases += [sentence, sentence._replace(words=sentence.words[: random.choice(places)], complete=False)]
    accuracy, calibration = Share(), Calibration()
    for case, (_, _, utterances) in zip(cases, parse_sentences(model, cases), strict=True):
        if (probability := utterances[-1].complete) is not None:
            accuracy.add((probability >= 0.5) == case.complete)
            calibration.add(probability, bool(case.complete))
    return {"complete_accuracy": accuracy.figure(), "complete_calibration_error": calibration.figure()}


def stream_figures(model: Model, sentences: Sequence[Sentence]) -> Figures:
    """Roles after every word against those heard so far; how often they change, and whether `finish` changes them."""
    prefixes, edits, settled = F1(), Edits(), Share()
    for sentence in sentences:
        if (wanted := _wanted_roles(sentence)) is None:
            continue
        listener, answers = model.listener(split=False, prompt=sentence.prompt), []
        for token in tokens_of(sentence.words):
            listener.hear([token])
            answers.append(set(_found_roles(listener.read())))
            prefixes.add({role for role in wanted if max(role[:2]) <= token.offset}, answers[-1])
        edits.add(answers)
        settled.add(answers[-1] == _found_roles(listener.finish()).keys())
    return {"prefix_f1": prefixes.figure(), "edit_overhead": edits.figure(), "settled": settled.figure()}


def _offsets(sentence: Sentence) -> dict[int, int]:
    return {word.key: token.offset for word, token in zip(sentence.words, tokens_of(sentence.words), strict=True)}


def _wanted_roles(sentence: Sentence) -> set[Triple] | None:
    if all(word.roles is None for word in sentence.words):
        return None
    offsets = _offsets(sentence)
    roles = ((word, key, label) for word in sentence.words for key, label in word.roles or ())
    return {(offsets[word.key], offsets[key], label) for word, key, label in roles if key in offsets}


def _found_roles(utterances: Sequence[Utterance]) -> dict[Triple, float]:
    return {
        (clause.word.offset, role.word.offset, role.label): role.p
        for utterance in utterances
        for clause in utterance.clauses
        for role in clause.roles
        if clause.word
    }
