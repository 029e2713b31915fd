"""Finds a Python that can run the mint. Nutshell needs coincurve, which has no wheel for 3.14."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator

import msgspec

from .._errors import Stop
from .._process import supervised

_VERSIONS = ((3, 13), (3, 12), (3, 11))
# It fails in a Python that cannot make an environment, as Debian's cannot without python3-venv.
_DESCRIBE = """
import ensurepip, json, sys, venv
print(json.dumps([sys.executable, sys.base_prefix, sys.version, sys.version_info[:2]]))
"""
_ANSWER_SECONDS = 30


class Interpreter(msgspec.Struct, frozen=True, array_like=True):
    """An installed Python, as its own `sys` module describes it."""

    executable: str
    base_prefix: str
    build: str
    version: tuple[int, int]


def mint_interpreter() -> Interpreter:
    """The running Python if the mint runs on it, or else the newest one on PATH that it does."""
    if sys.version_info[:2] in _VERSIONS:
        return Interpreter(sys.executable, sys.base_prefix, sys.version, sys.version_info[:2])
    for executable in _candidates():
        interpreter = _describe(executable)
        if interpreter is not None and interpreter.version in _VERSIONS:
            return interpreter
    raise Stop(
        "the mint needs Python 3.11, 3.12 or 3.13 with its venv module, and PATH has none: "
        "install one beside this Python. Nutshell needs coincurve, which has no later wheel"
    )


def _candidates() -> Iterator[str]:
    """Every match on PATH, as the first may be a version manager's shim that does not run."""
    names = [f"python{major}.{minor}" for major, minor in _VERSIONS]
    for name in [*names, "python3"]:
        for folder in os.get_exec_path():
            executable = shutil.which(name, path=folder)
            if executable:
                yield executable


def _describe(executable: str) -> Interpreter | None:
    """None for a program that does not answer as a working Python does."""
    command = [executable, "-I", "-c", _DESCRIBE]
    try:
        with supervised(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
            answer, _ = child.communicate(timeout=_ANSWER_SECONDS)
        if child.returncode != 0:
            return None
        return msgspec.json.decode(answer, type=Interpreter)
    except (OSError, subprocess.TimeoutExpired, msgspec.DecodeError):
        return None
