"""Each operation of the adapter protocol, done by this package."""

import dataclasses
from collections.abc import Callable, Iterable
from hashlib import sha256
from inspect import signature
from typing import Any, TypeVar

import msgspec

from mobee_wire import ContentBody, Feedback, Payment
from mobee_wire._runtime import Event
from mobee_wire._tables import Codec

from ..._audit.auditor import audit
from ..._findings import Finding, InvalidEvent, has_error
from ..._trade import filters
from ..._trade.terms import feedback_class
from ..._wire import content, creq, delivery_files, envelope, keys, preimages
from ..._wire.checker import Checked, checker
from ..._wire.decoding import decode
from ..._wire.encoding import encode
from ..._wire.payment import decode_payment, encode_payment
from ..._wire.profiles import codec_of, codecs_of, get_profile
from .serving import Operation

Data = dict[str, Any]
_T = TypeVar("_T")


def _plain(value: Any) -> Any:
    """Whole numbers travel as decimal text, since not every JSON reader keeps 64 bits."""
    if dataclasses.is_dataclass(value):
        return {f.name: _plain(getattr(value, f.name)) for f in dataclasses.fields(value)}
    if isinstance(value, tuple):
        return [_plain(each) for each in value]
    return str(value) if type(value) is int else value


def verdict(findings: Iterable[Finding]) -> Data:
    findings = list(findings)
    return {
        "valid": not has_error(findings),
        "rules": sorted({each.rule for each in findings}),
        "reason": next((each.message for each in findings), None),
    }


def reading(checked: Checked) -> Data:
    return verdict(checked.findings) | {"profile": checked.profile, "message": checked.message}


def _event_id(given: Data) -> Data:
    hashed = {key: given[key] for key in envelope.KEYS if key not in ("id", "sig")}
    unsigned = msgspec.convert(hashed | {"id": "", "sig": ""}, Event)
    return {"id": envelope.digest_of(unsigned).hex()}


def _sign(given: Data) -> Data:
    secret = keys.private_key(given["secret_key"])
    pubkey = keys.public_hex(secret)
    stated = _event_id(given | {"pubkey": pubkey})
    return stated | {"pubkey": pubkey, "sig": keys.signature(secret, bytes.fromhex(stated["id"]))}


def _verify(given: Data) -> Data:
    try:
        event = envelope.parse(given["event"].encode())
    except envelope.MalformedEvent as error:
        return verdict(error.findings)
    return verdict(envelope.authenticate(event))


def _read(given: Data, strict: bool = False) -> Data:
    return reading(checker(given.get("profile"), strict).check(given["event"]))


def _decode(given: Data) -> Data:
    return {"fields": _plain(decode(given["event"], profile=given.get("profile")))}


def _codec(given: Data) -> Codec:
    return {codec.key: codec for codec in codecs_of(get_profile(given["profile"]))}[
        given["message"]
    ]


def _parse_as(given: Data) -> Data:
    checked = checker(given["profile"], False).check(given["event"])
    message = checked.decoded if checked.valid else None
    return {"taken": message is not None and codec_of(message).key == given["message"]}


def _write(given: Data) -> Data:
    message = msgspec.convert(given["fields"], _codec(given).cls, strict=False)
    written = encode(message, profile=given["profile"])
    return written | _event_id(given | written)


def _feedback_class(given: Data) -> Data:
    feedback = decode(given["event"])
    if not isinstance(feedback, Feedback):
        raise ValueError("the event is no feedback")
    return {"class": feedback_class(feedback)}


def _call(function: Callable[..., _T], given: Data) -> _T:
    """With the inputs that it has parameters for, and the amount as a number."""
    terms = {name: given[name] for name in signature(function).parameters if name in given}
    return function(**terms | ({"amount": int(terms["amount"])} if "amount" in terms else {}))


def _preimage(preimage: bytes) -> Data:
    return {"preimage": preimage.decode(), "hash": sha256(preimage).hexdigest()}


def _verify_cosignature(given: Data) -> Data:
    preimage = given["preimage"].encode()
    return {"verified": preimages.verify_cosignature(preimage, given["sig"], given["pubkey"])}


def _content_pack(given: Data) -> Data:
    body = msgspec.convert(given["fields"], ContentBody, strict=False)
    packed = content.pack_content(body, nonce=given["nonce"])
    return {"envelope": packed.text, "commitment": packed.commitment}


