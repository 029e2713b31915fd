"""`validate` against libsecp256k1, pynostr and jsonschema-rs."""

import json
import sys
from collections.abc import Callable, Iterator
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

import jsonschema_rs
import msgspec
from coincurve import PublicKeyXOnly
from pynostr.event import Event as NostrEvent
from pynostr.key import PublicKey

from mobee_proto import Receipt, Result, contribution_preimage, decode, receipt_preimage
from mobee_proto._schema.bundle import bundle
from mobee_proto._schema.published import schema_paths, shipped_source
from mobee_proto._wire.envelope import parse_plain
from mobee_proto._wire.profiles import Picker, codec_of
from mobee_wire._runtime import Faults

from .corpus import write_open_corpus
from .measure import COMMAND, Figure, interleaved, run, timed

# A public key in hex, a signature, and the digest that is signed.
Signed = tuple[str, bytes, bytes]


def _cosignatures(receipt: Receipt) -> list[Signed]:
    names = (
        "job_hash",
        "offer_id",
        "amount",
        "buyer",
        "seller",
        "creq_hash",
        "delivery_hash",
        "delivery_kind",
    )
    terms = {name: getattr(receipt, name) for name in names}
    digest = sha256(receipt_preimage(**terms, profile=receipt.profile)).digest()
    return [
        (receipt.seller, bytes.fromhex(receipt.seller_sig), digest),
        (receipt.buyer, bytes.fromhex(receipt.buyer_sig), digest),
    ]


def _contribution_signature(result: Result) -> list[Signed]:
    """The result's contribution signature, if it can be checked alone. A private one's cannot."""
    target = result.contribution
    if not (target and result.contribution_sig):
        return []
    terms = {name: getattr(target, name) for name in ("owner", "clone_url", "base_oid")}
    terms |= {name: getattr(result, name) for name in ("offer_id", "repo", "branch", "commit")}
    preimage = contribution_preimage(**terms, seller=result.author, profile=result.profile)
    return [(result.author, bytes.fromhex(result.contribution_sig), sha256(preimage).digest())]


def _require_valid(outcome: bool) -> None:
    if not outcome:
        raise SystemExit("a baseline refused the corpus")


def signatures_of(lines: list[bytes]) -> tuple[list[Signed], list[Signed]]:
    """Each signature that `validate` checks: the events' own, and those in their tags."""
    messages = [message for message in map(decode, lines) if message]
    of_events = [
        (message.author, bytes.fromhex(message.event.sig), bytes.fromhex(message.id))
        for message in messages
    ]
    in_tags = []
    for message in messages:
        if isinstance(message, Receipt):
            in_tags += _cosignatures(message)
    for message in messages:
        if isinstance(message, Result):
            in_tags += _contribution_signature(message)
    return of_events, in_tags


def _signature_baselines(lines: list[bytes]) -> dict[str, Callable[[], float]]:
    """Two other ways to check each signature that `validate` checks, each returning its seconds.

    The signatures that are in tags come with their digests, which are not timed.
    """
    of_events, in_tags = signatures_of(lines)
    signatures = of_events + in_tags
    keys = {key: PublicKeyXOnly(bytes.fromhex(key)) for key, _, _ in signatures}
    checks = [(keys[key].verify, signature, digest) for key, signature, digest in signatures]

    def floor() -> None:
        # A list, because a generator would add its own cost to the floor.
        _require_valid(all([verify(signature, digest) for verify, signature, digest in checks]))  # noqa: C419

    def pynostr() -> None:
        _require_valid(all(NostrEvent.from_dict(json.loads(line)).verify() for line in lines))
        _require_valid(
            all(PublicKey.from_hex(key).verify(sig, digest) for key, sig, digest in in_tags)
        )

    return {"floor": lambda: timed(floor), "pynostr": lambda: timed(pynostr)}


def form_schema(profile: str, form: str) -> dict[str, Any]:
    return bundle(shipped_source().root(schema_paths(profile)[form]))


def _unknown_tag_cost(corpus: Path, command: list[str], rounds: int) -> Figure:
    """The cost of an unknown tag. It is small, so two short corpora take many turns."""
    plain = write_open_corpus(corpus.with_name("open.jsonl"), [])
    tagged = write_open_corpus(corpus.with_name("tagged.jsonl"), [["client", "example"]])
    seconds = interleaved(
        {
            "plain": lambda: run([*command, plain]).seconds,
            "tagged": lambda: run([*command, tagged]).seconds,
        },
        rounds * 5,
    )
    ratio = seconds["tagged"] / seconds["plain"]
    return Figure("Time with an unknown tag on each event / without", ratio, at_most=1.03)


def _shape_candidates(lines: list[bytes]) -> dict[str, Callable[[], float]]:
    """Two ways to parse each event and check its shape. Only jsonschema-rs is told the schema."""
    codecs = [codec_of(message) for message in map(decode, lines) if message]
    names = [(codec.profile, codec.key) for codec in codecs]
    validators = {name: jsonschema_rs.validator_for(form_schema(*name)) for name in set(names)}
    paired = [(validators[name].is_valid, line) for name, line in zip(names, lines, strict=True)]
    picker = Picker(None)

    def decoders() -> None:
        faults: Faults = []
        for line in lines:
            assert isinstance(picker.decode(parse_plain(line), faults), tuple)
        _require_valid(not faults)

    def reference() -> None:
        _require_valid(all(is_valid(msgspec.json.decode(line)) for is_valid, line in paired))

    works = {"decoders": decoders, "jsonschema-rs": reference}
    return {name: partial(timed, work) for name, work in works.items()}


def figures(corpus: Path, large: Path, rounds: int) -> Iterator[Figure]:
    lines = corpus.read_bytes().splitlines()
    command = [*COMMAND, "validate", "--format", "jsonl"]
    seconds = interleaved(
        _signature_baselines(lines)
        | {"one": lambda: run([*command, corpus]).seconds}
        | {"two": lambda: run([*command, "--jobs", "2", corpus]).seconds}
        | _shape_candidates(lines),
        rounds,
    )
    for name, label in (
        ("floor", "libsecp256k1 alone, with cached keys"),
        ("pynostr", "pynostr: parse and verify"),
        ("one", "`validate`, the whole command on one core"),
        ("two", "`validate --jobs 2`"),
        ("jsonschema-rs", "jsonschema-rs: parse and shape"),
        ("decoders", "The generated decoders: parse and shape"),
    ):
        yield Figure(label, len(lines) / seconds[name], "events/s")
    yield Figure("`validate` / libsecp256k1", seconds["floor"] / seconds["one"], at_least=0.62)
    yield Figure("`validate` / pynostr", seconds["pynostr"] / seconds["one"], at_least=1.05)
    yield Figure(
        "Decoders / jsonschema-rs", seconds["jsonschema-rs"] / seconds["decoders"], at_least=2.3
    )
    yield Figure("Two jobs / one", seconds["one"] / seconds["two"], at_least=1.6)
    yield _unknown_tag_cost(corpus, command, rounds)

    single = corpus.with_name("one.json")
    single.write_bytes(lines[0])
    start_up = interleaved(
        {
            "ours": lambda: run([*command, single]).seconds,
            "import": lambda: run([sys.executable, "-c", "import pynostr.event"]).seconds,
        },
        rounds * 3,
    )
    yield Figure(
        "Time to check one event / to import `pynostr.event`",
        start_up["ours"] / start_up["import"],
        at_most=1,
    )
    yield Figure(
        "Peak memory on the large corpus",
        run([*command, large]).peak_bytes / 1e6,
        "MB",
        at_most=100,
    )
