"""One client's work, silence or departure does not cost the others."""

import selectors
import socket
import sys
import time
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
import websockets
from clients import ask, call, opened, sent

SENTENCE = "the dog was uh given a bone "
LONG_REQUEST = {"text": SENTENCE * 17_000}
FEW_FILES = "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (256, {hard}))"
limits_files = pytest.mark.skipif(sys.platform == "win32", reason="Windows does not count sockets as files")


def eventually(condition):
    for _ in range(600):
        if condition():
            return True
        time.sleep(0.1)
    return False


def is_readable(connection):
    with selectors.DefaultSelector() as selector:
        selector.register(connection, selectors.EVENT_READ)
        return bool(selector.select(timeout=0))


def test_long_texts_hold_up_neither_a_speaker_nor_a_short_text(server):
    with ExitStack() as stack, opened(server) as speaker:
        posts = [sent(server, "/api/parse", LONG_REQUEST) for _ in range(5)]
        for post in posts:
            stack.callback(post.close)
        for _ in range(3):
            assert "open" in ask(speaker, {"op": "feed", "word": "go"})
            assert "open" in ask(speaker, {"op": "feed", "word": SENTENCE * 15})
            assert call(server, "/api/parse", {"text": SENTENCE})[0] == 200
        assert not any(is_readable(post.sock) for post in posts)


@pytest.mark.skipif(sys.platform != "linux", reason="reads the server's CPU time from /proc")
@pytest.mark.parametrize("path", ["/api/parse", "/api/clean"])
def test_work_stops_when_its_client_leaves(serving, path):
    def cpu_ticks():
        return sum(map(int, Path(f"/proc/{running.pid}/stat").read_text().split()[13:15]))

    def is_idle():
        before = cpu_ticks()
        time.sleep(0.5)
        return cpu_ticks() - before <= 1

    with serving() as running:
        start = cpu_ticks()
        call(running.address, path, {"text": SENTENCE * 1_700})
        tenth_of_one = cpu_ticks() - start
        posts = [sent(running.address, path, LONG_REQUEST) for _ in range(4)]
        assert not is_idle()
        for post in posts:
            post.close()
        left = cpu_ticks()
        assert eventually(is_idle)
        assert cpu_ticks() - left < 2 * tenth_of_one


def test_stopping_the_server_amid_long_work_logs_nothing(serving):
    with serving() as running, closing(sent(running.address, "/api/parse", LONG_REQUEST)) as post:
        assert call(running.address, "/api/parse", {"text": SENTENCE})[0] == 200
        running.stop()
        with pytest.raises(ConnectionError):
            post.getresponse()


def test_what_a_stream_holds_open_has_a_limit(server):
    with opened(server) as speaker:
        for _ in range(4):
            answer = ask(speaker, {"op": "feed", "word": "(," * 1_000})
            assert "error" in answer or sum(len(utterance["words"]) for utterance in answer["open"]) <= 6_000
        assert "finished" in ask(speaker, {"op": "finish"})
        assert ask(speaker, {"op": "feed", "word": "go"})["open"][0]["text"] == "go"


@limits_files
def test_a_low_soft_limit_on_files_is_raised_and_streams_are_freed_when_clients_go(serving):
    def open_streams():
        return call(running.address, "/api/status")[1]["streams"]

    with serving(after=FEW_FILES.format(hard=1024)) as running:
        with ExitStack() as stack:
            for _ in range(500):
                assert "open" in ask(stack.enter_context(opened(running.address)), {"op": "commit"})
            assert "limit of 500" in stack.enter_context(opened(running.address)).recv()
            assert open_streams() == 500
        assert eventually(lambda: open_streams() == 0)


@limits_files
def test_at_a_low_hard_limit_the_silent_give_way(serving):
    with serving(after=FEW_FILES.format(hard=256)) as running, ExitStack() as stack:
        assert "room for 144 streams" in running.log.readline()
        on_hold = stack.enter_context(opened(running.address))
        ask(on_hold, {"op": "feed", "word": "wait"})
        mute = [stack.enter_context(opened(running.address)) for _ in range(143)]
        silent = [stack.enter_context(socket.create_connection(("127.0.0.1", running.port))) for _ in range(300)]
        silent[-1].sendall(b"GET /api/sta")
        silent[-2].sendall(b"POST /api/parse HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n{")
        assert call(running.address, "/api/parse", {"text": "go"})[0] == 200

        assert eventually(lambda: all(map(is_readable, silent)))
        assert "open" in ask(stack.enter_context(opened(running.address)), {"op": "feed", "word": "go"})
        assert "silent longest" in mute[0].recv(timeout=60)
        with pytest.raises(websockets.ConnectionClosed, match="1013"):
            mute[0].recv(timeout=60)
        assert ask(on_hold, {"op": "feed", "word": "here"})["open"][0]["text"] == "wait here"


@limits_files
def test_a_server_full_of_busy_clients_says_so(serving):
    with serving(after=FEW_FILES.replace("256", "40").format(hard=40)) as running, ExitStack() as stack:
        assert "room for 15 streams" in running.log.readline()
        for _ in range(15):
            stack.enter_context(opened(running.address))
        for _ in range(5):
            stack.callback(sent(running.address, "/api/parse", LONG_REQUEST).close)
        time.sleep(1)  # for their bodies to arrive
        status, answer = call(running.address, "/api/status")
        assert (status, "limit of connections" in answer["error"]) == (503, True)
