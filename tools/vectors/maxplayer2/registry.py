"""The kinds of version 2, and the filters that follow its subscriptions."""

from ...drafts import BUYER, SELLER, Draft, Key
from ...later import LATER_KINDS, TRADE_MESSAGES, later_examples
from ...trades import KINDS
from ..cases import MAXPLAYER_1, MAXPLAYER_2, CaseDraft, Cases, sample_trade, with_version_2
from .jobs import JOBS, PUBLIC


def _of_jobs(*messages: str) -> dict[str, Draft]:
    """Each message in the public and the private form. A public job's follow-up is of version 1."""
    events = {}
    for form, job in JOBS.items():
        second_turn = job.but(target=SELLER, session=True).next()
        for name in messages:
            events[f"{form} {name}"] = second_turn.message(name.replace("-", "_"))
    return events


def _adopted(*messages: str) -> dict[str, Draft]:
    return {name: later_examples()[MAXPLAYER_1, name] for name in messages}


def _lists(profile: str) -> dict[str, dict[str, Draft]]:
    """The events that each subscription list must match, by name."""
    shared = {
        "seller-turns": _of_jobs("follow-up") if profile == MAXPLAYER_2 else _adopted("follow-up"),
        "reviews": _adopted("review-request", "review"),
        "credit": _adopted("lot", "lot-status"),
        "swarms": _adopted("swarm", "swarm-job", "membership", "decision"),
    }
    if profile == MAXPLAYER_1:
        return shared
    return {
        "tagged": _of_jobs(*TRADE_MESSAGES, "follow-up")
        | {"heartbeat": sample_trade(MAXPLAYER_1).heartbeat},
        "untagged": {"profile": Draft(SELLER, PUBLIC.start, 0, [], "{}")},
        "seller-offers": _of_jobs("offer"),
        "seller-decisions": _of_jobs("award", "accept", "reject"),
        "seller-payments": {
            "gift wrap": Draft(Key(9), PUBLIC.start, 1059, [["p", SELLER.pubkey]], "sealed")
        },
        "buyer-updates": _of_jobs("claim", "result", "feedback"),
    } | shared


def cases() -> Cases:
    kinds = {name: KINDS[MAXPLAYER_1][name] for name in TRADE_MESSAGES}
    kinds["follow-up"] = LATER_KINDS["follow-up"]
    yield CaseDraft(
        f"registry/{MAXPLAYER_2}/kinds",
        f"The namespace, the version and the kinds of {MAXPLAYER_2}.",
        "PRO-5 PRO-2",
        "registry",
        {"profile": MAXPLAYER_2},
        {"namespace": "maxplayer", "version": "2", "kinds": kinds},
        [MAXPLAYER_2],
    )

    for profile in (MAXPLAYER_2, MAXPLAYER_1):
        for name, members in _lists(profile).items():
            key = BUYER if name == "buyer-updates" else SELLER
            note = Draft(SELLER, PUBLIC.start, 1, [["p", key.pubkey], ["t", "maxplayer"]], "hello")
            yield CaseDraft(
                f"registry/{profile}/follow-{name}",
                f"The list {name} holds: {', '.join(members)}.",
                "PRO-7 PRO-9",
                "subscribe",
                {"profile": profile, "list": name, "pubkey": key.pubkey},
                {"filters": {"$match": members, "$miss": {"text note": note}}},
                with_version_2(profile),
            )
