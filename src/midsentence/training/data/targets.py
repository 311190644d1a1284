"""What the network should say of a sentence's first words: the final parse, with the rest "not heard yet"."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from midsentence.annotation import DISFLUENCIES, MOODS, ROOT, Labelled, Sentence, is_complete
from midsentence.runtime.labels import Labels

IGNORE = -100


class Example(NamedTuple):
    sentence: Sentence
    heard: int  # how many of its words
    final: bool  # whether the network is told that no more will come

    @property
    def words(self) -> tuple[Labelled, ...]:
        return self.sentence.words[: self.heard]


class Targets(NamedTuple):
    """For B examples of at most N words, with P labelled predicates among them and R role labels."""

    lengths: Tensor  # [B]
    final: Tensor  # [B]
    pos: Tensor  # [B, N]
    heads: Tensor  # [B, N]: a word's own place for the root, N for a head not yet heard
    deps: Tensor  # [B, N]
    disfluency: Tensor  # [B, N]
    animate: Tensor  # [B, N]
    early_roles: Tensor  # [B, N]: the role under a verb not yet heard
    predicates: Tensor  # [P, 2]: the example and the word
    roles: Tensor  # [P, N]
    expects: Tensor  # [P, R]: the roles not yet heard
    early_expects: Tensor  # [B, R]: the same for the first verb not yet heard
    complete: Tensor  # [B]
    mood: Tensor  # [B]
    frames: list[Labelled]  # the P predicates themselves


def build_targets(examples: Sequence[Example], labels: Labels) -> Targets:
    pos, deps, roles, disfluencies = (_numbered(n) for n in (labels.pos, labels.deps, labels.roles, DISFLUENCIES))
    width = max(example.heard for example in examples)
    by_word = np.full((6, len(examples), width), IGNORE)
    early_expects = np.full((len(examples), len(roles)), IGNORE, np.float32)
    places, predicates, role_rows, expect_rows = [], [], [], []
    for row, example in enumerate(examples):
        place = {word.key: at for at, word in enumerate(example.sentence.words)}
        early = _early_roles(example, place, roles, early_expects[row])
        columns = []
        for at, word in enumerate(example.words):
            head = at if word.head == ROOT else IGNORE if word.head is None else place.get(word.head, IGNORE)
            dep = word.dep or ""
            columns.append(
                (
                    pos.get(word.pos, IGNORE),
                    width if head >= example.heard else head,
                    deps.get(dep, deps.get(dep.split(":")[0], IGNORE)),
                    disfluencies.get(word.disfluency, IGNORE),
                    IGNORE if word.animate is None else word.animate,
                    early[at],
                )
            )
            if word.roles is not None:
                filled, expected = [0] * example.heard + [IGNORE] * (width - example.heard), [0.0] * len(roles)
                for key, label in word.roles:
                    if key in place and label in roles:
                        if place[key] < example.heard:
                            filled[place[key]] = roles[label]
                        else:
                            expected[roles[label]] = 1.0
                places.append((row, at))
                predicates.append(word)
                role_rows.append(filled)
                expect_rows.append(expected)
        by_word[:, row, : example.heard] = np.array(columns).T
    word_pos, heads, word_deps, disfluency, animate, early_roles = torch.from_numpy(by_word)
    return Targets(
        torch.tensor([example.heard for example in examples]),
        torch.tensor([float(example.final) for example in examples]),
        *(word_pos, heads, word_deps, disfluency, animate, early_roles),
        torch.tensor(places, dtype=torch.long).reshape(-1, 2),
        torch.from_numpy(np.array(role_rows, np.int64).reshape(-1, width)),
        torch.from_numpy(np.array(expect_rows, np.float32).reshape(-1, len(roles))),
        torch.from_numpy(early_expects),
        torch.tensor([IGNORE if (whole := is_complete(*example[:2])) is None else int(whole) for example in examples]),
        torch.tensor([_mood(example) for example in examples]),
        predicates,
    )


def _numbered(names: Sequence[str]) -> dict[str | None, int]:
    return {name: number for number, name in enumerate(names)}


def _mood(example: Example) -> int:
    return IGNORE if example.sentence.mood is None else MOODS.index(example.sentence.mood)


def _early_roles(
    example: Example, place: Mapping[int, int], roles: Mapping[str | None, int], expects: np.ndarray
) -> list[int]:
    """Each heard word's role under the verbs still to come. Also fills `expects` for the first such verb."""
    words = example.sentence.words
    if any(word.roles is None and (word.pos == "VERB" or word.dep == "cop") for word in words[example.heard :]):
        return [IGNORE] * example.heard
    if all(word.roles is None for word in words):
        return [IGNORE] * example.heard
    early = [0] * example.heard
    for verb in reversed(words[example.heard :]):
        known = [(place[key], roles[label]) for key, label in verb.roles or () if key in place and label in roles]
        if any(at < example.heard for at, _ in known):
            expects[:] = 0
            for at, role in known:
                if at < example.heard:
                    early[at] = role
                else:
                    expects[role] = 1
    return early
