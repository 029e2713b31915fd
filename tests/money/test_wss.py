"""The main path over `wss`, with TLS 1.3."""

from tests.support import PATIENCE
from tests.tls import tls_front


def test_hire_over_wss(world, monkeypatch):
    authority = world.folder / "authority.pem"
    world.relay = world.stack.enter_context(tls_front(world.relay, authority))
    monkeypatch.setenv("SSL_CERT_FILE", str(authority))
    seller = world.start("-m", "mobee_proto", *world.selling("--exit-after", "1"))
    world.buyer(funds=100)
    hire = world.cli("buyer", "hire", world.task, "--amount", 30, "--profile", world.profile)
    assert hire.returncode == 0, hire.stderr
    assert seller.wait(PATIENCE) == 0
    world.assert_settled()
