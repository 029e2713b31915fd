"""Each scenario is passed by the reference role, and is failed by a wrong one.

One run of the runner serves many tests, as it plays its scenarios side by side.
"""

import sys
from itertools import cycle

import pytest

from mobee_proto._role_runner.run import Trial, run
from mobee_proto._role_runner.scenarios import SCENARIOS
from mobee_proto._role_runner.stage import Settings
from mobee_proto._schema.requirements import requirements
from mobee_proto._wire.profiles import traded_profiles
from tests.support import ROOT

from .wrong import FAULTS

pytestmark = pytest.mark.slow
ROLES = ["buyer", "seller"]
# The wrong roles poll twice a second, and several faults show only as a wait in vain.
WRONG_TIMEOUT = 6


def play(trials):
    return run(trials, 12, lambda result: None, print)


def account(result):
    lines = [f"{result.case.id}: {result.status} {result.message}", *map(str, result.breaches)]
    return "\n".join([*lines, *result.timeline, result.log])


@pytest.mark.parametrize("role", ROLES)
def test_the_reference_role_passes_each_scenario(role):
    """The scenarios take turns at the profiles and the two markets. `make roles` plays all."""
    command = [str(ROOT / "conformance/roles" / f"reference-{role}")]
    markets = [(profile, deployed) for deployed in (False, True) for profile in traded_profiles()]
    trials = [
        Trial(scenario, Settings(role, command, profile, 30, deployed))
        for scenario, (profile, deployed) in zip(SCENARIOS[role].values(), cycle(markets))
    ]
    flawed = [result for result in play(trials) if result.status != "passed" or result.breaches]
    assert not flawed, "\n\n".join(map(account, flawed))


@pytest.mark.parametrize("role", ROLES)
def test_a_wrong_role_fails_each_scenario_for_the_right_reason(role):
    def trial(name, faults):
        command = [sys.executable, str(ROOT / "conformance/wrong" / f"{role}.py"), *faults.split()]
        settings = Settings(role, command, "maxplayer-1", WRONG_TIMEOUT, deployed=False)
        return Trial(SCENARIOS[role][f"{role}/{name}"], settings)

    results = play([trial(name, faults) for name, faults, _ in FAULTS[role]])
    missed = [
        f"{faults} should break {requirement} in {account(result)}"
        for (_, faults, requirement), result in zip(FAULTS[role], results, strict=True)
        if result.status != "failed" or result.breaches[0].requirement != requirement
    ]
    assert not missed, "\n\n".join(missed)


@pytest.mark.parametrize("role", ROLES)
def test_each_scenario_has_a_wrong_role_a_title_and_real_requirements(role):
    assert {f"{role}/{name}" for name, _, _ in FAULTS[role]} == set(SCENARIOS[role])
    for scenario in SCENARIOS[role].values():
        assert scenario.case.title
        assert set() < set(scenario.case.requirements) <= set(requirements())
