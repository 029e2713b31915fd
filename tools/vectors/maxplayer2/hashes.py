"""The job hash and the preimages of version 2, and the files that hold its job hash."""

from hashlib import sha256

from ...drafts import BUYER, RIVAL, SELLER, compact, digest
from ...trades import BASE, MINT, UPSTREAM
from ..cases import MAX_U64, MAXPLAYER_2, CaseDraft, Cases, Data
from ..forms import ANSWER
from ..hashes import preimage_case
from .jobs import JOBS, OTHER_HASH, PRIVATE, PUBLIC, cases_for

_OFFER_ID = "55" * 32


def _job_hash(offer_id: str) -> str:
    return sha256(b"maxplayer/job/v2\0" + bytes.fromhex(offer_id)).hexdigest()


def _job_hashes() -> Cases:
    for name, title, offer_id, task, amount in (
        ("example", "The specification's example.", _OFFER_ID, "Say hello.", "21"),
        ("other-terms", "The task and the amount are not covered.", _OFFER_ID, "", "0"),
        ("zero-bytes", "The id is hashed as its 32 bytes.", "00ff" * 16, "Say hello.", "21"),
    ):
        given = {"profile": MAXPLAYER_2, "offer_id": offer_id, "task": task, "amount": amount}
        path = f"hash/v2-job/{name}"
        expected = {"hash": _job_hash(offer_id)}
        yield CaseDraft(path, title, "SIG-6", "job-hash", given, expected, [MAXPLAYER_2])


def _receipt_preimages() -> Cases:
    free: Data = {
        "job_hash": _job_hash(_OFFER_ID),
        "offer_id": _OFFER_ID,
        "amount": "100",
        "mint": MINT,
        "buyer": "11" * 32,
        "seller": "22" * 32,
        "delivery_hash": "66" * 20,
        "delivery_kind": "fork",
    }
    paid = free | {"creq_hash": "77" * 32}
    inline = {"delivery_hash": PUBLIC.answer_content.commitment, "delivery_kind": "inline"}
    for name, title, terms in (
        ("commit", "The domain is that of version 2.", paid),
        ("no-request", "With no request, the last element is left out.", free),
        ("inline", "An inline delivery is named by its commitment.", paid | inline),
        ("free", "A free job, delivered inline.", free | inline | {"amount": "0"}),
        ("largest", "An amount is a JSON integer of any size.", paid | {"amount": str(MAX_U64)}),
    ):
        domain = "maxplayer/v2/receipt-preimage"
        array: list[object] = [domain, terms["job_hash"], _OFFER_ID, int(terms["amount"]), "sat"]
        array += [terms["buyer"], terms["seller"]]
        array += [terms["delivery_hash"], terms["delivery_kind"], "none"]
        if "creq_hash" in terms:
            array.append(terms["creq_hash"])
        yield preimage_case("receipt", MAXPLAYER_2, name, title, terms, array)


def _contribution_preimages() -> Cases:
    for name, trade in JOBS.items():
        terms = {
            "offer_id": trade.offer.id,
            "seller": SELLER.pubkey,
            "owner": BUYER.pubkey,
            "clone_url": UPSTREAM,
            "base_oid": BASE,
            "repo": trade.repo,
            "branch": trade.branch,
            "commit": trade.commit,
        }
        array: list[object] = ["maxplayer/v1/contribution-tuple", *terms.values()]
        title = f"The domain keeps its v1 in a {name} job."
        yield preimage_case("contribution", MAXPLAYER_2, name, title, terms, array)


def _signatures_in_events() -> Cases:
    for trade in JOBS.values():
        receipt = trade.receipt
        inline = trade.but(answer=ANSWER)
        hashed = digest(compact(trade.preimage))
        earlier = digest(compact(["maxplayer/v1/receipt-preimage", *trade.preimage[1:]]))
        old = receipt.put(["sig", "seller", SELLER.sign(earlier)], "sig", "seller")
        for name, draft in {
            "seller": receipt.put(["sig", "seller", RIVAL.sign(hashed)], "sig", "seller"),
            "buyer": receipt.put(["sig", "buyer", SELLER.sign(hashed)], "sig", "buyer"),
            "other-domain": old.put(["sig", "buyer", BUYER.sign(earlier)], "sig", "buyer"),
            "creq-hash": receipt.put(["creq-hash", OTHER_HASH]),
            "commitment": inline.receipt.put(["delivery_integrity_hash", digest(ANSWER)]),
        }.items():
            words = f"whose co-signatures do not fit: {name}"
            rule = "receipt.cosignature"
            yield cases_for(trade, "receipt").invalid(
                f"cosigned-{name}", words, "SIG-3", draft, rule
            )

    moved = PUBLIC.but(contribution=True).result.put(["base", "main", "ab" * 20])
    words = "whose contribution signature is for another base"
    rule = "contribution.signature"
    yield cases_for(PUBLIC, "result").invalid("signed-base", words, "SIG-5", moved, rule)


def _sentinel() -> CaseDraft:
    given = {"profile": MAXPLAYER_2, "job_hash": PRIVATE.job_hash, "mode": "from-scratch"}
    text = f"maxplayer-execution-sentinel/v1 job-hash={PRIVATE.job_hash}\n"
    return CaseDraft(
        f"delivery/sentinel-write/{MAXPLAYER_2}/from-scratch",
        "The sentinel keeps the path and the marker of version 1.",
        "DEL-1",
        "sentinel-write",
        given | {"files": "1", "bytes": "3"},
        {
            "path": "MAXPLAYER_EXECUTION_SENTINEL",
            "text": f"{text}mode: from-scratch\nfiles: 1\nbytes: 3\n",
        },
        [MAXPLAYER_2],
    )


def cases() -> Cases:
    for part in (_job_hashes, _receipt_preimages, _contribution_preimages, _signatures_in_events):
        yield from part()
    yield _sentinel()
