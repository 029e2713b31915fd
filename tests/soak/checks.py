"""What must hold once the faults have ended. The mint and the relay are asked directly."""

from collections import Counter, defaultdict

from mobee_proto import audit, trading
from mobee_proto._clients.mint import Mint
from mobee_proto._roles.seller.store import SellerStore
from mobee_proto._roles.wallet import cashu
from mobee_proto._roles.wallet.store import WalletStore
from mobee_proto._roles.wallet.wallet import Wallet
from mobee_proto.buyer import Ledger
from tools.trades import KINDS

_WRAP = 1059


def events_on(relay_url):
    with trading.Relay(relay_url) as relay:
        return relay.query({"kinds": [*KINDS["maxplayer-1"].values(), _WRAP]})


def unfinished(market, events):
    """The jobs on the relay that are neither paid nor failed."""
    states = {
        entry.id: entry.state for entry in SellerStore(market.home("seller").database).entries()
    }
    return [
        job.id
        for job in audit(events).jobs
        if (job.state, states.get(job.id)) not in (("settled", "paid"), ("failed", "failed"))
    ]


def check_events(market, events):
    """Each job has one of everything. Returns the price of each that was paid."""
    report = audit(events)
    assert not unfinished(market, events), "a job has stalled"
    assert not [found for found in report.all_findings() if found.severity == "error"]
    payments = defaultdict(set)
    for wrap in (event for event in events if event["kind"] == _WRAP):
        _, payment = trading.unwrap_payment(wrap, market.seller.secret)
        payments[payment.offer_id].add(payment.proofs)
    prices = {job.id: job.amount for job in report.jobs if job.state == "settled"}
    assert {job: [cashu.total(proofs) for proofs in sets] for job, sets in payments.items()} == {
        job: [price] for job, price in prices.items()
    }, "a job was not paid exactly once"
    kinds = KINDS["maxplayer-1"]  # The three profiles give each message the same kind.
    for job in report.jobs:
        counts = Counter(e["kind"] for e in events if any(job.id in tag for tag in e["tags"]))
        paid = int(job.id in prices)
        found = [counts[kinds[name]] for name in ("claim", "award", "result", "accept", "receipt")]
        assert found == [1, 1, paid, paid, paid], f"job {job.id} has {found}"
    return prices


def check_money(market, mint_url, between, invoices_shown, prices):
    """Every sat that the mint has signed is spent, or is in a wallet. Returns their number."""
    mint = Mint(mint_url)
    homes = [market.home(role) for role in ("buyer", "seller")]
    for invoice in invoices_shown:
        assert mint.quote(between.invoices[invoice]).is_issued, "a paid invoice was not taken in"

    secrets = {
        cashu.blind(blank.secret.encode(), blank.r): blank.secret
        for home in homes
        for swap in WalletStore(home.database).swaps(
            market.mint, "planned", "done", "failed", "extra"
        )
        for blank in swap.plan.blanks
    }
    outputs = [output for request in between.signed for output in request["outputs"]]
    assert {output["B_"] for output in outputs} <= set(secrets), "a signed plan was forgotten"
    signed = {secrets[output["B_"]]: output["amount"] for output in outputs}
    states = mint.states([cashu.hash_to_curve(secret.encode()) for secret in signed])
    unspent = {
        secret: amount
        for (secret, amount), state in zip(signed.items(), states, strict=True)
        if state != "SPENT"
    }
    held = {p.secret: p.amount for home in homes for p in Wallet(home).proofs(market.mint)}
    assert held == unspent, "the wallets do not hold exactly what the mint shows as unspent"

    issued = sum(o["amount"] for r in between.signed if "quote" in r for o in r["outputs"])
    buyers, sellers = (_sums(home) for home in homes)
    assert buyers["funded"] == issued
    assert buyers["paid"] == sellers["received"] == sum(prices.values())
    assert buyers["fees"] + sellers["fees"] == issued - sum(unspent.values())
    assert not any(sums[name] for sums in (buyers, sellers) for name in ("lost", "in_flight"))
    ledger = Ledger(homes[0].folder)
    assert (ledger.reserved(), ledger.spent()) == (0, buyers["paid"] + buyers["fees"])
    return issued


def _sums(home):
    sums = Counter()
    for account in Wallet(home).accounts():
        for name in ("funded", "received", "paid", "fees", "lost", "in_flight"):
            sums[name] += getattr(account, name)
    return sums
