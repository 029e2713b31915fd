"""This package's adapter, with one deliberate flaw. The suite must catch each by its verdicts.

    mobee-proto conform -- python conformance/wrong/adapter.py trusts-stated-id

With no argument, it lists the flaws.
"""

import base64
import json
import re
import sys
from hashlib import sha256

import cbor2
import msgspec

from mobee_proto._conform.adapter.operations import OPERATIONS as RIGHT
from mobee_proto._conform.adapter.operations import reading
from mobee_proto._conform.adapter.serving import serve
from mobee_proto._wire import envelope, keys
from mobee_proto._wire.checker import Checked, checker
from mobee_wire._registry import CLASSES


def before(change, *names):
    """Operations that work on a changed input."""
    return {name: lambda given, name=name: RIGHT[name](change(given)) for name in names}


def after(change, *names):
    """Operations whose output is changed."""
    return {name: lambda given, name=name: change(RIGHT[name](given), given) for name in names}


def repairing(repair):
    """A reader that repairs the tags of an authentic event that it should refuse."""

    def read(given):
        verdict = RIGHT["read"](given)
        if verdict["valid"] or not RIGHT["verify"](given)["valid"]:
            return verdict
        event, checked = envelope.parse(given["event"].encode()), Checked([])
        repaired = msgspec.structs.replace(event, tags=repair(event.tags))
        checker(given.get("profile"), False).read_message(repaired, checked)
        return reading(checked)

    return {"read": read}


def respelling(pattern, change):
    def spell(text):
        return change(text) if re.fullmatch(pattern, text) else text

    return repairing(lambda tags: [[spell(text) for text in tag] for tag in tags])


def overlooking(rule, *names):
    return after(lambda out, _: out | {"valid": True} if out["rules"] == [rule] else out, *names)


def serialising(dump):
    def event_id(given):
        parts = [given[key] for key in ("pubkey", "created_at", "kind", "tags", "content")]
        return {"id": sha256(dump([0, *parts]).encode()).hexdigest()}

    return {"event-id": event_id} | after(lambda out, given: out | event_id(given | out), "write")


def compact(value, **options):
    return json.dumps(value, separators=(",", ":"), **options)


def as_go_does(value):
    text = compact(value, ensure_ascii=False)
    return re.sub("[<>&\u2028\u2029]", lambda found: f"\\u{ord(found[0]):04x}", text)


def by_stated_id(output, given):
    if output["rules"] != ["event.id"]:
        return output
    event = json.loads(given["event"])
    signed = keys.verify(event["pubkey"], bytes.fromhex(event["id"]), event["sig"])
    return output | {"valid": signed}


def by_position(output, given):
    fields, tags = output["fields"], json.loads(given["event"])["tags"]
    if "claim_id" not in fields:
        return output
    values = [tag[-1] if len(tag) < 2 else tag[1] for tag in tags[1:5]]
    return {"fields": dict(zip(["offer_id", "claim_id", "buyer", "seller"], values, strict=True))}


def renaming(message, other):
    def parse_as(given):
        return {"taken": read["read"](given)["message"] == given["message"]}

    read = after(
        lambda out, _: out | {"message": other} if out["message"] == message else out, "read"
    )
    return read | {"parse-as": parse_as}


def with_kinds(change):
    return lambda out, _: {"filters": [f | {"kinds": change(f["kinds"])} for f in out["filters"]]}


def counting_events(output, _):
    jobs = output["jobs"].values()
    awarded = sum(len(job["awards"] + job["accepts"] + job["ambiguous"]) for job in jobs)
    return output | {"totals": output["totals"] | {"awarded": awarded}}


def first_of_each_id(given):
    first = {}
    for text in given["events"]:
        first.setdefault(json.loads(text)["id"], text)
    return given | {"events": list(first.values())}


def first_of_each_tag(tags):
    return [tag for i, tag in enumerate(tags) if tag[0] == "p" or tag not in tags[:i]]


def without_partial_group(tags):
    names = {"job-class", "target-repo", "base", "accepts"}
    whole = names <= {tag[0] for tag in tags}
    return tags if whole else [tag for tag in tags if tag[0] not in names]


def closed_codes(output, given):
    if not output["valid"] or output["message"] != "feedback":
        return output
    code = RIGHT["decode"](given)["fields"]["reason_code"]
    return output | {"valid": code is None or code in CLASSES["reason_code"]}


