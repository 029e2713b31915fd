"""The steps that a buyer's and a seller's scenarios share: starting, waiting, and faults.

Two rules keep a verdict from depending on the program's style or on the machine's load.

What a program must never do is checked at every tick, whatever the scenario is waiting for. So a
scenario only has to provoke it.

Time is counted on the program's own clock. That runs while the program sleeps or computes, and
stands while it waits for a core or for the mint. So a busy machine only makes a wait longer.
"""

import asyncio
import os
import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import ClassVar, TypeVar

import msgspec

from mobee_wire import Event, Message

from .._conform.runner.run import Breach
from .._text import count, quote
from .._trade.folding import job_of
from .._wire import envelope, giftwrap
from .._wire.checker import checker
from .._wire.profiles import get_profile
from .mint_proxy import HeldSwap, Reply, error_reply
from .party import Party
from .program import Program
from .scenario import Failed, Missing, Role, Skipped
from .venue import Market

_T = TypeVar("_T")
PRICE = 21
# These are in seconds.
_TICK = 0.1
_SHORTEST_TICK = 0.002  # So that even a program that never gets a core runs out of time.
_GRACE = 2  # How long a program has to act on what it has read.
_RATE_LIMIT = 3
_MAX_RESTARTS = 3  # For each step, of a program that ends by itself.
_LOG_BYTES = 8000  # What a verdict has of the log.
_MAX_LOG_BYTES = 16 << 20
DATABASE_LOCKED = error_reply(400, "database is locked")


@dataclass(frozen=True)
class Settings:
    """What the user asked for."""

    role: Role
    command: Sequence[str]
    profile: str
    timeout: float
    deployed: bool


