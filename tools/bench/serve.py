"""`serve` under 50 connections, alone and beside a long audit."""

import asyncio
import subprocess
import time
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from .measure import COMMAND, Figure

_CONNECTIONS, _SECONDS, _AUDITED = 50, 3, 20_000


async def _client(port: int, path: str, bodies: Iterator[bytes], until: float) -> list[float]:
    """A bare client, as a library's would cost more than the service does."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    waits = []
    while (started := time.perf_counter()) < until:
        body = next(bodies)
        head = f"POST {path} HTTP/1.1\r\nHost: bench\r\nContent-Length: {len(body)}\r\n\r\n"
        writer.write(head.encode() + body)
        answer = await reader.readuntil(b"\r\n\r\n")
        if not answer.startswith(b"HTTP/1.1 200"):
            raise SystemExit(f"the service answered {answer!r}")
        await reader.readexactly(int(answer.split(b"content-length: ")[1].split()[0]))
        waits.append(time.perf_counter() - started)
    writer.close()
    return waits


async def _load(port: int, lines: list[bytes], audits: int) -> tuple[float, float]:
    """Requests a second, and the 99th percentile of their latency in milliseconds."""
    until, bodies = time.perf_counter() + _SECONDS, cycle(lines)
    clients = [_client(port, "/v1/validate", bodies, until) for _ in range(_CONNECTIONS)]
    clients += [
        _client(port, "/v1/audit", cycle([b"\n".join(lines)]), until) for _ in range(audits)
    ]
    waits = sorted(w for each in (await asyncio.gather(*clients))[:_CONNECTIONS] for w in each)
    return len(waits) / _SECONDS, waits[len(waits) * 99 // 100] * 1000


def figures(corpus: Path, large: Path, rounds: int) -> Iterator[Figure]:
    lines = corpus.read_bytes().splitlines()[:_AUDITED]
    with subprocess.Popen([*COMMAND, "serve", "--port", "0"], stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            port = int(server.stdout.readline().rpartition(b":")[2])
            runs = [[asyncio.run(_load(port, lines, n)) for n in (0, 1)] for _ in range(rounds)]
        finally:
            server.terminate()
    (rate, alone), (_, beside) = (sorted(each)[rounds // 2] for each in zip(*runs, strict=True))
    yield Figure(f"`POST /v1/validate`, {_CONNECTIONS} connections", rate, "requests/s")
    yield Figure("Its p99 latency", alone, "ms")
    yield Figure("p99 while long audits run / p99 alone", beside / alone, at_most=5)
