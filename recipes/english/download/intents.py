"""Schemas, intents and slots, for the slot network."""

from recipes.english.download.files import Files, as_archive
from recipes.english.download.snapshot import Snapshot


def sgd_x(sgd: Snapshot) -> Files:
    """The five rewordings of the training schemas."""
    schemas = sgd.matching(r"sgd_x/data/v\d/train/schema\.json")
    return {"LICENSE": sgd.read("LICENSE.txt"), "train.tar.xz": as_archive(schemas, under="sgd_x/data/")}


def intents(snips: Snapshot, clinc: Snapshot, top: Snapshot) -> Files:
    """The labelled commands of SNIPS and CLINC150, and the English ones of Hinglish-TOP."""
    of_snips = snips.matching(r"2017-06-custom-intent-engines/\w+/train_\w+_full\.json")
    return {
        "LICENSE-snips": snips.read("LICENSE"),
        "snips.tar.xz": as_archive(of_snips, under="2017-06-custom-intent-engines/"),
        "LICENSE-clinc150": clinc.read("LICENSE"),
        "clinc150.tar.xz": as_archive(clinc.matching(r"data/(data_full|domains)\.json"), under="data/"),
        "LICENSE-top": top.read("LICENSE.md"),
        "top.tar.xz": as_archive(top.matching(r"Dataset/Human Annotated Data/\w+\.tsv"), under="Dataset/"),
    }
