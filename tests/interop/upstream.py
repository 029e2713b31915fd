"""Upstream's own program, as a buyer or a seller on a market on loopback.

Its defaults are a public relay, a mint of real money, a public git host and a public address for
its platform fee. So start it only through `Upstream`, which first writes a configuration that
names loopback for the three servers, and turns the fee's payment off.
"""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

from mobee_proto._process import supervised
from mobee_proto._wire import keys

VERSION = "0.5.11"
PROFILE = "maxplayer-1"
# A worker that leaves no file, and prints this line first, answers inline.
INLINE_MARKER = "MAXPLAYER-ANSWER-V1"
_CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
PROGRAM = _CACHE / "mobee-proto" / f"maxplayer-{VERSION}"
_WORKER = Path(__file__).with_name("acp_worker.py")
_LOOPBACK = "127.0.0.1"
_PATIENCE = 120


def missing():
    """What this machine lacks to run it, and how to get that. None if it lacks nothing."""
    if not PROGRAM.exists():
        return f"upstream's release {VERSION} is absent: on Linux x64, run .ci/fetch-upstream"
    if not shutil.which("nix"):
        return "upstream's seller needs nix on PATH: install Debian's nix-bin"
    return None


class Upstream(ExitStack):
    """One home of upstream's program. What it has started ends with the `with` block.

    `market` has the variables of `localnet --deployed`. `secret` is the key in hex. `home` is a
    folder to keep the home in. Its path must be short, as it holds a socket.
    """

    def __init__(self, market, secret=None, home=None):
        super().__init__()
        for name in ("MOBEE_RELAY", "MOBEE_MINT", "MOBEE_REMOTE"):
            if urlsplit(market[name]).hostname != _LOOPBACK:
                raise ValueError(f"{name} is not on loopback: {market[name]}")
        key = keys.private_key(secret) if secret else keys.new_key()
        self.pubkey = keys.public_hex(key)
        self._market = market
        # Beside a given home, it goes when that does, even if this process is killed.
        parent = Path(home).parent if home else "/tmp"
        self._scratch = Path(self.enter_context(tempfile.TemporaryDirectory(dir=parent)))
        self.home = Path(home or self._scratch / "home")
        self.home.mkdir(exist_ok=True)
        self.home.chmod(0o700)
        (self.home / "key").touch(0o600)
        (self.home / "key").write_text(key.to_hex())
        self._log = self._scratch / "log"
        self._log.touch()
        self._env = self._environment()
        self._configure(["false"])

    def _environment(self):
        # A port that is bound and not listened on stays closed, so no proxied request leaves.
        closed = self.enter_context(socket.socket())
        closed.bind((_LOOPBACK, 0))
        proxy = f"http://{_LOOPBACK}:{closed.getsockname()[1]}"
        return {
            "PATH": os.environ["PATH"],
            "HOME": str(self._scratch),
            "MAXPLAYER_HOME": str(self.home),
            "SSL_CERT_FILE": self._market["SSL_CERT_FILE"],
            "HTTP_PROXY": proxy,
            "HTTPS_PROXY": proxy,
            "NO_PROXY": _LOOPBACK,
        }

    def _configure(self, worker, **seller):
        remote = self._market["MOBEE_REMOTE"]
        if remote.endswith("/git/"):
            remote += f"{self.pubkey}/m{self.pubkey[:16]}.git"
        general = {
            "relay_url": self._market["MOBEE_RELAY"],
            "accepted_mints": [self._market["MOBEE_MINT"]],
            "allow_real_mints": True,  # It calls every mint real but its own public test mint.
            "per_job_budget_sats": 1000,
        }
        agent = [sys.executable, "-I", str(_WORKER), *map(str, worker)]
        seller = {"agent_command": agent, "rate_sats": 1, "git_remote": remote, **seller}
        # After each payment, its seller would send a fee to a public Lightning address.
        fee = {"auto_remit": False}
        text = f"{_toml(general)}[platform_fee]\n{_toml(fee)}[seller]\n{_toml(seller)}"
        (self.home / "config.toml").write_text(text)

    def log(self):
        """All that its buyer or seller has printed."""
        return self._log.read_text(errors="replace")

    def _run(self, *arguments):
        command = [PROGRAM, *map(str, arguments)]
        done = subprocess.run(
            command,
            env=self._env,
            cwd=self._scratch,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=_PATIENCE,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout + done.stderr

    def _start(self, arguments, is_up):
        with self._log.open("ab") as log:
            options = {"env": self._env, "cwd": self._scratch, "stdout": log, "stderr": log}
            child = self.enter_context(supervised([PROGRAM, *arguments], **options))
        deadline = time.monotonic() + _PATIENCE
        while not is_up():
            assert child.poll() is None, f"it ended:\n{self.log()}"
            assert time.monotonic() < deadline, f"it did not start:\n{self.log()}"
            time.sleep(0.05)
        return child

    def fund(self, amount):
        quote = re.search(r"quote_id=(\S+)", self._run("wallet", "mint", amount))[1]
        self._run("wallet", "mint-complete", quote)

    def balance(self):
        return int(re.search(r"balance_sats=(\d+)", self._run("wallet", "balance"))[1])

    def start_seller(self, worker, *, buyer=None, rate=1):
        """Serves that buyer's key, or else open offers, and returns the process once it is up.

        `worker` is the command for `acp_worker.py` to run. A rate of 0 takes free jobs.
        """
        arguments = ["seller", "--non-interactive"]
        if buyer:
            admission = {"accept_offers_only_from": [buyer]}
        else:
            admission = {"claim_open_pool": True}
            arguments.append("--unsafe-no-sandbox")
        self._configure(worker, rate_sats=rate, takes_no_payment=rate == 0, **admission)
        earlier = len(self.log())
        return self._start(arguments, lambda: "seller node live" in self.log()[earlier:])

    def start_buyer(self):
        """Starts the buyer's daemon, and returns the process once it takes calls."""
        return self._start(["buyer", "serve"], self._takes_calls)

    def _takes_calls(self):
        with socket.socket(socket.AF_UNIX) as connection:
            return connection.connect_ex(str(self.home / "buyer.sock")) == 0

    def call(self, method, **params):
        """The daemon's answer, which has a `result` or an `error`."""
        with socket.socket(socket.AF_UNIX) as connection:
            connection.settimeout(_PATIENCE)
            connection.connect(str(self.home / "buyer.sock"))
            request = json.dumps({"id": 1, "method": method, "params": params})
            connection.sendall(f"{request}\n".encode())
            with connection.makefile() as answers:
                return json.loads(answers.readline())

    def post(self, task, amount, seller=None):
        """Posts a job, and returns its id. The daemon then awards and pays unasked.

        An amount of 0 is a free job, which ends with a call of `collect`.
        """
        params = {"seller_pubkey": seller} if seller else {"untargeted": True}
        if amount == 0:
            params["payment"] = "none"
        answer = self.call("post_job", task=task, output="text/plain", amount_sats=amount, **params)
        assert "result" in answer, answer
        return answer["result"]["job_id"]


def _toml(table):
    """JSON spells these strings, numbers and lists as TOML does."""
    return "".join(f"{name} = {json.dumps(value)}\n" for name, value in table.items())
