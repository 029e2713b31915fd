"""A relay, a Nutshell mint and a git host on free loopback ports."""

import secrets
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from .._clients import git
from .._errors import Stop
from .._process import Child, inherited, last_lines, supervised
from .._wire import keys
from .environment import mint_python
from .relay import HOST, PORT_TRIES, free_port, listening_socket, local_relay

_START_UP_SECONDS = 120


def _new_public_key() -> str:
    return keys.public_hex(keys.new_key())


@dataclass(frozen=True)
class Localnet:
    """The running servers: their URLs, their folder and their processes."""

    relay: str
    mint: str
    remote: str
    folder: Path  # It goes when the servers do, as ecash of their mint is then worth nothing.
    children: dict[str, Child]
    # Only a market with the deployed rules has these two.
    authority: Path | None = None  # The certificate that its clients must trust.
    git_prefix: str | None = None
    # Private jobs name a service that can read them. Nobody holds this one's secret key.
    service_key: str = field(default_factory=_new_public_key)

    def variables(self) -> dict[str, str]:
        """The environment variables that point `buyer` and `seller` at it."""
        variables = {
            "MOBEE_RELAY": self.relay,
            "MOBEE_MINT": self.mint,
            "MOBEE_REMOTE": self.remote,
            "MOBEE_ALLOW_LOOPBACK": "1",
            "MOBEE_BUYER_HOME": str(self.folder / "buyer"),
            "MOBEE_SELLER_HOME": str(self.folder / "seller"),
            "MOBEE_SERVICE_KEY": self.service_key,
        }
        if self.git_prefix:
            variables["MOBEE_GIT_PREFIX"] = self.git_prefix
        if self.authority:
            variables["SSL_CERT_FILE"] = str(self.authority)
            variables["GIT_SSL_CAINFO"] = str(self.authority)
        return variables

    def check(self) -> None:
        """Raises `Stop` if a server has ended."""
        for name, child in self.children.items():
            if child.poll() is not None:
                raise Stop(f"the {name} stopped: {last_lines(self.folder / f'{name}.log')}")


@contextmanager
def localnet(
    fee_ppk: int, say: Callable[[str], object], *, deployed: bool = False
) -> Iterator[Localnet]:
    """Runs the servers for the length of the block. `say` is told of the mint's first set-up.

    With `deployed`, they keep the rules of the market that upstream deploys.
    """
    git.program()  # A missing git is reported before the mint's long set-up.
    python = mint_python(say)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="mobee-proto-net-")))
        start = _start_deployed if deployed else _start_plain
        net = start(stack, folder, python, {"MINT_INPUT_FEE_PPK": str(fee_ppk)})
        if not _wait_for_log(
            net.children["mint"], folder / "mint.log", b"Application startup complete"
        ):
            raise Stop(f"the mint did not start: {last_lines(folder / 'mint.log')}")
        yield net


def _start_plain(
    stack: ExitStack, folder: Path, python: Path, settings: dict[str, str]
) -> Localnet:
    mint_url, mint = _mint(stack, folder, python, settings)  # The slowest starts first.
    remote, daemon = _git_daemon(stack, folder)
    relay = stack.enter_context(local_relay())
    return Localnet(relay, mint_url, remote, folder, {"mint": mint, "git daemon": daemon})


def _start_deployed(
    stack: ExitStack, folder: Path, python: Path, settings: dict[str, str]
) -> Localnet:
    # Their libraries are slow to import, and a plain market needs none of them.
    from .deployed import certificates, hosting

    files = certificates.issue(folder)
    mint_url, mint = _mint(stack, folder, python, settings, files.server)
    host = stack.enter_context(hosting.relay_and_git_host(folder, files))
    children = {"mint": mint}
    return Localnet(
        host.relay, mint_url, host.git_root, folder, children, files.authority, host.git_prefix
    )


def _start(stack: ExitStack, command: list[str | Path], log: Path, **options: object) -> Child:
    """Starts a child that writes to the log, and that ends when the stack is closed."""
    with log.open("wb") as out:
        child = supervised(command, stdout=out, stderr=subprocess.STDOUT, **options)
        return stack.enter_context(child)


def _wait_for_log(child: Child, log: Path, words: bytes) -> bool:
    """Whether the child logs these words before it ends or the time runs out.

    A connection to its port would prove less, as another process may be the one that answers.
    """
    deadline = time.monotonic() + _START_UP_SECONDS
    while words not in log.read_bytes():
        if child.poll() is not None or time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True


def _mint(
    stack: ExitStack,
    folder: Path,
    python: Path,
    settings: dict[str, str],
    certificate: Path | None = None,
) -> tuple[str, Child]:
    """Starts the mint on a socket that is opened here, and returns its URL and its process.

    Its rate limits are on, as they are by default. They do not apply to a client at 127.0.0.1.
    """
    # An empty folder is its home too, as a .env file in either would override the settings.
    home = folder / "mint"
    home.mkdir(exist_ok=True)
    with listening_socket() as listener:
        scheme = "https" if certificate else "http"
        url = f"{scheme}://{HOST}:{listener.getsockname()[1]}"
        env = inherited() | {
            "HOME": str(home),
            "CASHU_DIR": str(home),
            "MINT_DATABASE": str(home / "db"),
            "MINT_AUTH_DATABASE": str(home / "db"),
            "MINT_BACKEND_BOLT11_SAT": "FakeWallet",
            "FAKEWALLET_DELAY_INCOMING_PAYMENT": "0",
            "MINT_PRIVATE_KEY": secrets.token_hex(32),
            "MINT_URL": url,
            "TOR": "FALSE",
            **settings,
        }
        fd = listener.fileno()
        code = "from cashu.mint.main import main; main()"
        command: list[str | Path] = [python, "-I", "-c", code, f"--fd={fd}"]
        if certificate:
            command += ["--ssl-certfile", certificate]
        return url, _start(stack, command, folder / "mint.log", env=env, cwd=home, pass_fds=[fd])


def _git_daemon(stack: ExitStack, folder: Path) -> tuple[str, Child]:
    """Serves an empty repository that anyone may push to, and returns its URL and the process."""
    served = folder / "git"
    log = folder / "git daemon.log"
    git.Repository.create(served / "deliveries.git", git.Limits())
    options = ["--verbose", "--export-all", "--enable=receive-pack", f"--base-path={served}"]
    for _ in range(PORT_TRIES):
        port = free_port()
        command: list[str | Path] = [git.program(), "daemon", f"--listen={HOST}", f"--port={port}"]
        child = _start(stack, [*command, *options], log, env=inherited() | git.ISOLATED)
        if _wait_for_log(child, log, b"Ready to rumble"):
            return f"git://{HOST}:{port}/deliveries.git", child
    raise Stop(f"the git daemon did not start: {last_lines(log)}")
