"""A paper network's learned weights as one .npz file, free of pickles."""

import zlib
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from midsentence.errors import ModelError
from midsentence.papers.activity import PaperNetwork

FORMAT_VERSION = 1


def round_for_storage(network: PaperNetwork) -> None:
    """Round to the file's precision, so that what is measured is what is saved."""
    for module in network.modules().values():
        module.parameters[:] = module.parameters.astype(np.float16)


def save_weights(network: PaperNetwork, path: Path) -> None:
    modules = {name: module.parameters.astype(np.float16) for name, module in network.modules().items()}
    with path.open("wb") as file:
        np.savez_compressed(file, format=FORMAT_VERSION, features=_feature_names(network), **modules)  # type: ignore[arg-type]


def load_weights(network: PaperNetwork, path: Path) -> None:
    """Fill `network` from a file, or leave it as it was and raise ModelError."""
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as archive:
            arrays = dict(archive)
        version, features = int(arrays["format"]), arrays["features"].tolist()
    except OSError as error:
        raise ModelError(f"cannot read the weights {path}: {error.strerror or error}") from error
    except (BadZipFile, zlib.error, EOFError, KeyError, NotImplementedError, TypeError, ValueError) as error:
        raise ModelError(f"{path} is damaged, or is not the weights of a paper network") from error
    if version > FORMAT_VERSION:
        raise ModelError(f"{path} has format {version}, and this midsentence reads {FORMAT_VERSION}: upgrade it")
    modules = network.modules()
    if features != _feature_names(network) or any(
        np.shape(arrays.get(name, ())) != module.parameters.shape for name, module in modules.items()
    ):
        raise ModelError(f"{path} holds the weights of another network")
    if not all(arrays[name].dtype.kind == "f" and np.isfinite(arrays[name]).all() for name in modules):
        raise ModelError(f"{path} is damaged: some weights are not numbers")
    for name, module in modules.items():
        module.parameters[:] = arrays[name]


def _feature_names(network: PaperNetwork) -> list[str]:
    """Stored with the weights, which mean nothing if the feature units are not the same."""
    return [f"{word_class} {name}" for word_class, names in network.lexicon.features.items() for name in names]
