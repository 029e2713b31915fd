"""Go-betweens for the relay and the mint, which lose, delay, repeat, reorder and refuse."""

import json
import random
import threading
import time
from collections import Counter
from contextlib import contextmanager, suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect
from websockets.sync.server import serve

from tests.money.faults import LOCKED, go_between

SILENCE = 0.5  # How long a role waits for the relay while there are faults, in seconds.
_MINT_ERRORS = [
    LOCKED,
    (400, {"code": 11002, "detail": "proofs are pending"}),
    (400, {"code": 11001, "detail": "Token already spent."}),
    (429, {"detail": "Rate limit exceeded."}),
    (502, "Bad Gateway"),
]


class Weather:
    """Decides each fault from the seed and from how many like requests there have been."""

    def __init__(self, seed):
        self._seed = seed
        self._asked = Counter()
        self._lock = threading.Lock()
        self._late = []
        self.is_stormy = True
        self.faults = Counter()

    def dice(self, subject):
        with self._lock:
            self._asked[subject] += 1
            return random.Random(f"{self._seed} {subject} {self._asked[subject]}")

    def fault(self, server, subject, rate, choices):
        dice = self.dice(f"{server} {subject}")
        if not self.is_stormy or dice.random() >= rate:
            return None
        chosen = dice.choice(choices)
        self.faults[f"{server}: {chosen}"] += 1
        return chosen

    def delay(self, deliver):
        self._late.append(deliver)

    def deliver_late(self, rate=1):
        """Lets some of the delayed requests arrive, in any order."""
        dice = self.dice("late")
        with self._lock:
            due = [deliver for deliver in self._late if dice.random() < rate]
            self._late = [deliver for deliver in self._late if deliver not in due]
        dice.shuffle(due)
        for deliver in due:
            deliver()


@contextmanager
def faulty_mint(url, weather):
    """`signed` lists the requests that the mint signed. `invoices` has each invoice's quote."""

    def pass_on(path, forward):
        def send():
            status, body = forward()
            if status == 200 and path in ("swap", "mint/bolt11"):
                between.signed.append(forward.request)
            if status == 200 and path == "mint/quote":
                between.invoices[body["request"]] = body["quote"]
            return status, body

        weather.deliver_late(rate=0.15)
        rate = 0.5 if path in ("swap", "mint/bolt11") else 0.06
        choices = ["request lost", "reply lost", "error", "error after acting", "late", "repeated"]
        fault = weather.fault("mint", path, rate, choices)
        if fault in ("reply lost", "error after acting", "repeated"):
            send()
        if fault == "late":
            weather.delay(send)
        if fault in ("request lost", "reply lost"):
            return None
        if fault in ("error", "error after acting", "late"):
            return weather.dice("error").choice(_MINT_ERRORS)
        return send()

    with go_between(url) as between:
        between.signed, between.invoices = [], {}
        for path in ("swap", "mint/bolt11", "mint/quote", "checkstate", "restore", "key", "info"):
            between.faults[path] = lambda forward, path=path: pass_on(path, forward)
        yield between


@contextmanager
def faulty_relay(url, weather):
    def handle(client):
        with suppress(ConnectionClosed), connect(url, proxy=None, close_timeout=0.1) as relay:
            threading.Thread(target=_replies, args=[relay, client, weather], daemon=True).start()
            _requests(client, relay, url, weather)

    with serve(handle, "127.0.0.1", 0, close_timeout=0.1) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"ws://127.0.0.1:{server.socket.getsockname()[1]}"


def _requests(client, relay, url, weather):
    def publish(text):
        with connect(url, proxy=None) as other:
            other.send(text)
            other.recv()

    for text in client:
        label, subject, *_ = json.loads(text)
        fault = None
        if label == "EVENT":
            choices = ["request lost", "error", "late", "repeated"]
            fault = weather.fault("relay", subject["kind"], 0.12, choices)
        elif label == "REQ":
            fault = weather.fault("relay", label, 0.02, ["request lost", "error"])
        if fault == "late":
            weather.delay(lambda text=text: publish(text))
        if fault == "request lost":
            return
        if fault in ("error", "late"):
            refusal = ["CLOSED", subject] if label == "REQ" else ["OK", subject["id"], False]
            client.send(json.dumps([*refusal, "error: try again"]))
            continue
        for _ in range(2 if fault == "repeated" else 1):
            relay.send(text)


def _replies(relay, client, weather):
    """A stored event is never left out of an answer that ends well: that would be a lie."""
    held_back = []
    with suppress(ConnectionClosed):
        for text in relay:
            label = json.loads(text)[0]
            if label == "EVENT":
                fault = weather.fault("relay", "event", 0.1, ["repeated", "reordered"])
            else:
                rate = 0.12 if label == "OK" else 0.01
                fault = weather.fault("relay", label, rate, ["reply lost", "late", "repeated"])
            if fault == "reordered":
                held_back.append(text)
                continue
            if fault == "reply lost":
                client.close()
            if fault == "late":
                time.sleep(1.2 * SILENCE)
            frames = [text, *held_back] if label == "EVENT" else [*held_back, text]
            held_back = []
            for frame in frames * (2 if fault == "repeated" else 1):
                client.send(frame)
