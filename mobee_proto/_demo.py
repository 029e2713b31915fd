"""One paid trade on a loopback market, told step by step, and then audited."""

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from pathlib import Path

from mobee_wire import Event, PrivateOffer

from ._audit.auditor import Auditor
from ._audit.page import html_report
from ._audit.text import text_report
from ._clients.relay import Relay
from ._localnet.servers import Localnet, localnet
from ._output.terminal import Style
from ._roles.buyer.drafts import Order
from ._roles.buyer.run import Buyer, BuyerSettings
from ._roles.home import Home
from ._roles.market import wall_clock
from ._roles.policy import Policy
from ._roles.seller.run import Seller, SellerSettings
from ._roles.seller.steps import Terms
from ._roles.seller.work import Command
from ._text import count, decode_text, printable
from ._trade import filters
from ._wire.decoding import validate
from ._wire.envelope import compact
from ._wire.matching import Filter
from ._wire.profiles import MARKET_KINDS, fields_of

_TASK = "Sort these words: receipt award offer result claim accept"
_WORK = """
import sys
words = sys.stdin.read().partition(":")[2].split()
with open("sorted.txt", "w") as answer:
    print(*sorted(words), file=answer)
"""
_FUNDS = 100
_PRICE = 21
_FEE_PPK = 100
_POLICY = Policy(allow_loopback=True)


