"""Hashes, preimages and co-signatures: computed, made, and checked inside events."""

from ..drafts import BUYER, RIVAL, SELLER, compact, digest
from ..trades import BASE, FORK, MINT, UPSTREAM, Trade, creq_of
from .cases import (
    DEFAULT,
    DVM,
    LEGACY,
    ODD,
    PROFILES,
    RENAMED,
    U64,
    WRITABLE,
    Case,
    Cases,
    Data,
    Reading,
    signature,
    trade,
)
from .forms import ANSWER, forms, lacking
from .resigning import refitted

OFFER_ID = "11" * 32
_TASK = 'say "h\xe9"|ok\n'
_JOB_HASH = digest(f"{OFFER_ID}|{_TASK}|21")
_CREQ = creq_of(Trade().request(i=OFFER_ID))


def _jobs() -> Cases:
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
        ("largest", "The largest amount.", "Say hello.", U64),
    ):
        given = {"offer_id": OFFER_ID, "task": task, "amount": str(amount)}
        expected = {"hash": digest(f"{OFFER_ID}|{task}|{amount}")}
        yield Case(f"hash/job/{name}", title, "SIG-1", "job-hash", given, expected)


def _requests() -> Cases:
    ordered = creq_of(dict(sorted(Trade().request(i=OFFER_ID).items())))
    for name, title, creq in (
        ("example", "The specification's example, prefix and padding included.", _CREQ),
        ("unpadded", "Padding is not put back.", _CREQ.rstrip("=")),
        ("sorted-keys", "The request is not encoded again.", ordered),
    ):
        given, expected = {"creq": creq}, {"hash": digest(creq)}
        yield Case(f"hash/creq/{name}", title, "SIG-2", "creq-hash", given, expected)


def preimage_case(
    sort: str, profile: str, name: str, title: str, terms: Data, array: list[object]
) -> Case:
    expected = {"preimage": compact(array), "hash": digest(compact(array))}
    path, cites = f"hash/{sort}/{profile}/{name}", "SIG-3" if sort == "receipt" else "SIG-5"
    given = {"profile": profile} | terms
    return Case(path, title, cites, f"{sort}-preimage", given, expected, [profile])


def _receipts(profile: str) -> Cases:
    hashed = {} if profile == DVM else {"creq_hash": digest(_CREQ)}
    plain: Data = {"job_hash": _JOB_HASH, "offer_id": OFFER_ID, "amount": "21", "mint": MINT}
    plain |= {"buyer": BUYER.pubkey, "seller": SELLER.pubkey}
    plain |= {"delivery_hash": "22" * 20, "delivery_kind": "fork"}
    variants = [
        ("example", "The specification's example.", plain | hashed),
        (
            "largest",
            "An amount is a JSON integer of any size.",
            plain | hashed | {"amount": str(U64)},
        ),
        ("key-order", "The buyer comes first.", plain | hashed | {"buyer": RIVAL.pubkey}),
    ]
    if profile != DVM:
        variants.append(("no-request", "With no request, the last element is left out.", plain))
    if profile == RENAMED:
        inline = plain | {"delivery_hash": digest(ANSWER), "delivery_kind": "inline"}
        variants.append(("inline", "An inline delivery.", inline | hashed))
        variants.append(("free", "A free job, delivered inline.", inline | {"amount": "0"}))
    for name, title, terms in variants:
        array: list[object] = [
            f"{trade(profile).namespace}/v1/receipt-preimage",
            *(_JOB_HASH, OFFER_ID, int(terms["amount"]), "sat", *[MINT] * (profile == DVM)),
            *(
                terms["buyer"],
                SELLER.pubkey,
                terms["delivery_hash"],
                terms["delivery_kind"],
                "none",
            ),
            *([terms["creq_hash"]] if "creq_hash" in terms else []),
        ]
        yield preimage_case("receipt", profile, name, title, terms, array)


