"""The mint's own Python environment, made on first use in the user's cache folder."""

import fcntl
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

from .._errors import Stop
from .._process import last_lines, supervised

PINS = Path(__file__).with_name("mint-pins.txt")
# These would send the packages elsewhere, or hold them to another project's versions.
_UNWANTED = ("PIP_CONSTRAINT", "PIP_USER", "PIP_TARGET", "PIP_PREFIX", "PIP_QUIET", "MOBEE_")


def _folder() -> Path:
    """Named after what it is made from, so that new pins or another Python get a new one."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute()
    recipe = sha256(PINS.read_bytes() + os.fsencode(sys.base_prefix) + sys.version.encode())
    return cache / "mobee-proto" / f"mint-{recipe.hexdigest()[:12]}"


def mint_python(say: Callable[[str], object]) -> Path:
    """Of several first users, one builds and the rest wait. A half-built one is built again."""
    folder = _folder()
    python, ready = folder / "bin" / "python", folder / "ready"
    if ready.exists() and python.exists():
        return python
    folder.parent.mkdir(parents=True, exist_ok=True)
    with folder.with_suffix(".lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            say("Waiting for another process to set up the mint ...")
            fcntl.flock(lock, fcntl.LOCK_EX)
        if not (ready.exists() and python.exists()):
            say(f"Setting up the Nutshell mint in {folder}. This happens once.")
            shutil.rmtree(folder, ignore_errors=True)
            _run([sys.executable, "-I", "-m", "venv", folder], folder, say)
            options = ["--no-deps", "--no-compile", "--no-input", "--disable-pip-version-check"]
            _run([python, "-I", "-u", "-m", "pip", "install", *options, "-r", PINS], folder, say)
            ready.touch()
    return python


def _run(command: list[str | Path], folder: Path, say: Callable[[str], object]) -> None:
    env = {name: value for name, value in os.environ.items() if not name.startswith(_UNWANTED)}
    log, fetched = folder.with_suffix(".log"), 0
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with log.open("wb") as copy, supervised(command, env=env, **streams) as child:
        for line in child.stdout or ():
            copy.write(line)
            if line.startswith(b"Collecting") and (fetched := fetched + 1) % 10 == 0:
                say(f"  fetched {fetched} packages")
            elif line.startswith(b"Installing collected"):
                say(f"  installing {fetched} packages")
        status = child.wait()
    if status:
        raise Stop(f"the mint could not be set up: {last_lines(log)}. The whole log is in {log}")
