"""The parsing teacher: a pretrained encoder under the parsing network's heads.

It reads a sentence with its repairs already made, and with its capitals and inner punctuation where it has them, so
its labels are better than any that could be had from what the small network hears.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from torch import Tensor, nn

from midsentence.decoding.labels import Labels
from midsentence.editing.repairs import repaired_order
from midsentence.engine.cues import CLOSING_CUES
from midsentence.text.annotation import Labelled, Sentence, spelled
from midsentence.training.data.hearing import Hearing
from midsentence.training.data.plan import Passage, batches_by_length
from midsentence.training.data.targets import TargetBuilder, Targets
from midsentence.training.distillation.encoder import LONGEST_SENTENCE, PieceBatch, Pieces, Pretrained, WordEncoder
from midsentence.training.losses import decision_losses
from midsentence.training.network.heads import Heads


class ParsingTeacher(nn.Module):
    def __init__(self, labels: Labels, pretrained: Pretrained) -> None:
        super().__init__()
        self.labels, self.encoder = labels, WordEncoder(pretrained)
        self.heads = Heads(labels, self.encoder.width, arc_width=256, role_width=256)

    def pieces(self, words: Sequence[Labelled], prompt: str | None, earlier: Sequence[Labelled], bare: bool) -> Pieces:
        """`earlier` are the turn's words so far. Closing punctuation would give away the end of the turn."""
        if bare:
            words = [Labelled(word.key, word.text.lower(), word.glued) for word in words]
        shown = [*words[:-1], words[-1]._replace(punctuation="")]
        so_far = spelled(earlier[-40:]).lower()
        return self.encoder.cutter.cut(shown, [prompt or "", so_far] if prompt or so_far else [])


class _Batch(NamedTuple):
    pieces: PieceBatch
    targets: Targets


class TeachingObjective:
    def __init__(self, teacher: ParsingTeacher, hearing: Hearing, batch_words: int) -> None:
        self.teacher, self.hearing, self.batch_words = teacher, hearing, batch_words
        self._targets = TargetBuilder(teacher.labels)

    def batches(self, passages: list[Passage], random: Random) -> list[_Batch]:
        pairs = []
        for passage in passages:
            sentences = [repaired for sentence in passage.sentences if (repaired := _repaired(sentence)).words]
            if sentences and max(len(sentence.words) for sentence in sentences) <= LONGEST_SENTENCE - 20:
                heard, said = self.hearing.hear(passage._replace(sentences=sentences), random), 0
                for example in heard.examples:
                    pieces = self.teacher.pieces(
                        example.words, heard.prompt, heard.words[:said], random.random() < 0.45
                    )
                    pairs.append((pieces, example._replace(closing=(0.0,) * CLOSING_CUES)))
                    said += example.heard if passage.sentences[0].opens_turn else 0
        groups = (
            zip(*group, strict=True) for group in batches_by_length(pairs, lambda p: len(p[0].ids), self.batch_words)
        )
        cutter = self.teacher.encoder.cutter
        return [_Batch(cutter.batch(pieces), self._targets.build(examples)[0]) for pieces, examples in groups]

    def losses(self, batch: _Batch) -> dict[str, Tensor]:
        losses, _ = decision_losses(self.teacher.heads, self.teacher.encoder(batch.pieces), batch.targets)
        return {name: loss for name, loss in losses.items() if name not in ("early", "disfluency")}


def _repaired(sentence: Sentence) -> Sentence:
    return sentence._replace(words=tuple(sentence.words[index] for index in repaired_order(sentence.words)))
