from mobee_proto import audit


def test_the_live_capture(outside):
    found = audit((outside / "mobee/live-2026-07.jsonl").read_bytes())
    assert (found.totals.events, found.totals.jobs, found.totals.settled) == (113, 18, 6)
    assert {job.profile for job in found.jobs} == {"mobee-dvm"}
    assert {each.rule for each in found.all_findings()} == {"offer.deadline", "accept.repeated"}


def test_edited_events_are_nobodys_act(outside):
    found = audit((outside / "mobee/edited-after-signing.jsonl").read_bytes())
    assert (found.totals.rejected, found.jobs) == (103, ())
    assert {each.severity for each in found.findings} == {"warning"}


def test_upstreams_free_trade(outside):
    text = (outside / "maxplayer/free-inline-trade.json").read_text(encoding="utf-8")
    [job] = audit(text).jobs
    assert (job.state, len(job.awards), len(job.accepts), job.findings) == ("accepted", 1, 1, ())
