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
from .relay import HOST, free_port, local_relay

_START_UP = 120


@dataclass(frozen=True)
class Localnet:
    relay: str
    mint: str
    remote: str
    folder: Path  # It goes when the servers do, as ecash of their mint is then worth nothing.
    children: dict[str, Child]

    def variables(self) -> dict[str, str]:
        """What points `buyer` and `seller` at it."""
        return {
            "MOBEE_RELAY": self.relay,
            "MOBEE_MINT": self.mint,
            "MOBEE_REMOTE": self.remote,
            "MOBEE_ALLOW_LOOPBACK": "1",
            "MOBEE_BUYER_HOME": str(self.folder / "buyer"),
            "MOBEE_SELLER_HOME": str(self.folder / "seller"),
        }

    def check(self) -> None:
        for name, child in self.children.items():
            if child.poll() is not None:
                raise Stop(f"the {name} stopped: {last_lines(self.folder / f'{name}.log')}")


@contextmanager
def localnet(fee_ppk: int, say: Callable[[str], object]) -> Iterator[Localnet]:
    git.program()
    python = mint_python(say)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="mobee-proto-net-")))
        mint_url, mint = _mint(stack, folder, python, fee_ppk)  # The slowest starts first.
        remote, daemon = _git_daemon(stack, folder)
        relay = stack.enter_context(local_relay())
        if not _says(mint, folder / "mint.log", b"Application startup complete"):
            raise Stop(f"the mint did not start: {last_lines(folder / 'mint.log')}")
        yield Localnet(relay, mint_url, remote, folder, {"mint": mint, "git daemon": daemon})


def _start(stack: ExitStack, command: list[str | Path], log: Path, **options: object) -> Child:
    with log.open("wb") as out:
        child = supervised(command, stdout=out, stderr=subprocess.STDOUT, **options)
        return stack.enter_context(child)


def _says(child: Child, log: Path, words: bytes) -> bool:
    """Waits for the child's own word that it listens. Whoever answers on a port may be another."""
    ends = time.monotonic() + _START_UP
    while words not in log.read_bytes():
        if child.poll() is not None or time.monotonic() > ends:
            return False
        time.sleep(0.02)
    return True


def _mint(stack: ExitStack, folder: Path, python: Path, fee_ppk: int) -> tuple[str, Child]:
    # An empty folder is its home too, as a .env file in either would override the settings.
    (home := folder / "mint").mkdir()
    with socket.create_server((HOST, 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        url, fd = f"http://{HOST}:{listener.getsockname()[1]}", listener.fileno()
        env = inherited() | dict.fromkeys(("HOME", "CASHU_DIR"), str(home))
        env |= dict.fromkeys(("MINT_DATABASE", "MINT_AUTH_DATABASE"), str(home / "db")) | {
            "MINT_BACKEND_BOLT11_SAT": "FakeWallet",
            "FAKEWALLET_DELAY_INCOMING_PAYMENT": "0",
            "MINT_PRIVATE_KEY": secrets.token_hex(32),
            "MINT_URL": url,
            "MINT_INPUT_FEE_PPK": str(fee_ppk),
            "MINT_RATE_LIMIT": "FALSE",
            "TOR": "FALSE",
        }
        command: list[str | Path] = [python, "-I", "-c", "from cashu.mint.main import main; main()"]
        options = {"env": env, "cwd": home, "pass_fds": [fd]}
        return url, _start(stack, [*command, f"--fd={fd}"], folder / "mint.log", **options)


def _git_daemon(stack: ExitStack, folder: Path) -> tuple[str, Child]:
    served, log = folder / "git", folder / "git daemon.log"
    git.Repository.create(served / "deliveries.git", git.Limits())
    options = ["--verbose", "--export-all", "--enable=receive-pack", f"--base-path={served}"]
    for _ in range(5):  # Another process may take the port after it was found free.
        port = free_port()
        command: list[str | Path] = [git.program(), "daemon", f"--listen={HOST}", f"--port={port}"]
        child = _start(stack, [*command, *options], log, env=inherited() | git.ISOLATED)
        if _says(child, log, b"Ready to rumble"):
            return f"git://{HOST}:{port}/deliveries.git", child
    raise Stop(f"the git daemon did not start: {last_lines(log)}")
