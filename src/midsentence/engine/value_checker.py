"""Has the slot network look again at the values of which the parsing network is not certain."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from midsentence.decoding.arrays import Floats
from midsentence.decoding.scores import Decisions
from midsentence.decoding.segment import MOST_EARLIER_WORDS, Segment
from midsentence.decoding.thresholds import Thresholds
from midsentence.engine.slot_features import MOST_TURN_WORDS, SlotPassage, written_words
from midsentence.engine.slot_reader import SlotReader
from midsentence.text.annotation import BOUNDS, HINTS, NAME_KINDS, VALUE_TAGS

_READ_TAGS = slice(1, len(VALUE_TAGS) - 2 * len(NAME_KINDS))  # a name is only quoted, so it cannot be misread
_PLAIN_LABELS = np.array([-10, *[0] * (len(BOUNDS) + len(HINTS))], np.float32)  # not rejected, with no bound
_FAINT = 0.1  # a word that is less likely in a value is not worth a second look
_SLOT_LABELS_WEIGHT = 0.7


def may_be_in_value(tags: Floats) -> NDArray[np.bool_]:
    """[B, N]: whether each word may be in a value that is not a name."""
    found: NDArray[np.bool_] = tags[:, :, _READ_TAGS].sum(2) > _FAINT
    return found


class ValueChecker:
    def __init__(self, slots: Callable[[], SlotReader | None], has_labels: bool, thresholds: Thresholds) -> None:
        """`slots` gives the reader, on first need. `has_labels` says whether the parsing network has learned any."""
        self._slots, self._has_labels, self._thresholds = slots, has_labels, thresholds

    def checked(self, segments: Sequence[Segment | None], decisions: Decisions, is_final: bool) -> Decisions:
        """The decisions, with both networks' value tags and labels combined in the rows that need it.

        An utterance that does not look complete is left to the parsing network, if that knows the labels.
        """
        tags, labels = decisions.values, decisions.value_labels if self._has_labels else None
        if tags is None or (labels is not None and not is_final):
            return decisions
        in_value = may_be_in_value(tags)
        rows = [row for row in np.flatnonzero(in_value.any(1)).tolist() if segments[row] is not None]
        if labels is not None:
            rows = [row for row in rows if not self._is_certain(tags[row], labels[row, in_value[row]])]
        if not rows or (reader := self._slots()) is None:
            return decisions._replace(value_labels=labels)
        weight = _SLOT_LABELS_WEIGHT if labels is not None else 1.0
        tags = tags.copy()
        labels = np.tile(_PLAIN_LABELS, (*tags.shape[:2], 1)) if labels is None else labels.copy()
        passages = [_passage(reader, segment) for row in rows if (segment := segments[row])]
        for row, scores in zip(rows, reader.read(passages), strict=True):
            own = slice(-tags.shape[1], None)
            tags[row] += self._thresholds.slot_spans * (scores.values[own] - tags[row])
            labels[row] += weight * (scores.value_labels[own] - labels[row])
        return decisions._replace(values=tags, value_labels=labels)

    def _is_certain(self, tags: Floats, labels: Floats) -> bool:
        certain = self._thresholds.certain_value
        if tags[:, _READ_TAGS].max(1, initial=0, where=tags[:, _READ_TAGS] < certain).max() > 1 - certain:
            return False
        stances = np.concatenate([labels[:, :1], np.zeros_like(labels[:, :1])], 1)
        choices = stances, labels[:, 1 : 1 + len(BOUNDS)], labels[:, 1 + len(BOUNDS) :]
        return all(np.exp(logits - logits.max(1, keepdims=True)).sum(1).max() < 1 / certain for logits in choices)


def _passage(reader: SlotReader, segment: Segment) -> SlotPassage:
    """The utterance's words come last, after what the speaker has already said in this turn."""
    tokens, indices = segment.tokens, set(segment.token_indices)
    # In a long run of punctuation, some marks count as words.
    own = written_words(token._replace(is_punctuation=at not in indices) for at, token in enumerate(tokens))
    start = min(token.offset for token in tokens)
    earlier = written_words(token for token in segment.earlier if token.offset < start)[-MOST_EARLIER_WORDS:]
    return SlotPassage(prompt=reader.prompt_words(segment.prompt.text), words=(earlier + own)[-MOST_TURN_WORDS:])
