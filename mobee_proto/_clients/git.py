"""The system's git: snapshot a folder, push the commit, and fetch one within limits."""

import os
import re
import secrets
import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

from .._errors import NoAnswer, Stop
from .._process import inherited, last_lines, supervised, wait
from .._text import decode_text, quote
from .._wire.keys import PrivateKey
from . import git_host

# No setting of the user's, and no attribute in the tree, may change the bytes or run a program.
ISOLATED = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "LC_ALL": "C"}
_VERBATIM_ATTRIBUTES = "* -text -ident -filter -working-tree-encoding\n"
_READ_SETTINGS = ("http.followRedirects=false", "fetch.fsckObjects=true", "fetch.unpackLimit=1")
_TLS = ("GIT_SSL_CAINFO", "SSL_CERT_FILE", "SSL_CERT_DIR")
_PROXY = ("https_proxy", "HTTPS_PROXY", "no_proxy", "NO_PROXY")
_MIN_FILE_BYTES = 512  # What any file counts as, so that a tree of empty files has a size too.
_MAX_DEPTH = 100  # Python removes a tree by recursion.
_MAX_ERROR_BYTES = 1 << 16
# Git's exit status does not say why it failed, so its words are read. These faults last until
# someone mends the remote. Any other is taken to pass.
_LASTING_FAULTS = {
    r"returned error: 30\d|redirects followed": "it redirects, and a buyer follows no redirect",
    r"dumb http|git-http-push": "it serves dumb HTTP, and a buyer needs git's smart protocol",
    r"mismatched algorithms|hash algorithm": "it is a SHA-256 repository, and commits are SHA-1",
    r"not exported|service not enabled": "it is not there, or this access to it is not allowed",
    r"repository.* not found|not appear to be a git|is this a git repo|returned error: 4(04|10)": (
        "there is no such repository"
    ),
    r"could not read (Username|Password)|Authentication failed|returned error: 40[13]"
    r"|Permission denied \(|Permission to .* denied": "it does not allow this access",
    r"returned error: 4(00|05|51)": "it refuses git's requests",
    r"certificate verification failed|SSL certificate problem|certificate subject name": (
        "its TLS certificate is not trusted"
    ),
}
_BRANCH_IS_TAKEN = re.compile(r"! \[rejected\]|exists; cannot create|non-fast-forward")
_COMMIT_IS_DECLINED = re.compile(r"\[remote rejected\].*(declined|deny)|HTTP 413|fsck error")


class GitFailed(NoAnswer):
    """A git command ended with an error. `stderr` is what it printed."""

    def __init__(self, summary: str, stderr: str) -> None:
        super().__init__(f"git failed: {summary}")
        self.stderr = stderr


class BranchTaken(Stop):
    """The remote's branch of that name holds another commit."""


