"""How jobs end: which receipts settle them, and which rejects count."""

from collections.abc import Iterator

from ..drafts import RIVAL, SELLER, STRANGER, Draft
from ..trades import Trade
from .forms import lacking
from .resigning import refitted
from .stories import Story, by, with_offer


def _unsound(t: Trade) -> Iterator[tuple[str, str, list[Draft], str]]:
    """Each is an error of the buyer's, and leaves the job accepted."""
    rival, receipt = t.but(seller=RIVAL), t.receipt
    reply = ("e", t.result.id)
    crossed = receipt.put(["e", rival.result.id, "", "reply"], *reply)
    more = [rival.claim, rival.result, crossed]
    yield "crossed", "names another seller's result", more, "receipt.binding result.unawarded"
    more = [rival.claim, rival.result, rival.receipt]
    yield (
        "other-seller",
        "pays a seller that was not chosen",
        more,
        "receipt.binding result.unawarded",
    )
    for name, words, tag, rule in (
        (
            "other-commit",
            "is for another commit",
            ["delivery_integrity_hash", "ab" * 20],
            "receipt.binding",
        ),
        ("other-amount", "is for another amount", ["amount", "20", "sat"], "receipt.terms"),
        ("other-job-hash", "has another job hash", ["job-hash", "ab" * 32], "receipt.terms"),
        ("other-request", "is for another request", ["creq-hash", "ab" * 32], "receipt.terms"),
        (
            "other-mint",
            "names a mint that was not quoted",
            ["mint", "https://other.example"],
            "receipt.mint",
        ),
    ):
        yield name, words, [refitted(t, "receipt", receipt.put(tag), receipt)], rule


def receipts(t: Trade) -> Iterator[Story]:
    accepted, receipt = t.healthy()[:5], t.receipt
    for name, words, more, error in _unsound(t):
        title = f"A co-signed receipt {words}."
        yield Story(f"receipt-{name}", title, "JOB-12", [*accepted, *more], "accepted", error=error)
    bare = lacking(receipt, "delivery_integrity_hash", "delivery_kind")
    spelled = receipt.put(["mint", "HTTPS://Mint.Example/"])
    for name, title, cites, more in (
        (
            "twice",
            "Two receipts for one delivery settle it once.",
            "JOB-13 OBS-2",
            [receipt, receipt.later(9)],
        ),
        (
            "mint-spelling",
            "Mints are normalised before they are compared.",
            "VAL-4 JOB-12",
            [spelled],
        ),
        ("no-delivery", "The result gives what the receipt leaves out.", "SIG-4", [bare]),
    ):
        yield Story(f"receipt-{name}", title, cites, [*accepted, *more], "settled")
    events = [*accepted, bare.put(["sig", "seller", SELLER.sign(t.job_hash)], "sig", "seller")]
    title = "A receipt names no delivery, and its co-signature does not fit the result."
    yield Story(
        "receipt-unverified", title, "SIG-4 JOB-12", events, "accepted", error="receipt.cosignature"
    )
    events = [*accepted, refitted(t.but(buyer=STRANGER), "receipt", by(STRANGER, receipt), receipt)]
    title = "A stranger's receipt is void, though the seller signed it."
    yield Story("strangers-receipt", title, "JOB-1 JOB-12", events, "accepted", remark="job.author")
    title = "Nothing but the receipt names its seller."
    yield Story(
        "receipt-alone", title, "JOB-12", [t.offer, receipt], "open", remark="receipt.unanchored"
    )
    again = with_offer(t.but(commit="ab" * 20), t.offer)
    events, title = [*t.healthy(), again.result, again.receipt], "Two deliveries are paid."
    yield Story(
        "paid-twice", title, "JOB-13", events, "settled", error="receipt.conflict result.repeated"
    )


def rejects(t: Trade) -> Iterator[Story]:
    delivered = t.healthy()[:4]
    for name, title, more, state in (
        ("rejected", "The buyer rejects the delivery.", [], "rejected"),
        ("rejected-and-accepted", "A reject outweighs an accept.", [t.accept], "rejected"),
        ("rejected-and-paid", "A receipt outweighs a reject.", [t.accept, t.receipt], "settled"),
    ):
        yield Story(name, title, "JOB-11 JOB-14", [*delivered, t.reject, *more], state)
    for name, tag in (("commit", ["commit", "ab" * 20]), ("seller", ["p", RIVAL.pubkey])):
        events, title = [*delivered, t.reject.put(tag)], f"A reject of another {name} is void."
        yield Story(
            f"reject-other-{name}", title, "JOB-11", events, "delivered", error="reject.binding"
        )
    events, title = [*delivered, t.reject.but(key=STRANGER)], "A stranger's reject is void."
    yield Story("strangers-reject", title, "JOB-1", events, "delivered", remark="job.author")
