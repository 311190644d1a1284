"""PropBank BIO tags, in the shape that AllenNLP's role labeller gave."""

from itertools import groupby
from typing import Any

from midsentence.results import Clause, Utterance


def to_bio(utterance: Utterance) -> dict[str, Any]:
    """`words`, and for each of the `verbs` its `verb`, `frame`, `description`, and `tags` with one for each word."""
    words, verbs = [word.text for word in utterance.words], []
    for action, clause in sorted((c.action, c) for c in utterance.clauses if c.action is not None):
        tags, described = [], []
        for owner, run in groupby(zip(_owners(clause, action, len(words)), words, strict=True), lambda pair: pair[0]):
            texts = [text for _, text in run]
            tags += [f"B-{owner[1]}", *[f"I-{owner[1]}"] * (len(texts) - 1)] if owner else ["O"] * len(texts)
            described.append(f"[{owner[1]}: {' '.join(texts)}]" if owner else " ".join(texts))
        verbs.append({"verb": words[action], "frame": clause.frame, "description": " ".join(described), "tags": tags})
    return {"words": words, "verbs": verbs}


def _owners(clause: Clause, action: int, length: int) -> list[tuple[int, str] | None]:
    """Each word's role, as its head and label. Tags cannot overlap, so a role stops at another's words."""
    owners: list[tuple[int, str] | None] = [None] * length
    for role in clause.roles:
        owners[role.head] = role.head, role.label or role.role
    owners[action] = action, "V"
    for role in clause.roles:
        for side in (range(role.head - 1, role.span[0] - 1, -1), range(role.head + 1, role.span[1])):
            for at in side:
                if owners[at]:
                    break
                owners[at] = owners[role.head]
    return owners
