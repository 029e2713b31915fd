"""Hashes, preimages and co-signatures: computed, made, and checked inside events."""

from typing import Literal

from ..drafts import BUYER, RIVAL, SELLER, compact, digest
from ..trades import BASE, FORK, MINT, UPSTREAM, Trade, creq_of
from .cases import (
    DVM,
    LEGACY,
    MAX_U64,
    MAXPLAYER_1,
    MOBEE_0,
    ODD_KEY,
    PROFILES,
    WRITABLE,
    CaseDraft,
    Cases,
    Data,
    ReadCases,
    sample_trade,
    signature,
)
from .forms import ANSWER, forms, without_tags
from .refitting import refitted

OFFER_ID = "11" * 32
_TASK = 'say "h\xe9"|ok\n'
_JOB_HASH = digest(f"{OFFER_ID}|{_TASK}|21")
_CREQ = creq_of(Trade().request(i=OFFER_ID))


def _job_hashes() -> Cases:
    for name, title, task, amount in (
        ("example", "The specification's example.", _TASK, 21),
        ("plain", "A plain task.", "Say hello.", 21),
        ("empty-task", "An empty task.", "", 21),
        ("untrimmed", "The task is not trimmed.", " \tSay hello.\r\n", 21),
        ("separator", "A bar in the task is not escaped.", "a|1|b", 21),
        ("backslash", "A backslash is not escaped.", "a\\nb\x00", 21),
        ("decomposed", "The task is not normalised.", "cafe\u0301", 21),
        ("astral", "The task is hashed as UTF-8.", "\U0001f41d", 21),
        ("placeholders", "The task is no template.", "{amount} $& %s", 21),
        ("free", "The amount 0.", "Say hello.", 0),
        ("past-53-bits", "An amount that a double cannot hold.", "Say hello.", 2**53 + 1),
        ("largest", "The largest amount.", "Say hello.", MAX_U64),
    ):
        given = {"offer_id": OFFER_ID, "task": task, "amount": str(amount)}
        expected = {"hash": digest(f"{OFFER_ID}|{task}|{amount}")}
        yield CaseDraft(f"hash/job/{name}", title, "SIG-1", "job-hash", given, expected)


def _request_hashes() -> Cases:
    ordered = creq_of(dict(sorted(Trade().request(i=OFFER_ID).items())))
    for name, title, creq in (
        ("example", "The specification's example, prefix and padding included.", _CREQ),
        ("unpadded", "Padding is not put back.", _CREQ.rstrip("=")),
        ("sorted-keys", "The request is not encoded again.", ordered),
    ):
        given = {"creq": creq}
        expected = {"hash": digest(creq)}
        yield CaseDraft(f"hash/creq/{name}", title, "SIG-2", "creq-hash", given, expected)


def preimage_case(
    signed: Literal["receipt", "contribution"],
    profile: str,
    name: str,
    title: str,
    terms: Data,
    array: list[object],
) -> CaseDraft:
    """A case in which `terms` must give the preimage `array`."""
    path = f"hash/{signed}/{profile}/{name}"
    cites = "SIG-3" if signed == "receipt" else "SIG-5"
    given = {"profile": profile} | terms
    expected = {"preimage": compact(array), "hash": digest(compact(array))}
    return CaseDraft(path, title, cites, f"{signed}-preimage", given, expected, [profile])


def _receipt_preimages(profile: str) -> Cases:
    request_hash = {} if profile == DVM else {"creq_hash": digest(_CREQ)}
    plain: Data = {
        "job_hash": _JOB_HASH,
        "offer_id": OFFER_ID,
        "amount": "21",
        "mint": MINT,
        "buyer": BUYER.pubkey,
        "seller": SELLER.pubkey,
        "delivery_hash": "22" * 20,
        "delivery_kind": "fork",
    }
    variants = [
        ("example", "The specification's example.", plain | request_hash),
        (
            "largest",
            "An amount is a JSON integer of any size.",
            plain | request_hash | {"amount": str(MAX_U64)},
        ),
        ("key-order", "The buyer comes first.", plain | request_hash | {"buyer": RIVAL.pubkey}),
    ]
    if profile != DVM:
        variants.append(("no-request", "With no request, the last element is left out.", plain))
    if profile == MAXPLAYER_1:
        inline = plain | {"delivery_hash": digest(ANSWER), "delivery_kind": "inline"}
        variants.append(("inline", "An inline delivery.", inline | request_hash))
        variants.append(("free", "A free job, delivered inline.", inline | {"amount": "0"}))
    for name, title, terms in variants:
        domain = f"{sample_trade(profile).namespace}/v1/receipt-preimage"
        array: list[object] = [domain, _JOB_HASH, OFFER_ID, int(terms["amount"]), "sat"]
        if profile == DVM:
            array.append(MINT)
        array += [terms["buyer"], SELLER.pubkey]
        array += [terms["delivery_hash"], terms["delivery_kind"], "none"]
        if "creq_hash" in terms:
            array.append(terms["creq_hash"])
        yield preimage_case("receipt", profile, name, title, terms, array)


def _contribution_preimages(profile: str) -> Cases:
    namespace = sample_trade(profile).namespace
    for name, title, url, branch in (
        ("example", "The specification's example.", UPSTREAM, f"{namespace}/11111111"),
        ("escapes", "Texts are serialised as an id's are.", f"{UPSTREAM}?a=<1>&b", 'h\xe9/"x"'),
    ):
        terms = {
            "offer_id": OFFER_ID,
            "seller": SELLER.pubkey,
            "owner": BUYER.pubkey,
            "clone_url": url,
            "base_oid": BASE,
            "repo": FORK,
            "branch": branch,
            "commit": "22" * 20,
        }
        array: list[object] = [f"{namespace}/v1/contribution-tuple", *terms.values()]
        yield preimage_case("contribution", profile, name, title, terms, array)


