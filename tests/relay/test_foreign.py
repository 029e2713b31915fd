"""A real trade and an audit, on relays that are not ours."""

import json
import time
from contextlib import ExitStack

import pytest

from mobee_proto._localnet.servers import localnet
from tests.money.world import World, money
from tests.relays import publish
from tests.support import PATIENCE, lines
from tools.drafts import BUYER
from tools.trades import Trade

from .foreign import npm_relay, pypi_relay
from .test_audit import audit


@pytest.fixture(scope="module")
def net():
    with localnet(100, print) as running:
        yield running


@pytest.fixture(params=[npm_relay, pypi_relay])
def url(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("relay")) as running:
        yield running


def test_a_trade_and_its_audit(url, net, tmp_path):
    with ExitStack() as stack:
        world = World(stack, net, tmp_path, "maxplayer-1")
        world.relay = url
        seller = world.start("-m", "mobee_proto", *world.selling("--exit-after", "1"))
        buyer = world.buyer(funds=100)
        hire = world.cli("buyer", "hire", world.task, "--amount", 30, "--profile", world.profile)
        assert hire.returncode == 0, hire.stderr
        assert seller.wait(PATIENCE) == 0
        assert (money(buyer)["balance"], money(world.seller())["balance"]) == (69, 29)
    status, document = audit("--relay", url)
    assert (status, document["totals"]["settled"]) == (0, 1), json.dumps(document)


def test_an_audit_gives_what_the_file_gives(url):
    start = int(time.time()) - 900
    trades = [Trade(task=str(number), start=start + number // 2) for number in range(4)]
    drafts = [draft for trade in trades for draft in trade.healthy()] + [trades[0].award.later(1)]
    publish(url, drafts, BUYER.secret)
    assert audit("--relay", url) == audit(stdin=lines(drafts))
    one_second = ["--since", start, "--until", start]
    status, document = audit("--relay", url, *one_second)
    assert (status, document["jobs"]) == (1, audit(*one_second, stdin=lines(drafts))[1]["jobs"])
