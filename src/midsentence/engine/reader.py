"""Turns the network's decisions into utterances."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate

import numpy as np

from midsentence.decoding.disfluencies import Disfluencies
from midsentence.decoding.meant import decisions_for, meant_tokens, reindexed
from midsentence.decoding.parses import FINISHED, INCOMPLETE, LOOKS_COMPLETE, Parse, ParseBuilder, Stage
from midsentence.decoding.roles import candidates_above
from midsentence.decoding.scores import Decisions
from midsentence.decoding.segment import Prompt, Segment
from midsentence.decoding.words import with_punctuation, word_of
from midsentence.editing.draft import Draft, draft_of
from midsentence.engine.context_reader import ContextReader
from midsentence.engine.features import features_of, segment_of
from midsentence.engine.graphs import Graphs
from midsentence.engine.model_file import ModelFile
from midsentence.engine.protocol import Detail
from midsentence.engine.repair_finder import RepairFinder
from midsentence.engine.rereading import Rereader
from midsentence.engine.value_checker import ValueChecker, may_be_in_value
from midsentence.results import Activation, Clause, Excerpt, Hesitation, Utterance, Word
from midsentence.text.annotation import ACTS, FILLER, REPARANDUM
from midsentence.text.tokens import Token, spell

_FAINT = 0.005
_NOTHING = Parse(text="", mood=None, words=(), phrases=(), clauses=(), values=())
_FLUENT = Disfluencies()


class Decoder:
    def __init__(
        self, model: ModelFile, graphs: Graphs, context: ContextReader, values: ValueChecker | None, region: str | None
    ) -> None:
        self._lexicon, self._graphs = model.lexicon, graphs
        self._parses = ParseBuilder(model.lexicon.labels, model.lexicon.verbs, model.senses, model.thresholds, region)
        self._values = values
        self._rereader = Rereader(graphs)
        self._repairs = RepairFinder(context, model.lexicon.labels, model.thresholds)
        self._has_turns, self._has_acts = (layer in model.lexicon.labels.learned for layer in ("end_of_turn", "act"))

    def decode(
        self,
        segments: Sequence[Segment],
        earlier: Sequence[Sequence[Segment]],
        decisions: Decisions,
        finished: bool,
        detail: Detail = Detail.EVERYTHING,
    ) -> list[Utterance]:
        """`earlier` are the utterances that each may correct. An utterance that is not finished comes alone."""
        stage = FINISHED
        if not finished:
            stage = LOOKS_COMPLETE if decisions.is_final.item() else INCOMPLETE
        turns = [self._turn(decisions, row) for row in range(len(segments))]
        cancels = [act == "cancel" for act, _ in turns]
        disfluent = self._repairs.find(segments, earlier, decisions, cancels, finished)
        segments = [segment.after(before) for segment, before in zip(segments, earlier, strict=True)]
        edited = {row for row, found in disfluent.items() if found.hesitations or found.corrections}
        wanted = _rows_to_parse(decisions, detail)
        fluent = [segment if wanted[row] and row not in edited else None for row, segment in enumerate(segments)]
        parses, utterances = self._build(fluent, decisions, stage), []
        for row, segment in enumerate(segments):
            found = disfluent.get(row, _FLUENT)
            if not wanted[row]:
                parse = _NOTHING._replace(words=tuple(self._parses.words.tagged(segment, decisions, row)))
            else:
                parse = self._edited(segment, decisions, row, found, stage) if row in edited else next(parses)
            act, end_of_turn = turns[row]
            utterance = Utterance(
                text=spell(segment.tokens) if row in edited else parse.text,
                fluent=parse.text,
                speaker=None,
                start=segment.tokens[0].start,
                end=segment.tokens[-1].end,
                complete=_probability(decisions.complete.item(row)),
                mood=parse.mood,
                words=parse.words,
                phrases=parse.phrases,
                clauses=parse.clauses,
                corrections=found.corrections,
                hesitations=found.hesitations,
                values=parse.values,
                act=act,
                end_of_turn=end_of_turn,
                doubts=found.doubts,
            )
            utterances.append(utterance)
        return utterances

    def amend(self, utterances: Sequence[Utterance], prompt: Prompt) -> dict[int, tuple[Clause, ...]]:
        """For each of one speaker's utterances that a later one corrects, its clauses as they now stand."""
        draft, amended = draft_of(utterances, always_move=True), {}
        spaces = dict(draft.spaced())
        reaching = {c for u in utterances for c in u.corrections if c.old.start < u.words[0].offset}
        ends = list(accumulate(len(utterance.words) for utterance in utterances))
        for number, (first, end) in enumerate(zip([0, *ends], ends, strict=False)):
            later = reaching.difference(utterances[number].corrections)
            if any(draft.causes.get(slot) in later for slot in range(first, end)):
                slots = [(slot, index) for slot in range(first, end) for index in draft.slots[slot]]
                tokens = meant_tokens(draft, [(index, spaces[index]) for _, index in slots])
                origins = [(index if index < end else slot) - first for slot, index in slots]
                replaced = meant_tokens(draft, [(slot, True) for slot in range(first, end) if slot in draft.causes])
                amended[number] = reindexed(self._read_again(tokens, prompt, FINISHED, replaced), origins, ()).clauses
        return amended

    def activations(
        self, segment: Segment, decisions: Decisions, utterance: Utterance, finished: bool
    ) -> list[Activation]:
        """For each word and label, the highest probability under any verb, heard or still to come.

        It has the name that it would have under that verb. A role of the parse keeps its name and its probability.
        """
        frames, token_indices = {clause.action: clause.frame for clause in utterance.clauses}, segment.token_indices
        actions = [token_indices[at] for _, at in decisions.verbs.tolist()[1:]]
        verbs = [number for number, action in enumerate(actions, 1) if action in frames]
        early = decisions.early_roles * (not finished)
        probabilities = np.concatenate([decisions.roles[verbs], early])
        rolesets = [*(self._roleset(frames[actions[number - 1]]) for number in verbs), *[None] * len(early)]
        found: dict[tuple[int, str | None], tuple[str, float]] = {}
        for probability, word_index, number in candidates_above(probabilities.max(0, keepdims=True), _FAINT)[0]:
            label = self._lexicon.labels.roles[number + 1]
            roleset = rolesets[probabilities[:, word_index, number + 1].argmax()]
            found[token_indices[word_index], label] = self._lexicon.verbs.role_name(label, roleset), probability
        # After a correction the parse is of a second reading, which these decisions know nothing of.
        roles = sorted((role for clause in utterance.clauses for role in clause.roles), key=lambda role: role.p)
        found |= {(role.head, role.label): (role.role, role.p) for role in roles}
        tokens = segment.tokens
        return [
            Activation(offset=tokens[at].offset, word=tokens[at].text, label=label, role=name, value=round(value, 3))
            for (at, label), (name, value) in sorted(found.items())
            if label
        ]

    def _build(self, segments: Sequence[Segment | None], decisions: Decisions, stage: Stage) -> Iterator[Parse]:
        if self._values:
            decisions = self._values.checked(segments, decisions, stage.is_final)
        return self._parses.build(segments, decisions, stage)

    def _roleset(self, frame: str | None) -> int | None:
        return None if frame is None else self._lexicon.verbs.rolesets.index(frame)

    def _turn(self, decisions: Decisions, row: int) -> tuple[str | None, float | None]:
        if decisions.turn is None:
            return None, None
        end_of_turn, *acts = decisions.turn[row].tolist()
        act = acts.index(max(acts))
        return ACTS[act] if act and self._has_acts else None, _probability(end_of_turn) if self._has_turns else None

    def _edited(self, segment: Segment, decisions: Decisions, row: int, found: Disfluencies, stage: Stage) -> Parse:
        """The parse of what was meant, with the disfluent words hung from it."""
        tokens, token_indices = segment.tokens, segment.token_indices
        said = self._parses.words.tagged(segment, decisions, row)
        draft = Draft(said, found.hesitations, found.corrections)
        spaced = draft.spaced()
        origins = [index for index, _ in spaced]
        moved = {at for at, index in enumerate(origins) if index not in draft.slots[index]}
        word_index_of = {token_index: word_index for word_index, token_index in enumerate(token_indices)}
        kept = [word_index_of[index] for index in origins if index in word_index_of]
        meant = meant_tokens(draft, spaced)
        removed = sorted(set(range(len(token_indices))) - set(kept))
        # "The 15th" takes its month from the "April 14th" that it replaces.
        earlier = [*segment.earlier, *(tokens[token_indices[word_index]] for word_index in removed)]
        was_taken_as_meant = (decisions.disfluency[row, removed, 0] > 0.5).any()
        if not kept:
            parse = _NOTHING
        elif moved or was_taken_as_meant:
            parse = self._read_again(meant, segment.prompt, stage, earlier)
        else:
            spoken = [at for at, index in enumerate(origins) if index in word_index_of]
            within = segment._replace(tokens=meant, token_indices=spoken)
            (parse,) = self._build([within._replace(earlier=earlier)], decisions_for(decisions, row, kept), stage)
        parse = reindexed(parse, origins, moved)
        words = dict(zip(origins, parse.words, strict=False))
        for word_index in removed:
            index = token_indices[word_index]
            disfluency = _disfluency(said[index], found)
            heads = kept or removed[:1]
            head = token_indices[heads[decisions.arcs[row, word_index, heads].argmax()]]
            dep = "discourse"
            if disfluency == REPARANDUM:
                dep, head = REPARANDUM, next((token_indices[at] for at in sorted(kept) if at > word_index), head)
            is_root = head == index
            words[index] = said[index]._replace(
                head=None if is_root else head, dep="root" if is_root else dep, disfluency=disfluency
            )
        return parse._replace(words=tuple(with_punctuation(tokens, token_indices, [words[at] for at in token_indices])))

    def _read_again(self, tokens: Sequence[Token], prompt: Prompt, stage: Stage, earlier: Sequence[Token]) -> Parse:
        """Run the network on words that were never said in this order."""
        words = list(features_of(tokens, 0, None, self._lexicon.vocabulary))
        if not words:
            return _NOTHING
        segment = segment_of(tokens, 0, words, prompt)._replace(earlier=earlier)
        decisions = self._graphs.revise(self._rereader.buffers(words, prompt), [segment.closing], stage.is_final)
        return next(self._build([segment], decisions, stage))


