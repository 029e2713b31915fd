"""Two relays that other people wrote. Each is installed into the user's cache on first use."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

import filelock
import pytest

from mobee_proto._localnet.relay import free_port
from tests.support import PATIENCE

_HERE = Path(__file__).parent


@contextmanager
def npm_relay(folder):
    """`@nostr-relay/core`, which challenges at once, and caches each filter's answer for 1 s."""
    if not (shutil.which("node") and shutil.which("npm")):
        pytest.skip("node or npm is missing")
    install = ["npm", "install", "--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"]
    home = _installed("package.json", [install])
    port = free_port()
    modules = {"NODE_PATH": str(home / "node_modules")}
    with _serving(["node", _HERE / "relay.js", str(port)], port, folder, modules) as url:
        yield url


@contextmanager
def pypi_relay(folder):
    """`nostr-relay`, whose `until` is exclusive, and which never answers an AUTH."""
    pins = "nostr-relay-pins.txt"
    make = [sys.executable, "-I", "-m", "venv", "."]
    install = ["bin/python", "-I", "-m", "pip", "install", "--no-deps", "--no-input", "-r", pins]
    home = _installed(pins, [make, install])
    port = free_port()
    settings = {
        "storage": {"sqlalchemy.url": "sqlite+aiosqlite:///events.sqlite3"},
        "gunicorn": {"bind": f"127.0.0.1:{port}"},
        "authentication": {
            "enabled": True,
            "relay_urls": [f"ws://127.0.0.1:{port}"],
            "actions": {"save": "a", "query": "a"},
        },
    }
    (folder / "config.yaml").write_text(json.dumps(settings))
    command = [home / "bin/nostr-relay", "--config", "config.yaml", "serve", "--use-uvicorn"]
    with _serving(command, port, folder, {}) as url:
        yield url


def _installed(recipe_name, commands):
    """The folder in which these commands have run beside a copy of the recipe."""
    recipe = _HERE / recipe_name
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute()
    digest = sha256(recipe.read_bytes() + sys.version.encode()).hexdigest()
    home = cache / "mobee-proto" / f"relay-{digest[:12]}"
    home.mkdir(parents=True, exist_ok=True)
    with filelock.FileLock(home / "lock"):
        if not (home / "ready").exists():
            shutil.copy(recipe, home)
            for command in commands:
                done = subprocess.run(command, cwd=home, capture_output=True, timeout=5 * PATIENCE)
                assert done.returncode == 0, done.stderr.decode()
            (home / "ready").touch()
    return home


@contextmanager
def _serving(command, port, folder, variables):
    env = {"PATH": os.environ["PATH"], "HOME": str(folder)} | variables
    with subprocess.Popen(command, cwd=folder, env=env) as child:
        try:
            deadline = time.monotonic() + PATIENCE
            while not _is_listening(port):
                assert child.poll() is None, "the relay did not start"
                assert time.monotonic() < deadline
                time.sleep(0.05)
            yield f"ws://127.0.0.1:{port}"
        finally:
            child.kill()


def _is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False
