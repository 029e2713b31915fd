"""What a scenario is, and how one ends."""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from .._conform.runner.run import Breach
from .._conform.vectors import Case

Role = Literal["buyer", "seller"]
Script = Callable[[Any], Awaitable[None]]
_S = TypeVar("_S", bound=Script)


class Failed(Exception):
    """The program broke a MUST."""

    def __init__(self, requirement: str, expected: str, actual: str) -> None:
        self.breach = Breach("error", requirement, expected, actual)


class Missing(Failed):
    """The program did not take a step in time."""


class Skipped(Exception):
    """The program broke no MUST, but took a way on which the scenario can check nothing."""


@dataclass(frozen=True)
class Scenario:
    """`case` has its id, title and requirements, in the form that the vectors have them."""

    case: Case
    script: Script
    fee_ppk: int
    needs_deployed_relay: bool


class Scenarios:
    """One role's scenarios, by id. Calling it gives the decorator that adds one."""

    def __init__(self, role: Role) -> None:
        self.role = role
        self.by_id: dict[str, Scenario] = {}

    def __call__(
        self,
        name: str,
        *requirements: str,
        fee_ppk: int = 0,
        needs_deployed_relay: bool = False,
    ) -> Callable[[_S], _S]:
        """The first paragraph of the function's docstring is the scenario's title."""

        def add(script: _S) -> _S:
            case = Case(
                id=f"{self.role}/{name}",
                title=" ".join(inspect.cleandoc(script.__doc__ or "").split("\n\n")[0].split()),
                requirements=requirements,
                profiles=(),
                operation=self.role,
                _stored={},
                expected={},
            )
            self.by_id[case.id] = Scenario(case, script, fee_ppk, needs_deployed_relay)
            return script

        return add
