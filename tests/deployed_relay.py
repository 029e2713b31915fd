"""A relay with the rules of the one that upstream deploys, as spec/relays.md lists them."""

import math
import secrets
import threading
import time
from collections import Counter

from mobee_proto import validate
from tests.relays import ScriptedRelay, matches

WRAP = 1059
_AUTH = 22242


class _Windows:
    """At most `limit` uses by each key in a fixed window, which opens with its first use."""

    def __init__(self, limit, seconds):
        self._limit, self._seconds = limit, seconds
        self._ends, self._uses = {}, Counter()
        self._lock = threading.Lock()

    def use(self, key):
        """Counts a use. Returns the whole seconds to wait if it is over the limit, or else 0."""
        with self._lock:
            now = time.monotonic()
            if now >= self._ends.get(key, 0):
                self._ends[key] = now + self._seconds
                self._uses[key] = 0
            self._uses[key] += 1
            return math.ceil(self._ends[key] - now) if self._uses[key] > self._limit else 0


class DeployedRelay(ScriptedRelay):
    """`refused` counts each refusal by its prefix, such as `rate-limited` or `restricted`.

    `requests` and `writes` are each a number and a window in seconds. An event's time must be
    within `skew` seconds of `now()`. `kinds` are those that it takes, or None for all.
    `events` and `store` fill it past these rules, and `script` works as in `ScriptedRelay`.
    """

    def __init__(
        self,
        events=(),
        *,
        requests=(50, 5),
        writes=(60, 60),
        cap=1000,
        skew=900,
        now=time.time,
        kinds=None,
        script=None,
    ):
        super().__init__(events, cap=cap, script=script)
        self._requests, self._writes = _Windows(*requests), _Windows(*writes)
        self.skew, self.now, self.kinds = skew, now, kinds
        self.refused = Counter()

    def greet(self, peer):
        peer.key, peer.challenge = None, secrets.token_hex(8)
        peer.send("AUTH", peer.challenge)

    def stored(self, *filters):
        """The page is cut first, and `#t` is applied to what is left."""
        found = {}
        for wanted in filters:
            page = super().stored({key: wanted[key] for key in wanted if key != "#t"})
            found |= {id(event): event for event in page if matches(wanted, event)}
        return list(found.values())

    def answer(self, peer, frame):
        if frame[0] == "AUTH":
            self._authenticate(peer, frame[1])
        elif frame[0] == "EVENT":
            self._write(peer, frame[1])
        elif frame[0] in ("REQ", "COUNT"):
            self._read(peer, frame)
        else:
            super().answer(peer, frame)

    def _refuse(self, peer, *frame):
        """Sends a frame whose last part is the reason."""
        self.refused[frame[-1].partition(":")[0]] += 1
        peer.send(*frame)

    def _authenticate(self, peer, proof):
        is_right = proof["kind"] == _AUTH and ["challenge", peer.challenge] in proof["tags"]
        if is_right and abs(proof["created_at"] - time.time()) <= 60 and validate(proof).valid:
            peer.key = proof["pubkey"]
            peer.send("OK", proof["id"], True, "")
        else:
            self._refuse(peer, "OK", proof["id"], False, "auth-required: verification failed")

    def _write(self, peer, event):
        if peer.key is None:
            reason = "auth-required: not authenticated"
        elif wait := self._requests.use(peer.key) or self._writes.use(peer.key):
            self._refuse(peer, "NOTICE", f"rate-limited: quota exceeded; retry in {wait}s")
            return
        elif event["kind"] != WRAP and event["pubkey"] != peer.key:
            reason = "invalid: the event is not by the authenticated key"
        elif self.kinds is not None and event["kind"] not in self.kinds:
            reason = "restricted: unknown event kind"
        elif abs(event["created_at"] - self.now()) > self.skew:
            reason = "invalid: the event's time is too far from the relay's"
        else:
            super().answer(peer, ["EVENT", event])
            return
        self._refuse(peer, "OK", event["id"], False, reason)

    def _read(self, peer, frame):
        label, name, *filters = frame
        if peer.key and (wait := self._requests.use(peer.key)):
            self._refuse(peer, "CLOSED", name, f"rate-limited: quota exceeded; retry in {wait}s")
        elif len(filters) > 10:
            self._refuse(peer, "CLOSED", name, "invalid: too many filters")
        elif any(_may_match_wraps(f) and f.get("#p") != [peer.key] for f in filters):
            self._refuse(peer, "CLOSED", name, "restricted: wraps are for their recipient")
        elif label == "COUNT":
            peer.send("COUNT", name, {"count": len(self.stored(*filters))})
        else:
            if peer.key:  # A stranger's subscription stays open, and hears nothing.
                peer.subscriptions[name] = filters
            for event in self.stored(*filters):
                if event["kind"] != WRAP or ["p", peer.key] in event["tags"]:
                    peer.send("EVENT", name, event)
            peer.send("EOSE", name)


def _may_match_wraps(wanted):
    if "kinds" in wanted:
        return WRAP in wanted["kinds"]
    return "ids" not in wanted
