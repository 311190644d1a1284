"""PropBank's frames, and its roles for EWT and MASC."""

import re
from pathlib import PurePosixPath

from recipes.english.download.files import Files, as_archive, as_lines
from recipes.english.download.snapshot import PreparationError, Snapshot
from recipes.english.download.treebanks import SPLITS

# MASC's Switchboard calls and Wall Street Journal articles come from corpora that are not open.
_OPEN_MASC_DOCUMENT = r"(?!sw\d|wsj_)[^/]+\.gold_skel"
_MASC_TREES = r"1/original-annotations/Penn_Treebank/.*"
_LEAF = re.compile(r"\(([^\s()]+)\s+([^\s()]+)\s*\)")
_WORD_COLUMN = 3


def frames(repository: Snapshot) -> Files:
    """Every frame file."""
    return {"LICENSE": repository.read("LICENSE"), "frames.tar.xz": as_archive(repository.matching("frames/.*"))}


def ewt_skeletons(release: Snapshot) -> Files:
    """The roles of EWT's training and dev documents, which PropBank gives without their words."""
    listed = [name for split in SPLITS for name in release.read(f"docs/evaluation/ewt.{split}.txt").decode().split()]
    wanted = {f"data/google/ewt/{name.removesuffix('.conllu')}.gold_skel" for name in listed}
    paths = [path for path in release.paths(r"data/google/ewt/.*\.gold_skel") if path in wanted]
    return {"LICENSE": release.read("LICENSE"), "skeletons.tar.xz": as_archive(release.read_all(paths))}


def masc(release: Snapshot, corpus: Snapshot, nltk_data: Snapshot) -> Files:
    """PropBank's skeletons of MASC, filled with the words of MASC's own trees."""
    files = {
        "LICENSE-propbank-release": release.read("LICENSE"),
        "LICENSE-masc-as-stated-by-nltk_data.xml": nltk_data.read("packages/corpora/masc_tagged.xml"),
    }
    tree_paths = {PurePosixPath(path).name.split(".mrg")[0]: path for path in corpus.paths(_MASC_TREES)}
    for part in ("spoken", "written"):
        skeletons = dict(release.matching(f"data/oanc/masc/{part}/00/{_OPEN_MASC_DOCUMENT}"))
        trees = corpus.read_all(tree_paths[PurePosixPath(path).stem] for path in skeletons)
        lines = []
        for skeleton, (path, tree) in zip(skeletons.values(), trees, strict=True):
            lines += _with_words(skeleton.decode(), tree.decode(), path)
            lines.append("")
        files[f"{part}.gold_conll.xz"] = as_lines(lines)
    return files


def _with_words(skeleton: str, trees: str, path: str) -> list[str]:
    words = [word for tag, word in _LEAF.findall(trees) if tag != "-NONE-"]
    rows = [line.split() for line in skeleton.splitlines()]
    token_rows = [row for row in rows if row]
    if len(words) != len(token_rows):
        raise PreparationError(f"{path} has {len(words)} words, but its skeleton has {len(token_rows)}")
    for row, word in zip(token_rows, words, strict=True):
        row[_WORD_COLUMN] = word
    return ["\t".join(row) for row in rows]
