"""The job hash and the preimages of version 2, and the files that hold its job hash."""

from hashlib import sha256

from ...drafts import BUYER, RIVAL, SELLER, compact, digest
from ...trades import BASE, MINT, UPSTREAM
from ..cases import SECOND, U64, Case, Cases, Data
from ..forms import ANSWER
from ..hashes import preimage_case
from .subjects import JOBS, OTHER_HASH, PRIVATE, PUBLIC, subject

_OFFER_ID = "55" * 32


def _job_hash(offer_id: str) -> str:
    return sha256(b"maxplayer/job/v2\0" + bytes.fromhex(offer_id)).hexdigest()


def _jobs() -> Cases:
    for name, title, offer_id, task, amount in (
        ("example", "The specification's example.", _OFFER_ID, "Say hello.", "21"),
        ("other-terms", "The task and the amount are not covered.", _OFFER_ID, "", "0"),
        ("zero-bytes", "The id is hashed as its 32 bytes.", "00ff" * 16, "Say hello.", "21"),
    ):
        given = {"profile": SECOND, "offer_id": offer_id, "task": task, "amount": amount}
        path, expected = f"hash/v2-job/{name}", {"hash": _job_hash(offer_id)}
        yield Case(path, title, "SIG-6", "job-hash", given, expected, [SECOND])


def _receipts() -> Cases:
    free: Data = {"job_hash": _job_hash(_OFFER_ID), "offer_id": _OFFER_ID, "amount": "100"}
    free |= {"mint": MINT, "buyer": "11" * 32, "seller": "22" * 32}
    free |= {"delivery_hash": "66" * 20, "delivery_kind": "fork"}
    paid = free | {"creq_hash": "77" * 32}
    inline = {"delivery_hash": PUBLIC.answer_content.commitment, "delivery_kind": "inline"}
    for name, title, terms in (
        ("commit", "The domain is that of version 2.", paid),
        ("no-request", "With no request, the last element is left out.", free),
        ("inline", "An inline delivery is named by its commitment.", paid | inline),
        ("free", "A free job, delivered inline.", free | inline | {"amount": "0"}),
        ("largest", "An amount is a JSON integer of any size.", paid | {"amount": str(U64)}),
    ):
        array: list[object] = [
            "maxplayer/v2/receipt-preimage",
            *(terms["job_hash"], _OFFER_ID, int(terms["amount"]), "sat"),
            *(terms[key] for key in ("buyer", "seller", "delivery_hash", "delivery_kind")),
            "none",
            *([terms["creq_hash"]] if "creq_hash" in terms else []),
        ]
        yield preimage_case("receipt", SECOND, name, title, terms, array)


def _contributions() -> Cases:
    for name, t in JOBS.items():
        terms = {"offer_id": t.offer.id, "seller": SELLER.pubkey, "owner": BUYER.pubkey}
        terms |= {"clone_url": UPSTREAM, "base_oid": BASE, "repo": t.repo, "branch": t.branch}
        terms |= {"commit": t.commit}
        array: list[object] = ["maxplayer/v1/contribution-tuple", *terms.values()]
        title = f"The domain keeps its v1 in a {name} job."
        yield preimage_case("contribution", SECOND, name, title, terms, array)


def _in_events() -> Cases:
    for t in JOBS.values():
        receipt, inline = t.receipt, t.but(answer=ANSWER)
        hashed = digest(compact(t.preimage))
        earlier = digest(compact(["maxplayer/v1/receipt-preimage", *t.preimage[1:]]))
        old = receipt.put(["sig", "seller", SELLER.sign(earlier)], "sig", "seller")
        for name, draft in {
            "seller": receipt.put(["sig", "seller", RIVAL.sign(hashed)], "sig", "seller"),
            "buyer": receipt.put(["sig", "buyer", SELLER.sign(hashed)], "sig", "buyer"),
            "other-domain": old.put(["sig", "buyer", BUYER.sign(earlier)], "sig", "buyer"),
            "creq-hash": receipt.put(["creq-hash", OTHER_HASH]),
            "commitment": inline.receipt.put(["delivery_integrity_hash", digest(ANSWER)]),
        }.items():
            words, rule = f"whose co-signatures do not fit: {name}", "receipt.cosignature"
            yield subject(t, "receipt").bad(f"cosigned-{name}", words, "SIG-3", draft, rule)
    moved = PUBLIC.but(contribution=True).result.put(["base", "main", "ab" * 20])
    words, rule = "whose contribution signature is for another base", "contribution.signature"
    yield subject(PUBLIC, "result").bad("signed-base", words, "SIG-5", moved, rule)


def _sentinel() -> Case:
    given = {"profile": SECOND, "job_hash": PRIVATE.job_hash, "mode": "from-scratch"}
    text = f"maxplayer-execution-sentinel/v1 job-hash={PRIVATE.job_hash}\n"
    return Case(
        f"delivery/sentinel-write/{SECOND}/from-scratch",
        "The sentinel keeps the path and the marker of version 1.",
        "DEL-1",
        "sentinel-write",
        given | {"files": "1", "bytes": "3"},
        {
            "path": "MAXPLAYER_EXECUTION_SENTINEL",
            "text": f"{text}mode: from-scratch\nfiles: 1\nbytes: 3\n",
        },
        [SECOND],
    )


def cases() -> Cases:
    for part in (_jobs, _receipts, _contributions, _in_events):
        yield from part()
    yield _sentinel()
