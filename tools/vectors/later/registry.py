"""The kinds of version 2, and the filters that follow its subscriptions."""

from ...drafts import BUYER, SELLER, Draft, Key
from ...later import LATER_KINDS, TRADE_MESSAGES, later_examples
from ...trades import KINDS
from ..cases import RENAMED, SECOND, Case, Cases, needs, trade
from .subjects import JOBS, PUBLIC


def _of_jobs(*messages: str) -> dict[str, Draft]:
    """Each message in both forms. A public job's follow-up is of version 1."""
    return {
        f"{form} {name}": t.but(target=SELLER, session=True).next().message(name.replace("-", "_"))
        for form, t in JOBS.items()
        for name in messages
    }


def _adopted(*messages: str) -> dict[str, Draft]:
    return {name: later_examples()[RENAMED, name] for name in messages}


def _lists(profile: str) -> dict[str, dict[str, Draft]]:
    later = {
        "seller-turns": _of_jobs("follow-up") if profile == SECOND else _adopted("follow-up"),
        "reviews": _adopted("review-request", "review"),
        "credit": _adopted("lot", "lot-status"),
        "swarms": _adopted("swarm", "swarm-job", "membership", "decision"),
    }
    if profile == RENAMED:
        return later
    return {
        "tagged": _of_jobs(*TRADE_MESSAGES, "follow-up") | {"heartbeat": trade(RENAMED).heartbeat},
        "untagged": {"profile": Draft(SELLER, PUBLIC.start, 0, [], "{}")},
        "seller-offers": _of_jobs("offer"),
        "seller-decisions": _of_jobs("award", "accept", "reject"),
        "seller-payments": {
            "gift wrap": Draft(Key(9), PUBLIC.start, 1059, [["p", SELLER.pubkey]], "sealed")
        },
        "buyer-updates": _of_jobs("claim", "result", "feedback"),
    } | later


def cases() -> Cases:
    kinds = {name: KINDS[RENAMED][name] for name in TRADE_MESSAGES}
    kinds["follow-up"] = LATER_KINDS["follow-up"]
    yield Case(
        f"registry/{SECOND}/kinds",
        f"The namespace, the version and the kinds of {SECOND}.",
        "PRO-5 PRO-2",
        "registry",
        {"profile": SECOND},
        {"namespace": "maxplayer", "version": "2", "kinds": kinds},
        [SECOND],
    )
    for profile in (SECOND, RENAMED):
        for name, members in _lists(profile).items():
            key = BUYER if name == "buyer-updates" else SELLER
            note = Draft(SELLER, PUBLIC.start, 1, [["p", key.pubkey], ["t", "maxplayer"]], "hello")
            yield Case(
                f"registry/{profile}/follow-{name}",
                f"The list {name} holds: {', '.join(members)}.",
                "PRO-7 PRO-9",
                "subscribe",
                {"profile": profile, "list": name, "pubkey": key.pubkey},
                {"filters": {"$match": members, "$miss": {"text note": note}}},
                needs(profile),
            )
