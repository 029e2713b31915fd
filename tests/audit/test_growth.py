"""Ten times the input is about ten times the work. Work is counted, and never timed."""

import hashlib
import json
import sys
from contextlib import ExitStack, contextmanager
from unittest import mock

import pytest

from mobee_proto import audit
from mobee_proto._trade import terms
from mobee_proto._wire import envelope, preimages
from tests.wraps import wrap
from tools.drafts import BUYER, SELLER
from tools.sessions import Content, PrivateTurn
from tools.shapes import AUDITS

from .support import only_job


@contextmanager
def counted_bytes():
    """Counts the bytes that are parsed, hashed as a term, or written as JSON."""
    total = [0]

    def counting(function, size_of):
        def counted(*arguments, **options):
            result = function(*arguments, **options)
            total[0] += size_of(arguments, result)
            return result

        return counted

    def given(arguments, _):
        return sum(map(len, arguments))

    def made(_, result):
        return len(result)

    with ExitStack() as stack:
        for module, name, function, size_of in [
            (envelope, "parse", envelope.parse, given),
            (preimages, "sha256", hashlib.sha256, given),
            (preimages, "compact", envelope.compact, made),
            (json, "dumps", json.dumps, made),
        ]:
            stack.enter_context(mock.patch.object(module, name, counting(function, size_of)))
        yield total


def work_of(drafts):
    """The calls that an audit makes, and the bytes that it goes through."""
    events = [draft.signed() for draft in drafts]
    calls = [0]

    def count(*_):
        calls[0] += 1

    with counted_bytes() as total:
        sys.setprofile(count)
        try:
            report = audit(events, now=0)
        finally:
            sys.setprofile(None)
    assert report.totals.rejected == 0
    return calls[0], total[0]


@pytest.mark.parametrize("name", AUDITS)
def test_work_is_in_proportion_to_the_input(name):
    # Both are short enough to stay decoded, so that the two are read in the same way.
    small, large = (work_of(AUDITS[name](size)) for size in (18, 180))
    assert large[0] <= 12 * small[0]
    assert large[1] <= 12 * small[1]


def test_a_result_that_many_receipts_name_in_turn_is_not_decoded_for_each(monkeypatch):
    monkeypatch.setattr("mobee_proto._audit.store._MAX_DECODED", 1)
    drafts = AUDITS["an inline answer, and receipts"](300)
    with mock.patch.object(envelope, "parse", wraps=envelope.parse) as parse:
        assert audit([draft.signed() for draft in drafts]).totals.settled == 1
    assert 0 < sum(b'"kind":3403' in call.args[0] for call in parse.call_args_list) < 20


def test_bodies_that_share_an_id_are_not_each_compared_with_each_carrier():
    t = PrivateTurn()
    bodies = [
        Content(t.claim_content.body | {"dispatch": {"agent": f"a{number}"}})
        for number in range(30)
    ]
    wraps = [wrap(body.envelope, SELLER, BUYER) for body in [t.claim_content, *bodies]]
    events = [t.offer, *(t.claim.later(seconds) for seconds in range(30)), *wraps]
    job = only_job(*events, key=BUYER.secret)
    assert {found.rule for found in job.findings} == {"content.commitment", "claim.repeated"}
    assert len(job.findings) <= 4 * 30 + 1
    assert only_job(*reversed(events), key=BUYER.secret) == job


@pytest.mark.parametrize(
    "texts", [[], [""] * 99, ["a", "b"], ["a" * 155], ["a" * 157, "b"], ["\n" * 999]]
)
def test_a_long_list_is_quoted_as_if_it_were_read_whole(texts):
    assert terms._quote_list(texts) == terms.quote(texts)
