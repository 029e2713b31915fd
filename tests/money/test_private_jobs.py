"""Private jobs whose settings do not fit, or whose course is broken off."""

import json

import pytest

from mobee_proto._errors import NotYet, Stop
from mobee_proto._roles.buyer.drafts import Order
from mobee_proto._roles.policy import Policy
from mobee_proto._roles.seller import tasks
from tools.drafts import STRANGER

from .test_forms import PRINTS, awarded, tags, traded
from .test_seller_outages import RESULT, on_event, said
from .world import DAY, ODD, git, state

pytestmark = pytest.mark.parametrize("profile", ["maxplayer-2"])
SEALED = {"private": True, "seller": ODD.pubkey, "inline": True}


@pytest.mark.spec("DEL-4")
def test_a_private_commit_does_not_hold_the_task(deployed):
    traded(deployed, deployed.seller(rate=0), 0, private=True, seller=ODD.pubkey)
    result = tags(deployed.events("result")[0])
    copy = deployed.folder / "copy"
    trust = f"http.sslCAInfo={deployed.net.authority}"
    git("-c", trust, "clone", "-q", "--bare", result["repo"][0], copy)
    subject = git("log", "--format=%B", result["commit"][0], cwd=copy)
    assert subject == "maxplayer delivery: a private job"


@pytest.mark.spec("PRV-6")
def test_no_answer_goes_to_a_service_key_that_the_buyer_did_not_name(faulty):
    buyer, job = awarded(faulty, faulty.seller(rate=0), 0, **SEALED)
    faulty.seller(rate=0, service_key=STRANGER.pubkey).step()
    assert (faulty.runs, faulty.count("result", "feedback")) == (0, [0, 0])
    assert said(faulty, "restart with the --service-key")
    faulty.seller(rate=0).step()
    assert (buyer.collect(job).folder / "answer.txt").read_text() == faulty.task


@pytest.mark.spec("SEL-2")
def test_a_refused_private_result_is_handed_to_the_operator_with_its_wraps(faulty):
    seller = faulty.seller(rate=0, command=PRINTS)
    buyer, job = awarded(faulty, seller, 0, **SEALED)
    faulty.scripted.script = on_event(1059, "invalid: created_at is too old")
    seller.step()
    faulty.scripted.script = None
    for line in (seller.home.folder / "logs" / f"{job}.result.json").read_text().splitlines():
        faulty.scripted.store(json.loads(line))
    assert (buyer.collect(job).folder / "answer.txt").read_text() == faulty.task


def test_a_failure_names_an_award_that_was_first_seen_after_the_deadline(faulty):
    seller = faulty.seller(rate=0)
    awarded(faulty, seller, 0, **SEALED)
    faulty.ahead = 3601
    seller.step()
    [award], [feedback] = faulty.events("award"), faulty.events("feedback")
    assert (state(seller), tags(feedback).get("award")) == ("failed", [award["id"]])


def test_old_tasks_do_not_crowd_out_a_new_one_at_a_restart(faulty, monkeypatch):
    monkeypatch.setattr(tasks, "_MOST_KEPT", 2)
    faulty.post(faulty.buyer(), 0, **SEALED)
    faulty.ahead = -DAY
    for _ in range(3):
        faulty.post(faulty.buyer(), 0, **SEALED)
    faulty.ahead = 0
    faulty.seller(rate=0).step()
    assert faulty.count("claim") == [1]


def test_a_private_refusal_comes_with_its_likely_causes(faulty):
    buyer = faulty.buyer()
    job = faulty.post(buyer, 0, **SEALED)
    faulty.seller(rate=0, service_key=STRANGER.pubkey).step()
    with pytest.raises(NotYet):
        buyer.award(job)
    assert said(faulty, "may lack the same --service-key")


@pytest.mark.parametrize("seller", [None, ODD.pubkey])
def test_a_task_that_is_too_long_is_called_so(faulty, seller):
    order = Order("世" * 6000, 0, 60, faulty.profile, seller, inline=True, private=True)
    with pytest.raises(Stop, match="at most about 15,500 bytes, and this one has 18,000"):
        faulty.buyer().post(order)
    faulty.buyer().post(order._replace(task="x" * 15_500))


@pytest.mark.parametrize(
    ("prefix", "reason"), [("https://[/", "not a plain https URL"), (None, "--allow-loopback")]
)
@pytest.mark.spec("PRV-7")
def test_no_job_is_posted_for_a_prefix_that_the_buyer_would_not_fetch_from(
    deployed, prefix, reason
):
    buyer = deployed.buyer(git_prefix=prefix or deployed.net.git_prefix, policy=Policy())
    with pytest.raises(Stop, match=reason):
        deployed.post(buyer, 0, private=True)
    assert deployed.events() == []


@pytest.mark.spec("SEL-2")
def test_a_seller_that_stops_between_the_wraps_and_their_carrier_sends_nothing_new(faulty):
    seller = faulty.seller(rate=0)
    buyer, job = awarded(faulty, seller, 0, **SEALED)
    faulty.scripted.script = on_event(RESULT, "error: try later")
    seller.step()
    wraps = {each["id"] for each in faulty.events("wrap")}
    assert (len(wraps), faulty.count("result")) == (6, [0])
    faulty.scripted.script = None
    faulty.seller(rate=0).step()
    assert (buyer.collect(job).folder / "answer.txt").read_text() == faulty.task
    assert ({each["id"] for each in faulty.events("wrap")}, faulty.runs) == (wraps, 1)