def _contributions(profile: str) -> Cases:
    namespace = trade(profile).namespace
    for name, title, url, branch in (
        ("example", "The specification's example.", UPSTREAM, f"{namespace}/11111111"),
        ("escapes", "Texts are serialised as an id's are.", f"{UPSTREAM}?a=<1>&b", 'h\xe9/"x"'),
    ):
        terms = {"offer_id": OFFER_ID, "seller": SELLER.pubkey, "owner": BUYER.pubkey}
        terms |= {"clone_url": url, "base_oid": BASE, "repo": FORK, "branch": branch}
        terms |= {"commit": "22" * 20}
        array: list[object] = [f"{namespace}/v1/contribution-tuple", *terms.values()]
        yield preimage_case("contribution", profile, name, title, terms, array)


def _cosignatures() -> Cases:
    preimage = compact(trade().preimage)
    hashed = digest(preimage)
    for name, key in (("buyer", BUYER), ("odd-key", ODD)):
        given = {"preimage": preimage, "secret_key": key.secret}
        title, expected = f"A co-signature by the {name}.", {"sig": signature(hashed, key)}
        yield Case(f"hash/cosign/{name}", title, "SIG-3", "cosign", given, expected)
    for name, title, key, sig, verified in (
        ("seller", "The seller's signature.", SELLER, SELLER.sign(hashed), True),
        ("odd-key", "A key whose point has an odd Y.", ODD, ODD.sign(hashed), True),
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
            SELLER.sign(digest(compact(trade(amount=22).preimage))),
            False,
        ),
        ("zero", "A signature of zeros.", SELLER, "0" * 128, False),
    ):
        given, path = (
            {"preimage": preimage, "pubkey": key.pubkey, "sig": sig},
            f"hash/verify/{name}",
        )
        yield Case(path, title, "SIG-3", "verify-cosignature", given, {"verified": verified})


def _in_receipts(profile: str) -> Cases:
    t, read = trade(profile), Reading(profile, "receipt")
    receipt, hashed = t.receipt, digest(compact(t.preimage))
    foreign = ["mobee" if profile == RENAMED else "maxplayer", "/v1/receipt-preimage"]
    layouts = {
        "other-domain": ["".join(foreign), *t.preimage[1:]],
        "amount-as-text": [*t.preimage[:3], "21", *t.preimage[4:]],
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
            broken[name] = receipt
            for role, key in (("seller", SELLER), ("buyer", BUYER)):
                signed = ["sig", role, key.sign(digest(compact(layout)))]
                broken[name] = broken[name].put(signed, "sig", role)
    elsewhere = receipt.put(["mint", "https://other.example"])
    if profile == DVM:
        broken["mint"] = elsewhere
    else:
        yield read.good("any-mint", "The co-signatures do not cover the mint.", "SIG-3", elsewhere)
        unhashed = refitted(t, "receipt", receipt.without("creq-hash"), receipt)
        yield read.good("no-creq-hash", "Terms with no request's hash.", "SIG-3", unhashed)
    for name, draft in broken.items():
        title = f"The co-signatures do not fit the receipt: {name}."
        yield read.bad(f"cosigned-{name}", title, "SIG-3", draft, "receipt.cosignature")
    bare, title = (
        lacking(receipt, "delivery_integrity_hash", "delivery_kind"),
        "No delivery is named, so the co-signatures wait for the result.",
    )
    yield read.good("no-delivery", title, "SIG-4", bare, warns="receipt.unverifiable")
    title = "Co-signatures of the largest amount."
    yield read.good("largest-amount", title, "SIG-3 VAL-3", t.but(amount=U64).receipt)


def _in_results(profile: str) -> Cases:
    read, result = Reading(profile, "result"), forms(profile, "result")["contribution"].draft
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
        yield read.bad(f"signed-{name}", title, "SIG-5", draft, "contribution.signature")
    if profile == DEFAULT:
        moved, title = result.put(["base", "trunk", BASE]), "The base's branch is not covered."
        yield read.good("any-base-branch", title, "SIG-5", moved)


def cases() -> Cases:
    yield from _jobs()
    yield from _requests()
    yield from _cosignatures()
    for profile in PROFILES:
        for part in (_receipts, _contributions, _in_receipts, _in_results):
            yield from part(profile)
