"""Each operation of the adapter protocol (docs/adapter-protocol.md), done by this package.

An operation converts its input, calls the code that the commands and the roles run, and converts
the result. It holds no rule of the protocol itself, or the suite would test code that no user runs.
"""

import dataclasses
from collections.abc import Callable, Iterable
from functools import partial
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

_REQUEST_FIELDS = ("id", "amount", "unit", "single_use", "mints", "description")


# Between the protocol's values and this package's.


def _verdict(findings: Iterable[Finding]) -> Data:
    """The protocol's verdict on anything that gives findings."""
    findings = list(findings)
    return {
        "valid": not has_error(findings),
        "rules": sorted({finding.rule for finding in findings}),
        "reason": findings[0].message if findings else None,
    }


def reading(checked: Checked) -> Data:
    """The output of `read`: the verdict on an event, and what the event was read as."""
    return _verdict(checked.findings) | {"profile": checked.profile, "message": checked.message}


def _as_json(value: Any) -> Any:
    """A decoded value as JSON. A whole number is text, as not every JSON reader keeps 64 bits."""
    if dataclasses.is_dataclass(value):
        names = [field.name for field in dataclasses.fields(value)]
        return {name: _as_json(getattr(value, name)) for name in names}
    if isinstance(value, tuple):
        return [_as_json(item) for item in value]
    if type(value) is int:
        return str(value)
    return value


def _from_fields(given: Data, cls: type[_T]) -> _T:
    """The input's `fields` as an instance of the class. Its numbers come as text."""
    return msgspec.convert(given["fields"], cls, strict=False)


def _call(function: Callable[..., _T], given: Data) -> _T:
    """Call a function with the inputs that it has parameters for, and the amount as a number."""
    arguments = {name: given[name] for name in signature(function).parameters if name in given}
    if "amount" in arguments:
        arguments["amount"] = int(arguments["amount"])
    return function(**arguments)


def _unsigned_event(given: Data) -> Event:
    parts = {key: given[key] for key in envelope.KEYS if key not in ("id", "sig")}
    return msgspec.convert(parts | {"id": "", "sig": ""}, Event)


def _codec(given: Data) -> Codec:
    codecs = {codec.key: codec for codec in codecs_of(get_profile(given["profile"]))}
    return codecs[given["message"]]


# The envelope.


def _event_id(given: Data) -> Data:
    return {"id": envelope.digest_of(_unsigned_event(given)).hex()}


def _sign(given: Data) -> Data:
    secret = keys.private_key(given["secret_key"])
    draft = _unsigned_event(given | {"pubkey": keys.public_hex(secret)})
    event = envelope.signed_event(draft, secret)
    return {"id": event.id, "pubkey": event.pubkey, "sig": event.sig}


def _verify(given: Data) -> Data:
    try:
        event = envelope.parse(given["event"].encode())
    except envelope.MalformedEvent as error:
        return _verdict(error.findings)
    return _verdict(envelope.authenticate(event))


# Reading and writing.


def _read(given: Data, strict: bool = False) -> Data:
    return reading(checker(given.get("profile"), strict).check(given["event"]))


def _decode(given: Data) -> Data:
    return {"fields": _as_json(decode(given["event"], profile=given.get("profile")))}


def _parse_as(given: Data) -> Data:
    checked = checker(given["profile"], False).check(given["event"])
    if not checked.valid or checked.decoded is None:
        return {"taken": False}
    return {"taken": codec_of(checked.decoded).key == given["message"]}


def _feedback_class(given: Data) -> Data:
    feedback = decode(given["event"])
    if not isinstance(feedback, Feedback):
        raise ValueError("the event is no feedback")
    return {"class": feedback_class(feedback)}


def _write(given: Data) -> Data:
    written = encode(_from_fields(given, _codec(given).cls), profile=given["profile"])
    return written | _event_id(given | written)


# Hashes and co-signatures.


def _job_hash(given: Data) -> Data:
    return {"hash": _call(preimages.job_hash, given)}


def _creq_hash(given: Data) -> Data:
    return {"hash": preimages.creq_hash(given["creq"])}


def _preimage(build: Callable[..., bytes], given: Data) -> Data:
    preimage = _call(build, given)
    return {"preimage": preimage.decode(), "hash": preimages.signed_digest(preimage).hex()}


def _cosign(given: Data) -> Data:
    return {"sig": preimages.cosign(given["preimage"].encode(), given["secret_key"])}


