"""Accuracy on held-out text: EWT's development set, the papers' noise tests on it, and what pauses add on AMI.

python benchmarks/accuracy.py DATA [MODEL]
"""

import sys
from itertools import accumulate
from pathlib import Path
from random import Random

import midsentence
from midsentence.annotation import FILLER, REPARANDUM, Labelled, tokens_of
from midsentence.evaluation import evaluate
from midsentence.evaluation.counts import F1
from midsentence.evaluation.figures import whole_figures
from recipes.english.corpora.ami import read_ami
from recipes.english.corpora.treebanks import read_ewt

INSERTED = -2
WRONG_AGREEMENT = {"was": "were", "were": "was", "is": "are", "are": "is", "has": "have", "have": "has"}


def dropping(is_dropped):
    return lambda words, random: [word for word in words if not (is_dropped(word) and random.random() < 0.5)]


def with_ahh(words, random):
    at = random.choice([at for at, word in enumerate(words) if not word.glued])
    return [*words[:at], Labelled(INSERTED, "ahh", disfluency=FILLER), *words[at:]]


def with_repeat(words, random):
    """Says the opening of one phrase twice: "to the, to the dog"."""
    places = [at for at, word in enumerate(words[:-2]) if word.dep in ("case", "det") and not word.glued]
    if not places:
        return words
    at = random.choice(places)
    again = [Labelled(INSERTED, word.text, disfluency=REPARANDUM) for word in words[at : at + random.choice((1, 2))]]
    return [*words[:at], *again, *words[at:]]


NOISE = {
    "clean": lambda words, random: words,
    "half the determiners deleted": dropping(lambda word: word.dep == "det"),
    "half the prepositions deleted": dropping(lambda word: word.dep == "case"),
    'half of infinitive "to" deleted': dropping(lambda word: word.dep == "mark" and word.pos == "PART"),
    '"ahh" inserted': with_ahh,
    "a phrase's opening repeated": with_repeat,
    "verbs that do not agree": lambda words, _: [w._replace(text=WRONG_AGREEMENT.get(w.text, w.text)) for w in words],
}


def boundary_f1(model, sentences, timed):
    """Each run of six sentences is heard as bare words, with or without the pauses between them."""
    found = F1()
    for at in range(0, len(sentences), 6):
        words = [word._replace(text=word.text.lower()) for s in sentences[at : at + 6] for word in s.words]
        tokens = tokens_of(words)
        if timed:
            times = accumulate(word.pause or 0.0 for word in words)
            tokens = [token._replace(start=time, end=time) for token, time in zip(tokens, times, strict=True)]
        parts = sentences[at : at + 6], model.parse([tokens], True)[0]
        found.add(*(set(accumulate(len(part.words) for part in side[:-1])) for side in parts))
    return found.figure()


def main(data, model=None):
    parser, ewt = midsentence.load(model), read_ewt(Path(data), "dev")
    for name, figure in evaluate(parser, ewt, streaming=False).items():
        print(f"EWT dev {name}: {figure}")
    for name, change in NOISE.items():
        random = Random(0)
        noisy = [s._replace(words=tuple(change(s.words, random)) or s.words) for s in ewt]
        print(f"role F1, {name}: {whole_figures(parser.model, noisy)['role_f1']:.1f}")
    meetings = read_ami(Path(data), parser.model.lexicon.splitter, annotated=True, evaluation=True)
    for timed in (False, True):
        print(
            f"AMI boundary F1, {'with' if timed else 'without'} times: {boundary_f1(parser.model, meetings, timed):.1f}"
        )


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 1 else sys.exit(__doc__)
