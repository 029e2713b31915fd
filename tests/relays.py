"""A scripted relay, for the faults that a real one cannot be made to show."""

import json
import threading
from contextlib import suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from mobee_proto._clients import relay_pace
from mobee_proto._clients.relay import Relay, Timeouts

# For a relay that is scripted to stay silent. Where an answer must come, use the default.
HASTY = Timeouts(silence=0.3, pauses=(0.01,), total=5)


def matches(wanted, event):
    fields = {"ids": "id", "authors": "pubkey", "kinds": "kind"}
    return (
        all(event[field] in wanted[key] for key, field in fields.items() if key in wanted)
        and wanted.get("since", 0) <= event["created_at"] <= wanted.get("until", 2**53)
        and all(
            any(tag[0] == key[1:] and tag[1] in values for tag in event["tags"])
            for key, values in wanted.items()
            if key.startswith("#")
        )
    )


def publish(url, drafts, key=None):
    with Relay(url, key) as relay:
        for draft in drafts:
            assert relay.publish(draft.json().encode()).outcome == "stored"


class ScriptedRelay:
    """Honest until told otherwise, and it verifies nothing.

    `script(peer, frame)` sees each frame first, and returns True if it has dealt with it.
    `cap` silently limits each answer. `frames` holds all that clients sent.
    """

    def __init__(self, events=(), *, cap=None, script=None):
        self.events = [each if isinstance(each, dict) else each.signed() for each in events]
        self.cap, self.script = cap, script
        self.frames, self.peers = [], []

    def __enter__(self):
        self._server = serve(
            self._handle, "127.0.0.1", 0, close_timeout=0.1, process_request=self.handshake
        )
        self.url = f"ws://127.0.0.1:{self._server.socket.getsockname()[1]}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.drop()
        self._server.shutdown()
        # A wait that this relay asked for must not bind the next one to get its port.
        for url, pubkey in list(relay_pace._PACES):
            if url == self.url:
                del relay_pace._PACES[url, pubkey]

    def drop(self):
        for peer in list(self.peers):
            peer.close()

    def stored(self, *filters):
        found = {}
        for wanted in filters:
            newest = sorted(self.events, key=lambda event: -event["created_at"])
            most = min(wanted.get("limit", 2**53), self.cap or 2**53)
            found |= {id(e): e for e in [e for e in newest if matches(wanted, e)][:most]}
        return list(found.values())

    def store(self, event):
        if event not in self.events:
            self.events.append(event)
        for peer in list(self.peers):
            for name, filters in list(peer.subscriptions.items()):
                if any(matches(wanted, event) for wanted in filters):
                    peer.send("EVENT", name, event)

    def handshake(self, socket, request):
        """An HTTP response that turns the client away, or None to let it in."""

    def greet(self, peer):
        """What the relay says when a client connects: nothing."""

    def answer(self, peer, frame):
        """What an honest relay does."""
        if frame[0] == "REQ":
            peer.subscriptions[frame[1]] = frame[2:]
            for event in self.stored(*frame[2:]):
                peer.send("EVENT", frame[1], event)
            peer.send("EOSE", frame[1])
        elif frame[0] == "CLOSE":
            peer.subscriptions.pop(frame[1], None)
        elif frame[0] == "EVENT":
            self.store(frame[1])
            peer.send("OK", frame[1]["id"], True, "")

    def _handle(self, socket):
        peer = Peer(self, socket)
        self.peers.append(peer)
        self.greet(peer)
        with suppress(ConnectionClosed):
            for text in socket:
                self.frames.append(frame := json.loads(text))
                if not (self.script and self.script(peer, frame)):
                    self.answer(peer, frame)
        self.peers.remove(peer)


class Peer:
    def __init__(self, relay, socket):
        self.relay, self.socket, self.subscriptions = relay, socket, {}

    def send(self, *frame):
        """Returns True, so that a script can end in it."""
        with suppress(ConnectionClosed):
            self.socket.send(json.dumps(frame))
        return True

    def close(self):
        self.socket.close()
        return True
