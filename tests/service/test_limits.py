"""What a slow client can make the service hold."""

import asyncio
import select
import socket
import subprocess
import sys
import threading
import tracemalloc
from contextlib import ExitStack, contextmanager, suppress
from urllib.parse import urlsplit

import httpx
import pytest

from mobee_proto._service import app, page
from tests.support import PATIENCE
from tools.trades import Trade

IMPATIENT = """
from mobee_proto._cli import main
from mobee_proto._service import limits

limits.STALL_SECONDS, limits.TRANSFER_SECONDS = {}, {}
main(["serve", "--port", "0"])
"""
MIB = 1 << 20


@contextmanager
def serving(stall_seconds, transfer_seconds):
    command = [sys.executable, "-c", IMPATIENT.format(stall_seconds, transfer_seconds)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as server:
        try:
            yield server.stdout.readline().split()[-1].decode(), server
        finally:
            server.terminate()


def upload(url, length, body):
    connection = socket.create_connection((urlsplit(url).hostname, urlsplit(url).port), PATIENCE)
    head = f"POST /v1/audit HTTP/1.1\r\nHost: a\r\nContent-Length: {length}\r\n\r\n"
    connection.sendall(head.encode() + body)
    return connection


def post(url, body):
    return httpx.post(url, content=body, timeout=PATIENCE, trust_env=False)


def test_an_upload_that_stalls_is_answered_and_closed():
    with serving(0.2, 9999) as (url, _), upload(url, 9, b"[") as connection:
        assert connection.makefile("rb").read().startswith(b"HTTP/1.1 408")


def test_an_upload_that_trickles_is_cut_off():
    with serving(9999, 0.3) as (url, _), upload(url, 1000, b"[") as connection:
        with suppress(ConnectionError):
            while not select.select([connection], [], [], 0.05)[0]:
                connection.sendall(b" ")
        assert connection.recv(100).startswith(b"HTTP/1.1 408")


def test_stalled_uploads_hold_only_so_much_and_shut_out_no_small_request():
    large = b" " * 31 * MIB
    with serving(9999, 9999) as (url, _):
        with ExitStack() as stack:
            stalled = [stack.enter_context(upload(url, 32 * MIB, large)) for _ in range(7)]
            for _ in range(3):  # Four fit.
                [refused, *_] = select.select(stalled, [], [], PATIENCE)[0]
                answer = refused.makefile("rb").read()
                assert answer.startswith(b"HTTP/1.1 503")
                assert b"retry-after" in answer
                stalled.remove(refused)
            padded = Trade().offer.json().ljust(MIB)
            assert post(f"{url}/v1/validate", padded).json()["valid"]
        # Once they have gone, there is room again. A blank body is refused only when it is whole.
        assert any(post(f"{url}/v1/audit", large).status_code == 400 for _ in range(20))


@pytest.mark.parametrize("piece", [b"%20", b"&a=1"])
def test_reading_a_form_takes_little_more_memory_than_the_form(piece):
    page.initial(None)  # This loads the templates.
    body = b"events=" + piece * 200_000
    tracemalloc.start()
    try:
        page.submitted(body)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 8 * len(body)


def test_five_pastes_are_never_checked_at_once(monkeypatch):
    five_at_once = threading.Barrier(5, timeout=0.5)

    def wait_for_the_others(body):
        with suppress(threading.BrokenBarrierError):
            five_at_once.wait()
        return 200, ""

    async def paste_five_times():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app.application())) as client:
            await asyncio.gather(*(client.post("http://test/", content="a") for _ in range(5)))

    monkeypatch.setattr(page, "submitted", wait_for_the_others)
    asyncio.run(paste_five_times())
    assert five_at_once.broken


def test_a_long_answer_comes_whole_and_is_dropped_if_it_is_not_read():
    body = "".join(f'{{"id":"{number:064x}"}}\n' for number in range(8000)).encode()
    with serving(1, 9999) as (url, server):
        whole = post(f"{url}/v1/audit", body)
        assert whole.json()["totals"]["rejected"] == 8000
        with upload(url, len(body), body) as connection:
            assert select.select([server.stderr], [], [], PATIENCE)[0]
            assert len(connection.makefile("rb").read()) < len(whole.content)
