from mobee_proto import audit
from tests.support import check_output
from tools.drafts import RIVAL, STRANGER, Draft, compact, digest
from tools.trades import Trade

T = Trade()
M = Trade("maxplayer-1")
LEGACY = Trade("mobee-0-legacy")
DVM = Trade("mobee-dvm")
HOSTILE = "</td><script>alert(1)</script><img src=//x onerror=alert(1)>\x1b[2J\u202e\n::error::x"
SOON, LATE = T.start + 600, T.start + 3600


def report(*events, now=SOON, **options):
    found = audit([e.signed() if isinstance(e, Draft) else e for e in events], now=now, **options)
    check_output("audit", found.as_dict())
    return found


def only_job(*events, **options):
    found = report(*events, **options)
    assert found.findings == ()
    [job] = found.jobs
    return job


def said(holder):
    return sorted(f"{each.severity} {each.rule}" for each in holder.findings)


def outcome(*events, **options):
    job = only_job(*events, **options)
    return job.state, *said(job)


def rival(trade):
    return trade.but(seller=RIVAL)


def by_stranger(draft, trade, key=STRANGER):
    """Valid on its own: the stranger names itself as the buyer."""
    named = ["p", trade.buyer.pubkey]
    return draft.but(key=key, tags=[["p", key.pubkey] if t == named else t for t in draft.tags])


def cosigned(receipt, trade, changes, buyer=None):
    """The receipt, with both signatures made again over a preimage with these places changed."""
    terms = digest(compact([changes.get(i, each) for i, each in enumerate(trade.preimage)]))
    for role, key in (("seller", trade.seller), ("buyer", buyer or trade.buyer)):
        receipt = receipt.put(["sig", role, key.sign(terms)], "sig", role)
    return receipt


def naming(draft, event_id, old):
    """The draft, with its reference to `old` turned to another event."""
    return draft.put(["e", event_id, *draft.tag("e", old.id)[2:]], "e", old.id)
