"""Our adapter passes, the example passes, and each wrong adapter is caught."""

import json
import runpy
import sys

import pytest

from mobee_proto._conform.adapter.operations import OPERATIONS
from mobee_proto._conform.vectors import suite
from tests.support import ROOT, rows, run

from .running import OURS, having, ids, reported

pytestmark = pytest.mark.slow

WRONG = ROOT / "conformance" / "wrong" / "adapter.py"
EXAMPLE = ROOT / "conformance" / "example" / "adapter.py"
CAUGHT_BY = {
    "trusts-stated-id": "envelope/stated-id/edited-content",
    "skips-signature": "envelope/signature/another-key",
    "escapes-non-ascii": "envelope/id/composed",
    "escapes-html": "envelope/id/html",
    "reads-tags-by-position": "decode/mobee-0/award/reversed",
    "takes-first-of-repeats": "read/mobee-0/offer/repeated-amount",
    "takes-loose-numbers": "read/mobee-0/offer/amount-plus",
    "folds-hex-case": "read/mobee-0/award/wrong-e-root",
    "ignores-partial-group": "read/mobee-0/offer/missing-base",
    "reads-at-writer-level": "read/mobee-0/offer/unknown-tags",
    "closes-reason-codes": "read/mobee-0/feedback/unknown-code",
    "skips-cosignatures": "read/mobee-0/receipt/cosigned-seller",
    "takes-accept-as-award": "award-accept/mobee-0/accept-as-award",
    "guesses-legacy-award": "award-accept/mobee-0-legacy/accept-as-award",
    "probes-both-kinds": "award-accept/mobee-0/probe-award",
    "forgets-accept-kind": "registry/mobee-0/follow-seller-decisions",
    "counts-events": "award-accept/mobee-0/two-jobs",
    "dedupes-before-verifying": "trace/mobee-0/forged-first",
    "rounds-amounts": "hash/job/past-53-bits",
    "trims-task": "hash/job/untrimmed",
    "sorts-creq-keys": "payment/creq-write/example",
    "hashes-creq-encoded-again": "hash/creq/unpadded",
    "signs-null-for-no-request": "hash/receipt/mobee-0/no-request",
    "writes-identity-last": "write/mobee-0/offer/contribution",
    "opens-private-tags": "read/maxplayer-2/private-award/unknown-tag",
    "takes-unsorted-lists": "read/maxplayer-2/private-claim/descending-agents",
    "reads-private-request-loosely": "read/maxplayer-2/private-claim/creq-description",
    "keeps-old-job-hash": "hash/v2-job/example",
    "serialises-body-again": "content/unpack/spaced",
    "trusts-any-committed-body": "content/check/answer-award",
    "ignores-job-tag": "trace/maxplayer-2/private/award-job-tag",
    "pays-once-a-session": "trace/maxplayer-2/private-session/three-turns",
    "hides-unread-jobs": "trace/maxplayer-2/public/unread",
}


def test_our_adapter_passes_every_case_with_its_rule_ids():
    status, report = reported(OURS)
    assert having(report, "failed", "errored", "skipped") == []
    assert (status, report["passed"], report["adapter"]["rule_ids"]) == (0, len(suite()), True)


def test_every_operation_has_cases():
    assert set(OPERATIONS) == {case.operation for case in suite()}


@pytest.mark.parametrize("flaw", runpy.run_path(str(WRONG))["FLAWS"])
def test_a_wrong_adapter_is_caught_without_rule_ids(flaw):
    folder = CAUGHT_BY[flaw].rpartition("/")[0]
    options = ("--select", folder, "--select", "hash/cosign")
    status, report = reported([sys.executable, WRONG, flaw], *options)
    assert CAUGHT_BY[flaw] in ids(report, "failed")
    assert (status, report["errored"], report["adapter"]["rule_ids"]) == (1, 0, False)
    assert report["passed"]


def test_the_example_is_short_passes_and_is_the_one_in_the_manual():
    source = EXAMPLE.read_text()
    assert len(source.splitlines()) < 50
    assert source in (ROOT / "docs" / "conformance.md").read_text()
    status, report = reported([sys.executable, EXAMPLE])
    assert status == 0
    assert {"envelope/id/composed", "hash/job/example"} <= set(ids(report, "passed"))


def test_our_adapter_answers_a_bad_request_with_an_error_and_goes_on():
    requests = [
        b"nonsense",
        b"\xff",
        b"[" * 5000,
        b'{"id":1,"op":"dance"}',
        b'{"id":2,"op":"read","input":[]}',
        b'{"id":3,"op":"read","input":{}}',
        b'{"id":4,"op":"registry","input":{"profile":"mobee-9"}}',
        b'{"id":5,"op":"creq-hash","input":{"creq":7}}',
        b"",
        b'{"id":6,"op":"normalise-mint","input":{"mint":"HTTP://A/"}}\r',
    ]
    done = run("adapter", stdin=b"\n".join(requests))
    *errors, last = rows(done.stdout)
    assert [answer["id"] for answer in errors] == [None, None, None, 1, 2, 3, 4, 5]
    assert all(answer["error"] for answer in errors)
    assert (done.returncode, last) == (0, {"id": 6, "output": {"mint": "http://a"}})


def test_our_adapter_survives_any_value_in_any_input():
    samples = {case.operation: case.input for case in suite()}
    requests = [
        {"id": 0, "op": operation, "input": given | {key: value}}
        for operation, given in samples.items()
        for key in [*given, "unknown"]
        for value in (None, -1, 1e308, "", "{0}", [], [None], {}, True)
    ]
    done = run("adapter", stdin="\n".join(map(json.dumps, requests)))
    answers = rows(done.stdout)
    assert (done.returncode, len(answers)) == (0, len(requests))
    unknown = [a for r, a in zip(requests, answers, strict=True) if "unknown" in r["input"]]
    assert [answer for answer in unknown if "error" in answer] == []
