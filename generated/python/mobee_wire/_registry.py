# Written by `make generate` from schemas/. Do not edit.
"""The kind registry of each profile."""

from collections.abc import Mapping

from . import _values as values
from ._messages import (
    Dleq,
    Payment,
    Proof,
)
from ._profiles import maxplayer_1, mobee_0, mobee_0_legacy, mobee_dvm
from ._runtime import ANY, File, Payload, Preimage, Profile, Property, one_of

DEFAULT_PROFILE = "mobee-0"

NAMESPACE_TAG = "t"
VERSION_TAG = "v"
VERSIONS_TAG = "protocol_versions"

ENVELOPE = {"id": values.EVENT_ID, "pubkey": values.PUBKEY, "sig": values.SIGNATURE}

# The class of each known value, by field.
CLASSES = {
    "status": {
        "error": "failure",
        "refusal": "refusal",
        "claim_released": "refusal",
        "progress": "progress",
    },
    "reason_code": {
        "below_rate": "refusal",
        "unsupported_version": "refusal",
        "mint_incompatible": "refusal",
        "at_capacity": "refusal",
        "execution_failed": "failure",
        "delivery_failed": "failure",
        "no_sentinel": "failure",
    },
}

_DLEQ = Payload(
    Dleq,
    (
        Property(key="e", field="e", shape=values.HEX32, required=True),
        Property(key="s", field="s", shape=values.HEX32, required=True),
        Property(key="r", field="r", shape=values.HEX32, required=True),
    ),
)

_PROOF = Payload(
    Proof,
    (
        Property(key="amount", field="amount", shape=range(1, 18446744073709551616), required=True),
        Property(key="id", field="keyset_id", shape=values.KEYSET_ID, required=True),
        Property(key="secret", field="secret", shape=values.NAME, required=True),
        Property(key="C", field="signature", shape=values.CURVE_POINT, required=True),
        Property(key="witness", field="witness", shape=ANY, nullable=True),
        Property(key="dleq", field="dleq", shape=_DLEQ),
        Property(key="p2pk_e", field="p2pk_e", shape=values.CURVE_POINT),
    ),
)

_PAYMENT = Payload(
    Payment,
    (
        Property(key="id", field="offer_id", shape=values.EVENT_ID, required=True),
        Property(key="memo", field="memo", shape=ANY, nullable=True, always=True),
        Property(key="mint", field="mint", shape=values.NORMAL_MINT_URL, required=True),
        Property(
            key="unit", field=None, shape=one_of('"sat"', "sat"), constant="sat", required=True
        ),
        Property(key="proofs", field="proofs", shape=_PROOF, required=True, min_items=1),
    ),
)

