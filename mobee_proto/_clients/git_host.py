"""The git host of the market's relay: its URLs, and the two events that open it (DEL-8, DEL-9)."""

import base64
import re
import time
from typing import NamedTuple
from urllib.parse import urlsplit

from mobee_wire import Event

from .._wire import envelope, keys
from .._wire.keys import PrivateKey
from .._wire.profiles import get_profile

_ROOT = "/git/"
_REPOSITORY = re.compile(rf"{_ROOT}(?P<owner>[0-9a-f]{{64}})/(?P<name>[^/]+?)(\.git)?/?$")


class Hosted(NamedTuple):
    """A repository at such a host."""

    owner: str
    name: str


def is_at_host(url: str) -> bool:
    return _ROOT in urlsplit(url).path


def hosted(url: str) -> Hosted | None:
    """The repository that the URL names, if it has the host's form."""
    found = _REPOSITORY.search(url)
    return Hosted(found["owner"], found["name"]) if found else None


def sellers_remote(url: str, seller: str) -> str:
    """The seller's usual repository if the URL is a host's root, and otherwise that URL."""
    if url.startswith("https://") and f"{urlsplit(url).path}/" == _ROOT:
        url += "/"
    if url.endswith(_ROOT):
        return f"{url}{seller}/m{seller[:16]}.git"
    return url


def announcement(url: str, name: str, key: PrivateKey) -> Event:
    """The event (NIP-34) on which the host makes the repository."""
    return _signed("repository", [["d", name], ["name", name], ["clone", url]], key)


def authorisation(url: str, key: PrivateKey) -> str:
    """The header (NIP-98) that proves the key to this repository, for the next 60 seconds."""
    proof = _signed("http-auth", [["u", url], ["method", "POST"]], key)
    return f"Authorization: Nostr {base64.b64encode(envelope.compact(proof)).decode()}"


def _signed(kind: str, tags: list[list[str]], key: PrivateKey) -> Event:
    number = get_profile(None).borrowed[kind]
    draft = Event("", keys.public_hex(key), int(time.time()), number, tags, "", "")
    return envelope.signed_event(draft, key)
