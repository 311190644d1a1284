"""What many streams, one long stream and several processes cost, and the network's arithmetic floor. For Linux.

python benchmarks/scale.py TREEBANK [streams] [long] [jobs] [floor]
"""

import resource
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from speed import read_texts

import midsentence


def resident_kb():
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 1024


def streams(texts):
    """Memory for each open stream: in the middle of ordinary speech, and with the longest open utterance."""
    parser, words, held = midsentence.load(), " ".join(texts).split(), []
    list(parser.pipe(texts))
    for count, size, split in ((1000, 20, True), (200, 128, False)):
        before = resident_kb()
        for number in range(count):
            held.append(parser.stream(split=split))
            held[-1].feed(" ".join(word for word in words[number * 17 :][:size] if word.isalpha()))
        print(f"{count} streams after {size} words: {(resident_kb() - before) / count:.0f} KB each")


def long(texts):
    """The same thousand words, timed near the start of one stream and again after a million."""
    stream, words = midsentence.load().stream(), " ".join(texts).split()

    def timed():
        times = []
        for word in words[:1000]:
            start = time.thread_time()
            stream.feed(word)
            times.append(time.thread_time() - start)
        return f"{1000 * statistics.median(times):.2f} ms a word, {resident_kb() / 1024:.0f} MB resident"

    timed()
    print("after 1,000 words:", timed(), flush=True)
    speech = cycle(words)
    for _ in range(10_000):
        stream.feed(" ".join(islice(speech, 100)))
    print("after 1,000,000 words:", timed())


def jobs(texts):
    with tempfile.NamedTemporaryFile("w", suffix=".txt", encoding="utf-8") as file:
        file.write("\n\n".join(texts * 24))
        file.flush()
        for count in ("1", "2"):
            start = time.perf_counter()
            command = [sys.executable, "-m", "midsentence", "parse", file.name, "--to", "jsonl", "--jobs", count]
            subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
            print(
                f"--jobs {count}: {time.perf_counter() - start:.1f} s for {24 * len(' '.join(texts).split()):,} words"
            )


def floor(texts):
    """Multiply-adds a word in the two graphs' 8-bit products, at the best rate that such a product reaches here."""
    import numpy as np
    import onnx

    from midsentence.runtime.graphs import open_session
    from midsentence.runtime.model_file import BUNDLED, read_model

    products = {}
    for name in ("step", "revise"):
        graph = onnx.load_from_string(read_model(BUNDLED).graphs[name]).graph
        tensors = [*graph.initializer, *(attribute.t for node in graph.node for attribute in node.attribute)]
        products[name] = sum(np.prod(t.dims) for t in tensors if t.data_type == onnx.TensorProto.INT8 and t.dims)
    model = onnx.parser.parse_model(
        '<ir_version: 9, opset_import: ["": 18]> g (uint8[M, 256] a) => (int32[M, 768] y) { y = MatMulInteger(a, w) }'
    )
    model.graph.initializer.append(onnx.numpy_helper.from_array(np.ones((256, 768), np.int8), "w"))
    session, inputs = open_session(model.SerializeToString(), few_shapes=True), np.ones((256, 256), np.uint8)
    times = []
    for _ in range(300):
        start = time.perf_counter()
        session.run(None, {"a": inputs})
        times.append(time.perf_counter() - start)
    rate = 256 * 256 * 768 / min(times)
    sizes = [len(text.split()) for text in texts]
    open_words = statistics.median(heard for size in sizes if 5 <= size <= 30 for heard in range(1, size + 1))
    print(f"{products['step']:,} + {products['revise']:,} multiply-adds a word, at {rate / 1e9:.0f} G a second")
    print(f"bulk floor: {1e6 * sum(products.values()) / rate:.0f} microseconds a word")
    streamed = (products["step"] + open_words * products["revise"]) / rate
    print(f"streamed floor, with {open_words:.0f} words open: {1e6 * streamed:.0f} microseconds")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    parts = {part.__name__: part for part in (streams, long, jobs, floor)}
    for chosen in sys.argv[2:] or parts:
        parts[chosen](read_texts(Path(sys.argv[1])))
