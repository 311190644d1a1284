"""Finds the disfluencies of a batch of utterances, asking the context network only where it is needed.

The parsing network removes what it is certain is a hesitation or an exact repeat. Whatever else it suspects goes to the
context network, which is stronger and slower, and hears punctuation and the utterances before.
"""

from collections.abc import Sequence

from midsentence.decoding.boundaries import logit
from midsentence.decoding.context_window import ContextWindow
from midsentence.decoding.disfluencies import Disfluencies, certain_stumbles, judged_repairs, word_by_word
from midsentence.decoding.labels import Labels
from midsentence.decoding.scores import Decisions
from midsentence.decoding.segment import Segment
from midsentence.decoding.thresholds import Thresholds
from midsentence.engine.context_reader import ContextReader

_READ_ON = 6  # words after the last suspect one that the context network reads, until the utterance is finished
_CONTENT_TAGS = ("NOUN", "PROPN", "NUM", "ADJ", "SYM", "X")


class RepairFinder:
    def __init__(self, context: ContextReader, labels: Labels, thresholds: Thresholds) -> None:
        self._context, self._thresholds = context, thresholds
        self._is_content_tag = [tag in _CONTENT_TAGS for tag in labels.pos]
        self._has_disfluency = "disfluency" in labels.learned
        self._has_context_network = "corrections" in labels.learned
        self._suspect_logit = logit(thresholds.suspect)

    def find(
        self,
        segments: Sequence[Segment],
        earlier: Sequence[Sequence[Segment]],
        decisions: Decisions,
        cancels: Sequence[bool],
        finished: bool,
    ) -> dict[int, Disfluencies]:
        """For the rows of a batch that have any. `earlier` are the utterances that each may reach back to.

        `cancels` says whose act is a cancellation. That often shows one that no single word is suspected of.
        """
        if not self._has_disfluency:
            return {}
        thresholds, fluency = self._thresholds, decisions.disfluency[:, :, 0].tolist()
        if not self._has_context_network or decisions.suspicion is None:
            rows = [row for row, fluent in enumerate(fluency) if min(fluent) < 1 - thresholds.disfluent]
            return {
                row: word_by_word(ContextWindow(segments[row]), decisions.disfluency[row], thresholds) for row in rows
            }
        found, windows = {}, {}
        for row, (repairs, reaches) in enumerate(decisions.suspicion.swapaxes(1, 2).tolist()):
            segment, reaches_back = segments[row], bool(earlier[row]) and max(reaches) > self._suspect_logit
            is_suspect = max(repairs) > self._suspect_logit or 1 - min(fluency[row]) > thresholds.suspect
            if not (is_suspect or reaches_back or cancels[row]):
                continue
            in_repair = {at for at, score in enumerate(repairs) if score > self._suspect_logit}
            suspects = in_repair.union(at for at, fluent in enumerate(fluency[row]) if 1 - fluent > thresholds.suspect)
            if cancels[row]:
                windows[row] = ContextWindow(segment, earlier[row])
                continue
            if reaches_back:
                suspects.update(at for at, score in enumerate(reaches) if score > self._suspect_logit)
            elif certain := certain_stumbles(
                ContextWindow(segment), decisions.disfluency[row], suspects, in_repair, thresholds.certain_stumble
            ):
                found[row] = certain
                continue
            read = segment if finished else _suspect_part(segment, max(suspects))
            windows[row] = ContextWindow(read, earlier[row] if reaches_back else ())
        for (row, window), scores in zip(windows.items(), self._context.read(list(windows.values())), strict=True):
            found[row] = judged_repairs(window, scores, self._content(window, decisions, row), cancels[row], thresholds)
        return {row: result for row, result in found.items() if any(result)}

    def _content(self, window: ContextWindow, decisions: Decisions, row: int) -> set[int]:
        """The indices of the nouns, names, numbers and the like. Earlier utterances' words have no tags, and count."""
        own = (at for at, tag in enumerate(decisions.pos[row].tolist(), window.first) if self._is_content_tag[tag])
        return {*range(window.first), *own}


def _suspect_part(segment: Segment, last_suspect: int) -> Segment:
    """Of an open utterance. Later words leave it as it was, so the context network need not run again for them."""
    end = last_suspect + 1 + _READ_ON
    while end < len(segment.token_indices) and segment.tokens[segment.token_indices[end]].glued:
        end += 1
    return segment.divided(end)[0] if end < len(segment.token_indices) else segment
