"""The options, the error handling and the output that the trading commands share."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click
import msgspec

from mobee_wire._registry import DEFAULT_PROFILE

from .._errors import Stop
from .._text import printable
from .._wire.profiles import traded_profiles
from .options import show
from .values import PUBLIC_KEY, RELAY_URL

if TYPE_CHECKING:
    from .._roles.database import Role
    from .._roles.home import Home
    from .._roles.wallet.accounts import Account
    from .._roles.wallet.withdrawals import Withdrawal

_F = TypeVar("_F", bound=Callable[..., Any])
SATS = click.IntRange(1, 21_000_000 * 100_000_000)
PRICE = click.IntRange(0, SATS.max)
SECONDS = click.IntRange(1, 366 * 86400)


def setting(*names: str, **more: Any) -> Callable[[_F], _F]:
    """An option that the environment can give too: `--relay` as MOBEE_RELAY, and so on."""
    variable = "MOBEE_" + names[0].removeprefix("--").replace("-", "_").upper()
    more.setdefault("envvar", variable)
    return click.option(*names, show_envvar=True, **more)


def home_option(role: str) -> Callable[[_F], _F]:
    def default() -> Path:
        data = os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share"
        return Path(data, "mobee-proto", role)

    return setting(
        "--home",
        envvar=f"MOBEE_{role.upper()}_HOME",
        type=click.Path(file_okay=False, path_type=Path),
        default=default,
        help=f"Where the key, wallet and record are. [default: ~/.local/share/mobee-proto/{role}]",
    )


def open_home(folder: Path, role: "Role") -> "Home":
    """Opens a role's home, with the secret key from the environment if one is set there."""
    from .._roles.home import Home, key_variable

    return Home(folder, role, os.environ.get(key_variable(role)))


def relay_option(required: bool) -> Callable[[_F], _F]:
    return setting("--relay", type=RELAY_URL, required=required, help="The market's relay.")


loopback_option = setting(
    "--allow-loopback", is_flag=True, help="Take mints and remotes on loopback, as localnet's are."
)
writable_option = setting(
    "--profile",
    type=click.Choice(traded_profiles()),
    default=DEFAULT_PROFILE,
    show_default=True,
    help=f"The wire to write. Today's market is on {traded_profiles()[-1]}.",
)
service_key_option = setting(
    "--service-key",
    type=PUBLIC_KEY,
    help="The market's service, as a public key. Its holder can read every private job.",
)


def _git_prefix(_: click.Context, __: click.Parameter, url: str | None) -> str | None:
    if url is not None and not (url.startswith("https://") and url.endswith("/")):
        raise click.BadParameter("expected an https URL that ends in /")
    return url


git_prefix_option = setting(
    "--git-prefix",
    metavar="URL",
    callback=_git_prefix,
    help="Where private jobs have their repositories, each at URL + BUYER/JOB_TAG.",
)


def say(text: str) -> None:
    """Tells the user what is happening, on standard error."""
    click.echo(printable(text), err=True)


@contextmanager
def stopping() -> Iterator[None]:
    """Turns a `Stop` into a message and an exit status, and lets a signal unwind as Ctrl-C does."""
    from .._process import unwind_on_signals

    unwind_on_signals()
    try:
        yield
    except Stop as error:
        say(f"Error: {error}")
        sys.exit(error.status)


def show_statement(report: msgspec.Struct, lines: Iterator[str], format_: str) -> None:
    """Prints a ledger: the report itself as JSON, or else its lines of text."""
    if format_ == "json":
        show([json.dumps(msgspec.to_builtins(report))])
    else:
        show(map(printable, lines))


def show_withdrawal(withdrawal: "Withdrawal") -> None:
    say(f"withdrew {withdrawal.amount} sat, for a fee of {withdrawal.fee}")
    show([withdrawal.token])


def wallet_lines(accounts: "list[Account]", withdrawals: "list[Withdrawal]") -> Iterator[str]:
    for account in accounts:
        sums = {
            "funded": account.funded,
            "received": account.received,
            "paid": account.paid - account.withdrawn,
            "withdrawn": account.withdrawn,
            "fees": account.fees,
            "in flight": account.in_flight,
            "expired": account.expired,
            "lost": account.lost - account.expired,
            "invoices not taken in": account.invoiced,
        }
        parts = ", ".join(f"{name} {sats}" for name, sats in sums.items() if sats)
        yield f"wallet {account.balance} sat at {account.mint} ({parts or 'unused'})"
    for withdrawal in withdrawals:
        yield f"token of {withdrawal.amount} sat, not yet shown as spent: {withdrawal.token}"
