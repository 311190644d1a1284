"""The training and dev splits of the Universal Dependencies treebanks. No test split is read."""

import re
from collections import Counter
from collections.abc import Iterator

from recipes.english.download.files import Files, as_lines
from recipes.english.download.snapshot import Snapshot

SPLITS = ("train", "dev")

# The other four children are the test split.
_TRAINING_CHILDREN = ("Abe", "Adam", "Laura", "Lily", "Naima", "Roman", "Sarah")

# GUM's other genres forbid commercial use.
_OPEN_GENRES = {
    "academic": "CC BY 4.0",
    "bio": "CC BY-SA 3.0",
    "conversation": "CC BY",
    "court": "CC BY 4.0",
    "interview": "CC BY 2.5",
    "news": "CC BY 2.5",
    "speech": "public domain",
    "textbook": "CC BY",
    "vlog": "CC BY",
    "voyage": "CC BY-SA 3.0",
}
_SPOKEN_GENRES = ("conversation", "court", "interview", "speech", "vlog")
_CREDITS_HEADER = "doc\tgenre\tsplit\tspoken\tlicence_by_genre\tsent\ttok\treparandum\tdiscourse\tauthor\turl"


def released(treebank: Snapshot) -> Files:
    """A treebank's own training and dev files."""
    files = {"LICENSE.txt": treebank.read("LICENSE.txt")}
    for split in SPLITS:
        (path,) = treebank.paths(rf"\w+-ud-{split}\.conllu")
        files[f"{split}.conllu.xz"] = treebank.read(path)
    return files


def ewt(treebank: Snapshot) -> Files:
    """EWT's documents, joined as in its release."""
    files = {"LICENSE.txt": treebank.read("LICENSE.txt")}
    for split in SPLITS:
        names = treebank.read(f"not-to-release/file-lists/files.{split}").decode().split()
        documents = treebank.read_all(f"not-to-release/sources/{name}" for name in names)
        files[f"{split}.conllu.xz"] = b"".join(content for _, content in documents)
    return files


def childes(treebank: Snapshot) -> Files:
    """The dev file, and for training the same children's other sentences, child by child."""
    dev = treebank.read("en_childes-ud-dev.conllu")
    held_out = {(_comment(s, "child_name"), _comment(s, "original_sent_id")) for s in _sentences(dev)}
    training = []
    for child in _TRAINING_CHILDREN:
        (path,) = treebank.paths(rf"not-to-release/CHILDES_gold/{child}_\w+\.conllu")
        for sentence in _sentences(treebank.read(path)):
            if (child, _comment(sentence, "sent_id")) not in held_out:
                training.append(f"# child_name = {child}\n{sentence}\n")
    return {"LICENSE.txt": treebank.read("LICENSE.txt"), "train.conllu.xz": as_lines(training), "dev.conllu.xz": dev}


def open_gum(treebank: Snapshot, corpus: Snapshot) -> Files:
    """The documents of GUM's open genres, with a table that credits each."""
    files = {"LICENSE.txt": treebank.read("LICENSE.txt"), "LICENSE-main-gum-repo.txt": corpus.read("LICENSE.txt")}
    credits = []
    for split in SPLITS:
        names = sorted(name for name in _gum_documents(corpus, split) if _genre(name) in _OPEN_GENRES)
        documents = [content for _, content in treebank.read_all(f"not-to-release/sources/{n}.conllu" for n in names)]
        files[f"{split}.conllu.xz"] = as_lines(f"{s}\n" for document in documents for s in _sentences(document))
        credits += [_credit(name, split, document.decode()) for name, document in zip(names, documents, strict=True)]
    return files | {"documents.tsv": as_lines([_CREDITS_HEADER, *sorted(credits)])}


def _credit(name: str, split: str, document: str) -> str:
    genre = _genre(name)
    relations = Counter(line.split("\t")[7] for line in re.findall(r"(?m)^\d+\t.*", document))
    about = [name, genre, split, int(genre in _SPOKEN_GENRES), _OPEN_GENRES[genre]]
    counts = [relations["root"], relations.total(), relations["reparandum"], relations["discourse"]]
    source = [_comment(document, "meta::author"), _comment(document, "meta::sourceURL")]
    return "\t".join(map(str, about + counts + source))


def _genre(document_name: str) -> str:
    return document_name.split("_")[1]


def _gum_documents(corpus: Snapshot, split: str) -> list[str]:
    # The treebank's own file lists are out of date: they give a dev and a test document as training data.
    sections = (section.split(maxsplit=1) for section in corpus.read("splits.md").decode().split("\n## "))
    return re.findall(r"GUM_\w+", dict(sections)[split])


def _sentences(conllu: bytes) -> Iterator[str]:
    return (block.strip("\n") for block in conllu.decode().split("\n\n") if block.strip())


def _comment(conllu: str, key: str) -> str:
    found = re.search(rf"(?m)^# {key} = (.*)", conllu)
    return found[1] if found else ""
