"""How well the next word is predicted: perplexity beside a trigram model, and surprise at garden paths."""

import csv
import json
import math
import re
from collections import Counter, defaultdict
from itertools import pairwise
from statistics import fmean

import numpy as np

from benchmarks.tables import Table
from benchmarks.texts import lowered
from midsentence.engine.features import features_of
from midsentence.engine.vocabulary import PIECES
from midsentence.text.annotation import tokens_of
from midsentence.transcripts.labelled import read_treebank
from midsentence.transcripts.text import read_lines
from recipes.english.corpora.ami import read_ami

SAP_KINDS = {"NPS": "NP/S", "NPZ": "NP/Z", "MVRR": "Reduced relative"}
SYNTAXGYM_SUITES = {"NPZ": "npz", "MVRR": "mvrr"}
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
            probability = self.uniform
            for size, (counts, totals, kinds) in enumerate(self.orders, 1):
                context = gram[-size:-1]
                if totals[context]:
                    kept = max(counts[gram[-size:]] - DISCOUNT, 0)
                    probability = (kept + DISCOUNT * kinds[context] * probability) / totals[context]
            yield -math.log2(probability)


def prediction(inputs):
    model = inputs.parser.model
    training = {name: read_treebank(inputs.data / f"ud-{name.lower()}/train.conllu.xz") for name in ("EWT", "Atis")}
    training["AMI"] = read_ami(inputs.data, inputs.splitter, annotated=True)
    held_out = {"EWT": inputs.web, "Atis": inputs.commands, "AMI": inputs.meetings}
    vocabulary, network, counted = model.lexicon.vocabulary, [], []

    def ids(sentence):
        return [vocabulary.rows(word.text)[PIECES] for word in sentence.words]

    for name, sentences in held_out.items():
        trigrams = Trigrams(map(ids, training[name]), len(vocabulary.words) + 1)
        network.append(_perplexity(surprisals(model, tokens_of(lowered(s.words))) for s in sentences))
        counted.append(_perplexity(trigrams.surprisals(ids(s)) for s in sentences))
    return Table(["Perplexity", *held_out], [("The network", *network), ("Trigrams", *counted)])


def garden_paths(inputs):
    results, passed = _sap(inputs), _syntaxgym(inputs)
    rows = [
        ("SAP: extra surprise at the deciding word, in bits", *(fmean(results[kind][0]) for kind in SAP_KINDS)),
        ("SAP: that verb gets a subject in the final parse", *(_out_of(results[kind][1]) for kind in SAP_KINDS)),
        ("SyntaxGym: items passed", *(_out_of(passed[kind]) if kind in passed else None for kind in SAP_KINDS)),
    ]
    return Table(["Figure", *SAP_KINDS.values()], rows)


def surprisals(model, tokens):
    """Of each word, in bits. All words outside the vocabulary count as one word."""
    graphs, words = model.graphs, list(features_of(tokens, 0, None, model.lexicon.vocabulary))
    states = [graphs.rest(1)]
    for word in words[:-1]:
        states.append(graphs.step_one(word.rows, word.cues, graphs.no_context, states[-1])[0])
    expected = graphs.predict(np.concatenate(states))
    return -np.log2(expected[np.arange(len(words)), [word.rows[PIECES] for word in words]], dtype=float)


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


def _perplexity(sentences):
    return round(2 ** fmean(bits for sentence in sentences for bits in sentence))


def _out_of(results):
    return f"{sum(results)} of {len(results)}"


def _words(inputs, text):
    return [token for token in inputs.splitter.tokens(text) if not token.is_punctuation]


def _syntaxgym(inputs):
    passed = defaultdict(list)
    for suite in map(json.loads, read_lines(inputs.data / "syntaxgym/suites.jsonl.xz")):
        for kind, prefix in SYNTAXGYM_SUITES.items():
            if suite["meta"]["name"].startswith(prefix):
                by_item = (_by_region(inputs, item) for item in suite["items"])
                passed[kind] += [all(holds(p["formula"], bits) for p in suite["predictions"]) for bits in by_item]
    return passed


def _by_region(inputs, item):
    surprisal = {}
    for condition in item["conditions"]:
        regions = [_words(inputs, region["content"]) for region in condition["regions"]]
        bits = surprisals(inputs.parser.model, [word for words in regions for word in words])
        edges = pairwise(np.cumsum([0, *map(len, regions)]))
        for region, (first, last) in zip(condition["regions"], edges, strict=True):
            surprisal[condition["condition_name"], region["region_number"]] = bits[first:last].sum()
    return surprisal


def _sap(inputs):
    """By kind: the extra surprise at each word that ends an ambiguity, and whether that verb gets its subject."""

    def last_surprisal(text, position):
        return surprisals(inputs.parser.model, _words(inputs, " ".join(text.split()[: int(position)])))[-1]

    results = defaultdict(lambda: ([], []))
    for row in csv.DictReader(read_lines(inputs.data / "sap/items_ClassicGP.csv")):
        extra, recovered = results[row["condition"].split("_")[0]]
        text, position = row["ambiguous"], row["disambPositionAmb"]
        extra.append(last_surprisal(text, position) - last_surprisal(row["unambiguous"], row["disambPositionUnamb"]))
        offset = len(" ".join(text.split()[: int(position) - 1])) + 1
        words = inputs.parser.parse(text, split=False)[0].words
        verb = next(index for index, word in enumerate(words) if word.offset == offset)
        top = words[verb].head if words[verb].dep.startswith(("aux", "cop")) else verb
        recovered.append(any(word.head == top and word.dep.startswith("nsubj") for word in words))
    return results
