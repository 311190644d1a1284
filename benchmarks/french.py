"""That training is not tied to English: a model from scratch, on a small treebank of spoken French."""

import midsentence
from benchmarks.tables import Table
from midsentence.evaluation import evaluate
from midsentence.text.annotation import count_words
from midsentence.transcripts.labelled import read_treebank


def french(inputs):
    from midsentence.training.custom import train_model  # on use, since it imports PyTorch

    training, dev = (inputs.data / f"ud-fr-rhapsodie/{split}.conllu.xz" for split in ("train", "dev"))
    model = inputs.work / "french.midsentence"
    train_model([training], model, base=inputs.model, scratch=True, epochs=max(round(30 * inputs.share), 1))
    figures = evaluate(midsentence.load(model), read_treebank(dev), streaming=False)
    row = "UD French Rhapsodie", count_words(read_treebank(training)), figures["pos"], figures["las"]
    return Table(["From scratch, on", "Words", "Tags", "LAS"], [row])
