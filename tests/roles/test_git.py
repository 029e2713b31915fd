"""Fetches from, and snapshots for, a real git daemon."""

import base64
import json
import os
import shutil
import socket
from contextlib import ExitStack

import pytest

from mobee_proto import validate
from mobee_proto._clients.git import Author, BranchTaken, Declined, Limits, Malformed, Repository
from mobee_proto._errors import NoAnswer, Stop
from mobee_proto._localnet.servers import _git_daemon
from mobee_proto._wire import keys
from tests.money.world import git
from tests.remotes import FAULTS, faulty_remote, http_remote

pytestmark = pytest.mark.slow

WHO = ("t", "t@t.invalid")


@pytest.fixture
def remote(tmp_path):
    with ExitStack() as stack:
        yield _git_daemon(stack, tmp_path)[0]


def deliver(tmp_path, remote, prepare):
    (work := tmp_path / "work").mkdir()
    prepare(work)
    repository = Repository.create(tmp_path / "seller.git", Limits())
    sizes = repository.stage(work, without="MARK")
    repository.add_file("MARK", b"true\n")
    repository.push(remote, repository.commit(Author(*WHO), 1, "-x"), "b")
    return sizes


def fetched(tmp_path, remote, **limits):
    repository = Repository.create(tmp_path / "buyer.git", Limits(**limits))
    repository.extract(repository.fetch(remote, "b")[0], tmp_path / "files")
    return tmp_path / "files"


@pytest.mark.spec("DEL-4")
def test_bytes_arrive_unchanged_whatever_the_tree_and_the_user_ask(tmp_path, remote, monkeypatch):
    (tmp_path / ".gitconfig").write_text("[core]\nautocrlf = true\n[commit]\ngpgsign = true\n")
    monkeypatch.setenv("HOME", str(tmp_path))
    kept = {
        ".gitattributes": b"* text eol=crlf ident\n",
        ".gitignore": b"*.tmp\nMARK\n",
        "é \n.txt": b"a\r\n$Id$\nb\n",
    }

    def prepare(work):
        git("init", "-q", work)
        for name, data in (kept | {"a.tmp": b"ignored", "MARK": b"false"}).items():
            (work / name).write_bytes(data)
        (work / "link").symlink_to("../.gitconfig")

    assert len(deliver(tmp_path, remote, prepare)) == 4
    files = {path.name: path.read_bytes() for path in fetched(tmp_path, remote).iterdir()}
    assert files == kept | {"MARK": b"true\n", "link": b"../.gitconfig"}


@pytest.mark.parametrize("files", [{"zeros": 1 << 21}, dict.fromkeys(map(str, range(2500)), 0)])
@pytest.mark.spec("DEL-5")
def test_a_small_pack_that_unpacks_to_too_much_is_not_written(tmp_path, remote, files):
    deliver(tmp_path, remote, lambda w: [(w / n).write_bytes(bytes(s)) for n, s in files.items()])
    with pytest.raises(Stop, match="over the limit of 1,048,576 bytes"):
        fetched(tmp_path, remote, size=1 << 20)
    assert not (tmp_path / "files").exists()


@pytest.mark.spec("DEL-5")
def test_a_large_pack_stops_the_fetch_itself(tmp_path, remote):
    deliver(tmp_path, remote, lambda work: (work / "noise").write_bytes(os.urandom(1 << 21)))
    with pytest.raises(Stop, match="over the limit"):
        Repository.create(tmp_path / "buyer.git", Limits(size=1 << 20)).fetch(remote, "b")


@pytest.mark.parametrize("name", ["..", ".git"])
def test_a_tree_with_a_forbidden_name_is_not_written(tmp_path, remote, name):
    served = tmp_path / "git" / "deliveries.git"
    blob = git("hash-object", "-w", "--stdin", input="x", cwd=served)
    inner = git("mktree", input=f"100644 blob {blob}\tplanted\n", cwd=served)
    tree = git("mktree", input=f"040000 tree {inner}\t{name}\n", cwd=served)
    git("update-ref", "refs/heads/b", git("commit-tree", tree, "-m", "x", cwd=served), cwd=served)
    with pytest.raises(Malformed, match="hasDot"):
        fetched(tmp_path, remote)
    assert not list(tmp_path.rglob("planted"))


@pytest.mark.spec("DEL-5")
def test_a_silent_remote_is_given_up(tmp_path):
    repository = Repository.create(tmp_path / "buyer.git", Limits())
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"git://127.0.0.1:{silent.getsockname()[1]}/a.git"
        with pytest.raises(NoAnswer, match="took more than 1 s"):
            Repository(repository._path, Limits(seconds=1)).fetch(url, "b")


@pytest.mark.spec("DEL-5")
def test_a_redirect_is_not_followed(tmp_path):
    with http_remote(tmp_path, status=302) as server, pytest.raises(Stop, match="redirects"):
        fetched(tmp_path, server.url)
    assert len(server.asked) == 1


