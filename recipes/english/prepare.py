"""Step 1: download the corpora, read them, keep a slice of each out of training, and make more from them."""

import hashlib
import inspect
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from midsentence.decoding.labels import Labels
from midsentence.text.annotation import count_words
from midsentence.text.tokens import Splitter
from midsentence.training.data.corpus import Corpus
from midsentence.training.data.labels import collect_labels
from midsentence.training.data.splitting import learn_splitter
from recipes.english.augmentation.variants import Setting
from recipes.english.budgets import Budget
from recipes.english.corpora.propbank import Spanned
from recipes.english.download.folder import prepare as download
from recipes.english.download.sources import FOLDERS
from recipes.english.rows import Make, Read, Row
from recipes.english.table import TREEBANKS
from recipes.english.work import Job, run_jobs

RECIPE = Path(__file__).parent


class Split(NamedTuple):
    training: Corpus
    held_out: Corpus  # for choosing thresholds and for the benchmarks, so that no development set is tuned on


class Prepared(NamedTuple):
    corpora: dict[str, Corpus]
    held_out: dict[str, Corpus]
    spanned: dict[str, list[Spanned]]
    labels: Labels
    setting: Setting
    digests: dict[str, str]  # of each folder that was read


def prepare(table: Mapping[str, Row], data: Path, work: Path, budget: Budget) -> Prepared:
    sources = {name: row.source for name, row in table.items() if isinstance(row.source, Read)}
    folders = sorted({folder for source in sources.values() for folder in source.folders})
    for folder in FOLDERS:
        if folder.name in folders and not (data / folder.name).exists():
            download(folder, data)
    digests = {folder: digest(path_of(folder, data)) for folder in folders}

    def read_all(names: list[str], splitter: Splitter | None) -> dict[str, Any]:
        jobs = {}
        for name in names:
            row, source = table[name], sources[name]
            arguments = source, data, splitter, min(row.words, budget.most_words), row.held_out, row.has_spans
            jobs[name] = Job(_read_current, ([digests[folder] for folder in source.folders], *arguments))
        return run_jobs(work, jobs)

    results = read_all(list(TREEBANKS), None)
    trees = Corpus.joined([results[name].training for name in TREEBANKS])
    labels, splitter = run_jobs(work, {"conventions": Job(learn_conventions, (trees,))})["conventions"]
    results |= read_all([name for name in sources if name not in TREEBANKS], splitter)
    splits = {name: result for name, result in results.items() if isinstance(result, Split)}
    corpora = {name: split.training for name, split in splits.items()}
    setting = Setting(words=budget.most_words, data=data, splitter=splitter, reworder=budget.reworder)
    return Prepared(
        corpora=corpora | make_corpora(table, corpora, setting, work, from_labelled=False),
        held_out={name: split.held_out for name, split in splits.items()},
        spanned={name: result for name, result in results.items() if name not in splits},
        labels=labels,
        setting=setting,
        digests=digests,
    )


def make_corpora(
    table: Mapping[str, Row], corpora: Mapping[str, Corpus], setting: Setting, work: Path, *, from_labelled: bool
) -> dict[str, Corpus]:
    """The rows that are made from other corpora: before the teachers have labelled those, or after."""
    jobs = {}
    for name, row in table.items():
        if isinstance(row.source, Make) and row.source.needs_labels == from_labelled:
            groups = [Corpus.joined([corpora[member] for member in group]) for group in row.source.groups]
            jobs[name] = Job(row.source.function, (setting._replace(words=min(row.words, setting.words)), *groups))
    return run_jobs(work, jobs)


def read_corpus(
    source: Read, data: Path, splitter: Splitter | None, words: int, held_out: int, has_spans: bool = False
) -> Split | list[Spanned]:
    """Up to about `words`, from all through it. Near pairs stand side by side, so they are held out together."""
    available = {"data": data, "examples": RECIPE / "examples", "splitter": splitter, "words": words}
    wanted = inspect.signature(source.reader).parameters
    read = source.reader(**{name: available[name] for name in wanted if name in available}, **source.options)
    if has_spans:
        spanned = list(read)
        return spanned[:: count_words(entry.sentence for entry in spanned) // words + 1]
    corpus = Corpus(read)
    if not held_out:
        return Split(training=corpus.sampled(words), held_out=Corpus())
    runs = corpus.runs()
    training = corpus.taken(run for number, run in enumerate(runs) if number % held_out)
    return Split(training=training.sampled(words), held_out=corpus.taken(runs[::held_out]))


def _read_current(digests: list[str], *arguments: Any) -> Split | list[Spanned]:
    """The digests make the job's arguments change with the files' contents."""
    return read_corpus(*arguments)


def learn_conventions(treebanks: Corpus) -> tuple[Labels, Splitter]:
    trees = list(treebanks)
    return collect_labels(trees), learn_splitter(trees)


def path_of(folder: str, data: Path) -> Path:
    return RECIPE / folder if folder.startswith("examples/") else data / folder


def digest(folder: Path) -> str:
    """Of the names and contents of a folder's files."""
    whole = hashlib.sha256()
    for path in sorted(path for path in folder.rglob("*") if path.is_file() and not path.name.startswith(".")):
        whole.update(path.relative_to(folder).as_posix().encode() + hashlib.sha256(path.read_bytes()).digest())
    return whole.hexdigest()[:16]
