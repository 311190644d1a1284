"""Writes the API reference into a folder. It fails if pdoc cannot describe a public name."""

import sys
import warnings
from pathlib import Path

import pdoc

import midsentence

SUBMODULES = ("formats.bio", "training.custom", "speech", "papers")
INTEGRATIONS = ("livekit", "pipecat", "spacy")

# Some names load on use, and pdoc sees only those that the module holds.
vars(midsentence).update({name: getattr(midsentence, name) for name in midsentence.__all__})
warnings.filterwarnings("error", category=UserWarning, module="pdoc")
pdoc.render.configure(docformat="google", show_source=False)
pdoc.pdoc(
    "midsentence",
    *(f"midsentence.{name}" for name in SUBMODULES),
    *(f"midsentence.integrations.{name}" for name in INTEGRATIONS),
    output_directory=Path(sys.argv[1]),
)
