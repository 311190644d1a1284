"""Reads a line from the keyboard as it is typed."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click


def typed_lines() -> Iterator[tuple[str, bool]]:
    """The line after each key, and whether it was entered."""
    text = ""
    with _no_echo():
        while keys := _keys():
            for key in "" if keys.startswith("\x1b") else keys:  # arrows and the like
                if key in "\r\n\x04":
                    yield text, True
                    if key == "\x04":
                        return
                    text = ""
                else:
                    text = text[:-1] if key in "\b\x7f" else text + key * key.isprintable()
            yield text, False
    yield text, True


def _keys() -> str:
    if sys.platform != "win32":
        return sys.stdin.buffer.read1(4096).decode(errors="replace")  # type: ignore[union-attr,no-any-return]
    try:
        return click.getchar()
    except EOFError:
        return ""


@contextmanager
def _no_echo() -> Iterator[None]:
    """For the whole time: switching at each key, as `click.getchar` does, drops keys that are typed ahead."""
    if sys.platform == "win32":
        yield
        return
    import termios
    import tty

    before = termios.tcgetattr(sys.stdin)
    tty.setcbreak(sys.stdin, termios.TCSANOW)
    try:
        yield
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSANOW, before)
