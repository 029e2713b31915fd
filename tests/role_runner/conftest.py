import os
import sys

import pytest


@pytest.fixture(autouse=True)
def command_on_path(monkeypatch):
    """The reference roles' wrappers call `mobee-proto`."""
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)
