"""The policy reads text. Nothing here is contacted or looked up."""

import pytest

from mobee_proto._errors import Stop
from mobee_proto._roles.policy import Policy

OPEN = Policy(allow_loopback=True, real_money=True)


@pytest.mark.parametrize(
    "url",
    [
        *(f"{scheme}://host.example/a.git" for scheme in ("http", "git", "ssh", "ftp", "ext")),
        *("file:///a.git", "/a.git", "../a.git", "ext::true", "user@host.example:a.git", "-x", ""),
        *("https://", "https:///a", "https://user@host.example/a", "https://-x/a"),
        *("https://host.example/a?b", "https://host.example/a#b", "https://host.example/a\n"),
        *("https://host.example\\@localhost/", "http://localhost.example/", "https://hóst.example"),
        *("https://192.0.2.1/a", "https://[2001:db8::1]/a", "https://[::ffff:7f00:1]/a"),
        *("https://127.1/a", "https://0x7f000001/a", "https://a.localhost/", "https://localhost./"),
        "ssh://127.0.0.1/a.git",
    ],
)
@pytest.mark.spec("DEL-5", "PAY-11")
def test_an_address_that_no_flag_allows(url):
    for check in (OPEN.remote, OPEN.mint, OPEN.paying_mint):
        with pytest.raises(Stop, match=r"https|public"):
            check(url)


@pytest.mark.parametrize("url", ["http://127.0.0.1:1/a", "https://LOCALHOST/a", "http://[::1]:1"])
@pytest.mark.spec("DEL-5", "PAY-11")
def test_loopback_must_be_allowed(url):
    allowed = Policy(allow_loopback=True)
    assert (allowed.remote(url), allowed.paying_mint(url)) == (url, url.lower())
    for check in (Policy().remote, Policy().mint, Policy(real_money=True).paying_mint):
        with pytest.raises(Stop, match="--allow-loopback"):
            check(url)


@pytest.mark.spec("PAY-11")
def test_paying_outside_loopback_takes_a_flag():
    url = "HTTPS://Mint.example:8443/Path/"
    assert Policy().remote(url) == url
    normal = "https://mint.example:8443/Path"
    assert Policy().mint(url) == Policy(real_money=True).paying_mint(url) == normal
    with pytest.raises(Stop, match="--real-money"):
        Policy(allow_loopback=True).paying_mint(url)
