"""The `buyer` commands."""

import functools
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .._findings import has_error
from .._text import decode_text, printable
from .options import format_option, show
from .trading import (
    PRICE,
    SATS,
    SECONDS,
    git_prefix_option,
    home_option,
    loopback_option,
    open_home,
    relay_option,
    say,
    service_key_option,
    setting,
    show_statement,
    show_withdrawal,
    stopping,
    wallet_lines,
    writable_option,
)
from .values import EVENT_ID, PUBLIC_KEY

if TYPE_CHECKING:
    from .._roles.buyer.drafts import Order
    from .._roles.buyer.run import Buyer, Collected
    from .._roles.buyer.statement import Statement

_Command = Callable[..., None]
_MIB = 1 << 20
_SHARED_OPTIONS = (
    home_option("buyer"),
    relay_option(required=False),
    setting("--mint", help="The mint that this buyer pays at."),
    setting(
        "--cap", type=click.IntRange(0), help="The most that this home may ever spend, in sat."
    ),
    loopback_option,
    click.option("--real-money", is_flag=True, help="Allow paying at a mint outside loopback."),
)
_OFFER_PARAMETERS = (
    click.argument("task"),
    click.option("--amount", type=PRICE, required=True, help="The price, in sat. 0 is a free job."),
    click.option(
        "--deadline", type=SECONDS, default=3600, show_default=True, help="Seconds from now."
    ),
    click.option("--seller", type=PUBLIC_KEY, help="Offer it to this seller alone."),
    click.option("--inline", is_flag=True, help="Also take an answer that is no git commit."),
    click.option("--private", is_flag=True, help="Keep the work off the public relay."),
    writable_option,
    service_key_option,
)
_FETCH_OPTIONS = (
    git_prefix_option,
    click.option(
        "--max-mib",
        type=click.IntRange(1),
        default=64,
        show_default=True,
        help="The largest delivery to fetch.",
    ),
    click.option(
        "--fetch-timeout",
        type=SECONDS,
        default=60,
        show_default=True,
        help="Seconds for each git command.",
    ),
)
_job_argument = click.argument("job", type=EVENT_ID)


def _wait_option(default: int, what: str) -> Callable[[_Command], _Command]:
    seconds = click.IntRange(0, SECONDS.max)
    text = f"Seconds to wait for {what}."
    return click.option("--wait", type=seconds, default=default, show_default=True, help=text)


@click.group()
def buyer() -> None:
    """Post a job, award it once, verify the work and pay once.

    After a crash, run award or collect again: each goes on from where it stopped.

    Exit status: 1 a rule forbids it, 2 it cannot run or must wait, 3 the relay, the mint or the
    remote did not answer.
    """


def _command(*parameters: Callable[[_Command], _Command]) -> Callable[[_Command], click.Command]:
    """Declares a subcommand with these parameters and the shared options.

    The function is called with the `Buyer` that the options describe, and its own parameters.
    """

    def register(body: _Command) -> click.Command:
        @functools.wraps(body)
        def run(home: Path, relay: str, mint: str, cap: int, **given: Any) -> None:
            from .._clients.git import Limits
            from .._roles.buyer.run import Buyer, BuyerSettings
            from .._roles.policy import Policy

            policy = Policy(given.pop("allow_loopback"), given.pop("real_money"))
            limits = Limits()
            if "max_mib" in given:  # Only the commands that fetch a delivery have these options.
                limits = Limits(given.pop("fetch_timeout"), given.pop("max_mib") * _MIB)
            settings = BuyerSettings(
                relay,
                mint,
                cap,
                policy,
                limits,
                service_key=given.pop("service_key", None),
                git_prefix=given.pop("git_prefix", None),
            )
            with stopping(), Buyer(open_home(home, "buyer"), settings, say) as me:
                body(me, **given)

        decorated: _Command = run
        for parameter in reversed((*parameters, *_SHARED_OPTIONS)):
            decorated = parameter(decorated)
        return buyer.command()(decorated)

    return register


@buyer.command()
@home_option("buyer")
def pubkey(home: Path) -> None:
    """Print the buyer's public key, which a seller needs for --buyer."""
    with stopping():
        show([open_home(home, "buyer").pubkey])


@_command(click.argument("amount", type=SATS), _wait_option(300, "the invoice to be paid"))
def fund(me: "Buyer", amount: int, wait: int) -> None:
    """Buy AMOUNT sat of ecash from the mint.

    It shows a Lightning invoice, and waits. localnet's mint pays its own invoices.
    """
    show([f"the wallet has {me.fund(amount, wait)} sat"])


