"""A relay, a Nutshell mint and a git daemon on free loopback ports."""

import secrets
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from .._clients import git
from .._errors import Stop
from .._process import Child, inherited, last_lines, supervised
from .environment import mint_python
from .relay import HOST, PORT_TRIES, free_port, local_relay

_START_UP_SECONDS = 120


@dataclass(frozen=True)
class Localnet:
    """The running servers: their URLs, their folder and their processes."""

    relay: str
    mint: str
    remote: str
    folder: Path  # It goes when the servers do, as ecash of their mint is then worth nothing.
    children: dict[str, Child]

    def variables(self) -> dict[str, str]:
        """The environment variables that point `buyer` and `seller` at it."""
        return {
            "MOBEE_RELAY": self.relay,
            "MOBEE_MINT": self.mint,
            "MOBEE_REMOTE": self.remote,
            "MOBEE_ALLOW_LOOPBACK": "1",
            "MOBEE_BUYER_HOME": str(self.folder / "buyer"),
            "MOBEE_SELLER_HOME": str(self.folder / "seller"),
        }

    def check(self) -> None:
        """Raises `Stop` if a server has ended."""
        for name, child in self.children.items():
            if child.poll() is not None:
                raise Stop(f"the {name} stopped: {last_lines(self.folder / f'{name}.log')}")


@contextmanager
def localnet(fee_ppk: int, say: Callable[[str], object]) -> Iterator[Localnet]:
    """Runs the servers for the length of the block. `say` is told of the mint's first set-up."""
    git.program()  # A missing git is reported before the mint's long set-up.
    python = mint_python(say)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="mobee-proto-net-")))
        # The slowest starts first.
        mint_url, mint = _mint(stack, folder, python, {"MINT_INPUT_FEE_PPK": str(fee_ppk)})
        remote, daemon = _git_daemon(stack, folder)
        relay = stack.enter_context(local_relay())
        if not _wait_for_log(mint, folder / "mint.log", b"Application startup complete"):
            raise Stop(f"the mint did not start: {last_lines(folder / 'mint.log')}")
        yield Localnet(relay, mint_url, remote, folder, {"mint": mint, "git daemon": daemon})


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
    stack: ExitStack, folder: Path, python: Path, settings: dict[str, str]
) -> tuple[str, Child]:
    """Starts the mint on a socket that is opened here, and returns its URL and its process.

    Its rate limits are on, as they are by default. They do not apply to a client at 127.0.0.1.
    """
    # An empty folder is its home too, as a .env file in either would override the settings.
    home = folder / "mint"
    home.mkdir(exist_ok=True)
    with socket.create_server((HOST, 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        url = f"http://{HOST}:{listener.getsockname()[1]}"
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
