"""Scripts for a relay, and a go-between for the real mint."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx

from mobee_proto._clients.mint_pace import pace_of
from mobee_proto._roles import failpoints
from mobee_proto._roles.wallet import keysets

AWARD, ACCEPT, RESULT, RECEIPT, WRAP = 3405, 3406, 3403, 3400, 1059

LOCKED = (400, {"code": 0, "detail": "database is locked"})  # Nutshell's passing error.


def sends(relay, kind):
    return [f[1] for f in relay.frames if f[0] == "EVENT" and f[1]["kind"] == kind]


def on_event(kind, reply=None, store=False):
    """With no `reply`, the connection drops before the OK."""

    def script(peer, frame):
        if frame[0] != "EVENT" or frame[1]["kind"] != kind:
            return False
        if store:
            peer.relay.store(frame[1])
        return peer.send("OK", frame[1]["id"], False, reply) if reply else peer.close()

    return script


def on_request(chosen=lambda wanted: True, how="CLOSED"):
    def script(peer, frame):
        if frame[0] != "REQ" or not chosen(frame[2]):
            return False
        said = {"CLOSED": ("CLOSED", frame[1], "error: busy"), "empty": ("EOSE", frame[1])}
        return how == "silence" or (peer.close() if how == "drop" else peer.send(*said[how]))

    return script


def refuse_counts(peer, frame):
    """A crowded second makes a client ask for a count, and it would sit out a silence."""
    return frame[0] == "COUNT" and peer.send("NOTICE", "no counts")


def asks_for(kind):
    return lambda wanted: kind in wanted.get("kinds", ())


def both(*scripts):
    return lambda peer, frame: any(script(peer, frame) for script in scripts)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        between, path = self.server, self.path.removeprefix("/v1/")
        between.requests.append((path, json.loads(body or "null")))

        def forward():
            json_body = {"Content-Type": "application/json"}
            reply = between.client.request(self.command, self.path, content=body, headers=json_body)
            between.statuses.append(reply.status_code)
            return reply.status_code, reply.json()

        forward.request = json.loads(body or "null")

        fault = next((f for start, f in between.faults.items() if path.startswith(start)), None)
        answer = fault(forward) if fault else forward()
        if not answer:
            return
        with suppress(ConnectionError):  # The role may have been killed.
            data = json.dumps(answer[1]).encode()
            self.send_response_only(answer[0])
            headers = {"Date": self.date_time_string()} | (answer[2:] or [{}])[0]
            for name, value in headers.items():
                self.send_header(name, value)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data)

    do_GET = do_POST

    def log_message(self, *_):
        pass


@contextmanager
def go_between(mint):
    """`faults[path](forward)` gives a status, a body and perhaps headers, or None to hang up."""
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server,
        httpx.Client(base_url=mint, trust_env=False, verify=False, timeout=120) as client,
    ):
        server.client, server.faults, server.requests, server.statuses = client, {}, [], []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
            forget_mints()  # The port may come round again.


def forget_mints():
    """As if the role were started again."""
    keysets._lists.clear()
    keysets._keyset.cache_clear()
    pace_of.cache_clear()


def altering(change):
    def fault(forward):
        status, body = forward()
        change(body)
        return status, body

    return fault


@contextmanager
def stalling(between, path, error):
    """Within the block, each request gets the error, and stalls on its way to the mint.

    The value lets the first of them arrive, at any later time.
    """
    stalled = []
    between.faults[path] = lambda forward: stalled.append(forward) or error

    def arrive(expected=200):
        assert stalled[0]()[0] == expected
        return True

    yield arrive
    del between.faults[path]


def lose_answer(forward):
    assert forward()[0] == 200


def lose_request(forward):
    return None


@contextmanager
def at_failpoint(name, action):
    """Within the block, a role in this process calls `action` when it reaches the failpoint."""

    def listener(reached):
        if reached == name:
            action()

    failpoints.listeners.append(listener)
    try:
        yield
    finally:
        failpoints.listeners.remove(listener)
