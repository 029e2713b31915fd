"""Inputs that invite a cost beyond their length: one long part with many that refer to it.

Each function takes a size, and gives an input whose length is in proportion to it. The benchmark
times them, and the tests count their work.
"""

from collections.abc import Callable

from .drafts import Draft, Key
from .sessions import PrivateTurn, Turn
from .trades import KINDS, MINT, Trade, creq_of
from .vectors.scenarios import having

_TRADE = Trade("maxplayer-1")
# How many characters a long text has for each unit of size. At 5,000 it still fits in an event.
_CHARACTERS = 160


def _repeated(draft: Draft, count: int) -> list[Draft]:
    return [draft.later(seconds) for seconds in range(count)]


def _mints(size: int) -> list[str]:
    return [*(f"https://m{number}.example" for number in range(4 * size)), MINT]


def _offer_with(tag: list[str]) -> Trade:
    return having(_TRADE, offer=_TRADE.offer.plus(tag))


def _awarded(trade: Trade) -> list[Draft]:
    return [trade.offer, trade.claim, trade.award]


def mints_and_receipts(size: int) -> list[Draft]:
    trade = having(_TRADE, creq=creq_of(_TRADE.request(m=_mints(size))))
    elsewhere = trade.receipt.put(["mint", "https://else.example"])
    return [
        *trade.healthy(),
        *_repeated(trade.receipt, size // 2),
        *_repeated(elsewhere, size // 2),
    ]


def mints_and_results(size: int) -> list[Draft]:
    trade = having(_TRADE, creq=creq_of(_TRADE.request(m=_mints(size))))
    return [*_awarded(trade), *_repeated(trade.result, size)]


def mints_and_turns(size: int) -> list[Draft]:
    first = Turn("maxplayer-1", session=True)
    first = having(first, creq=creq_of(first.request(m=_mints(size))))
    return [draft for turn in first.turns(size // 4) for draft in turn.healthy()]


def mints_of_a_turn_and_receipts(size: int) -> list[Draft]:
    first = Turn("maxplayer-1", session=True)
    first = having(first, creq=creq_of(first.request(m=_mints(size))))
    second = first.next()
    second = having(second, creq=creq_of(second.request(i=second.follow_up.id, m=_mints(size))))
    return [*first.healthy(), *second.healthy(), *_repeated(second.receipt, size)]


def agent_and_claims(size: int) -> list[Draft]:
    trade = _offer_with(["param", "agent", "A" * _CHARACTERS * size])
    return [trade.offer, *_repeated(trade.claim, size)]


def capabilities_and_claims(size: int) -> list[Draft]:
    trade = _offer_with(["param", "capability", *(f"c{number}" for number in range(10 * size))])
    return [trade.offer, *_repeated(trade.claim, size)]


def answer_and_receipts(size: int) -> list[Draft]:
    trade = _TRADE.but(answer="a" * _CHARACTERS * size)
    return [*trade.healthy(), *_repeated(trade.receipt, size)]


def answers_and_receipts_in_turn(size: int) -> list[Draft]:
    """One long answer, among more results than the audit keeps decoded. Each is paid in turn."""
    long = _TRADE.but(answer="a" * _CHARACTERS * size)
    trades = [long, *(having(long.but(answer=f"{n}"), offer=long.offer) for n in range(250))]
    receipts = [trades[n % len(trades)].receipt.later(n) for n in range(size)]
    return [*_awarded(long), *(trade.result for trade in trades), *receipts]


def ways_to_deliver_and_results(size: int) -> list[Draft]:
    trade = _offer_with(["param", "accepts-delivery", *(f"w{n}" for n in range(10 * size))])
    inline = having(trade.but(answer="42"), offer=trade.offer)
    return [*_awarded(trade), *_repeated(inline.result, size)]


def target_and_results(size: int) -> list[Draft]:
    built = _TRADE.but(contribution=True)
    offer = built.offer.put(["target-repo", built.buyer.pubkey, "u" * _CHARACTERS * size])
    trade = having(_TRADE, offer=offer)
    return [*_awarded(trade), *_repeated(trade.result, size)]


def output_and_results(size: int) -> list[Draft]:
    trade = having(Turn(), offer=Turn().offer.put(["output", "o" * _CHARACTERS * size]))
    return [*_awarded(trade), *_repeated(trade.result, size)]


def offers_mint_and_results(size: int) -> list[Draft]:
    early = Trade("mobee-dvm")
    trade = having(early, offer=early.offer.put(["mint", f"{MINT}/{'m' * _CHARACTERS * size}"]))
    return [trade.offer, trade.claim, *_repeated(trade.result, size)]


def many_chosen_sellers(size: int) -> list[Draft]:
    trades = [Trade("mobee-0-legacy", seller=Key(100 + number)) for number in range(size // 5)]
    return [trades[0].offer, *(draft for trade in trades for draft in trade.healthy()[1:])]


def private_awards_and_results(size: int) -> list[Draft]:
    trade = PrivateTurn()
    awards = _repeated(trade.award, size // 2)
    return [*trade.healthy(), *awards, *_repeated(trade.result, size // 2)]


AUDITS: dict[str, Callable[[int], list[Draft]]] = {
    "a claim's mints, and receipts": mints_and_receipts,
    "a claim's mints, and results": mints_and_results,
    "a claim's mints, and turns": mints_and_turns,
    "a turn's mints, and receipts": mints_of_a_turn_and_receipts,
    "an agent's name, and claims": agent_and_claims,
    "capabilities, and claims": capabilities_and_claims,
    "an inline answer, and receipts": answer_and_receipts,
    "251 answers, and receipts for each in turn": answers_and_receipts_in_turn,
    "ways to deliver, and results": ways_to_deliver_and_results,
    "a contribution's target, and results": target_and_results,
    "an output's name, and results": output_and_results,
    "an offer's mint, and results": offers_mint_and_results,
    "chosen sellers, each with a whole trade": many_chosen_sellers,
    "private awards, and results": private_awards_and_results,
}


def _fields(**changes: int) -> str:
    """The kinds, as the inside of a JavaScript object."""
    return ", ".join(f"{name}: {kind}" for name, kind in (KINDS["mobee-0"] | changes).items())


def _registry(*lines: str) -> str:
    """JavaScript that declares each kind rightly, and then has these lines."""
    kinds = [f"const KIND_{name.upper()} = {kind};" for name, kind in KINDS["mobee-0"].items()]
    return "\n".join([*kinds, *lines, ""])


def squarings(size: int) -> str:
    """Each line squares the one before. There are 60 lines at a size of 5,000."""
    count = 60 * size // 5000
    lines = [f"const A{n + 1} = A{n} * A{n};" for n in range(count)]
    return _registry("const A0 = 3401;", *lines, f"const JOB_OFFER_KIND = A{count};")


def objects_of_kinds(size: int) -> str:
    return _registry(*(f"const KINDS_{n} = {{{_fields()}}};" for n in range(size)))


def objects_of_wrong_kinds(size: int) -> str:
    fields = _fields(accept=3499, offer=3402)
    return _registry(*(f"const KINDS_{n} = {{{fields}}};" for n in range(size)))


def objects_of_doubtful_kinds(size: int) -> str:
    lines = [f"const KINDS_{n} = {{{_fields()}}}, JOB_OFFER_{n} = 7;" for n in range(size)]
    return _registry(*lines)


def lists_of_objects(size: int) -> str:
    objects = [f"const KINDS_{n} = {{...BASE, accept: 3406}};" for n in range(size)]
    lists = [f"const TAGGED_KINDS_{n} = Object.values(KINDS_{n});" for n in range(size)]
    return _registry(f"const BASE = {{{_fields()}}};", *objects, *lists)


REGISTRIES: dict[str, Callable[[int], str]] = {
    "lines that each square the one before": squarings,
    "objects of kinds": objects_of_kinds,
    "objects with wrong kinds": objects_of_wrong_kinds,
    "objects beside doubtful names": objects_of_doubtful_kinds,
    "spread objects, and a list of each": lists_of_objects,
}
