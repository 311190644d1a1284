"""Groups words into the papers' blocks: [the dog] [who] [ate] [the snake] [was given] [a bone]."""

from midsentence.english.structure import Tree
from midsentence.results import Phrase

# Relations that put a word in its head's block: on either side, or only when it comes first.
_INSIDE = {"det", "case", "aux", "compound", "flat", "fixed", "goeswith", "nummod", "clf"}
_INSIDE_BEFORE = {"amod", "advmod", "nmod"}
_WAITING = {"det", "case", "aux", "compound", "nummod", "amod", "nmod"}
_NOMINAL = {"NOUN", "PROPN", "PRON", "NUM", "SYM"}
_MODIFYING = {"nmod", "appos", "amod"}


def find_phrases(tree: Tree, relations: list[str]) -> tuple[list[Phrase], list[int]]:
    """The phrases, and for each word its phrase's place (-1 for a mark or a disfluent word).

    `relations` are the words' universal relations. A block is contiguous, but for the words that are in none.
    """
    words, meant = tree.words, tree.meant
    copulas = {words[at].head: at for at in meant if relations[at] == "cop"} if "cop" in relations else {}
    joins: list[int | None] = [None] * len(words)
    for at in meant:
        head, relation = words[at].head, relations[at]
        if head is None:
            continue
        if (
            head in copulas
            and relation in ("aux", "mark", "advmod")
            and at < copulas[head] + (words[at].pos == "PART") * 2
        ):
            head = copulas[head]  # "will not be" is a verb block, though UD hangs all three on what follows
        elif head in copulas and relation == "nmod" and at < copulas[head]:
            continue
        if relation in _INSIDE or (relation in _INSIDE_BEFORE and at < head) or words[at].pos == "PART":
            joins[at] = head

    runs: list[tuple[int, list[int]]] = []
    for at in meant:
        top = at
        while (above := joins[top]) is not None:
            top = above
        if words[top].head is None and relations[top] in _WAITING:
            top = -1  # "to the old": one block, waiting for its noun
        if runs and runs[-1][0] == top:
            runs[-1][1].append(at)
        else:
            runs.append((top, [at]))

    phrase_of = [-1] * len(words)
    for number, (_, members) in enumerate(runs):
        for at in members:
            phrase_of[at] = number
    phrases = []
    for number, (top, members) in enumerate(runs):
        head = top if top in members else next(at for at in reversed(members) if joins[at] not in members)
        pos, above = words[head].pos, words[head].head
        is_noun = pos in _NOMINAL or (top < 0 and pos != "AUX")
        kind = "noun" if is_noun else "verb" if pos in ("VERB", "AUX") else "other"
        modifies = phrase_of[above] if above is not None and relations[head] in _MODIFYING else -1
        text = tree.quote(members[0], members[-1])
        phrases.append(Phrase(kind, tuple(members), head, None if modifies in (-1, number) else modifies, text))
    return phrases, phrase_of