class Declined(Stop):
    """The remote works, and will not take this commit."""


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
    """A bare repository. Each command is held to the limits. `key` opens the relay's git host."""

    def __init__(self, path: Path, limits: Limits, key: PrivateKey | None = None) -> None:
        self._path = path.absolute()
        self._limits = limits
        self._key = key

    @classmethod
    def create(cls, path: Path, limits: Limits, key: PrivateKey | None = None) -> Self:
        repository = cls(path, limits, key)
        (path / "info").mkdir(parents=True)
        repository._git("init", "--quiet", "--bare", "--template=")
        (path / "info" / "attributes").write_text(_VERBATIM_ATTRIBUTES)
        return repository

    def _git(
        self,
        *arguments: str,
        env: Mapping[str, str] = ISOLATED,
        cwd: Path | None = None,
        stdin: bytes = b"",
    ) -> str:
        """Runs one git command in this repository, within the limits, and returns its output."""
        command = [program(), f"--git-dir={self._path}", *arguments]
        environment = {**inherited(), **env, "GIT_TERMINAL_PROMPT": "0"}
        # A proxy has another loopback than this machine.
        unproxied = env.get("no_proxy") or env.get("NO_PROXY") or ""
        if unproxied != "*":
            environment["no_proxy"] = f"{unproxied},127.0.0.1,localhost"
        give_up_at = time.monotonic() + self._limits.seconds

        def within_limits() -> None:
            self._check_size(_disk_use(self._path))
            if time.monotonic() > give_up_at:
                raise NoAnswer(f"git took more than {self._limits.seconds:g} s")

        # Output goes to files in the repository, so the size limit covers it too.
        output = self._path / "output"
        errors = self._path / "errors"
        given = self._path / "input"
        given.write_bytes(stdin)
        with (
            given.open("rb") as source,
            output.open("wb") as out,
            errors.open("wb") as err,
            supervised(
                command, stdin=source, stdout=out, stderr=err, env=environment, cwd=cwd
            ) as child,
        ):
            status = wait(child, within_limits)
        self._check_size(_disk_use(self._path))
        if status:
            stderr = errors.read_bytes()[-_MAX_ERROR_BYTES:].decode(errors="replace")
            raise GitFailed(last_lines(errors), stderr)
        return decode_text(output.read_bytes()).strip()

    def _check_size(self, size: int) -> None:
        if size > self._limits.size:
            raise Stop(f"the delivery is over the limit of {self._limits.size:,} bytes")

    def _sizes(self, tree: str) -> list[int]:
        """The size of each entry of the tree. A link to another repository has none."""
        rows = self._git("ls-tree", "-r", "-l", tree).split("\n")
        if any(row.count("/") > _MAX_DEPTH for row in rows):
            raise Stop(f"the delivery has folders nested over {_MAX_DEPTH} deep")
        # A row is: mode, type, object, size and path.
        sizes = [row.split()[3] for row in rows if row]
        return [0 if size == "-" else int(size) for size in sizes]

    def stage(self, folder: Path, without: str) -> list[int]:
        """Stages a folder's files, less those it ignores and `without`. Returns their sizes."""
        self._open_nested_repositories(folder)
        self._git("--work-tree=.", "add", "--all", cwd=folder)
        self._git(
            "--work-tree=.", "rm", "-rfq", "--cached", "--ignore-unmatch", without, cwd=folder
        )
        sizes = self._sizes(self._git("write-tree"))
        self._check_size(sum(sizes))
        return sizes

    def _open_nested_repositories(self, folder: Path) -> None:
        """Makes `git add` take the files of each folder that holds a `.git`.

        Git passes such a folder over, unless a file in it is staged already. So one is staged in
        each. It does not exist, and so `git add --all` drops it again.
        """
        nested = list(_nested_repositories(folder))
        if not nested:
            return
        blob = self._git("hash-object", "-w", "--stdin")
        name = secrets.token_hex(16)
        entries = "".join(f"100644 {blob}\t{path / name}\0" for path in nested)
        self._git("update-index", "-z", "--index-info", stdin=os.fsencode(entries))

    def add_file(self, path: str, data: bytes) -> None:
        """Stages one more file, which is in no folder."""
        source = self._path / "extra"
        source.write_bytes(data)
        blob = self._git("hash-object", "-w", "--no-filters", str(source))
        self._git("update-index", "--add", "--cacheinfo", f"100644,{blob},{path}")

    def commit(self, author: Author, when: int, subject: str, parent: str | None = None) -> str:
        """Commits what is staged, and returns the commit's id."""
        env = dict(ISOLATED)
        for role in ("AUTHOR", "COMMITTER"):
            env[f"GIT_{role}_NAME"] = author.name
            env[f"GIT_{role}_EMAIL"] = author.email
            env[f"GIT_{role}_DATE"] = f"@{when} +0000"
        message = self._path / "message"
        message.write_bytes(f"{subject}\n".encode())
        options = ["-F", str(message)]
        if parent:
            options += ["-p", parent]
        return self._git("commit-tree", self._git("write-tree"), *options, env=env)

    def push(self, url: str, commit: str, branch: str) -> None:
        """Never forces. Raises `NoAnswer` for a fault that may pass, and else another `Stop`."""
        try:
            self._push(url, f"{commit}:refs/heads/{branch}")
        except NoAnswer as error:
            failed = f"cannot push to {quote(url)}"
            if isinstance(error, GitFailed) and _BRANCH_IS_TAKEN.search(error.stderr):
                raise BranchTaken(f"{failed}: the branch {quote(branch)} is taken") from None
            if isinstance(error, GitFailed) and _COMMIT_IS_DECLINED.search(error.stderr):
                raise Declined(f"{failed}: it declines the commit ({error})") from None
            raise _explained(failed, error) from None

    def _push(self, url: str, refspec: str, *options: str) -> None:
        """Pushes with the user's own settings, which hold the credentials."""
        own = {name: value for name, value in os.environ.items() if not name.startswith("MOBEE_")}
        # Any other server with /git/ in its URLs may want the user's own Authorization header.
        if git_host.hosted(url):
            own = self._authorised(url, own)
        push = ("-c", "advice.pushUpdateRejected=false", "push", "--quiet", "--no-verify")
        self._git(*push, *options, "--", url, refspec, env=own | {"LC_ALL": "C"})

    def _authorised(self, url: str, env: dict[str, str]) -> dict[str, str]:
        """The environment with a token that git sends to this URL, and to no other (DEL-8).

        Settings that are given in this way appear in no argument and in no file.
        """
        if self._key is None:
            return env
        token = git_host.authorisation(url, self._key)
        settings = {"extraHeader": token, "followRedirects": "false"}
        count = int(env.get("GIT_CONFIG_COUNT") or 0)
        added = {"GIT_CONFIG_COUNT": str(count + len(settings))}
        for index, (name, value) in enumerate(settings.items(), start=count):
            added[f"GIT_CONFIG_KEY_{index}"] = f"http.{url}.{name}"
            added[f"GIT_CONFIG_VALUE_{index}"] = value
        return env | added

    def check_remote(self, url: str) -> None:
        """Raises unless this user may push there and a buyer may read there. It changes nothing."""
        try:
            self._read_remote(url, ("ls-remote", "--heads"), "none")
        except NoAnswer as error:
            raise _explained(f"a buyer cannot fetch from {quote(url)}", error) from None
        commit = self.commit(Author("check", "check@check.invalid"), 1, "check")
        try:
            self._push(url, f"{commit}:refs/heads/{secrets.token_hex(16)}", "--dry-run")
        except NoAnswer as error:
            raise _explained(f"cannot push to {quote(url)}", error) from None

    def is_branch(self, name: str) -> bool:
        """Whether git would take this as the name of a branch."""
        if len(name) >= 1000:
            return False
        try:
            self._git("check-ref-format", f"refs/heads/{name}")
        except GitFailed:
            return False
        return True

    def _read_remote(self, url: str, command: tuple[str, ...], ref: str) -> None:
        """Runs a command on a URL that has passed the policy, as a buyer: with no password."""
        scheme = url.partition(":")[0].lower()
        env = ISOLATED | inherited(*_TLS, *_PROXY) | {"GIT_ALLOW_PROTOCOL": scheme}
        if git_host.is_at_host(url):
            env = self._authorised(url, env)
        # A small pack can unpack to an object of any size.
        env["GIT_ALLOC_LIMIT"] = str(max(self._limits.size, 16 << 20))
        settings = [part for setting in _READ_SETTINGS for part in ("-c", setting)]
        url_for_git = scheme + url[len(scheme) :]  # git knows a scheme only in lower case.
        self._git(*settings, *command, "--", url_for_git, ref, env=env)

    def fetch(self, url: str, branch: str) -> tuple[str, list[str]]:
        """Fetches a branch, and returns its tip and the tip's parents.

        Raises `NoAnswer` for a fault that may pass, and else another `Stop`.
        """
        command = ("fetch", "-q", "--depth=1", "--no-tags", "--no-auto-gc")
        try:
            self._read_remote(url, command, f"refs/heads/{branch}:refs/fetched")
        except NoAnswer as error:
            if isinstance(error, GitFailed) and "fatal: fsck error" in error.stderr:
                raise Malformed(str(error)) from None
            raise _explained(f"cannot fetch {quote(branch)} from {quote(url)}", error) from None
        tip = self._git("rev-parse", "refs/fetched^{commit}")
        header = self._git("cat-file", "commit", tip).partition("\n\n")[0].split("\n")
        parents = [line.split()[1] for line in header if line.startswith("parent ")]
        return tip, parents

    def extract(self, commit: str, folder: Path) -> None:
        """Writes a commit's files. Links become plain files, so none leads out of the folder."""
        self._check_size(sum(max(size, _MIN_FILE_BYTES) for size in self._sizes(commit)))
        folder.mkdir()
        plain = ("-c", "core.symlinks=false", "--work-tree=.")
        self._git(*plain, "read-tree", "--reset", "-u", commit, cwd=folder)


def _explained(failed: str, error: NoAnswer) -> Stop:
    """The error for a failure at a remote. It is a `NoAnswer` unless the fault is a lasting one."""
    if isinstance(error, GitFailed):
        for words, reason in _LASTING_FAULTS.items():
            if re.search(words, error.stderr, re.IGNORECASE):
                return Stop(f"{failed}: {reason} ({error})")
    return NoAnswer(f"{failed}: {error}")


def _nested_repositories(top: Path) -> Iterator[Path]:
    """The relative path of each folder below `top` that holds a `.git`. No link is followed."""
    folders = [Path()]
    while folders:
        folder = folders.pop()
        with suppress(PermissionError), os.scandir(top / folder) as entries:
            for entry in entries:
                if entry.name == ".git":
                    if folder.parts:
                        yield folder
                elif entry.is_dir(follow_symlinks=False) and len(folder.parts) <= _MAX_DEPTH:
                    folders.append(folder / entry.name)


def _disk_use(folder: Path) -> int:
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(FileNotFoundError):  # git renames its temporary files.
                total += os.lstat(os.path.join(parent, name)).st_size
    return total
