"""Rules that the roles' queries enforce first, and that must hold without them."""

import pytest

from mobee_proto import decode
from mobee_proto._roles.buyer.rules import payable_results
from mobee_proto._roles.seller.steps import Terms, concerns
from mobee_proto._trade import fold
from tools.drafts import BUYER, RIVAL, SELLER, STRANGER
from tools.trades import Trade

TRADE = Trade()


@pytest.mark.spec("BUY-9")
def test_only_the_chosen_sellers_results_are_candidates():
    rival = TRADE.but(seller=RIVAL)
    drafts = [TRADE.offer, TRADE.claim, rival.claim, TRADE.award, rival.result, TRADE.result]
    messages = [decode(draft.signed()) for draft in drafts]
    job = fold(TRADE.offer.id, messages, now=TRADE.start, profile=TRADE.profile)
    assert [result.id for result in payable_results(job, (), TRADE.start)] == [TRADE.result.id]


@pytest.mark.parametrize(
    ("changes", "age", "wanted"),
    [
        ({}, 3600, True),
        ({"target": SELLER}, 0, True),
        ({}, 3601, False),
        ({"buyer": STRANGER}, 0, False),
        ({"profile": "maxplayer-1"}, 0, False),
    ],
)
@pytest.mark.spec("JOB-5")
def test_which_offers_concern_a_seller(changes, age, wanted):
    offer = TRADE.but(**changes).offer.put(["param", "deadline", str(TRADE.start + 9999)])
    terms = Terms(("mobee-0",), (), frozenset([BUYER.pubkey]))
    assert concerns(decode(offer.signed()), terms, SELLER.pubkey, TRADE.start + age) == wanted