def failure(action):
    with pytest.raises(Stop) as caught:
        action()
    return caught.value


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.spec("DEL-7")
def test_a_lasting_fault_of_a_remote_is_told_from_a_passing_one(tmp_path, fault):
    words = FAULTS[fault]
    repository = Repository.create(tmp_path / "own.git", Limits())
    commit = repository.commit(Author(*WHO), 1, "x")
    with faulty_remote(tmp_path, fault) as url:
        errors = [
            failure(lambda: repository.check_remote(url)),
            failure(lambda: repository.push(url, commit, "new")),
        ]
        if "push" not in fault:
            errors.append(failure(lambda: repository.fetch(url, "b")))
    assert [isinstance(error, NoAnswer) for error in errors] == [words is None] * len(errors)
    assert (words or "git failed") in str(errors[0])


def test_a_check_of_a_sound_remote_leaves_nothing_there(tmp_path):
    with http_remote(tmp_path) as server:
        Repository.create(tmp_path / "own.git", Limits()).check_remote(server.url)
        assert git("ls-remote", "--heads", server.url).split()[1::2] == ["refs/heads/b"]


def test_a_commit_that_a_hook_declines_is_not_a_fault_of_the_remote(tmp_path, remote):
    (hooks := tmp_path / "git" / "deliveries.git" / "hooks").mkdir()
    (hooks / "pre-receive").write_text("#!/bin/sh\nexit 1\n")
    (hooks / "pre-receive").chmod(0o755)
    with pytest.raises(Declined):
        deliver(tmp_path, remote, lambda work: (work / "a").touch())


@pytest.mark.spec("DEL-4")
def test_the_files_of_nested_repositories_are_delivered(tmp_path, remote):
    folders = ["", "new", "used", "used/deep/er", "linked", "broken", "é \n", "ignored"]

    def prepare(work):
        for folder in folders:
            git("init", "-q", work / folder)
            (work / folder / "a").write_text(folder)
        git("commit", "-q", "--allow-empty", "-m", "x", cwd=work / "used")
        git("init", "-q", "--separate-git-dir", tmp_path / "apart", work / "linked")
        shutil.rmtree(work / "broken" / ".git")
        (work / "broken" / ".git").write_text("gitdir: nowhere")
        (work / ".gitignore").write_text("ignored\n.gitignore\n")

    deliver(tmp_path, remote, prepare)
    top = fetched(tmp_path, remote)
    files = {str(path.relative_to(top)) for path in top.rglob("*") if path.is_file()}
    assert files == {"MARK", *(os.path.join(folder, "a") for folder in folders[:-1])}


def test_a_push_never_replaces_another_delivery(tmp_path, remote):
    deliver(tmp_path, remote, lambda work: (work / "a").touch())
    (other := tmp_path / "other").mkdir()
    with pytest.raises(BranchTaken):
        deliver(other, remote, lambda work: (work / "b").touch())
    assert (fetched(tmp_path, remote) / "a").exists()


HOSTED = f"/git/{'ab' * 32}/m.git"


def use(remote_url, how, tmp_path, key):
    repository = Repository.create(tmp_path / "own.git", Limits(), key)
    commit = [repository.commit(Author(*WHO), 1, "x")] if how == "push" else []
    with pytest.raises(Stop):
        getattr(repository, how)(remote_url, *commit, "b")


@pytest.mark.parametrize("how", ["fetch", "push"])
@pytest.mark.spec("DEL-8")
def test_a_token_names_its_url_and_follows_no_redirect(tmp_path, monkeypatch, how):
    (tmp_path / ".gitconfig").write_text("[http]\nfollowRedirects = true\n")
    monkeypatch.setenv("HOME", str(tmp_path))
    key = keys.new_key()
    with http_remote(tmp_path, status=302) as server:
        url = server.url.replace("/served.git", HOSTED)
        use(url, how, tmp_path, key)
    [header] = server.authorisations
    token = header.removeprefix("Nostr ")
    proof = json.loads(base64.b64decode(token))
    assert validate(proof)
    assert (proof["kind"], proof["pubkey"]) == (27235, keys.public_hex(key))
    assert proof["tags"] == [["u", url], ["method", "POST"]]
    written = [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    assert not any(token.encode() in data for data in written)


@pytest.mark.parametrize(("how", "path"), [("fetch", "/other.git"), ("push", "/git/other.git")])
@pytest.mark.spec("DEL-8")
def test_no_token_goes_to_a_remote_that_is_not_the_relays(tmp_path, how, path):
    with http_remote(tmp_path, status=404) as server:
        use(server.url.replace("/served.git", path), how, tmp_path, keys.new_key())
    assert set(server.authorisations) == {None}


@pytest.mark.spec("DEL-8")
def test_no_token_goes_where_the_users_settings_send_a_push(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    named = f"http://127.0.0.1:9{HOSTED}"
    with http_remote(tmp_path, status=404) as server:
        (tmp_path / ".gitconfig").write_text(f'[url "{server.url}"]\ninsteadOf = {named}\n')
        use(named, "push", tmp_path, keys.new_key())
    assert set(server.authorisations) == {None}
