"""The parsing network, defined once: training runs it on whole passages, and export traces single steps."""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from midsentence.engine.cues import CUES
from midsentence.engine.lexicon import Lexicon
from midsentence.engine.vocabulary import ENDINGS, MOST_DIGITS, UNKNOWN
from midsentence.training.network.dropout import dropout
from midsentence.training.network.heads import SENSE_WIDTH, Heads
from midsentence.training.network.precision import Linear
from midsentence.training.network.prompt import PromptEncoder
from midsentence.training.network.reviser import ECHO_WIDTH, Reviser
from midsentence.training.network.units import Units

_LEARNED_WIDTH = 48
_VOTE_WIDTH = 40
_NEXT_WIDTH = 96
_WORD_DROPOUT = 0.15  # of learned rows, so that the fixed vectors alone must often do


@dataclass(frozen=True)
class Settings:
    width: int = 320
    layers: int = 2
    revising_width: int = 256
    revising_layers: int = 3
    arc_width: int = 96
    role_width: int = 128
    look_ahead: int = 4  # how many words after an utterance's first may be heard before its boundary is fixed


class ParsingNetwork(nn.Module):
    def __init__(self, lexicon: Lexicon, settings: Settings, units: Callable[[int], Units] = Units) -> None:
        super().__init__()
        self.settings, width = settings, settings.width
        self.unit_length = nn.Buffer(torch.full((ECHO_WIDTH,), ECHO_WIDTH**-0.5), persistent=False)
        words, rolesets = len(lexicon.vocabulary.words) + 1, len(lexicon.verbs.rolesets)
        self.learned = nn.Embedding(words + ENDINGS, _LEARNED_WIDTH)  # rows for frequent words, then for endings
        self.word_level = Linear(lexicon.vectors.shape[1] + 2 * _LEARNED_WIDTH, width)
        self.digits = nn.Embedding(MOST_DIGITS + 1, width)  # a row for each length of the code being read out
        self.prompt = PromptEncoder(width)
        self.layers = nn.ModuleList(units(width) for _ in range(settings.layers))
        self.norm = nn.LayerNorm(width)
        self.buffer = Linear(width, settings.revising_width)
        self.reviser = Reviser(settings.revising_width, settings.revising_layers)
        self.heads = Heads(lexicon.labels, settings.revising_width, settings.arc_width, settings.role_width)
        self.senses = nn.Embedding(max(rolesets, 1), SENSE_WIDTH + 1)
        # Each word votes on the gap after it, on the gap before it, and on the `look_ahead` gaps before that.
        self.gaps = settings.look_ahead + 1
        self.votes = Linear(width, (self.gaps + 1) * _VOTE_WIDTH)
        self.cue_votes = Linear(CUES, (self.gaps + 1) * _VOTE_WIDTH)
        self.boundary_weight = nn.Parameter(torch.randn(self.gaps, _VOTE_WIDTH) * 0.1)
        self.boundary_bias = nn.Parameter(torch.full((self.gaps,), -2.5))
        self.next_context, self.next_word = Linear(width, _NEXT_WIDTH), Linear(_NEXT_WIDTH, words)
        with torch.no_grad():
            self.learned.weight.mul_(0.2)
            self.senses.weight.mul_(0.05)
            self.word_level.weight.mul_(1.5)
            self.cue_votes.weight.mul_(3)
            self.digits.weight.zero_()  # weights of format 1 lack it, and must parse as they did

    @property
    def state_widths(self) -> list[int]:
        """The parts of a speaker's state: the units, the votes so far, and the top layer's last output."""
        return [*[self.settings.width] * (3 * len(self.layers)), self.gaps * _VOTE_WIDTH, self.settings.width]

    def hidden_matrices(self) -> list[Tensor]:
        """The weights between hidden layers: not the tables, nor those that score labels."""
        parts: tuple[nn.Module, ...]
        parts = (self.word_level, self.layers, self.buffer, self.reviser.layers, self.heads.word, self.heads.predicate)
        parts += (self.prompt.layers,)
        return [module.weight for part in parts for module in part.modules() if isinstance(module, nn.Linear)]

    def forward(self, pieces: Tensor, rows: Tensor, cues: Tensor, context: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Passages from rest: pieces [T, B, 4, fixed width], rows [T, B, 3], cues [T, B, CUES], context [B, width].

        Gives the top outputs [T, B, width], the buffers, and the boundary scores [T, B, gaps].
        """
        below, echo = self._heard(pieces, rows, context)
        for layer in self.layers:
            below = below + layer(dropout(below, self.training))
        top = self.norm(below)
        votes = (self.votes(top) + self.cue_votes(cues)).unflatten(-1, (self.gaps + 1, _VOTE_WIDTH)).unbind(2)
        tallies = [votes[0]]
        for vote in votes[1:]:
            tallies.append(vote + torch.cat([torch.zeros_like(vote[:1]), tallies[-1][:-1]]))
        return top, torch.cat([self.buffer(top), echo], -1), self._boundaries(torch.stack(tallies[1:], 2))

    def step(
        self, pieces: Tensor, rows: Tensor, cues: Tensor, context: Tensor, state: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """One word of B speakers. Gives their new states, the word's buffer, and the boundary scores [B, gaps]."""
        top, echo = self._heard(pieces, rows, context)
        *units, earlier_votes, _ = state.split(self.state_widths, -1)
        new_state = []
        for number, layer in enumerate(self.layers):
            assert isinstance(layer, Units)
            output, unit_state = layer.step(top, units[3 * number : 3 * number + 3])
            top = top + output
            new_state += unit_state
        top = self.norm(top)
        tallies = self.votes(top) + self.cue_votes(cues) + nn.functional.pad(earlier_votes, (_VOTE_WIDTH, 0))
        scores = self._boundaries(tallies[:, _VOTE_WIDTH:].reshape(-1, self.gaps, _VOTE_WIDTH))
        state = torch.cat([*new_state, tallies[:, :-_VOTE_WIDTH], top], -1)
        return state, torch.cat([self.buffer(top), echo], -1), scores

    def predict(self, top: Tensor) -> Tensor:
        """Scores for the next word. Row UNKNOWN stands for all words outside the vocabulary."""
        scores: Tensor = self.next_word(self.next_context(top))
        return scores

    def read_prompt(
        self, pieces: Tensor, rows: Tensor, distances: Tensor, padding: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        """B prompts: pieces [B, N, 4, fixed width], rows [B, N, 2]. See `PromptEncoder` for what it gives."""
        read: tuple[Tensor, Tensor] = self.prompt(self._word_level(pieces.float().sum(-2), rows), distances, padding)
        return read

    def _heard(self, pieces: Tensor, rows: Tensor, context: Tensor) -> tuple[Tensor, Tensor]:
        """The forward layers' input, and the part of the word's vector that its buffer keeps."""
        fixed = pieces.float().sum(-2)
        echo = nn.functional.layer_norm(fixed[..., :ECHO_WIDTH], (ECHO_WIDTH,), self.unit_length)
        return self._word_level(fixed, rows[..., :2]) + self.digits(rows[..., 2]) + context, echo

    def _word_level(self, fixed: Tensor, rows: Tensor) -> Tensor:
        if self.training:
            is_dropped = torch.rand(rows.shape) < _WORD_DROPOUT
            is_dropped[..., 1] = False
            rows = rows.masked_fill(is_dropped, UNKNOWN)
        learned = self.learned(rows).flatten(rows.dim() - 1)
        words: Tensor = self.word_level(
            torch.cat([nn.functional.layer_norm(fixed, [int(fixed.shape[-1])]), learned], -1)
        )
        return words

    def _boundaries(self, tallies: Tensor) -> Tensor:
        """Column k scores a boundary before the word heard k words ago."""
        return (torch.relu(tallies) * self.boundary_weight).sum(-1) + self.boundary_bias