def encoded_again(holder, **options):
    fields = cbor2.loads(base64.urlsafe_b64decode(holder["creq"][5:] + "=="))
    return {"creq": "creqA" + base64.urlsafe_b64encode(cbor2.dumps(fields, **options)).decode()}


def with_null(output, given):
    if "creq_hash" in given or given["profile"] == "mobee-dvm":
        return output
    preimage = output["preimage"][:-1] + ",null]"
    return {"preimage": preimage, "hash": sha256(preimage.encode()).hexdigest()}


def identity_last(output, given):
    event = output | {"tags": sorted(output["tags"], key=lambda tag: tag[0] in ("t", "v"))}
    return event | RIGHT["event-id"](given | event)


def counting_jobs_once(output, _):
    paid = sum(job["amount"] for job in output["jobs"].values() if job["state"] == "settled")
    return output | {"totals": output["totals"] | {"settled_sats": paid}}


def committing_to_its_own_json(output, given):
    if not output["valid"]:
        return output
    held = json.loads(given["envelope"])
    body = compact(json.loads(base64.b64decode(held["body_b64"])), ensure_ascii=False)
    return output | RIGHT["content-commitment"]({"nonce": held["nonce"], "body": body})


FLAWS = {
    "trusts-stated-id": after(by_stated_id, "verify", "read"),
    "skips-signature": overlooking("event.signature", "verify", "read"),
    "escapes-non-ascii": serialising(compact),
    "escapes-html": serialising(as_go_does),
    "reads-tags-by-position": after(by_position, "decode"),
    "takes-first-of-repeats": repairing(first_of_each_tag),
    "takes-loose-numbers": respelling(r"[+0][0-9]{1,20}", lambda text: str(int(text))),
    "folds-hex-case": respelling(r"[0-9A-F]{40,}", str.lower),
    "ignores-partial-group": repairing(without_partial_group),
    "reads-at-writer-level": {"read": RIGHT["read-strict"]},
    "closes-reason-codes": after(closed_codes, "read"),
    "skips-cosignatures": overlooking("receipt.cosignature", "read"),
    "takes-accept-as-award": renaming("accept", "award"),
    "guesses-legacy-award": renaming("award-or-accept", "award"),
    "probes-both-kinds": after(with_kinds(lambda _: [3405, 3406]), "probe"),
    "forgets-accept-kind": after(
        with_kinds(lambda kinds: [k for k in kinds if k != 3406]), "subscribe"
    ),
    "counts-events": after(counting_events, "audit"),
    "dedupes-before-verifying": before(first_of_each_id, "audit"),
    "rounds-amounts": before(
        lambda given: given | {"amount": str(int(float(given["amount"])))}, "job-hash"
    ),
    "trims-task": before(lambda given: given | {"task": given["task"].strip()}, "job-hash"),
    "sorts-creq-keys": after(lambda out, _: encoded_again(out, canonical=True), "creq-write"),
    "hashes-creq-encoded-again": before(encoded_again, "creq-hash"),
    "signs-null-for-no-request": after(with_null, "receipt-preimage"),
    "writes-identity-last": after(identity_last, "write"),
    "opens-private-tags": overlooking("tag.unknown", "read"),
    "takes-unsorted-lists": overlooking("tag.order", "read"),
    "reads-private-request-loosely": overlooking("creq.exact", "read"),
    "keeps-old-job-hash": before(lambda given: given | {"profile": None}, "job-hash"),
    "serialises-body-again": after(committing_to_its_own_json, "content-unpack"),
    "trusts-any-committed-body": overlooking("content.binding", "content-check"),
    "ignores-job-tag": overlooking("job.tag", "audit"),
    "pays-once-a-session": after(counting_jobs_once, "audit"),
    "hides-unread-jobs": after(
        lambda out, _: out | {"totals": out["totals"] | {"unread": 0}}, "audit"
    ),
}

if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in FLAWS:
        sys.exit("\n  ".join(["Name one flaw:", *FLAWS]))
    operations = RIGHT | FLAWS[sys.argv[1]]
    serve(sys.argv[1], operations, sys.stdin.buffer, sys.stdout.buffer, rule_ids=False)
