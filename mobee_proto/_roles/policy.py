"""Which addresses a role may contact (DEL-5, PAY-11). It judges the text, and looks up nothing."""

import re
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Literal

from .._errors import Stop
from .._text import quote
from .._wire.creq import normalise_mint

# Narrower than a URL may be, so that git, curl and httpx all find the same host in it.
_URL = re.compile(
    r"(?P<scheme>[a-z]+)://(?P<host>[a-z0-9][a-z0-9.-]*|\[[0-9a-f:]+\])(:[0-9]{1,5})?"
    r"(/[a-z0-9._~%+@:/-]*)?",
    re.ASCII | re.IGNORECASE,
)


def _place(host: str) -> Literal["loopback", "private", "public"]:
    host = host.lower()
    if host == "localhost":
        return "loopback"
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        # Resolvers read 127.1 and 0x7f000001 as addresses, and *.localhost as this machine.
        last_label = host.rstrip(".").rpartition(".")[2]
        if last_label == "localhost" or not last_label[:1].isalpha():
            return "private"
        return "public"
    if getattr(address, "ipv4_mapped", None):
        return "private"
    if address.is_loopback:
        return "loopback"
    return "public" if address.is_global else "private"


@dataclass(frozen=True)
class Policy:
    allow_loopback: bool = False
    real_money: bool = False

    def remote(self, url: str) -> str:
        self._check(url, "remote", ("https", "http", "git"))
        return url

    def mint(self, url: str) -> str:
        """The mint's URL, normalised."""
        self._check(url, "mint", ("https", "http"))
        return normalise_mint(url)

    def paying_mint(self, url: str) -> str:
        if self._check(url, "mint", ("https", "http")) == "public" and not self.real_money:
            raise Stop(f"the mint {url} is outside loopback: paying there takes --real-money")
        return normalise_mint(url)

    def _check(self, url: str, what: str, on_loopback: tuple[str, ...]) -> str:
        found = _URL.fullmatch(url)
        named = f"the {what} {quote(url)}"
        if found is None:
            raise Stop(f"{named} is not a plain https URL, with no user name, query or fragment")
        place = _place(found["host"])
        schemes = on_loopback if place == "loopback" else ("https",)
        if found["scheme"].lower() not in schemes:
            raise Stop(f"{named} is not https")
        if place == "private":
            raise Stop(f"{named} is not a public address")
        if place == "loopback" and not self.allow_loopback:
            raise Stop(f"{named} is on loopback: that takes --allow-loopback")
        return place