def _verify_cosignature(given: Data) -> Data:
    preimage = given["preimage"].encode()
    return {"verified": preimages.verify_cosignature(preimage, given["sig"], given["pubkey"])}


# Private content.


def _content_commitment(given: Data) -> Data:
    return {"commitment": content.commitment_of(given["nonce"], given["body"].encode())}


def _content_pack(given: Data) -> Data:
    packed = content.pack_content(_from_fields(given, ContentBody), nonce=given["nonce"])
    return {"envelope": packed.text, "commitment": packed.commitment}


def _content_unpack(given: Data) -> Data:
    try:
        unpacked = content.unpack_content(given["envelope"])
    except InvalidEvent as error:
        return _verdict(error.findings)
    return {"valid": True, "fields": _as_json(unpacked.body), "commitment": unpacked.commitment}


def _content_check(given: Data) -> Data:
    carrier = decode(given["event"])
    unpacked = content.unpack_content(given["envelope"])
    if carrier is None:
        raise ValueError("the event is not the market's")
    return _verdict(content.carrier_findings(carrier, codec_of(carrier), unpacked))


# Payment.


def _creq_read(given: Data) -> Data:
    try:
        request = creq.decode_creq(given["creq"])
    except ValueError as error:
        # A request outside an event gives no finding. This is the rule that its claim would trip.
        return {"valid": False, "rules": ["creq.format"], "reason": str(error)}
    fields = {name: _as_json(getattr(request, name)) for name in _REQUEST_FIELDS}
    return {"valid": True, "fields": fields}


def _creq_write(given: Data) -> Data:
    return {"creq": creq.encode_creq(_call(creq.PaymentRequest.for_claim, given))}


def _normalise_mint(given: Data) -> Data:
    return {"mint": creq.normalise_mint(given["mint"])}


def _payment_read(given: Data) -> Data:
    try:
        return {"valid": True, "fields": _as_json(decode_payment(given["payload"]))}
    except InvalidEvent as error:
        return _verdict(error.findings)


def _payment_write(given: Data) -> Data:
    return {"payload": encode_payment(_from_fields(given, Payment))}


# The files of a delivery.


def _sentinel_write(given: Data) -> Data:
    profile = given["profile"]
    data = delivery_files.sentinel(
        profile, given["job_hash"], given["mode"], int(given["files"]), int(given["bytes"])
    )
    return {"path": delivery_files.layout(profile, "sentinel").path, "text": data.decode()}


def _sentinel_check(given: Data) -> Data:
    fits = delivery_files.sentinel_fits(
        given["profile"], given["text"].encode(), given["offer_id"], given["job_hash"]
    )
    return {"fits": fits}


def _attestation_write(given: Data) -> Data:
    text = delivery_files.attestation(**given).decode()
    return {"path": delivery_files.layout(given["profile"], "attestation").path, "text": text}


# Kinds, filters and whole jobs.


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
    document = report.as_dict()
    jobs = {job["id"]: job for job in document["jobs"]}
    for job in jobs.values():
        for key in ("awards", "accepts", "ambiguous"):
            job[key].sort()
    return _verdict(report.all_findings()) | {"totals": document["totals"], "jobs": jobs}


OPERATIONS: dict[str, Operation] = {
    "event-id": _event_id,
    "sign": _sign,
    "verify": _verify,
    "read": _read,
    "read-strict": partial(_read, strict=True),
    "decode": _decode,
    "parse-as": _parse_as,
    "feedback-class": _feedback_class,
    "write": _write,
    "job-hash": _job_hash,
    "creq-hash": _creq_hash,
    "receipt-preimage": partial(_preimage, preimages.receipt_preimage),
    "contribution-preimage": partial(_preimage, preimages.contribution_preimage),
    "cosign": _cosign,
    "verify-cosignature": _verify_cosignature,
    "content-commitment": _content_commitment,
    "content-pack": _content_pack,
    "content-unpack": _content_unpack,
    "content-check": _content_check,
    "creq-read": _creq_read,
    "creq-write": _creq_write,
    "normalise-mint": _normalise_mint,
    "payment-read": _payment_read,
    "payment-write": _payment_write,
    "sentinel-write": _sentinel_write,
    "sentinel-check": _sentinel_check,
    "attestation-write": _attestation_write,
    "registry": _registry,
    "subscribe": _subscribe,
    "probe": _probe,
    "audit": _audit,
}
