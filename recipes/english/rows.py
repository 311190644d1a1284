"""What a row of the table of corpora says, and how the rows' weights become a plan of training."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from midsentence.training.data.corpus import Corpus
from midsentence.training.data.plan import Plan, Source
from recipes.english.budgets import SEED, Training

ALL = 10**9  # words
_ROUND_BATCHES = 24


class Read(NamedTuple):
    """A corpus that is read from files. A folder is in the data, or with "examples/" among the written examples."""

    reader: Callable[..., Iterable[Any]]
    folders: tuple[str, ...]
    options: dict[str, Any]


class Make(NamedTuple):
    """A corpus that is made from others. Each group of names is joined into one argument of `function`."""

    function: Callable[..., Corpus]
    groups: tuple[tuple[str, ...], ...]
    needs_labels: bool  # whether it is made after the teachers have labelled those


def read(reader: Callable[..., Iterable[Any]], folders: str, **options: Any) -> Read:
    return Read(reader=reader, folders=tuple(folders.split()), options=options)


def make(function: Callable[..., Corpus], *groups: str, needs_labels: bool = False) -> Make:
    return Make(function=function, groups=tuple(tuple(group.split()) for group in groups), needs_labels=needs_labels)


class Kind(NamedTuple):
    """How a corpus is cut into passages and roughened. `training.data.plan.Source` explains the fields."""

    parser_noise: float
    context_noise: float
    sizes: tuple[int, ...] = (1, 1, 1, 1, 2, 2, 2, 3, 3, 4)
    in_order: bool = True
    needs_punctuation: bool = False


class Row(NamedTuple):
    """A corpus. A weight is its share of the words that a network reads, against the other rows' weights."""

    source: Read | Make
    kind: Kind
    words: int = ALL  # the most that are read or made
    held_out: int = 0  # one run of sentences in so many is kept out of training
    has_spans: bool = False  # whether its roles are spans, which need a tree before they can be learned
    is_well_written: bool = False  # whether it teaches punctuation and capitals
    repaired: bool = False  # whether the repair teacher labels it
    parsed: int = 0  # how many of its words the parsing teacher labels
    teacher: float = 0  # its weight for the parsing teacher
    repair_teacher: float = 0
    parser: float = 0  # for the parsing network: the weight of its parsed part
    stumbles: float = 0  # for the parsing network too: of all of it, with no trees from the teacher
    boundaries: float = 0  # and of all of it with no labels but its boundaries, which is read at half the cost
    context: float = 0  # for the context network
    slots: float = 0  # for the slot network's values: the weight of its parsed part


class Share(NamedTuple):
    """A corpus as one network reads it."""

    corpus: Corpus
    weight: float
    noise: float
    kind: Kind
    is_well_written: bool = False
    keeps_labels: bool = True


def shares(
    table: Mapping[str, Row], corpora: Mapping[str, Corpus], column: str, noise: Callable[[Kind], float]
) -> list[Share]:
    """Those of `corpora` that have a weight in one of the table's columns."""
    return [
        Share(corpora[name], getattr(row, column), noise(row.kind), row.kind, row.is_well_written)
        for name, row in table.items()
        if getattr(row, column) and name in corpora
    ]


def plan_of(mix: list[Share], training: Training) -> Plan:
    words_per_weight = training.words / sum(share.weight for share in mix)
    sources = [
        Source(
            corpus=share.corpus,
            epochs=share.weight * words_per_weight / max(share.corpus.word_count, 1),
            noise=share.noise,
            in_order=share.kind.in_order,
            sizes=share.kind.sizes,
            needs_punctuation=share.kind.needs_punctuation,
            is_well_written=share.is_well_written,
            keeps_labels=share.keeps_labels,
        )
        for share in mix
    ]
    return Plan(sources, _ROUND_BATCHES * training.batch_words, SEED)