def _task(given: str) -> str:
    """The task's text: the argument itself, or standard input for `-`."""
    if given != "-":
        return given
    try:
        return decode_text(sys.stdin.buffer.read(), errors="strict")
    except UnicodeDecodeError:
        raise click.UsageError("the task on standard input is not UTF-8") from None


def _order(task: str, deadline: int, **terms: Any) -> "Order":
    from .._roles.buyer.drafts import Order

    return Order(task=_task(task), seconds=deadline, **terms)


@_command(*_OFFER_PARAMETERS, git_prefix_option)
def post(me: "Buyer", **terms: Any) -> None:
    """Offer a job, and print its id. A TASK of - is read from standard input."""
    offer = me.post(_order(**terms))
    show([offer.id])
    me.wires.look([offer.profile])


@_command(_job_argument)
def claims(me: "Buyer", job: str) -> None:
    """List the claims on JOB, and the sellers who declined it."""
    from .._roles.buyer.statement import bids

    lines, gap = bids(me, job)
    show(map(printable, lines))
    if gap:
        raise me.market.no_answer(gap)
    if not lines:
        say("no seller has answered yet")


@_command(
    _job_argument,
    click.argument("claim", type=EVENT_ID, required=False),
    _wait_option(0, "a claim"),
)
def award(me: "Buyer", job: str, claim: str | None, wait: int) -> None:
    """Award JOB, once, and print the award's id.

    With no CLAIM, it goes to the oldest claim that fits.
    """
    chosen = me.waiting(job, wait, lambda: me.award(job, claim))
    say(f"awarded to {chosen.seller}")
    show([chosen.id])


def _show_collected(collected: "Collected") -> None:
    if collected.amount:
        say(f"paid {collected.amount} sat, and a fee of {collected.fee}")
    else:
        say("accepted. The job is free, so nothing is paid")
    show([str(collected.folder)])


@_command(_job_argument, _wait_option(0, "the result"), *_FETCH_OPTIONS)
def collect(me: "Buyer", job: str, wait: int) -> None:
    """Verify JOB's delivery, accept it, and pay once.

    It prints the folder that contains the work.
    """
    _show_collected(me.waiting(job, wait, lambda: me.collect(job)))


@_command(*_OFFER_PARAMETERS, _wait_option(60, "a claim"), *_FETCH_OPTIONS)
def hire(me: "Buyer", wait: int, **terms: Any) -> None:
    """Post, award and collect in one go. It waits for the result until the deadline."""
    _show_collected(me.hire(_order(**terms), wait))


@_command(click.argument("amount", type=SATS, required=False))
def withdraw(me: "Buyer", amount: int | None) -> None:
    """Print a cashuB token of AMOUNT sat, or of all that is not set aside.

    Any Cashu wallet takes it. `ledger` shows it again until the mint says that it is spent.
    """
    show_withdrawal(me.funds.withdraw(amount))


@_command(format_option("text", "json"))
def ledger(me: "Buyer", format_: str) -> None:
    """Show the money, the jobs and every award.

    It first reconciles with the relay and the mint, and publishes nothing. Exits 1 if a job has a
    second award, and else 3 if something could not be checked.
    """
    from .._roles.buyer.reconciling import reconcile
    from .._roles.buyer.statement import statement

    report = statement(me, reconcile(me))
    show_statement(report, _ledger_lines(report), format_)
    if has_error(report.findings):
        sys.exit(1)
    if not report.complete:
        sys.exit(3)


def _ledger_lines(report: "Statement") -> Iterator[str]:
    yield f"buyer {report.pubkey}"
    yield from wallet_lines(report.wallets, report.withdrawals)
    yield f"reserved {report.reserved} sat, spent {report.spent} sat"
    for job in report.jobs:
        headline = f"job {job.id} {job.state}"
        if job.hold:
            headline += f", {job.hold.amount} sat {job.hold.state}"
        yield ""
        yield headline
        for row in job.awards:
            status = "made from another home" if row.status == "elsewhere" else row.status
            yield f"  award {row.id} to {row.seller[:8]}: {status}"
        for accept_id in job.accepts:
            yield f"  accept {accept_id}"
        if job.note:
            yield f"  {job.note}"
    for finding in report.findings:
        yield ""
        yield f"{finding.severity} {finding.rule}: {finding.message}"
    for doubt in report.doubts:
        yield ""
        yield f"not reconciled: {doubt}"
