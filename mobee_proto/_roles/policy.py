"""Which addresses a role may contact. It judges the text alone, and looks nothing up."""

import re
from dataclasses import dataclass
from ipaddress import ip_address

from .._transport.stops import Stop
from .._wire.creq import normalise_mint
from .._wire.findings import quote

# Narrower than a URL may be, so that git, curl and httpx all find the same host in it.
_URL = re.compile(
    r"(?P<scheme>[a-z]+)://(?P<host>[a-z0-9][a-z0-9.-]*|\[[0-9a-f:]+\])(:[0-9]{1,5})?"
    r"(/[a-z0-9._~%+@:/-]*)?",
    re.ASCII | re.IGNORECASE,
)


def _place(host: str) -> str:
    """ "loopback", "public", or else "private"."""
    host = host.lower()
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        # Resolvers read 127.1 and 0x7f000001 as addresses, and *.localhost as this machine.
        last = host.rstrip(".").rpartition(".")[2]
        odd = last == "localhost" or not last[:1].isalpha()
        return "loopback" if host == "localhost" else "private" if odd else "public"
    if getattr(address, "ipv4_mapped", None):
        return "private"
    return "loopback" if address.is_loopback else "public" if address.is_global else "private"


@dataclass(frozen=True)
class Policy:
    allow_loopback: bool = False
    real_money: bool = False

    def remote(self, url: str) -> str:
        self._check(url, "remote", ("https", "http", "git"))
        return url

    def mint(self, url: str) -> str:
        """Returns it normalised."""
        self._check(url, "mint", ("https", "http"))
        return normalise_mint(url)

    def paying_mint(self, url: str) -> str:
        if self._check(url, "mint", ("https", "http")) == "public" and not self.real_money:
            raise Stop(f"the mint {url} is outside loopback: paying there takes --real-money")
        return normalise_mint(url)

    def _check(self, url: str, what: str, on_loopback: tuple[str, ...]) -> str:
        found, named = _URL.fullmatch(url), f"the {what} {quote(url)}"
        if found is None:
            raise Stop(f"{named} is not a plain https URL, with no user name, query or fragment")
        place, scheme = _place(found["host"]), found["scheme"].lower()
        if scheme not in (on_loopback if place == "loopback" else ("https",)):
            raise Stop(f"{named} is not https")
        if place == "private":
            raise Stop(f"{named} is not a public address")
        if place == "loopback" and not self.allow_loopback:
            raise Stop(f"{named} is on loopback: that takes --allow-loopback")
        return place
