"""The mint's own Python environment, made on first use in the user's cache folder."""

import os
import shutil
import subprocess
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

import filelock

from .._errors import Stop
from .._process import last_lines, supervised
from .interpreter import Interpreter, mint_interpreter

PINS = Path(__file__).with_name("mint-pins.txt")
# These would send the packages elsewhere, or hold them to another project's versions.
_UNWANTED = ("PIP_CONSTRAINT", "PIP_USER", "PIP_TARGET", "PIP_PREFIX", "PIP_QUIET", "MOBEE_")
_PIP_OPTIONS = ("--no-deps", "--no-compile", "--no-input", "--disable-pip-version-check")


def mint_python(say: Callable[[str], object]) -> Path:
    """The Python of the mint's environment, which is built if it is absent or half built.

    Of several first users, one builds and the rest wait.
    """
    interpreter = mint_interpreter()
    folder = _folder(interpreter)
    if _is_built(folder):
        return _python_in(folder)
    folder.parent.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(folder.with_suffix(".lock"))
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        say("Waiting for another process to set up the mint ...")
        lock.acquire()
    try:
        if not _is_built(folder):
            _build(folder, interpreter, say)
    finally:
        lock.release()
    return _python_in(folder)


def _folder(interpreter: Interpreter) -> Path:
    """The environment's folder. New pins or another Python give it a new name."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute()
    recipe = PINS.read_bytes() + os.fsencode(interpreter.base_prefix) + interpreter.build.encode()
    return cache / "mobee-proto" / f"mint-{sha256(recipe).hexdigest()[:12]}"


def _python_in(folder: Path) -> Path:
    return folder / "bin" / "python"


def _is_built(folder: Path) -> bool:
    return (folder / "ready").exists() and _python_in(folder).exists()


def _build(folder: Path, interpreter: Interpreter, say: Callable[[str], object]) -> None:
    say(f"Setting up the Nutshell mint in {folder}. This happens once.")
    shutil.rmtree(folder, ignore_errors=True)
    log = folder.with_suffix(".log")
    _run([interpreter.executable, "-I", "-m", "venv", folder], log, say)
    python = _python_in(folder)
    _run([python, "-I", "-u", "-m", "pip", "install", *_PIP_OPTIONS, "-r", PINS], log, say)
    (folder / "ready").touch()


def _run(command: list[str | Path], log: Path, say: Callable[[str], object]) -> None:
    """Runs one step of the build, with its output in the log, and reports pip's progress."""
    env = {name: value for name, value in os.environ.items() if not name.startswith(_UNWANTED)}
    fetched = 0
    with (
        log.open("wb") as log_file,
        supervised(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as child,
    ):
        assert child.stdout
        for line in child.stdout:
            log_file.write(line)
            if line.startswith(b"Collecting"):
                fetched += 1
                if fetched % 10 == 0:
                    say(f"  fetched {fetched} packages")
            elif line.startswith(b"Installing collected"):
                say(f"  installing {fetched} packages")
        status = child.wait()
    if status:
        raise Stop(f"the mint could not be set up: {last_lines(log)}. The whole log is in {log}")
