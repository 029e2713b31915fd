"""Each profile's kinds, and the filters that follow its subscriptions."""

from ..drafts import Draft, Key
from ..trades import IDENTITIES, KINDS, Trade
from .cases import MAXPLAYER_1, PROFILES, CaseDraft, Cases, sample_trade

_MESSAGES = tuple(KINDS[MAXPLAYER_1])


def _lists(trade: Trade) -> dict[str, dict[str, Draft]]:
    """The events that each subscription list must match, by name."""

    def events(*names: str) -> dict[str, Draft]:
        return {name: trade.message(name) for name in names if name in KINDS[trade.profile]}

    targeted = trade.but(target=trade.seller).offer
    wrap = Draft(Key(9), trade.start, 1059, [["p", trade.seller.pubkey]], "sealed")
    profile_event = {"profile": Draft(trade.seller, trade.start, 0, [], "{}")}
    handler_event = {
        "handler": Draft(trade.seller, trade.start, 31990, [["d", "mobee-seller"]], "{}")
    }
    return {
        "tagged": events(*_MESSAGES),
        "untagged": profile_event if trade.profile == MAXPLAYER_1 else handler_event,
        "seller-offers": {"offer": targeted},
        "seller-decisions": events("award", "accept", "reject"),
        "seller-payments": {"gift wrap": wrap},
        "buyer-updates": events("claim", "result", "feedback"),
    }


def cases() -> Cases:
    for profile in PROFILES:
        trade = sample_trade(profile)
        namespace, version = IDENTITIES[profile]
        kinds = {name: KINDS[profile].get(name) for name in _MESSAGES}
        yield CaseDraft(
            f"registry/{profile}/kinds",
            f"The namespace, the version and the kinds of {profile}.",
            "PRO-5 PRO-2",
            "registry",
            {"profile": profile},
            {"namespace": namespace, "version": version, "kinds": kinds},
            [profile],
        )

        for name, members in _lists(trade).items():
            key = trade.buyer if name == "buyer-updates" else trade.seller
            note = Draft(
                trade.seller, trade.start, 1, [["p", key.pubkey], ["t", namespace]], "hello"
            )
            yield CaseDraft(
                f"registry/{profile}/follow-{name}",
                f"The list {name} holds: {', '.join(members)}.",
                "PRO-7",
                "subscribe",
                {"profile": profile, "list": name, "pubkey": key.pubkey},
                {"filters": {"$match": members, "$miss": {"text note": note}}},
                [profile],
            )
