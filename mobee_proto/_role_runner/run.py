"""Plays scenarios side by side, and gives a result for each."""

import asyncio
import signal
import sys
from collections.abc import Callable, Sequence
from typing import NamedTuple

from .._conform.runner.run import CaseResult
from .._errors import Stop
from .buyer_stage import BuyerStage
from .program import CannotStart
from .scenario import Failed, Scenario, Skipped
from .seller_stage import SellerStage
from .stage import Settings, Stage
from .venue import Venue, venue

_STAGES: dict[str, type[Stage]] = {"buyer": BuyerStage, "seller": SellerStage}
_TIMELINE_LINES = 40
_NOT_RUN = "Not run, as the program has sent no message of a job in any scenario."


class Trial(NamedTuple):
    """A scenario, and the program and market to play it with."""

    scenario: Scenario
    settings: Settings


def run(
    trials: Sequence[Trial],
    jobs: int,
    on_result: Callable[[CaseResult], object],
    say: Callable[[str], object],
) -> list[CaseResult]:
    """A result for each trial, in the order given. Raises `Stop` if nothing can be run."""
    fees = {trial.scenario.fee_ppk for trial in trials}
    deployed = any(trial.settings.deployed for trial in trials)
    with venue(fees, deployed, say) as servers:
        return asyncio.run(_Run(servers, jobs, on_result).play_all(trials))


class _Run:
    def __init__(
        self, servers: Venue, jobs: int, on_result: Callable[[CaseResult], object]
    ) -> None:
        self._servers = servers
        self._places = asyncio.Semaphore(jobs)
        self._on_result = on_result
        self._stages: list[Stage] = []
        self._failures = 0

    async def play_all(self, trials: Sequence[Trial]) -> list[CaseResult]:
        # A signal must not raise inside whichever scenario is running. Ctrl-C is asyncio's.
        loop = asyncio.get_running_loop()
        for number in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) is not signal.SIG_IGN:
                loop.add_signal_handler(number, sys.exit, 128 + number)
        return await asyncio.gather(*map(self._play_in_turn, trials))

    async def _play_in_turn(self, trial: Trial) -> CaseResult:
        async with self._places:
            if self._is_hopeless():
                result = CaseResult(trial.scenario.case, "errored", _NOT_RUN, "not-run")
            else:
                result = await self._play(trial.scenario, trial.settings)
        self._servers.check()
        self._on_result(result)
        return result

    def _is_hopeless(self) -> bool:
        """Whether the program seems to do nothing, which would cost a timeout in each scenario."""
        return self._failures > 0 and not any(stage.messages for stage in self._stages)

    async def _play(self, scenario: Scenario, settings: Settings) -> CaseResult:
        result = CaseResult(scenario.case, "passed")
        async with self._servers.market(scenario, settings.deployed) as market:
            stage = _STAGES[settings.role](settings, market)
            self._stages.append(stage)
            try:
                stage.start()
                await scenario.script(stage)
                stage.check()
            except Failed as failure:
                self._failures += 1
                result = CaseResult(scenario.case, "failed", breaches=[failure.breach])
            except Skipped as reason:
                result = CaseResult(scenario.case, "skipped", str(reason))
            except CannotStart:
                raise
            except Stop as error:
                message = f"The runner could not play its own part: {error}"
                result = CaseResult(scenario.case, "errored", message, "error")
            finally:
                stage.close()
        result.breaches += stage.warnings
        if result.breaches or result.cause:
            result.timeline = market.timeline.last_lines(_TIMELINE_LINES)
            result.log = stage.log()
        return result
