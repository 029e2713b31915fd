import subprocess

import httpx
import pytest

from tests.support import COMMAND, PATIENCE


@pytest.fixture(scope="module")
def url():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "serve", "--port", "0"], text=True, **pipes) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.terminate()
        assert server.communicate(timeout=PATIENCE) == ("", "")


@pytest.fixture
def client(url):
    with httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False) as client:
        yield client
