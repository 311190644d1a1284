"""How far a role reaches from its head word."""

from collections.abc import Container

from midsentence.decoding.structure import Tree

# Under the predicate of a copula, these belong to the clause and not to the attribute.
_OF_THE_CLAUSE = {"nsubj", "csubj", "cop", "aux", "mark", "expl", "cc", "discourse", "vocative", "parataxis", "advcl"}


def role_span(
    tree: Tree, head: int, top: int | None, others: list[int], clauses: Container[int | None]
) -> tuple[int, int]:
    """The first and last word of a role: its subtree, short of any branch that holds, or lies beyond, one of `others`.

    `top` is the top of the role's clause, and `others` are that clause's verb and its other roles' heads.
    """
    children, relations = tree.children[head], tree.relations
    # In "to the man who left", the preposition is no part of who left.
    is_antecedent = head != top and tree.words[head].head != top and _is_above(tree, head, top)
    first = last = head
    for child in children:
        left, right = tree.extent(child) if tree.children[child] else (child, child)
        relation = relations[child]
        is_outside = (head == top or is_antecedent) and (
            relation in _OF_THE_CLAUSE
            or (relation == "conj" and child in clauses)
            or (relation == "case" and is_antecedent and child < head)
        )
        start, end = left if left < head else head, right if right > head else head
        for other in others:
            is_outside = is_outside or start <= other <= end
        if not is_outside:
            first, last = min(first, left), max(last, right)
        elif child < head:
            first = last = head
        else:
            break
    return first, last


def _is_above(tree: Tree, word: int, other: int | None) -> bool:
    while other is not None and other != word:
        other = tree.words[other].head
    return other == word
