"""Each rule of the deployed git host, as git meets it."""

import base64
import json
import os
import random
import socket
import ssl
import subprocess
from contextlib import ExitStack
from urllib.parse import urlsplit

import httpx
import pytest

from mobee_proto._localnet.deployed import certificates, hosting
from tests.support import PATIENCE
from tools.drafts import BUYER, RIVAL, SELLER

from .conftest import event

pytestmark = pytest.mark.slow


def token(key, url, kind=27235, age=0, tags=(["method", "POST"],), **changes):
    proof = event(key, kind, [["u", url], *tags], age=age) | changes
    return f"Nostr {base64.b64encode(json.dumps(proof).encode()).decode()}"


def announce(host, key, name):
    assert host.client(key).publish(event(key, 30617, [["d", name]])) is None
    return f"{host.git_root}{key.pubkey}/{name}.git"


def get(host, url, authorization=None, path="info/refs?service=git-upload-pack"):
    return httpx.get(
        f"{url}/{path}",
        headers={"Authorization": authorization} if authorization else {},
        verify=ssl.create_default_context(cafile=host.authority),
        trust_env=False,
        timeout=PATIENCE,
    )


@pytest.fixture
def git(host, tmp_path):
    """Git, in a repository with one commit. It is large enough to be pushed in chunks."""
    work = tmp_path / "work"
    work.mkdir()

    def run(*arguments, header=None):
        settings = {"user.name": "test", "user.email": "test@test.invalid"}
        if header:
            settings["http.extraHeader"] = f"Authorization: {header}"
        options = [part for pair in settings.items() for part in ("-c", "=".join(pair))]
        env = {"PATH": os.environ["PATH"], "GIT_SSL_CAINFO": str(host.authority)}
        env["GIT_TERMINAL_PROMPT"] = "0"
        command = ["git", *options, *arguments]
        return subprocess.run(command, cwd=work, env=env, capture_output=True, text=True)

    (work / "answer").write_bytes(random.Random(0).randbytes(2 << 20))
    for command in (["init"], ["add", "answer"], ["commit", "-m", "Answer"]):
        run(*command).check_returncode()
    return run


def test_the_owner_pushes_and_any_key_fetches(host, git, tmp_path):
    url = announce(host, SELLER, "deliveries")
    refused = git("push", url, "HEAD:refs/heads/job", header=token(BUYER, url))
    assert "only the repository's owner may push" in refused.stderr
    git("push", url, "HEAD:refs/heads/job", header=token(SELLER, url)).check_returncode()
    assert git("clone", "-b", "job", url, "../anonymous").returncode != 0
    git("clone", "-b", "job", url, "../copy", header=token(BUYER, url)).check_returncode()
    assert (tmp_path / "copy/answer").read_bytes() == (tmp_path / "work/answer").read_bytes()


def test_an_announcement_makes_the_repository_and_the_relay_says_so(host):
    url = f"{host.git_root}{SELLER.pubkey}/deliveries.git"
    assert get(host, url, token(SELLER, url)).status_code == 404
    announce(host, SELLER, "deliveries")
    [state] = host.client().query({"kinds": [30618], "#d": ["deliveries"]})
    assert state["pubkey"] != SELLER.pubkey
    for spelling in (url, url.removesuffix(".git")):
        assert get(host, spelling, token(SELLER, spelling)).status_code == 200


def test_a_second_announcement_keeps_what_was_pushed(host, git):
    url = announce(host, SELLER, "deliveries")
    git("push", url, "HEAD:refs/heads/job", header=token(SELLER, url)).check_returncode()
    again = event(SELLER, 30617, [["d", "deliveries"], ["name", "again"]], age=-5)
    assert host.client(SELLER).publish(again) is None
    assert "refs/heads/job" in get(host, url, token(BUYER, url)).text


@pytest.mark.parametrize(
    ("name", "status"), [("taken", 404), ("x" * 65, 404), ("a+b", 404), ("A._-9" + "x" * 59, 200)]
)
def test_a_name_must_be_sound_and_free_across_all_owners(host, name, status):
    first = announce(host, SELLER, "taken")
    url = announce(host, RIVAL, name)
    assert get(host, url, token(RIVAL, url)).status_code == status
    assert get(host, first, token(RIVAL, first)).status_code == 200


def test_a_request_without_a_sound_token_gets_401_and_the_reason(host):
    url = announce(host, SELLER, "deliveries")
    for authorization, words in [
        (None, "every request needs"),
        ("Basic YTpi", "every request needs"),
        ("Nostr !", "base64"),
        ("Nostr YTpi", "not JSON"),
        (token(BUYER, f"{url}/info/refs"), '"u" tag'),
        (token(BUYER, url, tags=[]), '"method" tag'),
        (token(BUYER, url, kind=22242), "kind 22242"),
        (token(BUYER, url, age=70), "limit is 60 s"),
        (token(BUYER, url, sig=event(BUYER)["sig"]), "signature"),
    ]:
        answer = get(host, url, authorization)
        assert (answer.status_code, words in answer.text) == (401, True), answer.text


def test_it_does_not_serve_dumb_http(host):
    url = announce(host, SELLER, "deliveries")
    for path in ("HEAD", "info/refs"):
        assert "smart protocol" in get(host, url, token(BUYER, url), path).text


def test_a_private_repository_is_made_on_first_use_and_needs_no_token(host, git):
    url = f"{host.git_prefix}{BUYER.pubkey}/{'a' * 64}"
    assert "/git/" not in url
    git("push", url, "HEAD:refs/heads/job").check_returncode()
    git("fetch", f"{url}.git", "job").check_returncode()
    assert git("ls-remote", url.replace("a" * 64, "b" * 64)).stdout == ""
    assert get(host, f"{host.git_prefix}{BUYER.pubkey}/name").status_code == 404


def test_it_stops_quietly_in_the_middle_of_a_push(tmp_path, caplog):
    files = certificates.issue(tmp_path)
    context = ssl.create_default_context(cafile=files.authority)
    with ExitStack() as later, hosting.relay_and_git_host(tmp_path, files) as addresses:
        url = urlsplit(f"{addresses.git_prefix}{'a' * 64}/{'b' * 64}/git-receive-pack")
        plain = socket.create_connection((url.hostname, url.port), PATIENCE)
        client = later.enter_context(context.wrap_socket(plain, server_hostname=url.hostname))
        headers = "Host: host\r\nContent-Length: 9\r\nExpect: 100-continue"
        client.sendall(f"POST {url.path} HTTP/1.1\r\n{headers}\r\n\r\n".encode())
        assert b"100 Continue" in client.recv(100)
    assert caplog.text == ""
