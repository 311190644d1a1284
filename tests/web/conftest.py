import re
import subprocess

import pytest


@pytest.fixture(scope="session")
def server(command):
    """The address of a real `midsentence serve`."""
    arguments = [*command, "serve", "--port", "0", "--origin", "https://friend.example"]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://(127\.0\.0\.1:\d+)", process.stderr.readline())[1]
        finally:
            process.terminate()
        assert process.stderr.read() == ""
