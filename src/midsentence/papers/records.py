"""Turns a parse read from a paper network into the result records that all models give."""

from collections.abc import Sequence
from dataclasses import replace

from midsentence.papers.analysis import NOUN_ROLES, Analysis, Block, head_of
from midsentence.papers.lexicon import FeatureLexicon
from midsentence.results import Clause, Link, Phrase, Role, Utterance, Word
from midsentence.text.tokens import Token, spell


def to_utterance(
    tokens: Sequence[Token], analysis: Analysis, lexicon: FeatureLexicon, finished: bool = False
) -> Utterance:
    """Build an utterance. Fields that the networks do not learn (UD, PropBank, lemmas, mood, disfluency) are None."""
    reader = _Reader(tokens, analysis, lexicon)
    clauses = tuple(reader.clause(clause, finished) for clause in reader.clause_order)
    text = spell(tokens)
    return Utterance(
        text=text,
        fluent=text,
        speaker=None,
        start=tokens[0].start,
        end=tokens[-1].end,
        mood=None,
        complete=None,
        words=reader.words,
        phrases=reader.phrases,
        clauses=clauses,
    )


class _Reader:
    def __init__(self, tokens: Sequence[Token], analysis: Analysis, lexicon: FeatureLexicon) -> None:
        self.tokens, self.lexicon, self.expected = tokens, lexicon, analysis.expected
        self.words = tuple(Word(token.text, token.offset, token.start, token.end) for token in tokens)
        self.token_index_of_word = [index for index, token in enumerate(tokens) if not token.is_punctuation]
        self.blocks: list[Block] = []
        for block in analysis.blocks:
            if block.clause is None and block.modifies is not None and block.modifies < len(self.blocks):
                block = replace(block, clause=self.blocks[block.modifies].clause)
            self.blocks.append(block)
        self.phrases = tuple(map(self._phrase, self.blocks))
        self.links = {link.clause: link for link in analysis.links}
        clauses = {block.clause for block in self.blocks if block.clause is not None}
        self.clause_order = sorted(clauses, key=lambda clause: (clause in self.links, clause))

    def clause(self, clause: int, finished: bool) -> Clause:
        members = self._members(clause)
        actions = [phrase for phrase in members if self.blocks[phrase].role == "action"]
        action = self.phrases[max(actions, key=lambda phrase: self.blocks[phrase].strength)].head if actions else None
        roles = tuple(
            self._role(phrase, role) for phrase in members if (role := self.blocks[phrase].role) in NOUN_ROLES
        )
        filled = {role.role for role in roles}
        expects = tuple(role for at, role in self.expected if at == clause and role not in filled and not finished)
        word = None if action is None else self.words[action]
        return Clause(
            action=action,
            verb=None,
            frame=None,
            negated=None,
            phrases=members,
            link=self._link(clause),
            expects=expects,
            roles=roles,
            word=word,
        )

    def _members(self, clause: int) -> tuple[int, ...]:
        return tuple(phrase for phrase, block in enumerate(self.blocks) if block.clause == clause)

    def _phrase(self, block: Block) -> Phrase:
        token_indices = [self.token_index_of_word[word_index] for word_index in block.word_indices]
        in_order = tuple(sorted(set(token_indices)))
        head = head_of(block.words, self.lexicon)
        features = self.lexicon.features_of(block.words[head])
        is_verb = features & {"verb", "verbal", "auxiliary", "adverb"}
        kind = "verb" if is_verb else "noun" if features & {"noun", "relative", "determiner"} else "other"
        text = " ".join(self.tokens[index].text for index in in_order)
        return Phrase(kind=kind, words=in_order, head=token_indices[head], modifies=block.modifies, text=text)

    def _link(self, clause: int) -> Link | None:
        link = self.links.get(clause)
        if link is None:
            return None
        above = self.blocks[link.target].clause if link.kind == "relative" else link.target
        number = self.clause_order.index(above) if above is not None and above != clause else None
        return Link(link.kind, number, link.target if link.kind == "relative" else None)

    def _role(self, phrase: int, name: str) -> Role:
        antecedent = self._antecedent(phrase)
        covered = {antecedent} if antecedent is not None else self._with_dependents(phrase)
        token_indices = [index for other in covered for index in self.phrases[other].words]
        first, stop = min(token_indices), max(token_indices) + 1
        head = self.phrases[phrase if antecedent is None else antecedent].head
        return Role(
            role=name,
            label=None,
            head=head,
            span=(first, stop),
            text=spell(self.tokens[first:stop]),
            p=round(self.blocks[phrase].strength, 3),
            word=self.words[head],
        )

    def _antecedent(self, phrase: int) -> int | None:
        """Find the phrase that a relative pronoun stands for, going up through any subordinate clauses."""
        block = self.blocks[phrase]
        if "relative" not in self.lexicon.features_of(block.words[-1]):
            return None
        clause = block.clause
        for _ in self.links:
            if clause is None or clause not in self.links:
                return None
            if self.links[clause].kind == "relative":
                return self.links[clause].target
            clause = self.links[clause].target
        return None

    def _with_dependents(self, phrase: int) -> set[int]:
        """Collect a phrase, its modifiers, its relative clauses, and all that depends on those."""
        covered, own_clause = {phrase}, self.blocks[phrase].clause
        for _ in self.blocks:
            covered |= {other for other, block in enumerate(self.blocks) if block.modifies in covered}
            inner_clauses = {self.blocks[other].clause for other in covered} - {own_clause}
            for link in self.links.values():
                if link.clause != own_clause and link.target in (covered if link.kind == "relative" else inner_clauses):
                    covered |= set(self._members(link.clause))
        return covered
