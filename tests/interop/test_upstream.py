"""What keeps upstream's program on loopback. Nothing here starts it."""

import tomllib

import pytest

from .upstream import Upstream

MARKET = {
    "MOBEE_RELAY": "ws://127.0.0.1:1",
    "MOBEE_MINT": "https://127.0.0.1:2",
    "MOBEE_REMOTE": "https://127.0.0.1:3/git/",
    "SSL_CERT_FILE": "ca.pem",
}


@pytest.mark.parametrize("name", ["MOBEE_RELAY", "MOBEE_MINT", "MOBEE_REMOTE"])
def test_a_market_outside_loopback_is_refused(name):
    with pytest.raises(ValueError, match=name):
        Upstream(MARKET | {name: "https://elsewhere.invalid"})


def test_a_new_home_replaces_each_public_default():
    with Upstream(MARKET) as upstream:
        config = tomllib.loads((upstream.home / "config.toml").read_text())
    assert config["relay_url"] == MARKET["MOBEE_RELAY"]
    assert config["accepted_mints"] == [MARKET["MOBEE_MINT"]]
    assert config["seller"]["git_remote"].startswith(MARKET["MOBEE_REMOTE"])
    assert config["platform_fee"] == {"auto_remit": False}
