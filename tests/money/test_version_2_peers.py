"""Each role meets a hand-spelled peer that writes version 2 as upstream is read to."""

import pytest

from mobee_proto import audit, validate
from mobee_proto._errors import NotYet, Refused
from tests.wraps import wrap
from tools.drafts import BUYER
from tools.sessions import SERVICE, PrivateTurn, Turn

from .test_forms import PRINTS, hand
from .test_seller_outages import said
from .world import ODD, git, state

pytestmark = pytest.mark.parametrize("profile", ["maxplayer-2"])
USAGE = [
    ["wall_time", "1200", "ms"],
    ["tokens", "7", "total"],
    ["metadata_trust", "seller-claimed"],
]


def wrapped(world, content, sender, recipient):
    return wrap(content.envelope, sender, recipient).but(created_at=world.now())


@pytest.mark.parametrize("status", ["done", "needs_input", "out_of_time"])
def test_a_private_answer_of_a_session_is_taken_and_an_unfinished_one_is_pointed_out(
    faulty, status
):
    trade = hand(faulty, session=True, answer="héllo 世界")
    result = trade.result.plus(["turn_status", status], *USAGE)
    bodies = [
        wrapped(faulty, body, ODD, BUYER) for body in (trade.claim_content, trade.answer_content)
    ]
    faulty.publish(trade.offer, trade.claim, trade.award, result, *bodies)
    assert (
        faulty.buyer().collect(trade.offer.id).folder / "answer.txt"
    ).read_text() == trade.answer
    assert bool(said(faulty, "not finished")) == (status != "done")
    assert audit(faulty.events()).jobs[0].state == "accepted"


def test_a_private_repository_may_be_named_with_dot_git(deployed):
    class AtPrefix(PrivateTurn):
        @property
        def repo(self):
            return f"{deployed.net.git_prefix}{self.buyer.pubkey}/{self.job}.git"

    trade = hand(deployed, AtPrefix, answer=None)
    work = deployed.folder / "work"
    git("init", "-q", work)
    line = f"maxplayer-execution-sentinel/v1 job-hash={trade.job_hash}\n"
    (work / "MAXPLAYER_EXECUTION_SENTINEL").write_text(line)
    git("add", "-A", cwd=work)
    git("commit", "-qm", "work", cwd=work)
    trust = f"http.sslCAInfo={deployed.net.authority}"
    git("-c", trust, "push", "-q", trade.repo, f"HEAD:{trade.branch}", cwd=work)
    trade = trade.but(commit=git("rev-parse", "HEAD", cwd=work))
    buyer = deployed.buyer()
    seller_relay = deployed.seller().market.relay
    for relay, drafts in (
        (buyer.market.relay, [trade.offer, trade.award]),
        (seller_relay, [trade.claim, trade.result]),
    ):
        for draft in drafts:
            assert relay.publish(draft.json().encode()).outcome == "stored"
    buyer.collect(trade.offer.id)
    assert deployed.count("accept") == [1]


@pytest.mark.parametrize(
    ("kind", "reason"), [(PrivateTurn, "execution_failed"), (Turn, "the agent stopped")]
)
def test_the_buyer_is_told_why_its_seller_failed(faulty, kind, reason):
    trade = hand(faulty, kind)
    faulty.publish(trade.offer, trade.claim, trade.award, trade.feedback)
    with pytest.raises(Refused, match=f"reported a failure.*{reason}"):
        faulty.buyer().collect(trade.offer.id)


def test_progress_is_no_failure(faulty):
    trade = hand(faulty)
    progress = trade.feedback.put(["status", "progress"]).put(["reason_code", "other"])
    faulty.publish(trade.offer, trade.claim, trade.award, progress)
    with pytest.raises(NotYet, match="no result"):
        faulty.buyer().collect(trade.offer.id)


def test_a_private_task_is_done_for_a_buyer_that_takes_both_deliveries(faulty):
    trade = hand(faulty, target=ODD)
    both = ["param", "accepts-delivery", "git", "inline"]
    offer = trade.offer.put(both, "param", "accepts-delivery")
    faulty.publish(offer, wrapped(faulty, trade.task_content, BUYER, ODD))
    seller = faulty.seller(rate=0, service_key=SERVICE.pubkey, command=PRINTS)
    seller.step()
    buyer = faulty.buyer()
    buyer.award(offer.id)
    seller.step()
    assert (buyer.collect(offer.id).folder / "answer.txt").read_text() == faulty.task
    assert state(seller) == "given"
    assert all(validate(event, strict=True) for event in faulty.events("result"))