class Stage(ABC):
    """One scenario's program and market. `own` is the program's key. Call `close` at the end."""

    # The requirement that a program breaks when it does not trade.
    duty: ClassVar[str]

    def __init__(self, settings: Settings, market: Market) -> None:
        self.settings = settings
        self.profile = settings.profile
        self.market = market
        self.relay = market.relay
        self.mint = market.mint
        self.note = market.timeline.note
        self.own = self.new_party("its key")
        self.stranger = self.new_party("stranger")
        self.warnings: list[Breach] = []
        self.messages: list[Message] = []  # The program's messages of jobs, once each, in order.
        self.life = 0  # How many times the program has been started.
        self._copies: list[Program] = []
        self._was_disturbed = False
        self._published_at: dict[str, float] = {}
        self._times_sent: Counter[str] = Counter()
        self._sends_judged = 0
        self._log = market.folder / "program.log"
        self._log.touch()
        self._home = market.folder / "home"
        self._home.mkdir(mode=0o700)

    def new_party(self, name: str) -> Party:
        return Party(name, self.market, self.profile)

    def kind(self, name: str) -> int:
        """The kind of a message. A payment travels as a gift wrap."""
        if name == "payment":
            return giftwrap.KINDS["gift-wrap"]
        return get_profile(self.profile).kinds[name]

    def warn(self, requirement: str, expected: str, actual: str) -> None:
        """Records a broken SHOULD."""
        self.warnings.append(Breach("warning", requirement, expected, actual))

    # The program

    @abstractmethod
    def _role_variables(self) -> dict[str, str]:
        """The variables that only this role is given."""

    def start(self) -> None:
        self.life += 1
        self._was_disturbed = False
        self.relay.forget_life()
        self.add_copy()

    def add_copy(self, **changes: str | None) -> None:
        """Starts one more process of the program, on the same home. None takes a variable away."""
        role = self.settings.role.upper()
        users_own = {key: value for key, value in os.environ.items() if key[:6] != "MOBEE_"}
        given = {
            "MOBEE_RELAY": self.relay.url,
            "MOBEE_MINT": self.mint.url,
            "MOBEE_REMOTE": self.market.remote,
            "MOBEE_ALLOW_LOOPBACK": "1",
            "MOBEE_PROFILE": self.profile,
            f"MOBEE_{role}_KEY": self.own.key.to_hex(),
            f"MOBEE_{role}_HOME": str(self._home),
        }
        variables = users_own | given | self._role_variables() | changes
        environment = {name: value for name, value in variables.items() if value is not None}
        self._copies.append(Program(self.settings.command, environment, self._log))
        self.note("runner", "starts one more copy" if self._copies[1:] else "starts the program")

    @property
    def statuses(self) -> list[int | None]:
        """The exit status of each copy, or None for one that runs."""
        return [copy.status for copy in self._copies]

    @property
    def has_ended(self) -> bool:
        return None not in self.statuses

    def close(self) -> None:
        while self._copies:
            self._copies.pop().kill()

    async def kill(self) -> None:
        if self.has_ended:
            self.note("program", f"has exited with {', '.join(map(str, self.statuses))}")
        else:
            self.note("runner", "kills the program")
        self.close()
        self.relay.hang_up()
        await self._let_a_second_pass()

    async def restart(self) -> None:
        await self.kill()
        self.start()

    async def _let_a_second_pass(self) -> None:
        """An event that is signed again in the same second would have the same id."""
        await asyncio.sleep(1)
        self.check()

    def log(self) -> str:
        """The end of what the program printed, without its secret key."""
        with self._log.open("rb") as file:
            file.seek(max(0, self._log.stat().st_size - _LOG_BYTES))
            text = file.read().decode(errors="replace")
        return text.replace(self.own.key.to_hex(), "(its secret key)")

    # Judging

    def check(self) -> None:
        """Judges all that the program has done since the last call. Raises `Failed`."""
        while self._sends_judged < len(self.relay.sends):
            event = self.relay.sends[self._sends_judged].event
            self._sends_judged += 1
            self._judge_event(event)

    def _judge_event(self, event: Event) -> None:
        checked = checker().check_event(event)
        name = checked.message or f"event of kind {event.kind}"
        if event.kind == self.kind("payment"):
            name = "gift wrap"
        self._times_sent[event.id] += 1
        if self._times_sent[event.id] == 2:  # More would only crowd the timeline.
            self.note("program", f"sends the {name} {event.id[:8]} again")
        if self._times_sent[event.id] > 1:
            return
        if name != "heartbeat":
            self.note("program", f"sends the {name} {event.id[:8]}")
        for found in checked.findings:
            if found.severity == "error":
                raise Failed(found.requirement or self.duty, f"a valid {name}", found.message)
        if event.kind == self.kind("payment"):
            self._judge_wrap(event)
        elif checked.decoded is not None and job_of(checked.decoded):
            if checked.profile != self.profile:
                raise Failed("JOB-3", f"the {name} in {self.profile}", f"one in {checked.profile}")
            if event.pubkey != self.own.pubkey:
                raise Failed(self.duty, f"the {name} to be by the given key", event.pubkey)
            self._judge_message(checked.decoded)
            self.messages.append(checked.decoded)

    @abstractmethod
    def _judge_message(self, message: Message) -> None:
        """Raises `Failed` unless the program may send this now. It is not yet in `messages`."""

    @abstractmethod
    def _judge_wrap(self, wrap: Event) -> None:
        """The same, for a gift wrap."""

    def require_written_form(self) -> None:
        """Holds each event so far to the writer's level."""
        for event, _ in self.relay.sends:
            checked = checker(strict=True).check_event(event)
            for found in checked.findings:
                if found.severity == "error":
                    expected = f"the {checked.message} in its written form"
                    raise Failed(found.requirement or "MSG-5", expected, found.message)

    def sent(self, cls: type[_T], job_id: str) -> list[_T]:
        """The program's messages of one class for a job, whether or not the relay has them."""
        of_job = [m for m in self.messages if job_of(m) == job_id]
        return [message for message in of_job if isinstance(message, cls)]

    def stored(self, cls: type[_T], job_id: str) -> list[_T]:
        """Those of `sent` that the relay has taken."""
        stored = [m for m in self.sent(Message, job_id) if m.id in self.relay.stored]
        return [message for message in stored if isinstance(message, cls)]

    # Waiting

    async def wait(self, is_done: Callable[[], object], seconds: float) -> bool:
        """Whether the condition comes true within this time on the program's clock."""
        while True:
            self.check()
            if is_done():
                return True
            if seconds <= 0:
                return False
            await asyncio.sleep(_TICK)
            if self._log.stat().st_size > _MAX_LOG_BYTES:  # It must not fill the disk.
                os.truncate(self._log, 0)
            seconds -= self._length_of_tick()

    def _length_of_tick(self) -> float:
        """How far the program's clock has moved in the last tick."""
        cpu_used = max((copy.cpu_used() for copy in self._copies), default=0)
        if any(copy.is_busy() for copy in self._copies) or self.mint.requests_in_flight:
            return min(max(cpu_used, _SHORTEST_TICK), _TICK)
        return _TICK

    async def comes(self, is_done: Callable[[], object], seconds: float | None = None) -> bool:
        """As `wait`, but a program that ends is started again, as a supervisor would do.

        By default it waits for a third of the timeout, which suits a step that may be left out.
        """
        for restarts in range(_MAX_RESTARTS + 1):
            if restarts:
                await self.restart()
            await self.wait(lambda: is_done() or self.has_ended, seconds or self._short_wait)
            if is_done() or not self.has_ended:
                break
        return bool(is_done())

    @property
    def _short_wait(self) -> float:
        return self.settings.timeout / 3

    async def expect(
        self, what: str, find: Callable[[], _T | None], requirement: str | None = None
    ) -> _T:
        """Waits for a step that the program must take, and returns what `find` then gives.

        Nothing says how soon a program must try again after a fault. So one that is stuck after a
        fault gets a warning and a restart, and fails only if it is still stuck.
        """
        timeout = self.settings.timeout
        if not await self.comes(find, timeout) and self._was_disturbed and not self.has_ended:
            self.warn("ROL-3", f"{what}, once the fault was over", f"nothing in {timeout:g} s")
            await self.restart()
            await self.comes(find, timeout)
        if found := find():
            return found
        actual = f"nothing in {timeout:g} s. For a slow program, raise --timeout"
        if self.has_ended:
            starts = count(_MAX_RESTARTS + 1, "start")
            actual = f"nothing in {starts}. The last exit status was {self.statuses[-1]}"
        raise Missing(requirement or self.duty, what, actual)

    async def expect_read(self, event: Event, name: str) -> None:
        """As `let_it_read`, for a kind of event that the program has to ask for."""
        since = self._published_at[event.id]
        await self.expect(f"a request for the {name}", lambda: self.relay.has_asked(event, since))
        await self.let_it_read(event)

    async def let_it_read(self, *events: Event) -> None:
        """Gives the program the time to read these events, and to act on them wrongly.

        A program that ends meanwhile gets one more start, as it may act then.
        """

        def has_read() -> bool:
            return all(self.relay.has_read(event, self._published_at[event.id]) for event in events)

        for _ in range(2):
            if self.has_ended:
                await self.restart()
            await self.wait(lambda: self.relay.requests or self.has_ended, self.settings.timeout)
            await self.wait(lambda: has_read() or self.has_ended, self._short_wait)
            if not await self.wait(lambda: self.has_ended, _GRACE):
                return

    # The other parties' acts

    async def publish(self, party: Party, event: Event, what: str) -> Event:
        self.check()
        self.note(party.name, f"publishes {what}: {event.id[:8]}")
        await party.publish(event)
        self._published_at[event.id] = time.monotonic()
        return event

    async def smuggle(self, event: Event, what: str) -> Event:
        """The relay serves the event as a new one, though it is forged or is an old one."""
        self.note("relay", f"serves {what}: {event.id[:8]}")
        self._published_at[event.id] = time.monotonic()
        await self.relay.smuggle(event)
        return event

    async def forge(self, event: Event, what: str) -> Event:
        """The relay serves the event with a signature that is not its author's."""
        signature = envelope.signed_event(event, self.stranger.key).sig
        forged = msgspec.structs.replace(event, sig=signature)
        return await self.smuggle(forged, f"{what} with a false signature")

    # Faults

    def disturb(self, actor: str, text: str) -> None:
        self._was_disturbed = True
        self.note(actor, text)

    def withhold(self, name: str) -> None:
        """From now on the relay neither stores nor answers this message."""
        self.relay.blocked_events[self.kind(name)] = None

    def refuse(self, name: str, reason: str) -> None:
        self.relay.blocked_events[self.kind(name)] = reason
        self.disturb("relay", f"will answer each {name} with {quote(reason)}")

    async def expect_blocked(self, name: str) -> Event:
        """The first event that has met `withhold` or `refuse`."""

        def first() -> Event | None:
            events = [send.event for send in self.relay.sends if send.event.kind == self.kind(name)]
            return next((event for event in events if event.id not in self.relay.stored), None)

        return await self.expect(f"its {name}", first)

    async def store_silently(self, event: Event) -> None:
        """The relay takes an event that it has withheld, and sends no OK."""
        self.note("relay", f"now stores the withheld {event.id[:8]}, and sends no OK")
        await self.own.publish(event)
        self.relay.stored.add(event.id)

    async def drop_connections(self) -> None:
        """The relay hangs up, and then works again."""
        await self._let_a_second_pass()
        self.disturb("relay", "hangs up, and then works again")
        self.relay.mend()
        self.relay.hang_up()

    async def crash(self) -> None:
        """Kills the program, and ends each of the relay's faults."""
        await self.kill()
        self.relay.mend()

    def limit_rate(self, name: str) -> None:
        self.refuse(name, f"rate-limited: retry in {_RATE_LIMIT}s")

    async def require_pause(self, name: str) -> Event:
        """Follows `limit_rate`, and ends it. The refused event must not come again too soon."""
        event = await self.expect_blocked(name)
        await asyncio.sleep(_RATE_LIMIT - 1)
        self.relay.mend()
        first, *repeats = [send.at for send in self.relay.sends if send.event.id == event.id]
        pauses = [at - first for at in repeats if at - first < _RATE_LIMIT - 0.1]
        # One repeat may have been on its way before the refusal was read.
        if len(pauses) > 1 or (pauses and pauses[0] > 0.4):
            expected = f"a pause of {_RATE_LIMIT} s, as the relay asked"
            raise Failed("REL-8", expected, f"the {name} came again after {pauses[-1]:.1f} s")
        return event

    def hold_next_swap(self) -> None:
        self.mint.swaps_to_hold = 1

    async def lose_reply(self, swap: HeldSwap, instead: Reply | None = None) -> None:
        """The mint signs the swap, and the program gets an error or a dropped connection."""
        await self.mint.let_arrive(swap)
        what = f"the error {instead.body.decode()}" if instead else "a dropped connection"
        self.disturb("mint", f"has its reply replaced by {what}")
        swap.reply.set_result(instead)

    async def expect_signatures_fetched(self) -> None:
        what = "a restore of the swap that the mint had signed"
        await self.expect(what, lambda: not self.mint.has_lost_signatures, "PAY-10")

    @contextmanager
    def at_deployed_relay(self) -> Iterator[None]:
        """What it takes to trade there is only a SHOULD, unless the user has asked for it."""
        try:
            yield
        except Missing as missing:
            if self.settings.deployed:
                raise
            requirement = "REL-7" if self.relay.has_authenticated else "REL-6"
            self.warn(requirement, missing.breach.expected, missing.breach.actual)
            raise Skipped("The program does not trade at such a relay.") from None
