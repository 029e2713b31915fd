"""The system's git: snapshot a folder, push the commit, and fetch one within limits."""

import os
import shutil
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from .._wire.findings import quote
from .process import inherited, last_words, tethered, wait
from .stops import NoAnswer, Stop

# No setting of the user's, and no attribute in the tree, may change the bytes or run a program.
ISOLATED = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "LC_ALL": "C"}
_VERBATIM = "* -text -ident -filter -working-tree-encoding\n"
_FETCH_SETTINGS = ("http.followRedirects=false", "fetch.fsckObjects=true", "fetch.unpackLimit=1")
_TLS = ("GIT_SSL_CAINFO", "SSL_CERT_FILE", "SSL_CERT_DIR")
_PROXY = ("https_proxy", "HTTPS_PROXY", "no_proxy", "NO_PROXY")
_BLOCK = 512  # What a file costs at the least, so that a tree of empty files has a size too.
_DEEPEST = 100  # Python removes a tree by recursion.


class GitFailed(NoAnswer):
    pass


class Malformed(Stop):
    """What the remote holds is no sound commit, and would not be the next time."""


@dataclass(frozen=True)
class Limits:
    seconds: float = 60
    size: int = 64 << 20


def program() -> str:
    if found := shutil.which("git"):
        return found
    raise Stop("git is not on PATH: install it")


class Repository:
    """A bare repository. Each command is held to the limits."""

    def __init__(self, path: Path, limits: Limits) -> None:
        self._path, self._limits = path.absolute(), limits

    @classmethod
    def create(cls, path: Path, limits: Limits) -> Self:
        self = cls(path, limits)
        (path / "info").mkdir(parents=True)
        self._git("init", "--quiet", "--bare", "--template=")
        (path / "info" / "attributes").write_text(_VERBATIM)
        return self

    def _git(
        self, *arguments: str, env: Mapping[str, str] = ISOLATED, cwd: Path | None = None
    ) -> str:
        command = [program(), f"--git-dir={self._path}", *arguments]
        environment = {**inherited(), **env, "GIT_TERMINAL_PROMPT": "0"}
        ends = time.monotonic() + self._limits.seconds

        def within_limits() -> None:
            self._check_size(_disk_use(self._path))
            if time.monotonic() > ends:
                raise NoAnswer(f"git took more than {self._limits.seconds:g} s")

        # Output goes to files in the repository, so the size limit covers it too.
        output, errors = self._path / "output", self._path / "errors"
        with (
            output.open("wb") as out,
            errors.open("wb") as err,
            tethered(command, stdout=out, stderr=err, env=environment, cwd=cwd) as child,
        ):
            status = wait(child, within_limits)
        self._check_size(_disk_use(self._path))
        if status:
            raise GitFailed(f"git failed: {last_words(errors)}")
        return output.read_text(errors="replace").strip()

    def _check_size(self, size: int) -> None:
        if size > self._limits.size:
            raise Stop(f"the delivery is over the limit of {self._limits.size:,} bytes")

    def _sizes(self, tree: str) -> list[int | None]:
        """Of each entry. A nested repository has none."""
        rows = self._git("ls-tree", "-r", "-l", tree).split("\n")
        if any(row.count("/") > _DEEPEST for row in rows):
            raise Stop(f"the delivery has folders nested over {_DEEPEST} deep")
        return [None if (size := row.split()[3]) == "-" else int(size) for row in rows if row]

    def stage(self, folder: Path, without: str) -> list[int | None]:
        """Takes in what the folder holds and does not ignore, and returns the sizes."""
        self._git("--work-tree=.", "add", "--all", cwd=folder)
        self._git(
            "--work-tree=.", "rm", "-rfq", "--cached", "--ignore-unmatch", without, cwd=folder
        )
        sizes = self._sizes(self._git("write-tree"))
        self._check_size(sum(size or 0 for size in sizes))
        return sizes

    def commit(
        self, extra: tuple[str, bytes], who: tuple[str, str], when: int, subject: str
    ) -> str:
        """What is staged and one more file, as a commit with no parent."""
        (self._path / "extra").write_bytes(extra[1])
        blob = self._git("hash-object", "-w", "--no-filters", str(self._path / "extra"))
        self._git("update-index", "--add", "--cacheinfo", f"100644,{blob},{extra[0]}")
        person = {"NAME": who[0], "EMAIL": who[1], "DATE": f"@{when} +0000"}
        env = {f"GIT_{role}_{k}": v for role in ("AUTHOR", "COMMITTER") for k, v in person.items()}
        (self._path / "extra").write_bytes(f"{subject}\n".encode())
        tree, message = self._git("write-tree"), str(self._path / "extra")
        return self._git("commit-tree", tree, "-F", message, env=ISOLATED | env)

    def push(self, url: str, commit: str, branch: str) -> None:
        """With the user's own settings, which hold the credentials. It never forces."""
        own = {name: value for name, value in os.environ.items() if not name.startswith("MOBEE_")}
        self._git(
            "push", "--quiet", "--no-verify", "--", url, f"{commit}:refs/heads/{branch}", env=own
        )

    def is_branch(self, name: str) -> bool:
        with suppress(GitFailed):
            return len(name) < 1000 and not self._git("check-ref-format", f"refs/heads/{name}")
        return False

    def fetch(self, url: str, branch: str) -> tuple[str, list[str]]:
        """The branch's tip and its parents. The URL has passed the policy."""
        scheme = url.partition(":")[0].lower()
        env = ISOLATED | inherited(*_TLS, *_PROXY) | {"GIT_ALLOW_PROTOCOL": scheme}
        # A small pack can unpack to an object of any size.
        env["GIT_ALLOC_LIMIT"] = str(max(self._limits.size, 16 << 20))
        settings = [part for each in _FETCH_SETTINGS for part in ("-c", each)]
        source = ["--", scheme + url[len(scheme) :], f"refs/heads/{branch}:refs/fetched"]
        try:
            self._git(
                *settings, "fetch", "-q", "--depth=1", "--no-tags", "--no-auto-gc", *source, env=env
            )
        except NoAnswer as error:
            if "fatal: fsck error" in str(error):
                raise Malformed(str(error)) from None
            raise NoAnswer(f"cannot fetch {quote(branch)} from {quote(url)}: {error}") from None
        tip = self._git("rev-parse", "refs/fetched^{commit}")
        header = self._git("cat-file", "commit", tip).partition("\n\n")[0].split("\n")
        return tip, [line.split()[1] for line in header if line.startswith("parent ")]

    def extract(self, commit: str, folder: Path) -> None:
        """Links become plain files, so nothing in the folder leads out of it."""
        self._check_size(sum(max(size or 0, _BLOCK) for size in self._sizes(commit)))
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