PROFILES: Mapping[str, Profile] = {
    "mobee-0": Profile(
        name="mobee-0",
        description="The market with the accept on a kind of its own, so that a second "
        "award can be seen.",
        namespace="mobee",
        version="0",
        writable=True,
        precedes=None,
        kinds={
            "offer": 3401,
            "claim": 3402,
            "award": 3405,
            "result": 3403,
            "accept": 3406,
            "feedback": 3404,
            "receipt": 3400,
            "heartbeat": 30340,
        },
        borrowed={
            "profile": 0,
            "seal": 13,
            "rumor": 14,
            "gift-wrap": 1059,
            "dm-relays": 10050,
            "relay-auth": 22242,
            "http-auth": 27235,
            "repository": 30617,
            "handler": 31990,
        },
        subscriptions={
            "tagged": (3400, 3401, 3402, 3403, 3404, 3405, 3406, 30340),
            "untagged": (31990,),
            "seller-offers": (3401,),
            "seller-decisions": (3405, 3406),
            "seller-payments": (1059,),
            "buyer-updates": (3402, 3403, 3404),
        },
        preimages={
            "job": Preimage(text="{offer_id}|{task}|{amount}"),
            "receipt": Preimage(
                array=(
                    "{domain}",
                    "{job_hash}",
                    "{offer_id}",
                    "{amount}",
                    "sat",
                    "{buyer}",
                    "{seller}",
                    "{delivery_hash}",
                    "{delivery_kind}",
                    "none",
                    "{creq_hash?}",
                ),
                domain="mobee/v1/receipt-preimage",
            ),
            "contribution": Preimage(
                array=(
                    "{domain}",
                    "{offer_id}",
                    "{seller}",
                    "{owner}",
                    "{clone_url}",
                    "{base_oid}",
                    "{repo}",
                    "{branch}",
                    "{commit}",
                ),
                domain="mobee/v1/contribution-tuple",
            ),
        },
        files={
            "sentinel": File(
                path="MOBEE_EXECUTION_SENTINEL",
                marker="maxplayer-execution-sentinel/v1",
                earlier_markers=("mobee-execution-sentinel/v1",),
                lines=(
                    "{marker} job-hash={job_hash}",
                    "mode: {mode}",
                    "files: {files}",
                    "bytes: {bytes}",
                ),
            )
        },
        payloads={"payment": _PAYMENT},
        codecs=mobee_0.CODECS,
    ),
    "maxplayer-1": Profile(
        name="maxplayer-1",
        description="The market after its renaming. It adds the reject, free jobs, inline "
        "delivery and capability tags.",
        namespace="maxplayer",
        version="1",
        writable=True,
        precedes=None,
        kinds={
            "offer": 3401,
            "claim": 3402,
            "award": 3405,
            "result": 3403,
            "accept": 3406,
            "reject": 3407,
            "feedback": 3404,
            "receipt": 3400,
            "heartbeat": 30340,
        },
        borrowed={
            "profile": 0,
            "seal": 13,
            "rumor": 14,
            "gift-wrap": 1059,
            "dm-relays": 10050,
            "relay-auth": 22242,
            "http-auth": 27235,
            "repository": 30617,
            "handler": 31990,
        },
        subscriptions={
            "tagged": (3400, 3401, 3402, 3403, 3404, 3405, 3406, 3407, 30340),
            "untagged": (0,),
            "seller-offers": (3401,),
            "seller-decisions": (3405, 3406, 3407),
            "seller-payments": (1059,),
            "buyer-updates": (3402, 3403, 3404),
        },
        preimages={
            "job": Preimage(text="{offer_id}|{task}|{amount}"),
            "receipt": Preimage(
                array=(
                    "{domain}",
                    "{job_hash}",
                    "{offer_id}",
                    "{amount}",
                    "sat",
                    "{buyer}",
                    "{seller}",
                    "{delivery_hash}",
                    "{delivery_kind}",
                    "none",
                    "{creq_hash?}",
                ),
                domain="maxplayer/v1/receipt-preimage",
            ),
            "contribution": Preimage(
                array=(
                    "{domain}",
                    "{offer_id}",
                    "{seller}",
                    "{owner}",
                    "{clone_url}",
                    "{base_oid}",
                    "{repo}",
                    "{branch}",
                    "{commit}",
                ),
                domain="maxplayer/v1/contribution-tuple",
            ),
        },
        files={
            "sentinel": File(
                path="MAXPLAYER_EXECUTION_SENTINEL",
                marker="maxplayer-execution-sentinel/v1",
                earlier_markers=(),
                lines=(
                    "{marker} job-hash={job_hash}",
                    "mode: {mode}",
                    "files: {files}",
                    "bytes: {bytes}",
                ),
            ),
            "attestation": File(
                path="MAXPLAYER_CHECKS_ATTESTATION",
                marker="maxplayer-checks-attestation/v1",
                earlier_markers=(),
                lines=(
                    "{marker} job-hash={job_hash}",
                    "raw-tree: {raw_tree}",
                    "declaration: {declaration}",
                    "env-kind: {env_kind}",
                    "env-ref: {env_ref}",
                    "net: {net}",
                    "check[{index}]: {argv} exit=0",
                    "verdict: pass",
                ),
            ),
        },
        payloads={"payment": _PAYMENT},
        codecs=maxplayer_1.CODECS,
    ),
    "mobee-0-legacy": Profile(
        name="mobee-0-legacy",
        description="The market before the split: the award and the accept share a kind"
        " and every tag, so no reader can tell them apart.",
        namespace="mobee",
        version="0",
        writable=False,
        precedes="mobee-0",
        kinds={
            "offer": 3401,
            "claim": 3402,
            "award": 3405,
            "result": 3403,
            "accept": 3405,
            "feedback": 3404,
            "receipt": 3400,
            "heartbeat": 30340,
        },
        borrowed={
            "profile": 0,
            "seal": 13,
            "rumor": 14,
            "gift-wrap": 1059,
            "dm-relays": 10050,
            "relay-auth": 22242,
            "http-auth": 27235,
            "repository": 30617,
            "handler": 31990,
        },
        subscriptions={
            "tagged": (3400, 3401, 3402, 3403, 3404, 3405, 30340),
            "untagged": (31990,),
            "seller-offers": (3401,),
            "seller-decisions": (3405,),
            "seller-payments": (1059,),
            "buyer-updates": (3402, 3403, 3404),
        },
        preimages={
            "job": Preimage(text="{offer_id}|{task}|{amount}"),
            "receipt": Preimage(
                array=(
                    "{domain}",
                    "{job_hash}",
                    "{offer_id}",
                    "{amount}",
                    "sat",
                    "{buyer}",
                    "{seller}",
                    "{delivery_hash}",
                    "{delivery_kind}",
                    "none",
                    "{creq_hash?}",
                ),
                domain="mobee/v1/receipt-preimage",
            ),
            "contribution": Preimage(
                array=(
                    "{domain}",
                    "{offer_id}",
                    "{seller}",
                    "{owner}",
                    "{clone_url}",
                    "{base_oid}",
                    "{repo}",
                    "{branch}",
                    "{commit}",
                ),
                domain="mobee/v1/contribution-tuple",
            ),
        },
        files={},
        payloads={"payment": _PAYMENT},
        codecs=mobee_0_legacy.CODECS,
    ),
    "mobee-dvm": Profile(
        name="mobee-dvm",
        description="The earliest market, on the kinds of NIP-90. Sellers work on "
        "claiming, so there is no award.",
        namespace="mobee",
        version="1",
        writable=False,
        precedes=None,
        kinds={
            "offer": 5109,
            "claim": 7000,
            "result": 6109,
            "accept": 7000,
            "feedback": 7000,
            "receipt": 3400,
        },
        borrowed={
            "profile": 0,
            "seal": 13,
            "rumor": 14,
            "gift-wrap": 1059,
            "dm-relays": 10050,
            "relay-auth": 22242,
            "http-auth": 27235,
            "repository": 30617,
            "handler": 31990,
        },
        subscriptions={
            "tagged": (3400, 5109, 6109, 7000),
            "untagged": (31990,),
            "seller-offers": (5109,),
            "seller-decisions": (7000,),
            "seller-payments": (1059,),
            "buyer-updates": (6109, 7000),
        },
        preimages={
            "job": Preimage(text="{offer_id}|{task}|{amount}"),
            "receipt": Preimage(
                array=(
                    "{domain}",
                    "{job_hash}",
                    "{offer_id}",
                    "{amount}",
                    "sat",
                    "{mint}",
                    "{buyer}",
                    "{seller}",
                    "{delivery_hash}",
                    "{delivery_kind}",
                    "none",
                ),
                domain="mobee/v1/receipt-preimage",
            ),
            "contribution": Preimage(
                array=(
                    "{domain}",
                    "{offer_id}",
                    "{seller}",
                    "{owner}",
                    "{clone_url}",
                    "{base_oid}",
                    "{repo}",
                    "{branch}",
                    "{commit}",
                ),
                domain="mobee/v1/contribution-tuple",
            ),
        },
        files={},
        payloads={"payment": _PAYMENT},
        codecs=mobee_dvm.CODECS,
    ),
}
