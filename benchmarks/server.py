"""Load-tests `midsentence serve` on loopback: many speakers at speaking pace, alone and beside long texts.

python -m benchmarks.server TREEBANK [SPEAKERS]
"""

import asyncio
import json
import random
import re
import statistics
import subprocess
import sys
import time
from http.client import HTTPConnection
from pathlib import Path

import websockets

from benchmarks.texts import read_texts

WORDS_A_SECOND, SECONDS = 2.5, 20


async def speak(address, words):
    """Each word's delay, from when it was due, so that a server that falls behind cannot hide it."""
    delays = []
    async with websockets.connect(f"ws://{address}/api/stream", proxy=None) as socket:
        start = time.perf_counter() + 1 + random.random()
        for number, word in enumerate(words):
            due = start + number / WORDS_A_SECOND
            await asyncio.sleep(due - time.perf_counter())
            await socket.send(json.dumps({"op": "feed", "word": word}))
            assert (await socket.recv()).startswith('{"open"')
            delays.append(1000 * (time.perf_counter() - due))
    return delays


def post_until(address, text, end):
    while time.perf_counter() < end:
        connection = HTTPConnection(address)
        connection.request("POST", "/api/parse", json.dumps({"text": text}))
        response = connection.getresponse()
        assert (response.status, bool(response.read())) == (200, True)


def abandon_until(address, text, end):
    while time.perf_counter() < end:
        connections = [HTTPConnection(address) for _ in range(4)]
        for connection in connections:
            connection.request("POST", "/api/parse", json.dumps({"text": text}))
        time.sleep(0.5)
        for connection in connections:
            connection.close()
        time.sleep(4.5)


LOADS = {"": lambda *_: None, " and a long text": post_until, " and abandoned long texts": abandon_until}


async def measure(address, words, speakers, load):
    size = int(WORDS_A_SECOND * SECONDS)
    posts = asyncio.to_thread(LOADS[load], address, " ".join(words), time.perf_counter() + SECONDS)
    _, *results = await asyncio.gather(posts, *(speak(address, words[size * n :][:size]) for n in range(speakers)))
    cuts = statistics.quantiles([delay for delays in results for delay in delays], n=100)
    print(f"{speakers} speakers{load}: p50 {cuts[49]:.1f} ms, p99 {cuts[98]:.1f} ms")


def main(treebank, speakers="200"):
    words = " ".join(read_texts(Path(treebank))).split()
    command = [sys.executable, "-m", "midsentence", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://(\S+)", server.stderr.readline())[1]
            for load in LOADS:
                asyncio.run(measure(address, words, int(speakers), load))
        finally:
            server.terminate()


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 1 else sys.exit(__doc__)
