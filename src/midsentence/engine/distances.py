"""Signed distances between words, in the few classes that the network tells apart."""

import numpy as np
from numpy.typing import NDArray

_EDGES = np.array([1, 2, 3, 4, 5, 6, 8, 11, 16, 24])
DISTANCE_CLASSES = 2 * len(_EDGES) + 1
NEIGHBOURS = 8


def distance_classes(length: int) -> NDArray[np.int64]:
    """[length, length]: the class of the step from the row's word to the column's."""
    steps = np.arange(length)[None, :] - np.arange(length)[:, None]
    classes = len(_EDGES) + np.sign(steps) * np.searchsorted(_EDGES, np.abs(steps), side="right")
    return np.asarray(classes, np.int64)


def neighbours(length: int) -> NDArray[np.int64]:
    """[length, 2 * NEIGHBOURS]: the words on either side of each word, as places in a flattened table of pairs.

    That table is [length, length + 1]; its last column stands for a neighbour that does not exist.
    """
    steps = np.delete(np.arange(-NEIGHBOURS, NEIGHBOURS + 1), NEIGHBOURS)
    places = np.arange(length)[:, None] + steps
    columns = np.where((places < 0) | (places >= length), length, places)
    return np.asarray(columns + (length + 1) * np.arange(length)[:, None], np.int64)
