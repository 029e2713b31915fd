import pytest

from mobee_proto._cli.values import secret_key
from mobee_proto._roles.home import Home
from mobee_proto._wire import bech32
from tests.support import run
from tools.drafts import BUYER, Draft

NSEC = bech32.encode("nsec", bytes.fromhex(BUYER.secret))
NOTE = Draft(BUYER, 1, 1, []).json()


def key_file(folder, data):
    path = folder / "key"
    path.touch(0o600)
    path.write_bytes(data)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("text", [BUYER.secret, NSEC], ids=["hex", "nsec"])
def test_a_home_and_the_option_read_the_same_key_files(tmp_path, text, encoding):
    path = key_file(tmp_path, f"{text}\r\n".encode(encoding))
    assert Home(tmp_path, "buyer").pubkey == BUYER.pubkey
    assert secret_key(path) == BUYER.secret


def test_audit_takes_a_key_file_that_powershell_wrote(tmp_path):
    path = key_file(tmp_path, f"{NSEC}\r\n".encode("utf-16"))
    plain = run("audit", "--now=1", stdin=NOTE)
    with_key = run("audit", "--now=1", "--key-file", path, stdin=NOTE)
    assert (with_key.returncode, with_key.stderr) == (plain.returncode, plain.stderr)


@pytest.mark.parametrize(
    "data", [b"", b"\xff\xfe\x00", BUYER.secret.encode("utf-16")[:-1]], ids=["empty", "junk", "cut"]
)
def test_a_damaged_key_file_is_named_and_never_shown(tmp_path, data):
    path = key_file(tmp_path, data)
    for command in (["audit", "--key-file", path], ["buyer", "pubkey", "--home", tmp_path]):
        done = run(*command, stdin=NOTE)
        assert done.returncode == 2
        assert done.stderr.startswith(f"Error: {path} ")
        assert "secret key" in done.stderr
        assert BUYER.secret[:-1] not in done.stderr
