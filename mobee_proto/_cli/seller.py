"""The `seller` commands."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from mobee_wire._registry import DEFAULT_PROFILE

from .._text import count
from .._wire.profiles import traded_profiles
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
)
from .values import PUBLIC_KEY

if TYPE_CHECKING:
    from .._roles.seller.statement import Statement


_LONGEST_NAME = 128


def _name(_: click.Context, __: click.Parameter, name: str | None) -> str | None:
    if name is not None and not (
        name.strip() and name.isprintable() and len(name) <= _LONGEST_NAME
    ):
        raise click.BadParameter(f"expected 1 to {_LONGEST_NAME} printable characters")
    return name


@click.group()
def seller() -> None:
    """Claim jobs, run a command for each award, deliver the work and redeem the pay."""


@seller.command()
@click.option("--exec", "command", metavar="COMMAND", required=True, help="Does one job.")
@click.option("--buyer", "buyers", type=PUBLIC_KEY, multiple=True, help="Serve this buyer.")
@click.option("--open", "anyone", is_flag=True, help="Serve every buyer.")
@click.option(
    "--rate",
    type=PRICE,
    default=1,
    show_default=True,
    help="The lowest price, in sat. 0 takes free jobs too.",
)
@click.option(
    "--slots",
    type=click.IntRange(1, 1000),
    default=4,
    show_default=True,
    help="The most jobs to have in hand. They run one at a time.",
)
@click.option(
    "--timeout", type=SECONDS, default=600, show_default=True, help="Seconds that COMMAND may take."
)
@click.option("--pass-env", metavar="NAME", multiple=True, help="Let COMMAND see this variable.")
@click.option(
    "--exit-after",
    type=click.IntRange(1),
    metavar="N",
    help="Stop once N jobs are paid, given free, failed or lost.",
)
@click.option("--name", callback=_name, help="Publish this as the seller's name.")
@setting(
    "--profile",
    "profiles",
    type=click.Choice(traded_profiles()),
    multiple=True,
    default=[DEFAULT_PROFILE],
    show_default=True,
    help=f"Serve this wire. It may be repeated. Today's market is on {traded_profiles()[-1]}.",
)
@service_key_option
@git_prefix_option
@home_option("seller")
@relay_option(required=True)
@setting("--mint", "mints", multiple=True, required=True, help="Take payment at this mint.")
@setting(
    "--remote",
    required=True,
    help="The git remote to push deliveries to, or the /git/ root of the relay's host.",
)
@loopback_option
def run(
    command: str,
    buyers: tuple[str, ...],
    anyone: bool,
    rate: int,
    slots: int,
    timeout: int,
    pass_env: tuple[str, ...],
    exit_after: int | None,
    name: str | None,
    profiles: tuple[str, ...],
    service_key: str | None,
    git_prefix: str | None,
    home: Path,
    relay: str,
    mints: tuple[str, ...],
    remote: str,
    allow_loopback: bool,
) -> None:
    """Sell the work of COMMAND, until stopped.

    COMMAND is split into words, and no shell reads it. It runs in an empty folder, with the task
    on standard input and in the file $MOBEE_TASK_FILE. The files that it leaves are delivered.
    If it leaves none, and the buyer takes an inline answer, what it prints is delivered.

    This is no sandbox: COMMAND runs as you, on text that the buyer wrote.
    """
    if (anyone and buyers) or not (anyone or buyers):
        raise click.UsageError("say whom to serve: either --buyer PUBKEY, or --open for anyone")
    from .._roles.policy import Policy
    from .._roles.seller.run import Seller, SellerSettings
    from .._roles.seller.steps import Terms
    from .._roles.seller.work import Command

    with stopping():
        served = None if anyone else frozenset(buyers)
        terms = Terms(profiles, mints, served, rate, slots, service_key, git_prefix)
        work = Command.parse(command, timeout, pass_env)
        settings = SellerSettings(relay, remote, terms, work, Policy(allow_loopback), name=name)
        with Seller(open_home(home, "seller"), settings, say) as me:
            me.run(exit_after)


@seller.command()
@home_option("seller")
def pubkey(home: Path) -> None:
    """Print the seller's public key, which a buyer needs for --seller."""
    with stopping():
        show([open_home(home, "seller").pubkey])


@seller.command()
@click.argument("amount", type=SATS, required=False)
@home_option("seller")
@setting("--mint", "mints", multiple=True, help="The mint to withdraw from, if there are several.")
@loopback_option
def withdraw(amount: int | None, home: Path, mints: tuple[str, ...], allow_loopback: bool) -> None:
    """Print a cashuB token of AMOUNT sat, or of all the earnings.

    Any Cashu wallet takes it. `ledger` shows it again until the mint says that it is spent.
    """
    from .._clients.mint import MintBusy
    from .._roles.policy import Policy
    from .._roles.wallet.swaps import StillPending
    from .._roles.wallet.wallet import Wallet
    from .._roles.wallet.withdrawals import Withdrawals

    with stopping():
        opened = open_home(home, "seller")
        wallet = Wallet(opened)
        withdrawals = Withdrawals(opened, wallet)
        # MOBEE_MINT may list every mint of `seller run`, and then it picks none.
        mint = Policy(allow_loopback).mint(mints[0] if len(mints) == 1 else withdrawals.only_mint())
        with suppress(MintBusy, StillPending):  # One buyer's bad payment must not lock the rest in.
            wallet.recover(mint)
        show_withdrawal(withdrawals.withdraw(mint, amount))


@seller.command()
@format_option("text", "json")
@home_option("seller")
@loopback_option
def ledger(format_: str, home: Path, allow_loopback: bool) -> None:
    """Show the seller's money and jobs.

    It first takes in any payment that a mint has signed late, and does not ask the relay. Exits 3
    if such a payment could not be checked.
    """
    from .._roles.policy import Policy
    from .._roles.seller.statement import reconcile, statement

    with stopping():
        opened = open_home(home, "seller")
        report = statement(opened, reconcile(opened, Policy(allow_loopback), say))
    show_statement(report, _ledger_lines(report), format_)
    if report.doubts:
        sys.exit(3)


def _ledger_lines(report: "Statement") -> Iterator[str]:
    yield f"seller {report.pubkey}"
    yield from wallet_lines(report.wallets, report.withdrawals)
    for job in report.jobs:
        yield ""
        yield f"job {job.id} {job.state}, {job.amount} sat, {count(job.runs, 'run')}"
        if job.note:
            yield f"  {job.note}"
    for doubt in report.doubts:
        yield ""
        yield f"not reconciled: {doubt}"
