"""No call outlasts its timeout, whatever the network does."""

import os
import select
import signal
import socket
import socketserver
import ssl
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from mobee_proto._clients.relay import Relay
from tests.relays import HASTY, ScriptedRelay
from tests.support import COMMAND, PATIENCE
from tests.tls import tls_front
from tools.drafts import BUYER, Draft

NOTE = Draft(BUYER, 1785000000, 1, [], "hello")
NOTES = {"kinds": [1]}


@pytest.fixture
def secure(tmp_path, monkeypatch):
    """A relay with one note, and its `wss` URL."""
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    with ScriptedRelay([NOTE]) as relay, tls_front(relay.url, tmp_path / "authority.pem") as url:
        yield relay, url


def outcome(url, timeouts=None):
    with Relay(url, None, timeouts) as relay:
        return relay.query(NOTES).outcome


def test_one_thread_has_a_tls_connection_to_itself(secure, monkeypatch):
    users = {}

    def watched(method):
        def call(self, *arguments):
            if not self.server_side:
                users.setdefault(self, set()).add(threading.get_ident())
            return method(self, *arguments)

        return call

    for kind, names in {ssl.SSLObject: ["read", "write"], ssl.SSLSocket: ["recv", "send"]}.items():
        for name in names:
            monkeypatch.setattr(kind, name, watched(getattr(kind, name)))
    assert outcome(secure[1]) == "present"
    assert [len(threads) for threads in users.values()] == [1]


def test_many_handshakes_at_once_with_a_server_that_never_hangs_up(secure):
    with ThreadPoolExecutor(16) as pool:
        assert set(pool.map(outcome, [secure[1]] * 48, timeout=PATIENCE)) == {"present"}


def test_an_untrusted_certificate_is_named(secure, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    with Relay(secure[1]) as relay:
        assert "certificate verify failed" in relay.query(NOTES).gap


def test_a_relay_that_stops_reading_blocks_no_send():
    released = threading.Event()

    class Deaf(ScriptedRelay):
        def greet(self, peer):
            peer.socket.recv_flow_control.acquire()  # The server's reader stops at this lock.
            released.wait(PATIENCE)
            peer.socket.recv_flow_control.release()

    # More than the kernel's buffers take, even when compressed.
    huge = {"kinds": [1], "search": os.urandom(12_000_000).hex()}
    with Deaf() as deaf, Relay(deaf.url, None, HASTY) as relay, ThreadPoolExecutor() as pool:
        try:
            answer = pool.submit(relay.query, huge).result(PATIENCE / 4)
        finally:
            released.set()
    assert answer.outcome == "unanswered"


def test_a_lookup_that_never_ends_holds_up_neither_the_call_nor_the_exit():
    program = """
import socket, threading
from mobee_proto._clients.relay import Relay, Timeouts
socket.getaddrinfo = lambda *_, **__: threading.Event().wait()
print(Relay("ws://localhost:1", None, Timeouts(0.2, ())).query({"kinds": [1]}).gap)
"""
    output = subprocess.check_output([sys.executable, "-c", program], timeout=PATIENCE / 4)
    assert b"timed out" in output


def test_ctrl_c_ends_a_handshake_that_stalls():
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"wss://127.0.0.1:{server.getsockname()[1]}"
        server.settimeout(PATIENCE)
        command = [*COMMAND, "audit", "--relay", url]
        with subprocess.Popen(command, stderr=subprocess.PIPE) as child, server.accept()[0]:
            child.send_signal(signal.SIGINT)
            errors = child.communicate(timeout=PATIENCE)[1]
    assert (child.returncode, b"Traceback" in errors) == (130, False)


def test_a_ping_is_answered_while_the_caller_does_something_else():
    with ScriptedRelay([NOTE]) as scripted, Relay(scripted.url) as relay:
        relay.query(NOTES)
        assert scripted.peers[0].socket.ping().wait(PATIENCE)


def test_an_event_is_not_lost_on_a_connection_that_the_relay_closed_while_it_was_idle():
    with ScriptedRelay() as scripted, Relay(scripted.url) as relay:
        before = set(threading.enumerate())
        relay.query(NOTES)
        started = set(threading.enumerate()) - before
        scripted.drop()
        for thread in started:  # Both ends have then seen the close.
            thread.join(PATIENCE)
        assert relay.publish(NOTE.json().encode()).outcome == "stored"


@contextmanager
def connect_proxy(port):
    """An HTTP proxy that leads every CONNECT to this loopback port. It notes what was asked."""

    class Tunnel(socketserver.BaseRequestHandler):
        def handle(self):
            proxy.asked.append(self.request.recv(65536).split()[1].decode())
            self.request.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
            with socket.create_connection(("127.0.0.1", port)) as relay:
                other = {relay: self.request, self.request: relay}
                while True:
                    ready = select.select(list(other), [], [])[0][0]
                    if not (data := ready.recv(65536)):
                        return
                    other[ready].sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Tunnel) as proxy:
        proxy.asked, proxy.daemon_threads = [], True
        threading.Thread(target=proxy.serve_forever, args=[0.01], daemon=True).start()
        yield proxy
        proxy.shutdown()


def test_the_environments_proxy_is_used_but_not_for_loopback(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with ScriptedRelay([NOTE]) as relay, connect_proxy(port := urlsplit(relay.url).port) as proxy:
        monkeypatch.setenv("https_proxy", f"http://127.0.0.1:{proxy.server_address[1]}")
        # This address is not taken for loopback, and the relay does not listen on it.
        assert outcome(f"ws://127.0.0.2:{port}") == "present"
        assert outcome(relay.url) == "present"
    assert proxy.asked == [f"127.0.0.2:{port}"]
