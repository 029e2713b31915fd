"""Each profile's kinds, and the filters that follow its subscriptions."""

from ..drafts import Draft, Key
from ..trades import IDENTITIES, KINDS, Trade
from .cases import PROFILES, RENAMED, Case, Cases, trade

_MESSAGES = tuple(KINDS[RENAMED])


def _lists(t: Trade) -> dict[str, dict[str, Draft]]:
    def events(*names: str) -> dict[str, Draft]:
        return {name: t.message(name) for name in names if name in KINDS[t.profile]}

    aimed = t.but(target=t.seller).offer
    wrap = Draft(Key(9), t.start, 1059, [["p", t.seller.pubkey]], "sealed")
    card = {"profile": Draft(t.seller, t.start, 0, [], "{}")}
    handler = {"handler": Draft(t.seller, t.start, 31990, [["d", "mobee-seller"]], "{}")}
    return {
        "tagged": events(*_MESSAGES),
        "untagged": card if t.profile == RENAMED else handler,
        "seller-offers": {"offer": aimed},
        "seller-decisions": events("award", "accept", "reject"),
        "seller-payments": {"gift wrap": wrap},
        "buyer-updates": events("claim", "result", "feedback"),
    }


def cases() -> Cases:
    for profile in PROFILES:
        t, (namespace, version) = trade(profile), IDENTITIES[profile]
        kinds = {name: KINDS[profile].get(name) for name in _MESSAGES}
        yield Case(
            f"registry/{profile}/kinds",
            f"The namespace, the version and the kinds of {profile}.",
            "PRO-5 PRO-2",
            "registry",
            {"profile": profile},
            {"namespace": namespace, "version": version, "kinds": kinds},
            [profile],
        )
        for name, members in _lists(t).items():
            key = t.buyer if name == "buyer-updates" else t.seller
            note = Draft(t.seller, t.start, 1, [["p", key.pubkey], ["t", namespace]], "hello")
            yield Case(
                f"registry/{profile}/follow-{name}",
                f"The list {name} holds: {', '.join(members)}.",
                "PRO-7",
                "subscribe",
                {"profile": profile, "list": name, "pubkey": key.pubkey},
                {"filters": {"$match": members, "$miss": {"text note": note}}},
                [profile],
            )
