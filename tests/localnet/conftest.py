"""The relay and the git host of `localnet --deployed`, and a client that uses nothing of ours."""

import json
import time
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from websockets.sync.client import connect

from mobee_proto._localnet.deployed import certificates, hosting
from tests.support import PATIENCE
from tools.drafts import Draft


def event(key, kind=3401, tags=(), content="", age=0):
    return Draft(key, int(time.time()) - age, kind, list(tags), content).signed()


class Client:
    def __init__(self, socket, url):
        self.socket, self.url = socket, url
        label, self.challenge = self.receive()
        assert label == "AUTH"

    def send(self, *frame):
        self.socket.send(json.dumps(frame))

    def receive(self):
        return json.loads(self.socket.recv(PATIENCE))

    def ask(self, *frame):
        self.send(*frame)
        return self.receive()

    def proof(self, key, kind=22242, age=0, **tags):
        tags = {"relay": self.url, "challenge": self.challenge} | tags
        return event(key, kind, map(list, tags.items()), age=age)

    def publish(self, signed):
        """The relay's reason for refusing the event, or None if it takes it."""
        label, event_id, is_taken, reason = self.ask("EVENT", signed)
        assert (label, event_id) == ("OK", signed["id"])
        return None if is_taken else reason

    def subscribe(self, *filters, name="open"):
        """The stored events, or the reason for which the request is closed."""
        events = []
        frame = self.ask("REQ", name, *filters)
        while frame[0] == "EVENT":
            assert frame[1] == name
            events.append(frame[2])
            frame = self.receive()
        if frame[0] == "CLOSED":
            return frame[2]
        assert frame == ["EOSE", name]
        return events

    def query(self, *filters):
        answer = self.subscribe(*filters, name="once")
        self.send("CLOSE", "once")
        return answer


@pytest.fixture
def host(tmp_path):
    """Its `client(key)` is a new connection, which has proved the key if one is given."""
    files = certificates.issue(tmp_path)
    with hosting.relay_and_git_host(tmp_path, files) as addresses, ExitStack() as stack:

        def client(key=None):
            socket = connect(addresses.relay, proxy=None, max_queue=None)
            made = Client(stack.enter_context(socket), addresses.relay)
            if key:
                assert made.ask("AUTH", made.proof(key))[2] is True
            return made

        yield SimpleNamespace(**vars(addresses), authority=files.authority, client=client)
