import pytest

from tools.sdks import SDKS

from .adapters import require


@pytest.fixture(scope="session", params=SDKS, ids=lambda sdk: sdk.name)
def sdk(request):
    """Each SDK in turn, built."""
    return require(request.param)
