"""The scenarios of both roles. Their ids are stable, as known-failing files quote them."""

from ..scenario import Role, Scenario
from . import buyer, seller

SCENARIOS: dict[Role, dict[str, Scenario]] = {
    "buyer": buyer.scenario.by_id,
    "seller": seller.scenario.by_id,
}
