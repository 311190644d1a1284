"""Formats windows of a text: cleans them, writes their values, punctuates them, and removes their discourse markers."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from midsentence.editing.cleaning import cleaning_edits, draft_edits
from midsentence.editing.draft import Draft
from midsentence.editing.edits import position_after
from midsentence.editing.passes import Window
from midsentence.editing.punctuating import Gaps, Restored, punctuating_edits
from midsentence.results import Edit, Hesitation, Utterance, Word
from midsentence.text.annotation import marker_ranges
from midsentence.text.tokens import Token, end_of

_READ_WORDS, _CONTEXT_WORDS = 120, 20  # that the context network judges at once, and reads on either side


class Networks(NamedTuple):
    """What formatting asks of a model."""

    tokens: Callable[[str], list[Token]]
    parse: Callable[[Sequence[str]], list[list[Utterance]]]
    restore: Callable[[Sequence[Sequence[Token]]], list[list[Restored]]]  # for each word of each run of tokens


def clean_windows(networks: Networks, windows: list[Window]) -> list[Window]:
    parses = networks.parse([window.speech for window in windows])
    return [window.edited(cleaning_edits(window, parse)) for window, parse in zip(windows, parses, strict=True)]


def format_windows(networks: Networks, windows: list[Window], *, clean: bool, numbers: bool) -> list[Window]:
    """One pass. What one kind of edit keeps another from doing is left for the next pass."""
    parses = networks.parse([window.speech for window in windows]) if clean or numbers else [[] for _ in windows]
    worded = [_with_words_edited(*pair, clean, numbers) for pair in zip(windows, parses, strict=True)]
    # An edit unmasks a window's code, so such a window waits.
    ready = [at for at, window in enumerate(windows) if window.text == window.speech or not worded[at].edits]
    all_gaps = [Gaps(worded[at], networks.tokens(worded[at].speech)) for at in ready]
    all_markers = [_own_markers(gaps) if clean else [] for gaps in all_gaps]
    all_restored = _restore(networks, all_gaps, all_markers)
    for at, gaps, markers, restored in zip(ready, all_gaps, all_markers, all_restored, strict=True):
        edits = list(punctuating_edits(gaps, restored, _inside_written_values(gaps.window)))
        worded[at] = gaps.window.edited(edits)
        if gaps.window.text == gaps.window.speech or not edits:
            fillers = list(_fillers(gaps, markers, restored, edits))
            worded[at] = _without(worded[at], fillers, networks)
    return worded


def _with_words_edited(window: Window, utterances: Sequence[Utterance], clean: bool, numbers: bool) -> Window:
    edits = cleaning_edits(window, utterances) if clean else []
    for value in _value_edits(window, utterances) if numbers else ():
        if not any(edit.start < value.end and value.start < edit.end for edit in edits):
            edits.append(value)
    return window.edited(sorted(edits))


def _value_edits(window: Window, utterances: Sequence[Utterance]) -> Iterator[Edit]:
    """A value stays in words if it is in doubt, or if its words are not just those that stand in the text."""
    doubts = [doubt for utterance in utterances for doubt in utterance.doubts]
    for utterance in utterances:
        for value in utterance.values:
            start, end = utterance.words[value.span[0]].offset, end_of(utterance.words[value.span[1] - 1])
            said = window.text[start:end]
            is_doubted = any(doubt.old.start < end and start < doubt.end for doubt in doubts)
            is_on_one_line = len(said.splitlines()) == 1
            if start not in window.own or is_doubted or not is_on_one_line or " ".join(said.split()) != value.text:
                continue
            if (written := value.written()) and written.lower() != value.text.lower():
                shares_stop = written.endswith(".") and window.text[end : end + 2].rstrip() == "."  # as "p.m." does
                yield Edit(start=start, end=end + shares_stop, text=written, kind="value", p=value.p)


def _inside_written_values(window: Window) -> set[int]:
    """Positions in its present text."""
    inside = set[int]()
    for edit in window.edits:
        if edit.kind == "value":
            end = position_after(window.edits, edit.end)
            inside.update(range(end - len(edit.text) + 1, end))
    return inside


def _own_markers(gaps: Gaps) -> list[range]:
    found = marker_ranges([word.text for word in gaps.words])
    return [words for words in found if gaps.words[words.start].offset in gaps.window.own]


def _restore(networks: Networks, all_gaps: list[Gaps], all_markers: list[list[range]]) -> list[dict[int, Restored]]:
    """By word index, for the words that lack something or may be markers. The network reads them bare."""
    runs, places = [], []
    for number, (gaps, markers) in enumerate(zip(all_gaps, all_markers, strict=True)):
        wanted = gaps.lack_marks.union(gaps.lack_capitals, *markers)
        judged = 0
        for at in sorted(wanted.intersection(gaps.own).union(*markers)):
            if at >= judged:
                first = max(at - _CONTEXT_WORDS, 0)
                end = min(first + _READ_WORDS + 2 * _CONTEXT_WORDS, len(gaps.words))
                judged = end if end == len(gaps.words) else end - _CONTEXT_WORDS
                runs.append([_bare(gaps, index) for index in range(first, end)])
                places.append((number, first, range(at, judged)))
    restored: list[dict[int, Restored]] = [{} for _ in all_gaps]
    for (number, first, own), found in zip(places, networks.restore(runs), strict=True):
        restored[number] |= {at: found[at - first] for at in own}
    return restored


def _bare(gaps: Gaps, at: int) -> Token:
    word = gaps.words[at]
    return word._replace(text=word.text.lower(), glued=bool(at) and not gaps.after[at - 1])


def _fillers(
    gaps: Gaps, markers: Sequence[range], restored: dict[int, Restored], edits: Sequence[Edit]
) -> Iterator[Hesitation]:
    """The markers that are fillers, placed in the text that `edits` make."""
    for words in markers:
        probability = min(restored[at].marker_p for at in words)
        first, last = gaps.words[words.start], gaps.words[words[-1]]
        is_whole = not first.glued and (gaps.after[words[-1]] or words.stop == len(gaps.words))
        if probability and is_whole and all(gaps.after[at].isspace() for at in words[:-1]):
            start, end = position_after(edits, first.offset), position_after(edits, last.offset) + len(last.text)
            yield Hesitation(start=start, end=end, text="", p=probability)


def _without(window: Window, fillers: Sequence[Hesitation], networks: Networks) -> Window:
    if not fillers:
        return window
    tokens = networks.tokens(window.speech)
    words = [
        Word(text=token.text, offset=token.offset, pos="PUNCT" if token.is_punctuation else None) for token in tokens
    ]
    return window.edited(list(draft_edits(window.text, Draft(words=words, hesitations=fillers, corrections=()))))