def only_punctuation(tokens: Sequence[Token]) -> Utterance:
    """An utterance with no word, which the network never sees."""
    words = [word_of(tokens[0], pos="PUNCT", dep="root")]
    words += [word_of(token, pos="PUNCT", head=0, dep="punct") for token in tokens[1:]]
    return Utterance(
        text=spell(tokens),
        fluent=spell(tokens),
        speaker=None,
        start=tokens[0].start,
        end=tokens[-1].end,
        complete=None,
        mood=None,
        words=tuple(words),
        phrases=(),
        clauses=(),
    )


def _rows_to_parse(decisions: Decisions, detail: Detail) -> list[bool]:
    if detail is Detail.VALUES and decisions.values is not None:
        return list(map(any, may_be_in_value(decisions.values).tolist()))
    return [detail is Detail.EVERYTHING] * len(decisions.pos)


def _disfluency(word: Word, found: Disfluencies) -> str:
    olds: list[Excerpt | Hesitation] = [*found.retracted, *(correction.old for correction in found.corrections)]
    return REPARANDUM if any(old.start <= word.offset < old.end for old in olds) else FILLER


def _probability(logit: float) -> float:
    return round(1000 * (0.5 + math.tanh(logit / 2) / 2)) / 1000  # `round(p, 3)` goes through decimal text
