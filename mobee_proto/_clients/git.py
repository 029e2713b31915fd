"""The system's git: snapshot a folder, push the commit, and fetch one within limits."""

import os
import shutil
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

from .._errors import NoAnswer, Stop
from .._process import inherited, last_lines, supervised, wait
from .._text import decode_text, quote

# No setting of the user's, and no attribute in the tree, may change the bytes or run a program.
ISOLATED = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "LC_ALL": "C"}
_VERBATIM_ATTRIBUTES = "* -text -ident -filter -working-tree-encoding\n"
_FETCH_SETTINGS = ("http.followRedirects=false", "fetch.fsckObjects=true", "fetch.unpackLimit=1")
_TLS = ("GIT_SSL_CAINFO", "SSL_CERT_FILE", "SSL_CERT_DIR")
_PROXY = ("https_proxy", "HTTPS_PROXY", "no_proxy", "NO_PROXY")
_MIN_FILE_BYTES = 512  # What any file counts as, so that a tree of empty files has a size too.
_MAX_DEPTH = 100  # Python removes a tree by recursion.


class GitFailed(NoAnswer):
    """A git command ended with an error. `stderr` is the end of what it printed."""

    def __init__(self, stderr: str) -> None:
        super().__init__(f"git failed: {stderr}")
        self.stderr = stderr


class Malformed(Stop):
    """What the remote holds is no sound commit, and would not be the next time."""


@dataclass(frozen=True)
class Limits:
    """The time that one git command may take, and the size that a repository may reach."""

    seconds: float = 60
    size: int = 64 << 20


class Author(NamedTuple):
    name: str
    email: str


def program() -> str:
    """The path of the git program."""
    path = shutil.which("git")
    if path is None:
        raise Stop("git is not on PATH: install it")
    return path


