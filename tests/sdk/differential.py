"""Feeds mutated, re-signed events to the Python package and to each SDK, and wants one answer.

    python -m tests.sdk.differential 1000000 --jobs 2

A batch has three rounds. All read the inputs, and must find the same rules at the same places. All
decode the valid events and write their fields again, and must give the same bytes or all refuse.
Then each signs some of what it wrote, and all must read that at the writer level.
"""

import argparse
import json
import random
import re
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import msgspec

from mobee_proto import InvalidEvent, decode, decode_payment, validate
from mobee_proto._conform.adapter.operations import OPERATIONS
from mobee_proto._wire.profiles import codec_of, get_profile
from tools.sdks import SDKS

from .adapters import ask
from .mutations import KEYS, Mutator

# Each batch starts each adapter several times, which a large batch makes cheap.
BATCH = 20_000
# Signatures are slow to make and to check, so only one written event in so many is signed.
SIGNED_SHARE = 10
# PAY-1 leaves CBOR keys that are not text open, and languages differ on which of those are equal.
LEFT_OPEN = re.compile(r"Duplicate map key: (?!\\*['\"])")
COMPARED = {
    "read": ("valid", "findings", "profile", "message"),
    "read-strict": ("valid", "findings", "profile", "message"),
    "payment-read": ("valid", "findings", "fields"),
    "creq-read": ("valid", "rules", "fields"),
    "content-unpack": ("valid", "rules", "fields", "commitment"),
    "normalise-mint": ("mint",),
    "decode": ("fields",),
    "write": ("kind", "tags", "content", "id"),
}
# These give no verdict. Each language refuses their bad input in its own words.
MAY_REFUSE = ("write", "normalise-mint")


def reference(operation, given):
    """The Python package's output, with its findings as the SDKs' adapters give theirs."""
    if operation.startswith("read"):
        strict = operation == "read-strict"
        verdict = validate(given["event"], profile=given.get("profile"), strict=strict)
        return msgspec.to_builtins(verdict)
    try:
        if operation == "payment-read":
            decode_payment(given["payload"])
        return OPERATIONS[operation](given)
    except ValueError as error:
        if operation in MAY_REFUSE:
            return {"error": str(error)}
        if not isinstance(error, InvalidEvent):
            raise
        return {"valid": False, "findings": msgspec.to_builtins(error.findings)}


def _plain(value):
    """The value without what is absent, which an output may spell in several ways."""
    if isinstance(value, dict):
        members = {key: _plain(member) for key, member in value.items()}
        return {key: m for key, m in members.items() if m is not False and m not in (None, [])}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value


def _place(pointer):
    """A pointer, up to a key that each language shortens or escapes in its own way."""
    steps = (pointer or "").split("/")
    is_plain = [step.isascii() and "\\" not in step and len(step) < 40 for step in steps]
    return "/".join(steps[: [*is_plain, False].index(False)])


def essence(operation, output):
    """What all must agree on."""
    if "error" in output:
        return {"refused": True} if operation in MAY_REFUSE else output
    kept = {key: output.get(key) for key in COMPARED[operation]}
    if operation.startswith("read") and not output["valid"]:
        kept["profile"] = kept["message"] = None
    if kept.get("findings"):
        places = {f"{found['rule']} {_place(found.get('pointer'))}" for found in kept["findings"]}
        kept["findings"] = sorted(places)
    return _plain(kept)


class Comparison:
    """Asks the reference and these adapters, which are by name, and keeps where they differ."""

    def __init__(self, adapters):
        self.adapters = adapters
        self.differences = []
        self.counts = Counter()

    def ask_all(self, requests):
        """The reference's outputs."""
        outputs = [reference(*request) for request in requests]
        self.counts.update(operation for operation, _ in requests)
        for name, adapter in self.adapters.items():
            answers = ask(adapter, requests)
            for (operation, given), ours, theirs in zip(requests, outputs, answers, strict=True):
                expected, actual = essence(operation, ours), essence(operation, theirs)
                if expected != actual and not LEFT_OPEN.search(json.dumps(ours)):
                    case = {"op": operation, "input": given, "python": expected, name: actual}
                    self.differences.append(case)
        return outputs

    def run(self, requests):
        outputs = self.ask_all(requests)
        for output in outputs:
            self.counts.update({found["rule"] for found in output.get("findings", ())})
        valid = [
            given
            for (_, given), output in zip(requests, outputs, strict=True)
            if output.get("valid") and output.get("message")
        ]
        decoded = self.ask_all([("decode", given) for given in valid])
        writes = [_write_input(*pair) for pair in zip(valid, decoded, strict=True)]
        writes = [given for given in writes if get_profile(given["profile"]).writable]
        written = self.ask_all([("write", given) for given in writes])
        drafts = [
            given | output | {"secret_key": KEYS[given["pubkey"]].secret}
            for given, output in zip(writes, written, strict=True)
            if "error" not in output and given["pubkey"] in KEYS
        ]
        self._read_each_others(drafts[::SIGNED_SHARE])
        return self

    def _read_each_others(self, drafts):
        """All wrote these drafts alike. Each now signs them, and all read the signed events."""
        keys = ("created_at", "kind", "tags", "content")
        requests = [("sign", {k: draft[k] for k in (*keys, "secret_key")}) for draft in drafts]
        signers = {"python": [reference(*request) for request in requests]}
        signers |= {name: ask(adapter, requests) for name, adapter in self.adapters.items()}
        for name, signatures in signers.items():
            events = [
                {k: draft[k] for k in keys} | {k: signed.get(k) for k in ("id", "pubkey", "sig")}
                for draft, signed in zip(drafts, signatures, strict=True)
            ]
            reads = [("read-strict", {"event": json.dumps(event)}) for event in events]
            for event, output in zip(events, self.ask_all(reads), strict=True):
                self.counts["signed"] += 1
                if not output["valid"]:
                    self.differences.append({"signer": name, "event": event, "python": output})


def _write_input(given, decoded):
    message = decode(given["event"], profile=given.get("profile"))
    return {
        "profile": message.profile,
        "message": codec_of(message).key,
        "fields": decoded["fields"],
        "pubkey": message.author,
        "created_at": message.created_at,
    }


def compare(adapters, seed, size=BATCH):
    mutator = Mutator(random.Random(seed))
    return Comparison(adapters).run([mutator.request() for _ in range(size)])


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.sdk.differential", description=__doc__)
    parser.add_argument("count", type=int, help=f"of inputs, rounded up to batches of {BATCH}")
    parser.add_argument("--sdk", action="append", choices=[sdk.name for sdk in SDKS])
    parser.add_argument("--seed", type=int, default=1, help="of the first batch")
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    chosen = [sdk for sdk in SDKS if sdk.name in (arguments.sdk or [sdk.name])]
    adapters = {sdk.name: sdk.adapter() for sdk in chosen}
    seeds = range(arguments.seed, arguments.seed + len(range(0, arguments.count, BATCH)))
    counts, differences = Counter(), 0
    with ProcessPoolExecutor(arguments.jobs) as pool:
        for seed, batch in zip(seeds, pool.map(partial(compare, adapters), seeds), strict=True):
            for difference in batch.differences:
                print(json.dumps({"seed": seed, **difference}), flush=True)
            counts += batch.counts
            differences += len(batch.differences)
            print(f"seed {seed}: {differences} differences so far", file=sys.stderr)
    for name, count in sorted(counts.items()):
        print(f"{count:>9,} {name}", file=sys.stderr)
    print(f"{len(seeds) * BATCH:,} inputs, {differences:,} differences", file=sys.stderr)
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())
