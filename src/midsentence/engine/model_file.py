"""A model as one file: a zip archive of JSON, NumPy arrays, ONNX graphs and safetensors. Nothing is pickled."""

import io
import json
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from midsentence.decoding.labels import Labels
from midsentence.decoding.thresholds import Thresholds
from midsentence.decoding.verbs import Verbs
from midsentence.engine.lexicon import Lexicon
from midsentence.engine.migrations import current_header, member_name
from midsentence.engine.vocabulary import Vocabulary
from midsentence.errors import ModelError
from midsentence.files import atomic_path
from midsentence.text.tokens import Splitter

FORMAT_VERSION = 3
BUNDLED = Path(__file__).with_name("english.midsentence")
# The graphs that only some models have.
_GRAPH_LAYERS = {"prompt": "prompts", "context": "corrections", "slots": "slots", "matcher": "slots"}
_LARGEST = 2**30  # bytes once unpacked; twenty-five times the bundled model


@dataclass(frozen=True)
class ModelFile:
    lexicon: Lexicon
    settings: dict[str, int]
    provenance: dict[str, Any]
    graphs: dict[str, bytes]  # step, revise and predict; and those of the layers that it has learned
    senses: NDArray[np.float32]  # [rolesets, width + 1]: a vector and a bias for each
    weights: bytes  # for further training: the weights that the graphs do not hold
    thresholds: Thresholds = field(default_factory=Thresholds)
    format_version: int = FORMAT_VERSION  # of the file that it was read from


def write_model(model: ModelFile, path: Path) -> None:
    lexicon = model.lexicon
    header = {
        "format_version": FORMAT_VERSION,
        "settings": model.settings,
        "thresholds": asdict(model.thresholds),
        "provenance": model.provenance,
    }
    tables = {
        "labels": asdict(lexicon.labels),
        "splitter": asdict(lexicon.splitter),
        "verbs": asdict(lexicon.verbs),
        "pieces": lexicon.vocabulary.pieces,
        "words": lexicon.vocabulary.words,
        "digits": lexicon.vocabulary.digits,
    }
    members = {
        "model.json": json.dumps(header, indent=1).encode(),
        "lexicon.json": json.dumps(tables, separators=(",", ":")).encode(),
        "vectors.npy": _array_bytes(lexicon.vectors),
        "senses.npy": _array_bytes(model.senses.astype(np.float16)),
        "weights.safetensors": model.weights,
        **{f"{name}.onnx": graph for name, graph in model.graphs.items()},
    }
    # Only the text is deflated: weights barely shrink, and unpacking them would slow every start.
    with atomic_path(path) as partial, zipfile.ZipFile(partial, "w") as archive:
        for name, content in members.items():
            method = zipfile.ZIP_DEFLATED if name.endswith(".json") else zipfile.ZIP_STORED
            archive.writestr(zipfile.ZipInfo(name), content, method)


def is_model_file(path: Path) -> bool:
    """Of any format, whole or not."""
    try:
        with zipfile.ZipFile(path) as archive:
            return {"model.json", "lexicon.json"} <= set(archive.namelist())
    except (OSError, zipfile.BadZipFile):
        return False


def read_model(path: Path, *, keep_weights: bool = True) -> ModelFile:
    """Every member's checksum is checked. Only training needs `weights`, and a parser starts sooner without them."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > _LARGEST:
                raise ModelError(f"{path} unpacks to more than {_LARGEST >> 20} MB, the limit for a model")
            header = json.loads(archive.read("model.json"))
            if header["format_version"] > FORMAT_VERSION:
                raise ModelError(
                    f"{path} has model format {header['format_version']}, but this midsentence reads up to "
                    f"{FORMAT_VERSION}; upgrade midsentence"
                )
            return _unpack(archive, current_header(header), keep_weights)
    except ModelError:
        raise
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise ModelError(f"cannot open the model {path}: {error.strerror}") from error
    except Exception as error:  # zipfile, json and NumPy raise a dozen classes between them for bad bytes
        raise ModelError(f"{path} is damaged, or is not a midsentence model ({error})") from error


def _unpack(archive: zipfile.ZipFile, header: dict[str, Any], keep_weights: bool) -> ModelFile:
    tables = json.loads(archive.read("lexicon.json"))
    rules = tables["splitter"]
    with _open_checked(archive, "vectors.npy") as member:
        vectors = np.lib.format.read_array(member)
    with _open_checked(archive, "senses.npy") as member:
        senses = np.lib.format.read_array(member)
    with _open_checked(archive, "weights.safetensors") as member:
        weights = member.read() if keep_weights else b""
    lexicon = Lexicon(
        labels=Labels(**{name: tuple(labels) for name, labels in tables["labels"].items()}),
        splitter=Splitter(rules["forms"], tuple(rules["prefixes"]), tuple(rules["suffixes"])),
        vocabulary=Vocabulary(tables["pieces"], tables["words"], tables.get("digits")),
        verbs=Verbs(**tables["verbs"]),
        vectors=vectors,
    )
    optional = [graph for graph, layer in _GRAPH_LAYERS.items() if layer in lexicon.labels.learned]
    graphs = ("step", "revise", "predict", *optional)
    stored: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value for name, value in header["thresholds"].items()
    }
    return ModelFile(
        lexicon=lexicon,
        settings=header["settings"],
        provenance=header["provenance"],
        graphs={name: archive.read(member_name(name, header["format_version"])) for name in graphs},
        senses=senses.astype(np.float32),
        weights=weights,
        thresholds=Thresholds(**stored),
        format_version=header["format_version"],
    )


@contextmanager
def _open_checked(archive: zipfile.ZipFile, name: str) -> Iterator[IO[bytes]]:
    """zipfile checks a member's checksum at its end, so whatever the block leaves unread is read after it."""
    with archive.open(name) as member:
        yield member
        while member.read(2**16):
            pass


def _array_bytes(array: NDArray[Any]) -> bytes:
    buffer = io.BytesIO()
    np.save(buffer, array, allow_pickle=False)
    return buffer.getvalue()
