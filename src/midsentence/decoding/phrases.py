"""Groups words into the papers' blocks: [the dog] [who] [ate] [the snake] [was given] [a bone]."""

from midsentence.decoding.structure import Tree
from midsentence.results import Phrase
from midsentence.text.tokens import new_record

# Relations that put a word in its head's block: on either side, or only when it comes first.
_INSIDE = {"det", "case", "aux", "compound", "flat", "fixed", "goeswith", "nummod", "clf"}
_INSIDE_BEFORE = {"amod", "advmod", "nmod"}
_WAITING = {"det", "case", "aux", "compound", "nummod", "amod", "nmod"}
_MODIFYING = {"nmod", "appos", "amod"}
_KINDS: dict[str | None, str] = {
    **dict.fromkeys(("NOUN", "PROPN", "PRON", "NUM", "SYM"), "noun"),
    **dict.fromkeys(("VERB", "AUX"), "verb"),
}
_UNHEARD = -1


def find_phrases(tree: Tree) -> tuple[list[Phrase], list[int]]:
    """The phrases, and for each token the index of its phrase (-1 for punctuation).

    A block is contiguous, but for the words that are in none.
    """
    words, relations, joins = tree.words, tree.relations, _joins(tree)
    runs: list[tuple[int, list[int]]] = []
    phrase_of, last_top = [-1] * len(words), None
    for at in tree.spoken:
        top = at
        while top in joins:
            top = joins[top]
        if top != last_top:
            runs.append((top, []))
            last_top = top
        runs[-1][1].append(at)
        phrase_of[at] = len(runs) - 1
    phrases = []
    for number, (top, members) in enumerate(runs):
        head = top if top in members else next(at for at in reversed(members) if joins[at] not in members)
        word = words[head]
        kind = _KINDS.get(word.pos, "noun" if top == _UNHEARD else "other")
        modifies = phrase_of[word.head] if word.head is not None and relations[head] in _MODIFYING else number
        text = tree.quote(members[0], members[-1])
        phrases.append(new_record(Phrase, (kind, tuple(members), head, None if modifies == number else modifies, text)))
    return phrases, phrase_of


def _joins(tree: Tree) -> dict[int, int]:
    """For each word that is not the head of its block, the word that takes it in."""
    words, relations = tree.words, tree.relations
    copulas = {words[at].head: at for at in tree.spoken if relations[at] == "cop"} if "cop" in relations else {}
    joins = {}
    for at in tree.spoken:
        word, relation = words[at], relations[at]
        head, is_particle = word.head, word.pos == "PART"
        if head is None:
            if relation in _WAITING:
                joins[at] = _UNHEARD  # "to the old": one block, waiting for its noun
        elif head in copulas and relation in ("aux", "mark", "advmod", "nmod") and at < copulas[head] + 2 * is_particle:
            # "will not be" is a verb block, though UD hangs all three words on what follows.
            if relation in ("aux", "advmod") or is_particle:
                joins[at] = copulas[head]
        elif relation in _INSIDE or (relation in _INSIDE_BEFORE and at < head) or (is_particle and relation != "cop"):
            joins[at] = head
    return joins