def _cosignatures() -> Cases:
    preimage = compact(sample_trade().preimage)
    hashed = digest(preimage)
    for name, key in (("buyer", BUYER), ("odd-key", ODD_KEY)):
        given = {"preimage": preimage, "secret_key": key.secret}
        title = f"A co-signature by the {name}."
        expected = {"sig": signature(hashed, key)}
        yield CaseDraft(f"hash/cosign/{name}", title, "SIG-3", "cosign", given, expected)

    for name, title, key, sig, verified in (
        ("seller", "The seller's signature.", SELLER, SELLER.sign(hashed), True),
        ("odd-key", "A key whose point has an odd Y.", ODD_KEY, ODD_KEY.sign(hashed), True),
        ("other-party", "The other party's signature.", SELLER, BUYER.sign(hashed), False),
        (
            "hex-text",
            "A signature of the hash's hex text.",
            SELLER,
            SELLER.sign(digest(hashed)),
            False,
        ),
        (
            "other-terms",
            "A signature of other terms.",
            SELLER,
            SELLER.sign(digest(compact(sample_trade(amount=22).preimage))),
            False,
        ),
        ("zero", "A signature of zeros.", SELLER, "0" * 128, False),
    ):
        given = {"preimage": preimage, "pubkey": key.pubkey, "sig": sig}
        path = f"hash/verify/{name}"
        yield CaseDraft(path, title, "SIG-3", "verify-cosignature", given, {"verified": verified})


def _signatures_in_receipts(profile: str) -> Cases:
    trade = sample_trade(profile)
    read = ReadCases(profile, "receipt")
    receipt = trade.receipt
    hashed = digest(compact(trade.preimage))
    other_namespace = "mobee" if profile == MAXPLAYER_1 else "maxplayer"
    layouts = {
        "other-domain": [f"{other_namespace}/v1/receipt-preimage", *trade.preimage[1:]],
        "amount-as-text": [*trade.preimage[:3], "21", *trade.preimage[4:]],
    }
    broken = {
        "seller": receipt.put(["sig", "seller", RIVAL.sign(hashed)], "sig", "seller"),
        "buyer": receipt.put(["sig", "buyer", SELLER.sign(hashed)], "sig", "buyer"),
        "amount": receipt.put(["amount", "22", "sat"]),
    }
    if profile in WRITABLE:
        broken["job-hash"] = receipt.put(["job-hash", "ab" * 32])
        broken["offer"] = receipt.put(["e", "ab" * 32, "", "root"])
        broken["commit"] = receipt.put(["delivery_integrity_hash", "ab" * 20])
        broken["creq-hash"] = receipt.put(["creq-hash", "ab" * 32])
        broken["dropped-creq-hash"] = receipt.without("creq-hash")
        for name, layout in layouts.items():
            wrong_hash = digest(compact(layout))
            draft = receipt.put(["sig", "seller", SELLER.sign(wrong_hash)], "sig", "seller")
            broken[name] = draft.put(["sig", "buyer", BUYER.sign(wrong_hash)], "sig", "buyer")
    elsewhere = receipt.put(["mint", "https://other.example"])
    if profile == DVM:
        broken["mint"] = elsewhere
    else:
        yield read.valid("any-mint", "The co-signatures do not cover the mint.", "SIG-3", elsewhere)

        unhashed = refitted(trade, "receipt", receipt.without("creq-hash"), receipt)
        yield read.valid("no-creq-hash", "Terms with no request's hash.", "SIG-3", unhashed)

    for name, draft in broken.items():
        title = f"The co-signatures do not fit the receipt: {name}."
        yield read.invalid(f"cosigned-{name}", title, "SIG-3", draft, "receipt.cosignature")

    title = "No delivery is named, so the co-signatures wait for the result."
    bare = without_tags(receipt, "delivery_integrity_hash", "delivery_kind")
    yield read.valid("no-delivery", title, "SIG-4", bare, warns="receipt.unverifiable")

    title = "Co-signatures of the largest amount."
    yield read.valid("largest-amount", title, "SIG-3 VAL-3", trade.but(amount=MAX_U64).receipt)


def _signatures_in_results(profile: str) -> Cases:
    read = ReadCases(profile, "result")
    result = forms(profile, "result")["contribution"].draft
    changes = {
        "offer": ["e", "ab" * 32, "", "root"],
        "owner": ["target-repo", RIVAL.pubkey, UPSTREAM],
        "target": ["target-repo", BUYER.pubkey, FORK],
        "base": ["base", "main", "ab" * 20],
        "repo": ["repo", UPSTREAM],
        "branch": ["branch", "other"],
        "commit": ["commit", "ab" * 20],
    }
    broken = {"author": result.but(key=RIVAL)}
    if profile not in (LEGACY, DVM):
        broken |= {name: result.put(tag) for name, tag in changes.items()}
    for name, draft in broken.items():
        title = f"The contribution signature is for another {name}."
        yield read.invalid(f"signed-{name}", title, "SIG-5", draft, "contribution.signature")
    if profile == MOBEE_0:
        title = "The base's branch is not covered."
        moved = result.put(["base", "trunk", BASE])
        yield read.valid("any-base-branch", title, "SIG-5", moved)


def cases() -> Cases:
    yield from _job_hashes()
    yield from _request_hashes()
    yield from _cosignatures()

    for profile in PROFILES:
        for part in (
            _receipt_preimages,
            _contribution_preimages,
            _signatures_in_receipts,
            _signatures_in_results,
        ):
            yield from part(profile)
