import shutil

import pytest

from tests.support import ROOT

from .support import git


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    """An empty folder to work in, which no git repository around it can see."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", "/dev/null")
    return tmp_path


@pytest.fixture
def repository(project):
    """A git repository whose one commit holds a copy of the schemas."""
    shutil.copytree(ROOT / "schemas", project / "schemas")
    git("init", "--quiet")
    git("add", ".")
    git("commit", "--quiet", "--message", "Start")
    return project
