"""The servers of a run, and the part of them that each scenario gets.

The mints and the git daemon are shared. Each scenario has a relay of its own, which costs little,
so that no program can see another scenario's jobs.
"""

import asyncio
import os
import ssl
import tempfile
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

from .._clients.git import Limits, Repository
from .._localnet.deployed.certificates import Certificates, issue
from .._localnet.deployed.hosting import relay_and_git_host
from .._localnet.relay import local_relay
from .._localnet.servers import Localnet, localnet
from .mint_proxy import MintProxy, RealMint
from .relay_proxy import RelayProxy
from .scenario import Scenario
from .timeline import Timeline

_MINT_SECONDS = 120


@dataclass(frozen=True)
class Market:
    """What one scenario trades on. The program is given the proxies."""

    folder: Path
    timeline: Timeline
    relay: RelayProxy
    mint: MintProxy
    other_mint: MintProxy  # The same mint at another URL, which the program is not told of.
    remote: str
    real_relay: str
    real_mint: RealMint


class Venue:
    """`nets` has a running market for each fee."""

    def __init__(self, nets: dict[int, Localnet], certificates: Certificates) -> None:
        self._nets = nets
        self._certificates = certificates
        client = httpx.AsyncClient(
            trust_env=False, verify=False, timeout=_MINT_SECONDS, headers={"Connection": "close"}
        )
        self._mints = {fee: RealMint(net.mint, client) for fee, net in nets.items()}
        self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self._tls.load_cert_chain(certificates.server)

    def check(self) -> None:
        """Raises `Stop` if a server has ended."""
        for net in self._nets.values():
            net.check()

    @asynccontextmanager
    async def market(self, scenario: Scenario, deployed: bool) -> AsyncIterator[Market]:
        real_mint = self._mints[scenario.fee_ppk]
        # It goes with the servers' folder, once every program is dead.
        folder = Path(tempfile.mkdtemp(prefix="", dir=self._nets[scenario.fee_ppk].folder))
        timeline = Timeline()
        relay = RelayProxy(timeline)
        mint = MintProxy(real_mint, timeline)
        other_mint = MintProxy(real_mint, timeline)
        tls = self._tls if deployed else None
        stack = ExitStack()
        try:
            real_relay, remote = await asyncio.to_thread(
                self._start, stack, scenario, deployed, folder
            )
            async with relay.serving(real_relay), mint.serving(tls), other_mint.serving(tls):
                yield Market(
                    folder, timeline, relay, mint, other_mint, remote, real_relay, real_mint
                )
        finally:
            await asyncio.to_thread(stack.close)

    def _start(
        self, stack: ExitStack, scenario: Scenario, deployed: bool, folder: Path
    ) -> tuple[str, str]:
        """Starts the scenario's relay. Returns its URL, and the remote's."""
        if deployed or scenario.needs_deployed_relay:
            host = stack.enter_context(relay_and_git_host(folder, self._certificates))
            if deployed:
                return host.relay, host.git_root
            relay = host.relay
        else:
            relay = stack.enter_context(local_relay())
        net = self._nets[scenario.fee_ppk]
        name = f"job-{folder.name}.git"
        Repository.create(net.folder / "git" / name, Limits())
        return relay, f"{net.remote.rpartition('/')[0]}/{name}"


@contextmanager
def _trusting(authority: Path) -> Iterator[None]:
    """The program inherits these variables, and so does the runner's own git."""
    before = dict(os.environ)
    os.environ.update(SSL_CERT_FILE=str(authority), GIT_SSL_CAINFO=str(authority))
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)


@contextmanager
def venue(fees_ppk: Iterable[int], deployed: bool, say: Callable[[str], object]) -> Iterator[Venue]:
    """Runs a mint for each of these fees, and the other shared servers."""
    with ExitStack() as stack:
        nets = {fee: stack.enter_context(localnet(fee, say)) for fee in fees_ppk}
        certificates = issue(next(iter(nets.values())).folder)
        if deployed:
            stack.enter_context(_trusting(certificates.authority))
        yield Venue(nets, certificates)
