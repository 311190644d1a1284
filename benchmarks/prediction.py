"""How well the next word is predicted: perplexity beside a trigram model, and surprise at garden paths.

    python benchmarks/prediction.py DATA WORK

WORK is the recipe's folder: the trigram model counts the text that the network was trained on.
"""

import csv
import json
import math
import re
import statistics
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path

import numpy as np

import midsentence
from midsentence.runtime.cues import CUES
from midsentence.runtime.vocabulary import PIECES
from midsentence.transcripts.text import read_lines
from midsentence.treebank import read_treebank
from recipes.english.corpora.ami import read_ami

START = -1
DISCOUNT = 0.8


class Trigrams:
    """Interpolated Kneser-Ney."""

    def __init__(self, sentences, vocabulary_size):
        self.uniform = 1 / vocabulary_size
        counts = Counter(gram for ids in sentences for gram in self.grams(ids))
        self.orders = []
        for _ in range(3):
            totals, kinds = Counter(), Counter()
            for gram, count in counts.items():
                totals[gram[:-1]] += count
                kinds[gram[:-1]] += 1
            self.orders.insert(0, (counts, totals, kinds))
            counts = Counter(gram[1:] for gram in counts)

    @staticmethod
    def grams(ids):
        return zip([START, START, *ids], [START, *ids], ids, strict=False)

    def surprisals(self, ids):
        for gram in self.grams(ids):
            chance = self.uniform
            for size, (counts, totals, kinds) in enumerate(self.orders, 1):
                context = gram[-size:-1]
                if totals[context]:
                    kept = max(counts[gram[-size:]] - DISCOUNT, 0)
                    chance = (kept + DISCOUNT * kinds[context] * chance) / totals[context]
            yield -math.log2(chance)


class Predictor:
    def __init__(self):
        self.model = midsentence.load().model

    def words(self, text):
        return [token.text for token in self.model.tokens(text, 0, None, None) if not token.is_punctuation]

    def ids(self, words):
        return [self.model.lexicon.vocabulary.rows(word)[PIECES] for word in words]

    def surprisals(self, words):
        """In bits. All words outside the vocabulary count as one word."""
        network, states = self.model.network, [self.model.network.rest(1)]
        for word in words[:-1]:
            rows = np.array([self.model.lexicon.vocabulary.rows(word)])
            states.append(network.step(rows, np.zeros((1, CUES), np.float32), states[-1])[0])
        return -np.log2(network.predict(np.concatenate(states))[np.arange(len(words)), self.ids(words)])


def perplexities(predictor, data, work):
    files = [*(work / "labelled").glob("*.jsonl"), work / "read/ewt.jsonl", *(work / "read").glob("bare-*.jsonl")]
    # Where a text has a bare version, that holds the labelled part too, except for the meetings.
    files = [file for file in files if file.stem == "meetings" or not (work / f"read/bare-{file.name}").exists()]
    texts = ([word[1] for word in json.loads(line)[0]] for file in files for line in read_lines(file))
    trigrams = Trigrams(map(predictor.ids, texts), len(predictor.model.lexicon.vocabulary.words) + 1)
    held_out = {name: read_treebank(data / f"ud-{name}/dev.conllu.xz") for name in ("ewt", "atis")}
    held_out["ami"] = read_ami(data, predictor.model.lexicon.splitter, annotated=True, evaluation=True)
    for name, sentences in held_out.items():
        texts = [[word.text for word in sentence.words] for sentence in sentences]
        network = statistics.fmean(bits for words in texts for bits in predictor.surprisals(words))
        counted = statistics.fmean(bits for words in texts for bits in trigrams.surprisals(predictor.ids(words)))
        print(f"perplexity on {name}: network {2**network:.0f}, trigram {2**counted:.0f}")


def holds(formula, surprisal):
    """SyntaxGym's garden-path predictions are inequalities between sums of (region;%condition%), joined by &."""

    def value(side):
        signs, total = [1], 0.0
        for sign, bracket, region, condition in re.findall(r"(-?)\s*(?:([\[\]])|\((\d+);%([^%]+)%\))", side):
            factor = signs[-1] * (-1 if sign else 1)
            if bracket:
                signs = [*signs, factor] if bracket == "[" else signs[:-1] or [1]
            else:
                total += factor * surprisal[condition, int(region)]
        return total

    comparisons = (re.split("([<>])", part) for part in formula.split("&"))
    return all((value(left) - value(right)) * (1 if sign == ">" else -1) > 1e-9 for left, sign, right in comparisons)


def syntaxgym(predictor, data):
    for suite in map(json.loads, read_lines(data / "syntaxgym/suites.jsonl.xz")):
        if not suite["meta"]["name"].startswith(("mvrr", "npz")):
            continue
        passed = []
        for item in suite["items"]:
            surprisal = {}
            for condition in item["conditions"]:
                regions = [predictor.words(region["content"]) for region in condition["regions"]]
                bits = predictor.surprisals([word for words in regions for word in words])
                edges = pairwise(np.cumsum([0, *map(len, regions)]))
                for region, (first, last) in zip(condition["regions"], edges, strict=True):
                    surprisal[condition["condition_name"], region["region_number"]] = bits[first:last].sum()
            passed.append(all(holds(prediction["formula"], surprisal) for prediction in suite["predictions"]))
        print(f"SyntaxGym {suite['meta']['name']}: {sum(passed)} of {len(passed)}")


def sap(predictor, data):
    """Surprise at the word that ends the ambiguity, and whether the final parse gives that verb its subject."""
    parser, by_kind = midsentence.Parser(predictor.model), {}
    for row in csv.DictReader(read_lines(data / "sap/items_ClassicGP.csv")):
        versions = [(row["ambiguous"], row["disambPositionAmb"]), (row["unambiguous"], row["disambPositionUnamb"])]
        bits = [predictor.surprisals(predictor.words(" ".join(text.split()[: int(at)])))[-1] for text, at in versions]
        verb = len(" ".join(row["ambiguous"].split()[: int(row["disambPositionAmb"]) - 1])) + 1
        words = parser.parse(row["ambiguous"], split=False)[0].words
        at = next(at for at, word in enumerate(words) if word.offset == verb)
        top = words[at].head if words[at].dep.startswith(("aux", "cop")) else at
        recovered = any(word.head == top and word.dep.startswith("nsubj") for word in words)
        by_kind.setdefault(row["condition"].split("_")[0], []).append((bits[0] - bits[1], recovered))
    for kind, results in by_kind.items():
        extra, recovered = zip(*results, strict=True)
        print(f"SAP {kind}: {statistics.fmean(extra):+.1f} bits; recovered in {sum(recovered)} of {len(results)}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    english, corpora = Predictor(), Path(sys.argv[1])
    perplexities(english, corpora, Path(sys.argv[2]))
    syntaxgym(english, corpora)
    sap(english, corpora)
