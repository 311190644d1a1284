"""Builds a fluent utterance's words from the network's decisions: their tags, and a well-formed tree."""

from collections.abc import Sequence

from midsentence.decoding.labels import Labels
from midsentence.decoding.scores import Decisions
from midsentence.decoding.segment import Segment
from midsentence.decoding.tree import ROOT, UNHEARD, best_tree, is_well_formed
from midsentence.results import Word
from midsentence.text.annotation import REPARANDUM
from midsentence.text.tokens import Token, new_record


class WordBuilder:
    def __init__(self, labels: Labels) -> None:
        self._pos = labels.pos
        # Only a word that is taken back gets that relation.
        self._deps = ["dep" if dep == REPARANDUM and "disfluency" in labels.learned else dep for dep in labels.deps]

    def build(self, segment: Segment, decisions: Decisions, row: int, final: bool) -> list[Word]:
        tokens, token_indices, size = segment.tokens, segment.token_indices, len(segment.token_indices)
        best = decisions.heads[row].tolist()
        heads = [ROOT if head == index else UNHEARD if head == size else head for index, head in enumerate(best)]
        if not is_well_formed(heads, final):
            heads = best_tree(decisions.arcs[row], final)
        words, pos_names, dep_names = [], self._pos, self._deps
        columns = zip(token_indices, decisions.pos[row].tolist(), heads, decisions.deps[row].tolist(), strict=True)
        for token_index, tag, head, dep in columns:
            text, offset, _, _, start, end = tokens[token_index]
            relation = "root" if head == ROOT else dep_names[dep]
            above = token_indices[head] if head >= 0 else None
            words.append(new_record(Word, (text, offset, start, end, pos_names[tag], above, relation, None)))
        return words if size == len(tokens) else with_punctuation(tokens, token_indices, words)

    def tagged(self, segment: Segment, decisions: Decisions, row: int) -> list[Word]:
        """With no tree."""
        tags = dict(zip(segment.token_indices, decisions.pos[row].tolist(), strict=True))
        return [
            word_of(token, self._pos[tags[at]] if at in tags else "PUNCT") for at, token in enumerate(segment.tokens)
        ]


def with_punctuation(tokens: Sequence[Token], token_indices: Sequence[int], spoken: list[Word]) -> list[Word]:
    """Closing punctuation hangs from the root, and the rest from the word that it is written with."""
    by_index, words = dict(zip(token_indices, spoken, strict=True)), []
    root = next((index for index, word in by_index.items() if word.dep == "root"), token_indices[-1])
    before, opening = 0, False
    for index, token in enumerate(tokens):
        if index in by_index:
            words.append(by_index[index])
            before, opening = before + 1, False
            continue
        opening = opening or not token.glued or not before
        head = root if before == len(token_indices) else token_indices[before if opening else before - 1]
        words.append(word_of(token, pos="PUNCT", head=head, dep="punct"))
    return words


def word_of(token: Token, pos: str, head: int | None = None, dep: str | None = None) -> Word:
    return new_record(Word, (token.text, token.offset, token.start, token.end, pos, head, dep, None))
