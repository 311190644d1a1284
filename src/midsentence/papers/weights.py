"""A paper network's learned weights as one .npz file, free of pickles.

The file has its `format`, the names of its `features`, and an array for each module. In format 1 each network has the
features of its `lexicon_format1.txt`, the 1989 network has fewer hidden units, and the 1990 Clause Roles level has
weights of its own for each slot.
"""

import zlib
from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from midsentence.errors import ModelError
from midsentence.papers.activity import PaperNetwork
from midsentence.papers.formalism import Floats

FORMAT_VERSION = 2


@dataclass(frozen=True)
class WeightsFile:
    """The contents of a weights file. Its `version` says which network to build for it."""

    path: Path
    version: int
    features: list[str]
    arrays: dict[str, Floats]

    @classmethod
    def read(cls, path: Path) -> "WeightsFile":
        """Read a file, or raise ModelError if it is missing, damaged or too new."""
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
        return cls(path=path, version=version, features=features, arrays=arrays)

    def fill(self, network: PaperNetwork) -> None:
        """Give `network` these weights, or leave it as it was and raise ModelError."""
        modules, arrays = network.modules(), self.arrays
        if self.features != _feature_names(network) or any(
            np.shape(arrays.get(name, ())) != module.parameters.shape for name, module in modules.items()
        ):
            raise ModelError(f"{self.path} holds the weights of another network")
        if not all(arrays[name].dtype.kind == "f" and np.isfinite(arrays[name]).all() for name in modules):
            raise ModelError(f"{self.path} is damaged: some weights are not numbers")
        for name, module in modules.items():
            module.parameters[:] = arrays[name]


def round_for_storage(network: PaperNetwork) -> None:
    """Round to the file's precision, so that what is measured is what is saved."""
    parameters = network.assembled.parameters
    parameters[:] = parameters.astype(np.float16)


def save_weights(network: PaperNetwork, path: Path) -> None:
    """Write the network's weights in the newest format."""
    modules = {name: module.parameters.astype(np.float16) for name, module in network.modules().items()}
    with path.open("wb") as file:
        np.savez_compressed(file, format=FORMAT_VERSION, features=_feature_names(network), **modules)  # type: ignore[arg-type]


def _feature_names(network: PaperNetwork) -> list[str]:
    """List the feature units' names. They are stored because the weights fit only the same features."""
    return [f"{word_class} {name}" for word_class, names in network.lexicon.features.items() for name in names]
