from itertools import product

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from midsentence.decoding.tree import ROOT, UNHEARD, best_tree, is_well_formed


def total(scores, heads):
    return sum(scores[at, at if head == ROOT else -1 if head == UNHEARD else head] for at, head in enumerate(heads))


def random_scores(size, seed):
    return np.random.default_rng(seed).normal(size=(size, size + 1)).astype(np.float32)


def reaches_root(heads, word):
    for _ in heads:
        word = heads[word] if word >= 0 else word
    return word == ROOT


@settings(max_examples=200)
@given(st.integers(1, 5), st.integers(0, 10_000))
def test_the_final_tree_is_the_best_that_brute_force_finds(size, seed):
    scores = random_scores(size, seed)
    choices = product(range(ROOT, size), repeat=size)
    trees = [h for h in choices if h.count(ROOT) == 1 and all(reaches_root(h, word) for word in range(size))]
    assert tuple(best_tree(scores, final=True)) == max(trees, key=lambda heads: total(scores, heads))


@given(st.integers(1, 40), st.integers(0, 10_000), st.booleans())
def test_any_scores_give_a_well_formed_tree(size, seed, final):
    assert is_well_formed(best_tree(random_scores(size, seed), final), final)
