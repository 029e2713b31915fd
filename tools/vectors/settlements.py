"""Scenarios of how jobs end: which receipts settle them, and which rejects count."""

from collections.abc import Iterator

from ..drafts import RIVAL, SELLER, STRANGER, Draft
from ..trades import Trade
from .forms import without_tags
from .refitting import refitted
from .scenarios import Scenario, Scenarios, as_buyer, with_offer


def _unsound_receipts(trade: Trade) -> Iterator[tuple[str, str, list[Draft], str]]:
    """Receipts that are errors of the buyer's, and that leave the job accepted.

    Each row is a name, words for the title, the events after the accept, and the rules tripped.
    """
    rival = trade.but(seller=RIVAL)
    receipt = trade.receipt
    crossed = receipt.put(["e", rival.result.id, "", "reply"], "e", trade.result.id)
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
        yield name, words, [refitted(trade, "receipt", receipt.put(tag), receipt)], rule


def receipts(trade: Trade) -> Scenarios:
    accepted = trade.healthy()[:5]
    receipt = trade.receipt
    for name, words, more, error in _unsound_receipts(trade):
        title = f"A co-signed receipt {words}."
        yield Scenario(
            f"receipt-{name}", title, "JOB-12", [*accepted, *more], "accepted", error=error
        )

    bare = without_tags(receipt, "delivery_integrity_hash", "delivery_kind")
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
        yield Scenario(f"receipt-{name}", title, cites, [*accepted, *more], "settled")

    events = [*accepted, bare.put(["sig", "seller", SELLER.sign(trade.job_hash)], "sig", "seller")]
    title = "A receipt names no delivery, and its co-signature does not fit the result."
    yield Scenario(
        "receipt-unverified", title, "SIG-4 JOB-12", events, "accepted", error="receipt.cosignature"
    )

    events = [
        *accepted,
        refitted(trade.but(buyer=STRANGER), "receipt", as_buyer(STRANGER, receipt), receipt),
    ]
    title = "A stranger's receipt is void, though the seller signed it."
    yield Scenario(
        "strangers-receipt", title, "JOB-1 JOB-12", events, "accepted", remark="job.author"
    )

    title = "Nothing but the receipt names its seller."
    yield Scenario(
        "receipt-alone",
        title,
        "JOB-12",
        [trade.offer, receipt],
        "open",
        remark="receipt.unanchored",
    )

    again = with_offer(trade.but(commit="ab" * 20), trade.offer)
    title = "Two deliveries are paid."
    events = [*trade.healthy(), again.result, again.receipt]
    yield Scenario(
        "paid-twice", title, "JOB-13", events, "settled", error="receipt.conflict result.repeated"
    )


def rejects(trade: Trade) -> Scenarios:
    delivered = trade.healthy()[:4]
    for name, title, more, state in (
        ("rejected", "The buyer rejects the delivery.", [], "rejected"),
        ("rejected-and-accepted", "A reject outweighs an accept.", [trade.accept], "rejected"),
    ):
        yield Scenario(name, title, "JOB-11 JOB-14", [*delivered, trade.reject, *more], state)
    yield Scenario(
        "rejected-and-paid",
        "A receipt outweighs a reject.",
        "JOB-11 JOB-14",
        [*trade.healthy(), trade.reject],
        "settled",
        remark="receipt.rejected",
    )

    for name, tag in (("commit", ["commit", "ab" * 20]), ("seller", ["p", RIVAL.pubkey])):
        title = f"A reject of another {name} is void."
        events = [*delivered, trade.reject.put(tag)]
        yield Scenario(
            f"reject-other-{name}", title, "JOB-11", events, "delivered", error="reject.binding"
        )

    title = "A stranger's reject is void."
    events = [*delivered, trade.reject.but(key=STRANGER)]
    yield Scenario("strangers-reject", title, "JOB-1", events, "delivered", remark="job.author")
