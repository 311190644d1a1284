"""Chooses a verb's roles from the network's probabilities."""

from collections.abc import Iterable, Sequence

from midsentence.decoding.arrays import Floats

Candidate = tuple[float, int, int]  # a role's probability, its word index, and its label's number less one
Chosen = tuple[int, str, float]  # its word index, its label, and its probability


def candidates_above(probabilities: Floats, least: float) -> list[list[Candidate]]:
    """For each row of [rows, words, labels], the roles that are likelier than `least`."""
    rows, words, labels = probabilities.shape
    found: list[list[Candidate]] = [[] for _ in range(rows)]
    flat = probabilities.ravel()  # NumPy searches one axis several times faster than three
    for index in (flat > least).nonzero()[0].tolist():
        if label := index % labels:
            row, word_index = divmod(index // labels, words)
            found[row].append((flat.item(index), word_index, label - 1))
    return found


def choose_roles(candidates: Iterable[Candidate], labels: Sequence[str], verb: int | None) -> list[Chosen]:
    """In word order. A word fills at most one role, and a numbered role goes to one word. `labels` lack NO_ROLE."""
    roles = []
    taken: set[object] = {verb}
    for probability, word_index, number in sorted(candidates, reverse=True):
        label = labels[number]
        if word_index not in taken and label not in taken:
            roles.append((word_index, label, int(probability * 1000 + 0.5) / 1000))
            taken.add(word_index)
            if label[3:].isdigit():
                taken.add(label)
    roles.sort()
    return roles


def sure_enough(candidates: list[Candidate], verb: int, heard: int, thresholds: Sequence[float]) -> list[Candidate]:
    """Those of an open utterance that pass the threshold for their age, in words since they could first be seen."""
    oldest = len(thresholds) - 1
    return [role for role in candidates if role[0] > thresholds[min(heard - 1 - max(role[1], verb), oldest)]]