class Demo:
    """Runs the buyer and the sellers in turn, in one thread, and narrates through `show`."""

    def __init__(self, profile: str, style: Style, show: Callable[[Iterable[str]], None]) -> None:
        self._profile = profile
        self._is_private = bool(fields_of(profile, PrivateOffer))
        self._style = style
        self._show = show
        self._steps = 0

    def _heading(self, title: str) -> None:
        """Starts the next numbered step."""
        if self._steps:
            self._show([""])
        self._steps += 1
        self._show([self._style.paint(f"{self._steps}. {title}", bold=True)])

    def _voice(self, name: str) -> Callable[[str], None]:
        """A function that prints a line under this speaker's name."""
        label = self._style.paint(f"{name:<8}", fg="cyan")
        return lambda text: self._show([f"   {label}  {printable(text)}"])

    def run(self, out: Path | None, progress: Callable[[str], object]) -> bool:
        """Runs the demo. True if the trade settled, and every event and every sat is in order."""
        # A private job's mint and repository must be https, as they are under the deployed rules.
        with localnet(_FEE_PPK, progress, deployed=self._is_private) as net, ExitStack() as stack:
            os.environ.update(net.variables())  # Git and the mint's client find the test CA there.
            self._heading(f"A {self._profile} market starts on loopback")
            for name, url in (("relay", net.relay), ("mint", net.mint), ("git", net.remote)):
                self._voice(name)(url)
            settings = BuyerSettings(
                net.relay,
                net.mint,
                policy=_POLICY,
                service_key=net.service_key,
                git_prefix=net.git_prefix,
            )
            buyer = Buyer(Home(net.folder / "buyer", "buyer"), settings)
            stack.enter_context(buyer)
            sellers = {
                letter: stack.enter_context(self._seller(net, letter, buyer.pubkey))
                for letter in ("A" if self._is_private else "AB")
            }
            self._trade(buyer, sellers)
            balanced = self._count_money(buyer, sellers.values())
            wanted: list[Filter] = [{"kinds": sorted(MARKET_KINDS)}]
            if not self._is_private:  # The deployed relay shows a wrap only to its recipient.
                wanted += [filters.inbox(seller.pubkey) for seller in sellers.values()]
            with Relay(net.relay) as observer:
                answer = observer.query(*wanted)
            if answer.gap:
                raise buyer.market.no_answer(answer.gap)
        return self._audit(answer.events, out) and balanced

    def _seller(self, net: Localnet, letter: str, buyer: str) -> Seller:
        terms = Terms(
            (self._profile,),
            (net.mint,),
            frozenset([buyer]),
            service_key=net.service_key,
            git_prefix=net.git_prefix,
        )
        command = Command((sys.executable, "-I", "-c", _WORK))
        settings = SellerSettings(net.relay, net.remote, terms, command, _POLICY)
        home = Home(net.folder / letter, "seller")
        return Seller(home, settings, self._voice(f"seller {letter}"))

    def _trade(self, buyer: Buyer, sellers: dict[str, Seller]) -> None:
        def sellers_turn() -> None:
            for seller in sellers.values():
                seller.step()

        tell = self._voice("buyer")
        self._heading("The buyer funds its wallet, and posts an offer")
        tell(f"has {buyer.fund(_FUNDS, wait=30)} sat")
        buyer.say = tell
        order = Order(_TASK, _PRICE, 3600, self._profile)
        if self._is_private:
            order = order._replace(private=True, seller=sellers["A"].pubkey)
        job = buyer.post(order).id
        tell(f'job {job[:8]} offered for {_PRICE} sat: "{_TASK}"')
        if self._is_private:
            tell("the task goes in gift wraps: to itself, to seller A and to the market's service")
            self._heading("The seller opens the task and claims the job, and does not work yet")
        else:
            self._heading("Two sellers claim it, and neither works yet")
        sellers_turn()
        self._heading("The buyer reserves the money, and awards once")
        chosen = buyer.award(job)
        letters = {seller.pubkey: letter for letter, seller in sellers.items()}
        winner = letters[chosen.seller]
        tell(f"award {chosen.id[:8]} to seller {winner}; {buyer.ledger.reserved()} sat is held")
        tell(f"asked to award again, it gives {buyer.award(job).id[:8]}, and signs nothing")
        ending = "to the job's own repository" if self._is_private else "and the loser lets go"
        self._heading(f"The winner works and delivers a git commit, {ending}")
        sellers_turn()
        self._heading(
            "The buyer verifies, accepts, pays in locked ecash, and publishes the receipt"
        )
        collected = buyer.collect(job)
        delivered = decode_text((collected.folder / "sorted.txt").read_bytes())
        tell(f"sorted.txt says: {delivered.strip()}")
        tell(f"paid {collected.amount} sat in a gift wrap, and a fee of {collected.fee}")
        self._heading("The winner redeems the payment")
        sellers_turn()

    def _count_money(self, buyer: Buyer, sellers: Iterable[Seller]) -> bool:
        """Shows where the money is. True if it adds up to what the buyer started with."""
        [own] = buyer.wallet.accounts()
        theirs = [account for seller in sellers for account in seller.wallet.accounts()]
        earned = sum(account.balance for account in theirs)
        fees = sum(account.fees for account in (own, *theirs))
        total = own.balance + earned + fees
        self._voice("in all")(f"buyer {own.balance} + seller {earned} + fees {fees} = {total} sat")
        return total == _FUNDS

    def _audit(self, events: list[Event], out: Path | None) -> bool:
        """Shows the audit, and saves it in `out`. True if it is clean, with one settled job."""
        self._heading("An observer, who has no key, audits what the relay has stored")
        lines = [compact(event) for event in events]
        now = wall_clock()
        passed = sum(validate(line, strict=True).valid for line in lines)
        self._show([f"   {passed} of {count(len(lines), 'event')} pass validate --strict", ""])
        with closing(Auditor()) as auditor:
            for line in lines:
                auditor.add_object(line)
            report, counts = auditor.report(now)
            parts = report, counts, lambda job: auditor.job(job, now)
            self._show(text_report(*parts, self._style, every=True))
            if out:
                saved = out / "events.jsonl"
                page = out / "report.html"
                saved.write_bytes(b"".join(line + b"\n" for line in lines))
                page.write_text("\n".join(html_report(*parts, now)), encoding="utf-8")
                self._show(["", f"Wrote {saved} and {page}"])
        clean = not list(report.all_findings())
        return clean and passed == len(lines) and report.totals.settled == 1
