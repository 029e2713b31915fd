"""What a recipient's key adds to the audit of a private job, and what never shows without one."""

import json
import os
from dataclasses import dataclass
from functools import cached_property

import pytest

from mobee_proto._localnet.relay import local_relay
from tests.relays import publish
from tests.support import lines, run
from tests.wraps import wrap
from tools.drafts import BUYER, RIVAL, SELLER, STRANGER
from tools.sessions import SERVICE, Content, PrivateTurn

from .support import only_job, outcome, report, said

SECRET = "Find the <b>secret</b> plans."
P = PrivateTurn(target=SELLER, task=SECRET)


def wraps(turn, reader):
    sent = [(turn.task_content, BUYER), (turn.claim_content, SELLER), (turn.answer_content, SELLER)]
    return [wrap(content.envelope, author, reader) for content, author in sent]


def keyed(turn):
    return outcome(*turn.healthy(), *wraps(turn, BUYER), key=BUYER.secret)


def key_file(folder, key):
    path = folder / "key"
    path.write_text(key.secret)
    path.chmod(0o600)
    return path


@pytest.mark.spec("CON-6")
@pytest.mark.parametrize("reader", [BUYER, SELLER, SERVICE], ids=["buyer", "seller", "service"])
def test_each_recipient_can_read_the_task(reader):
    job = only_job(*P.healthy(), *wraps(P, reader), key=reader.secret)
    assert (job.state, job.task, job.findings) == ("settled", SECRET, ())


@pytest.mark.spec("CON-6")
@pytest.mark.parametrize("format_", ["text", "json", "html"])
def test_private_text_shows_only_with_a_key_file(tmp_path, format_):
    events = lines([*P.healthy(), *wraps(P, BUYER)])
    command = ["audit", "--all", "--format", format_]
    environment = os.environ | {"MOBEE_SECRET_KEY": BUYER.secret}
    assert "Find the" not in run(*command, stdin=events, env=environment).stdout
    assert (
        "Find the"
        not in run(*command, "--key-file", key_file(tmp_path, RIVAL), stdin=events).stdout
    )
    opened = run(*command, "--key-file", key_file(tmp_path, BUYER), stdin=events)
    assert (opened.returncode, "Find the" in opened.stdout) == (0, True)
    assert ("<b>secret" in opened.stdout) == (format_ != "html")
    assert BUYER.secret not in opened.stdout + opened.stderr


def test_with_no_key_the_report_says_what_it_did_not_check():
    assert "1 private job was not checked" in run("audit", stdin=lines(P.healthy())).stdout


@pytest.mark.spec("CON-6")
def test_a_carrier_with_no_wrap_is_named():
    job = only_job(*P.healthy(), *wraps(P, BUYER)[:2], key=BUYER.secret)
    assert [(each.rule, each.events) for each in job.findings] == [
        ("content.unopened", (P.result.id,))
    ]


@pytest.mark.slow
def test_the_wraps_are_fetched_from_a_relay(tmp_path):
    with local_relay() as url:
        publish(url, [*P.healthy(), *wraps(P, SELLER), *wraps(P, BUYER)])
        done = run(
            "audit", "--format=json", "--relay", url, "--key-file", key_file(tmp_path, SELLER)
        )
    [job] = json.loads(done.stdout)["jobs"]
    assert (done.returncode, job["task"], job["findings"]) == (0, SECRET, [])


@pytest.mark.spec("CON-4")
def test_another_text_than_the_offer_commits_to_is_an_error_and_is_not_shown():
    other = Content(P.task_content.body | {"text": "Something else."})
    sent = [wrap(other.envelope, BUYER, SELLER), *wraps(P, SELLER)[1:]]
    job = only_job(*P.healthy(), *sent, key=SELLER.secret)
    assert (said(job), job.task) == (["error content.commitment"], None)


@dataclass(frozen=True)
class Altered(PrivateTurn):
    """A trade whose carriers commit to bodies that have these changes."""

    task_changes: tuple = ()
    answer_changes: tuple = ()

    @cached_property
    def task_content(self):
        return Content(PrivateTurn.task_content.func(self).body | dict(self.task_changes))

    @cached_property
    def answer_content(self):
        return Content(PrivateTurn.answer_content.func(self).body | dict(self.answer_changes))


@pytest.mark.spec("CON-4")
@pytest.mark.parametrize(
    "change",
    [
        ("job_id", "ab" * 32),
        ("offer_id", "ab" * 32),
        ("award_id", "ab" * 32),
        ("type", "rejection"),
        ("text", " "),
    ],
    ids=lambda change: change[0],
)
def test_a_body_must_be_its_carriers(change):
    turn = Altered(target=SELLER, answer="Done.", answer_changes=(change,))
    assert keyed(turn) == ("settled", "error content.binding")


@pytest.mark.spec("CON-4")
def test_a_task_must_go_to_the_seller():
    turn = Altered(target=SELLER, task_changes=(("recipients", [BUYER.pubkey]),))
    assert keyed(turn) == ("settled", "error content.binding")


@pytest.mark.spec("PRV-3")
def test_an_opened_task_must_agree_with_its_offer():
    turn = Altered(target=SELLER, task_changes=(("dispatch", {"agent": "claude"}),))
    assert outcome(*turn.healthy()) == ("settled",)
    assert keyed(turn) == ("settled", "error content.binding")


@pytest.mark.spec("PRV-5")
def test_a_targeted_contribution_is_checked_against_its_opened_task():
    honest = PrivateTurn(target=SELLER, contribution=True)
    assert keyed(honest) == ("settled",)
    moved = honest.task_content.body["contribution"] | {"base_oid": "ab" * 20}
    turn = Altered(target=SELLER, contribution=True, task_changes=(("contribution", moved),))
    assert outcome(*turn.healthy()) == ("settled",)
    assert keyed(turn) == ("settled", "error contribution.signature")


def test_a_malformed_body_is_the_fault_of_the_party_that_commits_to_it():
    turn = Altered(target=SELLER, answer_changes=(("unknown", 1),))
    [job] = report(*turn.healthy(), *wraps(turn, BUYER), key=BUYER.secret).jobs
    assert said(job) == ["error content.shape"]


def test_a_strangers_wrap_cannot_turn_the_audit_red():
    forged = Content(P.task_content.body | {"text": "Something else."})
    own = Content(
        forged.body | {"author": STRANGER.pubkey, "recipients": [BUYER.pubkey, STRANGER.pubkey]}
    )
    noise = [wrap(each.envelope, STRANGER, BUYER) for each in (forged, own)]
    noise.append(noise[0].but(content="not encrypted"))
    found = report(*P.healthy(), *wraps(P, BUYER), *noise, key=BUYER.secret)
    assert said(found) == ["warning content.wrap"] * 2
    assert (found.ok, found.jobs[0].task, found.jobs[0].findings) == (True, SECRET, ())
