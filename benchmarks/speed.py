"""Times midsentence beside spaCy's small model, each in a fresh process on one thread, turn and turn about.

    python benchmarks/speed.py TREEBANK --spacy PYTHON_THAT_HAS_SPACY

spaCy streams by parsing each prefix again, with its entity recogniser off. It labels no roles.
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path

FIRST_PARSE = {
    "midsentence": "import midsentence; midsentence.load().parse('the dog ate the bone')",
    "spacy": "import spacy; spacy.load('en_core_web_sm', exclude=['ner'])('the dog ate the bone')",
}


def midsentence_calls():
    import midsentence

    parser = midsentence.load()

    def new_stream():
        stream = parser.stream(split=False)
        return lambda word: stream.feed(word).current.to_dict()

    return new_stream, lambda texts: sum(len(u.to_dict()) for parse in parser.pipe(texts) for u in parse)


def spacy_calls():
    import spacy

    nlp = spacy.load("en_core_web_sm", exclude=["ner"])

    def new_stream():
        heard = []
        return lambda word: heard.append(word) or nlp(" ".join(heard))

    return new_stream, lambda texts: sum(map(len, nlp.pipe(texts)))


def measure(system, texts):
    new_stream, parse_all = {"midsentence": midsentence_calls, "spacy": spacy_calls}[system]()
    start = time.process_time()
    parse_all(texts)
    words_a_second = sum(len(text.split()) for text in texts) / (time.process_time() - start)
    times = []
    for text in [text for text in texts if 5 <= len(text.split()) <= 30][::12]:
        feed = new_stream()
        for word in text.split():
            start = time.perf_counter()
            feed(word)
            times.append(1000 * (time.perf_counter() - start))
    percentiles = statistics.quantiles(times, n=100)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return {
        "word_ms_p50": percentiles[49],
        "word_ms_p99": percentiles[98],
        "words_per_s": words_a_second,
        "peak_mb": peak,
    }


def run(system, python, texts):
    options = {"env": os.environ | {"OMP_NUM_THREADS": "1"}, "check": True, "text": True, "stdout": subprocess.PIPE}
    start = time.perf_counter()
    subprocess.run([python, "-c", FIRST_PARSE[system]], **options)
    first_parse = time.perf_counter() - start
    figures = subprocess.run([python, __file__, "--measure", system], input=json.dumps(texts), **options).stdout
    return json.loads(figures) | {"first_parse_s": first_parse}


def read_texts(treebank):
    from midsentence.annotation import tokens_of
    from midsentence.tokens import spell
    from midsentence.treebank import read_treebank

    return [spell(tokens_of(sentence.words)).lower() for sentence in read_treebank(treebank)]


def main():
    cli = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    cli.add_argument("treebank", type=Path, help="a CoNLL-U file, for its words")
    cli.add_argument("--spacy", help="a Python with spaCy and en_core_web_sm")
    cli.add_argument("--rounds", type=int, default=3)
    arguments = cli.parse_args()
    texts = read_texts(arguments.treebank)
    systems = {"midsentence": sys.executable} | ({"spacy": arguments.spacy} if arguments.spacy else {})
    rounds = [{name: run(name, python, texts) for name, python in systems.items()} for _ in range(arguments.rounds)]
    print(f"{'median of rounds':<18}", *(f"{name:>12}" for name in systems))
    for figure in rounds[0]["midsentence"]:
        print(f"{figure:<18}", *(f"{statistics.median(r[name][figure] for r in rounds):>12.2f}" for name in systems))


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        print(json.dumps(measure(sys.argv[2], json.load(sys.stdin))))
    else:
        main()
