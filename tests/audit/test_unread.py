"""What was not read is never called clean."""

import json

import pytest

from tests.support import lines, run

from .support import M, T, by_stranger, outcome, report, said

FORMATS = ("text", "json", "html")
OFFER = M.offer.put(["v", "9"])
AWARD = M.award.put(["v", "9"]).put(["e", OFFER.id, "", "root"])
UNKNOWN = [OFFER, AWARD, AWARD.later(7)]


@pytest.mark.spec("OBS-7")
@pytest.mark.parametrize("beside", [[], T.healthy()], ids=["alone", "beside-a-good-job"])
def test_a_job_on_an_unknown_wire_is_in_each_headline_and_exits_3(beside):
    text, document, page = (
        run("audit", "--format", name, stdin=lines([*UNKNOWN, *beside])) for name in FORMATS
    )
    assert (text.returncode, document.returncode, page.returncode) == (3, 3, 3)
    found = json.loads(document.stdout)
    assert (found["complete"], found["totals"]["unread"]) == (False, 1)
    assert "1 job unread" in text.stdout.splitlines()[0]
    assert 'id="verdict">Not all was read: 1 job unread' in page.stdout
    assert "No error found" not in text.stdout + page.stdout
    assert not report(*UNKNOWN, *beside).ok


def test_an_error_outweighs_an_unread_job():
    done = run("audit", stdin=lines([*UNKNOWN, *M.healthy(), M.award.later(1)]))
    assert done.returncode == 1
    assert "1 job unread" in done.stdout


@pytest.mark.spec("OBS-7")
def test_a_strangers_event_of_an_unknown_version_is_only_a_warning():
    events = [*M.healthy(), by_stranger(M.award, M).put(["v", "9"])]
    assert outcome(*events) == ("settled", "warning profile.unsupported")
    assert (report(*events).complete, report(*events).totals.unread) == (True, 0)


def test_only_a_signed_offer_in_the_namespace_is_an_unread_job():
    forged = OFFER.signed() | {"content": "edited"}
    assert report(*T.healthy(), forged, OFFER.without("t"), AWARD).totals.unread == 0
    assert report(OFFER, OFFER).totals.unread == 1


def test_a_buyer_is_not_blamed_for_a_wire_that_we_lack():
    known = M.award.put(["e", OFFER.id, "", "root"])
    found = report(OFFER, known)
    assert said(found.jobs[0]) == ["note job.orphan", "warning profile.unsupported"]
    assert said(found) == ["warning job.unread"]


@pytest.mark.parametrize(
    ("options", "status"),
    [
        (["--job", T.offer.id], 0),
        (["--job", OFFER.id], 3),
        (["--author", T.seller.pubkey], 0),
        (["--since", AWARD.created_at + 1], 3),
        (["--since", AWARD.created_at + 8], 0),
    ],
)
def test_an_unread_job_counts_only_if_it_is_selected(options, status):
    assert run("audit", *options, stdin=lines([*UNKNOWN, *T.healthy()])).returncode == status


@pytest.mark.parametrize("format_", FORMATS)
@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("junk\n", [], "no input is an authentic event"),
        (T.offer.json().replace("hello", "bye"), ["--fail-on=warning"], "authentic"),
        (lines(UNKNOWN[1:]), [], "no event is on a wire"),
        (lines(T.healthy()), ["--job", "00" * 32], "no job matches"),
    ],
    ids=["junk", "forged", "no-offer", "filter"],
)
def test_with_nothing_to_check_the_exit_is_2(format_, text, options, cause):
    done = run("audit", "--format", format_, *options, stdin=text)
    assert (done.returncode, cause in done.stderr) == (2, True)
    assert "No error found" not in done.stdout


def test_a_kind_that_no_profile_owns_is_noted():
    assert said(report(*T.healthy(), T.accept.but(kind=3460))) == ["note kind.unchecked"]