class Repository:
    """A bare repository. Each command is held to the limits."""

    def __init__(self, path: Path, limits: Limits) -> None:
        self._path = path.absolute()
        self._limits = limits

    @classmethod
    def create(cls, path: Path, limits: Limits) -> Self:
        repository = cls(path, limits)
        (path / "info").mkdir(parents=True)
        repository._git("init", "--quiet", "--bare", "--template=")
        (path / "info" / "attributes").write_text(_VERBATIM_ATTRIBUTES)
        return repository

    def _git(
        self, *arguments: str, env: Mapping[str, str] = ISOLATED, cwd: Path | None = None
    ) -> str:
        """Runs one git command in this repository, within the limits, and returns its output."""
        command = [program(), f"--git-dir={self._path}", *arguments]
        environment = {**inherited(), **env, "GIT_TERMINAL_PROMPT": "0"}
        give_up_at = time.monotonic() + self._limits.seconds

        def within_limits() -> None:
            self._check_size(_disk_use(self._path))
            if time.monotonic() > give_up_at:
                raise NoAnswer(f"git took more than {self._limits.seconds:g} s")

        # Output goes to files in the repository, so the size limit covers it too.
        output = self._path / "output"
        errors = self._path / "errors"
        with (
            output.open("wb") as out,
            errors.open("wb") as err,
            supervised(command, stdout=out, stderr=err, env=environment, cwd=cwd) as child,
        ):
            status = wait(child, within_limits)
        self._check_size(_disk_use(self._path))
        if status:
            raise GitFailed(last_lines(errors))
        return decode_text(output.read_bytes()).strip()

    def _check_size(self, size: int) -> None:
        if size > self._limits.size:
            raise Stop(f"the delivery is over the limit of {self._limits.size:,} bytes")

    def _sizes(self, tree: str) -> list[int | None]:
        """The size of each entry of the tree. It is None for a nested repository."""
        rows = self._git("ls-tree", "-r", "-l", tree).split("\n")
        if any(row.count("/") > _MAX_DEPTH for row in rows):
            raise Stop(f"the delivery has folders nested over {_MAX_DEPTH} deep")
        # A row is: mode, type, object, size and path.
        sizes = [row.split()[3] for row in rows if row]
        return [None if size == "-" else int(size) for size in sizes]

    def stage(self, folder: Path, without: str) -> list[int | None]:
        """Stages a folder's files, less those it ignores and `without`. Returns their sizes."""
        self._git("--work-tree=.", "add", "--all", cwd=folder)
        self._git(
            "--work-tree=.", "rm", "-rfq", "--cached", "--ignore-unmatch", without, cwd=folder
        )
        sizes = self._sizes(self._git("write-tree"))
        self._check_size(sum(size or 0 for size in sizes))
        return sizes

    def add_file(self, path: str, data: bytes) -> None:
        """Stages one more file, which is in no folder."""
        source = self._path / "extra"
        source.write_bytes(data)
        blob = self._git("hash-object", "-w", "--no-filters", str(source))
        self._git("update-index", "--add", "--cacheinfo", f"100644,{blob},{path}")

    def commit(self, author: Author, when: int, subject: str) -> str:
        """Commits what is staged, with no parent, and returns the commit's id."""
        env = dict(ISOLATED)
        for role in ("AUTHOR", "COMMITTER"):
            env[f"GIT_{role}_NAME"] = author.name
            env[f"GIT_{role}_EMAIL"] = author.email
            env[f"GIT_{role}_DATE"] = f"@{when} +0000"
        message = self._path / "message"
        message.write_bytes(f"{subject}\n".encode())
        return self._git("commit-tree", self._git("write-tree"), "-F", str(message), env=env)

    def push(self, url: str, commit: str, branch: str) -> None:
        """Pushes with the user's own settings, which hold the credentials. It never forces."""
        own = {name: value for name, value in os.environ.items() if not name.startswith("MOBEE_")}
        self._git(
            "push", "--quiet", "--no-verify", "--", url, f"{commit}:refs/heads/{branch}", env=own
        )

    def is_branch(self, name: str) -> bool:
        """Whether git would take this as the name of a branch."""
        if len(name) >= 1000:
            return False
        try:
            self._git("check-ref-format", f"refs/heads/{name}")
        except GitFailed:
            return False
        return True

    def fetch(self, url: str, branch: str) -> tuple[str, list[str]]:
        """Fetches a branch from a URL that has passed the policy. Returns its tip and parents."""
        scheme = url.partition(":")[0].lower()
        env = ISOLATED | inherited(*_TLS, *_PROXY) | {"GIT_ALLOW_PROTOCOL": scheme}
        # A small pack can unpack to an object of any size.
        env["GIT_ALLOC_LIMIT"] = str(max(self._limits.size, 16 << 20))
        settings = [part for setting in _FETCH_SETTINGS for part in ("-c", setting)]
        url_for_git = scheme + url[len(scheme) :]  # git knows a scheme only in lower case.
        source = ["--", url_for_git, f"refs/heads/{branch}:refs/fetched"]
        try:
            self._git(
                *settings, "fetch", "-q", "--depth=1", "--no-tags", "--no-auto-gc", *source, env=env
            )
        except NoAnswer as error:
            if isinstance(error, GitFailed) and "fatal: fsck error" in error.stderr:
                raise Malformed(str(error)) from None
            raise NoAnswer(f"cannot fetch {quote(branch)} from {quote(url)}: {error}") from None
        tip = self._git("rev-parse", "refs/fetched^{commit}")
        header = self._git("cat-file", "commit", tip).partition("\n\n")[0].split("\n")
        parents = [line.split()[1] for line in header if line.startswith("parent ")]
        return tip, parents

    def extract(self, commit: str, folder: Path) -> None:
        """Writes a commit's files. Links become plain files, so none leads out of the folder."""
        self._check_size(sum(max(size or 0, _MIN_FILE_BYTES) for size in self._sizes(commit)))
        folder.mkdir()
        plain = ("-c", "core.symlinks=false", "--work-tree=.")
        self._git(*plain, "read-tree", "--reset", "-u", commit, cwd=folder)


def _disk_use(folder: Path) -> int:
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(FileNotFoundError):  # git renames its temporary files.
                total += os.lstat(os.path.join(parent, name)).st_size
    return total
