"""The decisions, read from word states: the small model and its teacher share this definition."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from midsentence.decoding.labels import Labels
from midsentence.engine.cues import CLOSING_CUES
from midsentence.engine.distances import DISTANCE_CLASSES
from midsentence.text.annotation import ACTS, BOUNDS, DISFLUENCIES, HINTS, MOODS, STATUSES, TENSES, VALUE_TAGS
from midsentence.training.network.operators import pick
from midsentence.training.network.precision import Linear

BANNED = -1e4
SENSE_WIDTH = 32
CLAUSE_PARTS = [len(STATUSES), len(TENSES), 1]  # the last is whether it is negated
VALUE_LABEL_PARTS = [1, len(BOUNDS), len(HINTS)]  # the first is whether it is rejected
_TURN_WIDTH = 128


class WordScores(NamedTuple):
    """For B utterances of N words, with R role labels."""

    pos: Tensor  # [B, N, tags]
    arcs: Tensor  # [B, N, N + 1]: the diagonal is the root, and the last column a head not yet heard
    deps: Tensor  # [B, N, relations]
    disfluency: Tensor  # [B, N, 3]
    animate: Tensor  # [B, N, 1]
    early_roles: Tensor  # [B, N, R]
    values: Tensor  # [B, N, value tags]
    value_labels: Tensor  # [B, N, sum(VALUE_LABEL_PARTS)]
    suspicion: Tensor  # [B, N, 2]: of being in a repair, and of correcting an earlier utterance
    states: Tensor  # [B, N, width]
    arguments: Tensor  # [B, N, role width]
    attachment: Tensor  # [B, N, N]: the probabilities of the heard heads


class PredicateScores(NamedTuple):
    roles: Tensor  # [P, N, R]
    expects: Tensor  # [P, 1, R]
    senses: Tensor  # [P, 1, SENSE_WIDTH]
    clauses: Tensor  # [P, 1, sum(CLAUSE_PARTS)]


class UtteranceScores(NamedTuple):
    complete: Tensor  # [B, 1]
    mood: Tensor  # [B, 4]
    early_expects: Tensor  # [B, R]
    turn: Tensor  # [B, 1 + acts]: the first is the end of the turn


class Heads(nn.Module):
    def __init__(self, labels: Labels, width: int, arc_width: int, role_width: int) -> None:
        super().__init__()
        roles = len(labels.roles)
        self.arc_width, self.role_width = arc_width, role_width
        self.final = nn.Parameter(torch.zeros(width))
        self.parts = [*[arc_width] * 4, role_width, DISTANCE_CLASSES, 1, len(DISFLUENCIES), 1]
        self.word = Linear(width, sum(self.parts))
        self.pos = Linear(width, len(labels.pos))
        self.early_role = Linear(width, roles)
        self.dep = Linear(arc_width, len(labels.deps))
        self.predicate = Linear(width, 2 * role_width + SENSE_WIDTH)
        self.expects = Linear(width, roles)
        self.role_distance = nn.Parameter(torch.zeros(DISTANCE_CLASSES, role_width))
        self.role_syntax = nn.Parameter(torch.randn(3, role_width))
        self.role = Linear(role_width, roles)
        self.summary = Linear(2 * width, arc_width)
        self.whole = Linear(arc_width, 1 + len(MOODS))
        self.early_expects = Linear(arc_width, roles)
        self.tags = Linear(width, len(VALUE_TAGS) + 2)
        self.value_labels = Linear(width, sum(VALUE_LABEL_PARTS))
        self.clause = Linear(width, sum(CLAUSE_PARTS))
        self.turn_summary = Linear(2 * width + CLOSING_CUES, _TURN_WIDTH)
        self.turn = Linear(_TURN_WIDTH, 1 + len(ACTS))
        with torch.no_grad():  # most pairs of words have no role
            self.role.bias[0] = self.early_role.bias[0] = 5.0
            self.expects.bias.fill_(-4.0)
            self.tags.bias[0], self.tags.bias[-2:] = 5.0, -4.0

    def words(self, states: Tensor, final: Tensor, distances: Tensor, padding: Tensor | None = None) -> WordScores:
        """states [B, N, width]; final [B, 1, 1]; distances [N, N]; padding [B, 1, N] is BANNED or 0."""
        states = states + final * self.final
        parts = self.word(states).split(self.parts, -1)
        dependent, head, as_dependent, as_head, arguments, reach, unheard, disfluency, animate = parts
        arcs = dependent @ head.transpose(1, 2) * self.arc_width**-0.5
        arcs = arcs + reach.gather(2, distances.expand_as(arcs))
        arcs = torch.cat([arcs if padding is None else arcs + padding, unheard + final * BANNED], -1)
        attachment = arcs.softmax(-1)[:, :, :-1].detach()
        deps = self.dep(torch.relu(as_dependent + attachment @ as_head))
        values, suspicion = self.tags(states).split([len(VALUE_TAGS), 2], -1)
        return WordScores(
            pos=self.pos(states),
            arcs=arcs,
            deps=deps,
            disfluency=disfluency,
            animate=animate,
            early_roles=self.early_role(states),
            values=values,
            value_labels=self.value_labels(states),
            suspicion=suspicion,
            states=states,
            arguments=arguments,
            attachment=attachment,
        )

    def predicates(self, words: WordScores, places: Tensor, distances: Tensor) -> PredicateScores:
        """The roles of P predicates; places [P, 2] are the utterance and the word of each."""
        utterance, word = places.split([1, 1], 1)
        states = pick(words.states, places).unsqueeze(1)
        scale, shift, senses = self.predicate(states).split([self.role_width, self.role_width, SENSE_WIDTH], -1)
        up, down = words.attachment, words.attachment.transpose(1, 2)
        # How likely each word is the predicate's head, its dependent, or its sibling.
        syntax = pick(torch.stack([up, down, up @ down], 2), places).transpose(1, 2)
        pairs = pick(words.arguments, utterance) * (1 + scale) + shift + syntax @ self.role_syntax
        pairs = pairs + nn.functional.embedding(pick(distances, word), self.role_distance)
        roles = self.role(torch.relu(pairs))
        return PredicateScores(roles=roles, expects=self.expects(states), senses=senses, clauses=self.clause(states))

    def utterances(self, last: Tensor, mean: Tensor, closing: Tensor) -> UtteranceScores:
        """From the last word's state and the mean state, [B, width]. Neither knows whether more will come.

        `closing` [B, CLOSING_CUES] bears on the turn alone, since completeness is a matter of grammar.
        """
        summary = torch.relu(self.summary(torch.cat([last, mean], -1)))
        complete, mood = self.whole(summary).split([1, len(MOODS)], -1)
        turn = self.turn(torch.relu(self.turn_summary(torch.cat([last, mean, closing], -1))))
        return UtteranceScores(complete=complete, mood=mood, early_expects=self.early_expects(summary), turn=turn)


def padding_scores(lengths: Tensor, width: int) -> Tensor:
    """[B, 1, width]: BANNED past each length."""
    return ((torch.arange(width) >= lengths[:, None]) * BANNED).unsqueeze(1)


def summarise(states: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
    """The last and the mean state of padded utterances."""
    to_go = (lengths[:, None] - torch.arange(states.shape[1])).unsqueeze(-1)
    return (states * (to_go == 1)).sum(1), (states * (to_go > 0)).sum(1) / lengths[:, None]
