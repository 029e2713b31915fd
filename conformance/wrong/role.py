"""What the wrong buyer and the wrong seller share, with the faults that either can have."""

import json
import os
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

import mobee_proto as mp
from mobee_proto import trading
from mobee_proto._clients import relay
from mobee_proto._roles.wallet import cashu
from mobee_proto._wire import envelope, keys

PROFILE = os.environ["MOBEE_PROFILE"]
MINT = os.environ["MOBEE_MINT"]
REMOTE = os.environ["MOBEE_REMOTE"]
HOME = Path(os.environ.get("MOBEE_SELLER_HOME") or os.environ["MOBEE_BUYER_HOME"])
AT_START = int(time.time())


def has(fault):
    return fault in sys.argv[1:]


if has("trusts-signatures"):
    relay.authentic = lambda event: True
    envelope.authenticate = lambda event: []
if has("silence-is-absence"):
    relay.Timeouts = partial(relay.Timeouts, silence=2, pauses=())
if has("ignores-fee"):
    cashu.fee = lambda rates: 0


def kind(cls):
    return trading.kind_of(cls, profile=PROFILE)


def tag_values(event):
    return [part for tag in event["tags"] for part in tag[1:]]


class Role:
    def __init__(self, name):
        self.secret = os.environ[f"MOBEE_{name}_KEY"]
        self.pubkey = trading.public_key(self.secret)
        self.relay = trading.Relay(os.environ["MOBEE_RELAY"], self.secret)
        self.wallet = trading.Wallet(HOME, self.secret, MINT)
        self._confirmed = set()

    def attempt(self, step):
        try:
            return step()
        except (trading.Stop, OSError, WebSocketException) as error:
            print(error, file=sys.stderr)
            return None

    def path(self, offer, name):
        return HOME / f"{offer.id}.{name}"

    def first_time(self, offer, name):
        """Whether this home has not yet noted the name for the job. It now has."""
        with suppress(FileExistsError):
            self.path(offer, name).touch(exist_ok=False)
            return True
        return False

    def stored(self, offer, name):
        path = self.path(offer, name)
        return json.loads(path.read_text()) if path.exists() else None

    def store(self, offer, name, event):
        draft = self.path(offer, f"{os.getpid()}.tmp")
        draft.write_text(json.dumps(event))
        draft.rename(self.path(offer, name))

    def sign(self, draft):
        event = mp.sign(draft, self.secret, profile=PROFILE)
        if not has("extra-tag"):
            return event
        read = envelope.read(event)
        longer = msgspec.structs.replace(read, tags=[*read.tags, ["client", "wrong"]])
        return envelope.as_dict(envelope.signed_event(longer, keys.private_key(self.secret)))

    def send(self, event):
        if event["id"] in self._confirmed:
            return
        if has("sends-once-and-hangs-up"):
            self._confirmed.add(event["id"])
            with connect(os.environ["MOBEE_RELAY"], proxy=None) as connection:
                connection.send(json.dumps(["EVENT", event]))
            return
        if has("ignores-rate-limit"):
            with connect(os.environ["MOBEE_RELAY"], proxy=None) as connection:
                while True:
                    connection.send(json.dumps(["EVENT", event]))
                    if json.loads(connection.recv())[2]:
                        break
                    time.sleep(0.2)
        self.relay.publish(event)
        self._confirmed.add(event["id"])

    def _needs_key(self, event):
        with connect(os.environ["MOBEE_RELAY"], proxy=None) as connection:
            connection.send(json.dumps(["EVENT", event]))
            return json.loads(connection.recv())[0] == "AUTH"

    def say(self, offer, name, draft=None):
        """Sends the job's one event of this name, which is the draft if none is stored."""
        event = self.stored(offer, name)
        if event is None and draft is None:
            return None
        if event is None:
            event = self.sign(draft)
            if has("signs-anew-after-challenge") and self._needs_key(event):
                time.sleep(1)
                event = self.sign(draft)
            if has(f"stores-{name}-after-sending"):
                self.send(event)
            self.store(offer, name, event)
        self.send(event)
        return mp.decode(event)

    def terms(self, offer, claim, commit):
        return mp.receipt_preimage(
            job_hash=mp.job_hash(offer.id, offer.task, offer.amount, profile=PROFILE),
            offer_id=offer.id,
            amount=offer.amount,
            buyer=offer.author,
            seller=claim.author,
            delivery_hash=commit,
            creq_hash=mp.creq_hash(claim.creq),
            profile=PROFILE,
        )