def _content_unpack(given: Data) -> Data:
    try:
        unpacked = content.unpack_content(given["envelope"])
    except InvalidEvent as error:
        return verdict(error.findings)
    return {"valid": True, "fields": _plain(unpacked.body), "commitment": unpacked.commitment}


def _content_check(given: Data) -> Data:
    carrier, unpacked = decode(given["event"]), content.unpack_content(given["envelope"])
    if carrier is None:
        raise ValueError("the event is not the market's")
    return verdict(content.carrier_findings(carrier, codec_of(carrier), unpacked))


def _creq_read(given: Data) -> Data:
    try:
        request = creq.decode_creq(given["creq"])
    except ValueError as error:
        return {"valid": False, "rules": ["creq.format"], "reason": str(error)}
    names = ("id", "amount", "unit", "single_use", "mints", "description")
    return {"valid": True, "fields": {name: _plain(getattr(request, name)) for name in names}}


def _payment_read(given: Data) -> Data:
    try:
        return {"valid": True, "fields": _plain(decode_payment(given["payload"]))}
    except InvalidEvent as error:
        return verdict(error.findings)


def _sentinel_write(given: Data) -> Data:
    terms = (given["job_hash"], given["mode"], int(given["files"]), int(given["bytes"]))
    text = delivery_files.sentinel(given["profile"], *terms).decode()
    return {"path": delivery_files.layout(given["profile"], "sentinel").path, "text": text}


def _sentinel_check(given: Data) -> Data:
    terms = (given["text"].encode(), given["offer_id"], given["job_hash"])
    return {"fits": delivery_files.sentinel_fits(given["profile"], *terms)}


def _attestation_write(given: Data) -> Data:
    text = delivery_files.attestation(**given).decode()
    return {"path": delivery_files.layout(given["profile"], "attestation").path, "text": text}


def _registry(given: Data) -> Data:
    profile = get_profile(given["profile"])
    return {"namespace": profile.namespace, "version": profile.version, "kinds": profile.kinds}


def _subscribe(given: Data) -> Data:
    return {"filters": [filters.subscription(given["profile"], given["list"], given["pubkey"])]}


def _probe(given: Data) -> Data:
    probe = filters.probe(given["profile"], given["message"], given["offer_id"], given["buyer"])
    return {"filters": [probe]}


def _audit(given: Data) -> Data:
    report = audit(given["events"], profile=given.get("profile"), now=given["now"])
    document, lists = report.as_dict(), ("awards", "accepts", "ambiguous")
    jobs = {job["id"]: job | {key: sorted(job[key]) for key in lists} for job in document["jobs"]}
    return verdict(report.all_findings()) | {"totals": document["totals"], "jobs": jobs}


OPERATIONS: dict[str, Operation] = {
    "event-id": _event_id,
    "sign": _sign,
    "verify": _verify,
    "read": _read,
    "read-strict": lambda given: _read(given, strict=True),
    "decode": _decode,
    "parse-as": _parse_as,
    "feedback-class": _feedback_class,
    "write": _write,
    "job-hash": lambda given: {"hash": _call(preimages.job_hash, given)},
    "creq-hash": lambda given: {"hash": preimages.creq_hash(given["creq"])},
    "receipt-preimage": lambda given: _preimage(_call(preimages.receipt_preimage, given)),
    "contribution-preimage": lambda given: _preimage(_call(preimages.contribution_preimage, given)),
    "cosign": lambda given: {
        "sig": preimages.cosign(given["preimage"].encode(), given["secret_key"])
    },
    "verify-cosignature": _verify_cosignature,
    "content-commitment": lambda given: {
        "commitment": content.commitment_of(given["nonce"], given["body"].encode())
    },
    "content-pack": _content_pack,
    "content-unpack": _content_unpack,
    "content-check": _content_check,
    "creq-read": _creq_read,
    "creq-write": lambda given: {
        "creq": creq.encode_creq(_call(creq.PaymentRequest.for_claim, given))
    },
    "normalise-mint": lambda given: {"mint": creq.normalise_mint(given["mint"])},
    "payment-read": _payment_read,
    "payment-write": lambda given: {
        "payload": encode_payment(msgspec.convert(given["fields"], Payment, strict=False))
    },
    "sentinel-write": _sentinel_write,
    "sentinel-check": _sentinel_check,
    "attestation-write": _attestation_write,
    "registry": _registry,
    "subscribe": _subscribe,
    "probe": _probe,
    "audit": _audit,
}
