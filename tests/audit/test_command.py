import dataclasses
import json
import re
from collections import Counter
from typing import get_args, get_type_hints

import pytest

from mobee_proto import audit, decode
from mobee_wire._registry import PROFILES
from tests.deployed_relay import DeployedRelay
from tests.support import ROOT, check_output, lines, run
from tools.drafts import RIVAL, Draft, Key

from .support import HOSTILE, LEGACY, SOON, M, T, rival


def example(name, *options):
    return run("audit", ROOT / "examples" / f"{name}.jsonl", *options)


def test_the_three_examples():
    assert example("trade", "--fail-on", "warning").returncode == 0
    duplicate = example("duplicate-award")
    assert duplicate.returncode == 1
    assert duplicate.stdout.count("<- award.duplicate") == 2
    legacy = example("legacy-pair", "--format", "json")
    document = json.loads(legacy.stdout)
    check_output("audit", document)
    assert (legacy.returncode, document["totals"]["awarded"]) == (0, 1)
    assert [each["rule"] for each in document["jobs"][0]["findings"]] == ["award.ambiguous"]


@pytest.mark.spec("AWD-5", "OBS-6")
@pytest.mark.parametrize("format_", ["text", "html"])
def test_reports_say_what_cannot_be_known(format_):
    output = example("legacy-pair", "--format", format_).stdout
    assert "cannot be ruled out" in output
    assert "totals are a floor" in output
    assert "no duplicate" not in output.lower()


def test_json_is_the_same_bytes_in_any_order_or_layout():
    events = [*T.healthy(), *M.healthy(), M.award.later(1), M.offer.without("t")]
    one = run("audit", "--format", "json", stdin=lines(events) + "junk\n")
    pretty = "".join(json.dumps(each.signed(), indent=2) + "\n" for each in events[::-1] * 2)
    assert run("audit", "--format", "json", "-", stdin="junk\n" + pretty).stdout == one.stdout


def test_exit_statuses(tmp_path):
    assert run("audit", stdin=f"junk\n{T.offer.json()}").returncode == 0
    assert run("audit", "--fail-on", "warning", stdin=f"junk\n{T.offer.json()}").returncode == 1
    assert run("audit", stdin="junk\n").returncode == 2
    assert example("duplicate-award", "--profile", "maxplayer-1").returncode == 3
    for arguments, cause in [
        ((), "no events"),
        ((tmp_path / "none",), "No such file"),
        (("--now", "soon"), "Unix seconds"),
        (("--job", "12z"), "64 hex digits or the first few"),
        (("--relay", "https://relay.example"), "no relay URL"),
        (("--follow",), "need a --relay"),
        (("--follow", "--relay=ws://127.0.0.1:1", "--format=csv"), "not csv"),
        (("--since", "9", "--until", "8"), "after"),
    ]:
        done = run("audit", *arguments)
        assert (done.returncode, done.stdout) == (2, "")
        assert cause in done.stderr


def test_filters_select_whole_jobs():
    late = rival(M.but(start=M.start + 86400))
    text = lines([*T.healthy(), *late.healthy()])

    def selected(*options):
        done = run("audit", "--format", "json", *options, stdin=text)
        return [(job["id"], job["state"]) for job in json.loads(done.stdout)["jobs"]]

    assert selected("--job", T.offer.id.upper()) == [(T.offer.id, "settled")]
    assert selected("--until", T.start) == [(T.offer.id, "settled")]
    assert selected("--until", "2026-07-25") == [(T.offer.id, "settled")]
    assert selected("--author", RIVAL.pubkey) == [(late.offer.id, "settled")]
    assert selected("--since", "2026-07-26") == [(late.offer.id, "settled")]
    assert run("audit", "--job", "00" * 32, stdin=text).returncode == 2


