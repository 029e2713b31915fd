"""A scripted relay with the rules of `localnet --deployed`, for what that one cannot be made to do.

It can start with old events, have small quotas and pages, and count its refusals.
"""

import secrets
import threading
from collections import Counter

from mobee_proto._localnet.deployed import rules
from mobee_proto._localnet.deployed.proofs import Refused, relay_key
from tests.relays import ScriptedRelay, matches

WRAP = 1059


class DeployedRelay(ScriptedRelay):
    """`refused` counts each refusal by its prefix, such as `rate-limited` or `restricted`.

    `requests` and `writes` are each a number and a window in seconds. `events` and `store` fill it
    past the rules, and `script` works as in `ScriptedRelay`.
    """

    def __init__(
        self, events=(), *, requests=rules.REQUESTS, writes=rules.WRITES, cap=1000, script=None
    ):
        super().__init__(events, cap=cap, script=script)
        self._rules = rules.Rules(requests, writes)
        self._rules_lock = threading.Lock()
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
        try:
            with self._rules_lock:
                self._admit(peer, frame)
        except Refused as error:
            self._refuse(peer, frame, error)
            return
        match frame:
            case ["AUTH", proof]:
                peer.send("OK", proof["id"], True, "")
            case ["COUNT", name, *filters]:
                peer.send("COUNT", name, {"count": len(self.stored(*filters))})
            case ["REQ", name, *filters]:
                self._serve(peer, name, filters)
            case _:
                super().answer(peer, frame)

    def _admit(self, peer, frame):
        match frame:
            case ["AUTH", proof]:
                peer.key = relay_key(proof, self.url, peer.challenge)
            case ["EVENT", event]:
                self._rules.admit_event(event, peer.key)
            case ["REQ" | "COUNT", _, *filters]:
                self._rules.admit_query(filters, peer.key)

    def _refuse(self, peer, frame, error):
        self.refused[str(error).partition(":")[0]] += 1
        if frame[0] in ("REQ", "COUNT"):
            peer.send("CLOSED", frame[1], str(error))
        elif isinstance(error, rules.RateLimited):
            peer.send("NOTICE", str(error))
        else:
            peer.send("OK", frame[1]["id"], False, str(error))

    def _serve(self, peer, name, filters):
        if peer.key:  # A stranger's subscription stays open, and hears nothing.
            peer.subscriptions[name] = filters
        for event in self.stored(*filters):
            if event["kind"] != WRAP or ["p", peer.key] in event["tags"]:
                peer.send("EVENT", name, event)
        peer.send("EOSE", name)
