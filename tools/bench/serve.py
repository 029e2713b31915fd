"""`serve` under 50 connections, alone and beside a long audit."""

import asyncio
import subprocess
import time
from collections.abc import Iterator
from itertools import chain, cycle
from pathlib import Path

from .measure import COMMAND, Figure

_CONNECTIONS = 50
_SECONDS = 3
_AUDITED_EVENTS = 20_000


async def _client(port: int, path: str, bodies: Iterator[bytes], until: float) -> list[float]:
    """Posts one body after another until the time is up, and returns the latency of each.

    It speaks HTTP itself, because a library's client would cost more than the service does.
    """
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    latencies = []
    while (started := time.perf_counter()) < until:
        body = next(bodies)
        head = f"POST {path} HTTP/1.1\r\nHost: bench\r\nContent-Length: {len(body)}\r\n\r\n"
        writer.write(head.encode() + body)
        answer = await reader.readuntil(b"\r\n\r\n")
        if not answer.startswith(b"HTTP/1.1 200"):
            raise SystemExit(f"the service answered {answer!r}")
        length = int(answer.split(b"content-length: ")[1].split()[0])
        await reader.readexactly(length)
        latencies.append(time.perf_counter() - started)
    writer.close()
    return latencies


async def _load(port: int, lines: list[bytes], audits: int) -> tuple[float, float]:
    """The rate of requests to validate, and the 99th percentile of their latency in ms."""
    until = time.perf_counter() + _SECONDS
    events = cycle(lines)
    validators = [_client(port, "/v1/validate", events, until) for _ in range(_CONNECTIONS)]
    auditors = [
        _client(port, "/v1/audit", cycle([b"\n".join(lines)]), until) for _ in range(audits)
    ]
    by_client = await asyncio.gather(*validators, *auditors)
    latencies = sorted(chain.from_iterable(by_client[:_CONNECTIONS]))
    p99 = latencies[len(latencies) * 99 // 100]
    return len(latencies) / _SECONDS, p99 * 1000


def figures(corpus: Path, large: Path, rounds: int) -> Iterator[Figure]:
    lines = corpus.read_bytes().splitlines()[:_AUDITED_EVENTS]
    alone = []
    beside_audit = []
    with subprocess.Popen([*COMMAND, "serve", "--port", "0"], stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            # The first line is the service's address, which ends in the port that it was given.
            port = int(server.stdout.readline().rpartition(b":")[2])
            for _ in range(rounds):
                alone.append(asyncio.run(_load(port, lines, audits=0)))
                beside_audit.append(asyncio.run(_load(port, lines, audits=1)))
        finally:
            server.terminate()
    # The figures are those of the round with the median rate.
    rate, p99_alone = sorted(alone)[rounds // 2]
    _, p99_beside_audit = sorted(beside_audit)[rounds // 2]
    yield Figure(f"`POST /v1/validate`, {_CONNECTIONS} connections", rate, "requests/s")
    yield Figure("Its p99 latency", p99_alone, "ms")
    yield Figure("p99 while long audits run / p99 alone", p99_beside_audit / p99_alone, at_most=5)