@pytest.mark.spec("SEC-1")
def test_event_text_stays_text_in_a_terminal():
    t = M.but(task=HOSTILE[50:])
    feedback = t.feedback.but(content=HOSTILE[50:], created_at=2**53 - 1)
    events = [t.offer, t.claim, t.award, feedback.put(["reason_code", "\x1b[2J"])]
    output = run("audit", "--all", stdin=lines(events)).stdout
    assert all(line.isprintable() and not line.startswith("::") for line in output.split("\n"))
    assert output.count("\\u001b") == 3


def listed(*options, stdin):
    done = run("audit", "--format", "json", "--now", SOON, *options, stdin=stdin)
    return done.returncode, [job["id"] for job in json.loads(done.stdout)["jobs"]]


def test_states_select_jobs_and_the_verdict_is_theirs():
    failed, waiting = M.but(task="failed"), M.but(task="waiting", start=M.start + 1)
    events = [*T.healthy(), T.award.later(1), *failed.healthy()[:3], failed.feedback, waiting.offer]
    text = lines(events)
    assert listed("--state=failed", "--state=open", stdin=text) == (
        0,
        [failed.offer.id, waiting.offer.id],
    )
    assert listed("--state=settled", stdin=text) == (1, [T.offer.id])
    assert listed("--state=rejected", stdin=text) == (2, [])
    assert f"job {failed.offer.id}" in run("audit", "--state=failed", stdin=text).stdout


def test_a_short_id_or_key_selects_what_it_starts():
    other = rival(M)
    text = lines([*T.healthy(), *other.healthy()])
    assert listed("--job", T.offer.id[:8].upper(), stdin=text) == (0, [T.offer.id])
    assert listed("--author", RIVAL.pubkey[:8], stdin=text) == (0, [other.offer.id])
    assert listed("--job", T.claim.id[:8], stdin=text) == (2, [])
    done = run("audit", "--job", T.offer.id[:8], "--job", "0000", stdin=text)
    assert "Nothing starts with 0000" in done.stderr


@pytest.mark.parametrize("option", ["--job", "--author"])
def test_an_ambiguous_start_names_its_candidates(option):
    offers = [M.but(buyer=Key(number)).offer for number in range(100, 117)]
    names = [offer.id if option == "--job" else offer.key.pubkey for offer in offers]
    [(digit, _)] = Counter(name[0] for name in names).most_common(1)
    done = run("audit", option, digit, stdin=lines(offers))
    assert (done.returncode, done.stdout) == (2, "")
    assert re.findall("[0-9a-f]{64}", done.stderr) == sorted(n for n in names if n[0] == digit)


def test_a_candidate_that_has_no_offer_is_marked():
    lookalike = T.offer.id[:60] + "0000"
    text = lines([*T.healthy(), T.feedback.put(["e", lookalike, "", "root"])])
    listing = run("audit", "--job", T.offer.id[:8], stdin=text).stderr.splitlines()[1:]
    assert set(listing) == {f"  {T.offer.id}", f"  {lookalike} (an orphan)"}


@pytest.mark.slow
def test_a_relay_is_read_whole_for_a_short_id_or_key():
    with DeployedRelay([*T.healthy(), *rival(M).healthy()]) as relay:
        for option, start in (("--job", T.offer.id[:8]), ("--author", T.seller.pubkey[:8])):
            assert listed("--relay", relay.url, option, start, stdin="") == (0, [T.offer.id])


def test_python_takes_what_decode_returns():
    events = [draft.signed() for draft in (*LEGACY.healthy(), *M.healthy(), M.award.later(1))]
    foreign = Draft(RIVAL, T.start, 1, [], "hello").signed()
    assert audit(map(decode, [foreign, *events]), now=SOON) == audit(events, now=SOON)
    assert audit([None, *events]).totals.rejected == 1
    unsigned = dataclasses.replace(decode(events[0]), amount=1)
    assert audit([unsigned]).totals.rejected == 1
    with pytest.raises(TypeError, match="found one Offer"):
        audit(decode(events[0]))


def test_the_type_of_profile_names_each_profile():
    literal, _ = get_args(get_type_hints(audit)["profile"])
    assert set(get_args(literal)) == set(PROFILES)
