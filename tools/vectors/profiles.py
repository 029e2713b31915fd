"""Which profile an event is of, and which events are not the market's."""

from collections.abc import Sequence
from dataclasses import replace
from json import dumps

from ..drafts import BUYER, Draft
from ..sessions import Turn
from .cases import (
    DVM,
    LEGACY,
    MAXPLAYER_1,
    MAXPLAYER_2,
    MOBEE_0,
    PROFILES,
    CaseDraft,
    Cases,
    Data,
    ReadCases,
    sample_trade,
    with_article,
)
from .forms import messages

_FOREIGN = {"valid": True, "profile": None, "message": None}
_BORROWED = {"profile": 0, "note": 1, "gift-wrap": 1059, "repository": 30617, "handler": 31990}


def _case(
    name: str, title: str, cites: str, given: Data, profiles: Sequence[str], expected: Data
) -> CaseDraft:
    return CaseDraft(f"read/profile/{name}", title, cites, "read", given, expected, profiles)


def _refused(
    name: str, title: str, cites: str, given: Data, profiles: Sequence[str], rule: str
) -> CaseDraft:
    return replace(_case(name, title, cites, given, profiles, {"valid": False}), rule=rule)


def _without_namespace() -> Cases:
    for profile in PROFILES:
        for message in messages(profile):
            draft = sample_trade(profile).message(message).without("t")
            if draft.kind in (5109, 6109, 7000):
                title = f"Kind {draft.kind} with no namespace is NIP-90's, and no {message}."
                path = f"read/{DVM}/{message}/missing-t"
                given = {"event": draft}
                yield CaseDraft(path, title, "PRO-1", "read", given, _FOREIGN, [DVM])
            else:
                title = f"{with_article(message)} that names no market."
                read = ReadCases(profile, message)
                yield read.invalid("missing-t", title, "PRO-1", draft, "profile.missing")

    for name, tag in {
        "other-topic": ["t", "nostr"],
        "upper-case-namespace": ["t", "Mobee"],
        "namespace-in-third-place": ["t", "jobs", "mobee"],
        "empty-topic": ["t"],
    }.items():
        title = f"An offer whose only t tag is {dumps(tag)}."
        given = {"event": sample_trade().offer.put(tag)}
        yield _refused(name, title, "PRO-1", given, [MOBEE_0], "profile.missing")


def _foreign() -> Cases:
    for name, kind in _BORROWED.items():
        given = {"event": Draft(BUYER, 1785000000, kind, [["d", "x"]])}
        title = f"Kind {kind} gets the envelope checks alone."
        yield _case(f"foreign-{name}", title, "PRO-1", given, [], _FOREIGN)

    # These ask for maxplayer-2, as an adapter from before it does not know `kind.unchecked`.
    for kind in (3399, 3413):
        given = {"event": sample_trade().offer.but(kind=kind)}
        title = f"No profile owns kind {kind}, whatever its tags say."
        case = _case(f"foreign-{kind}", title, "PRO-1", given, [MAXPLAYER_2], _FOREIGN)
        yield replace(case, rule="kind.unchecked")


def _unsupported() -> Cases:
    mobee = sample_trade()
    maxplayer = sample_trade(MAXPLAYER_1)
    dvm = sample_trade(DVM)
    reject = maxplayer.reject.put(["t", "mobee"]).put(["v", "0"])
    for name, title, draft, profiles in (
        ("mobee-2", "Version 2 of mobee.", mobee.offer.put(["v", "2"]), [MOBEE_0]),
        ("maxplayer-0", "Version 0 of maxplayer.", maxplayer.offer.put(["v", "0"]), [MAXPLAYER_1]),
        ("maxplayer-3", "Version 3 of maxplayer.", maxplayer.offer.put(["v", "3"]), [MAXPLAYER_1]),
        (
            "foreign-3408",
            "mobee-0 has no review.",
            mobee.offer.but(kind=3408),
            [MOBEE_0, MAXPLAYER_2],
        ),
        (
            "padded-version",
            "A version is a name: 00 is not 0.",
            mobee.offer.put(["v", "00"]),
            [MOBEE_0],
        ),
        (
            "two-markets",
            "Two markets.",
            mobee.offer.plus(["t", "maxplayer"]),
            [MOBEE_0, MAXPLAYER_1],
        ),
        ("reject-in-mobee-0", "mobee-0 has no reject.", reject, [MOBEE_0, MAXPLAYER_1]),
        ("3401-in-dvm", "mobee-dvm has no kind 3401.", dvm.offer.but(kind=3401), [MOBEE_0, DVM]),
        ("award-in-dvm", "mobee-dvm has no award.", dvm.accept.but(kind=3405), [MOBEE_0, DVM]),
        (
            "5109-in-mobee-0",
            "mobee-0 has no kind 5109.",
            mobee.offer.but(kind=5109),
            [MOBEE_0, DVM],
        ),
    ):
        yield _refused(name, title, "PRO-2", {"event": draft}, profiles, "profile.unsupported")

    for name, title, profile, draft, other in (
        (
            "told-another",
            "An event of another profile than the one named.",
            MOBEE_0,
            maxplayer.offer,
            MAXPLAYER_1,
        ),
        (
            "1-in-maxplayer-2",
            "maxplayer-2 does not adopt the offer.",
            MAXPLAYER_2,
            maxplayer.offer,
            MAXPLAYER_1,
        ),
        (
            "2-in-maxplayer-1",
            "maxplayer-1 has no version 2.",
            MAXPLAYER_1,
            Turn().offer,
            MAXPLAYER_2,
        ),
        ("3406-in-legacy", "mobee-0-legacy has no kind 3406.", LEGACY, mobee.accept, MOBEE_0),
    ):
        given = {"profile": profile, "event": draft}
        yield _refused(name, title, "PRO-2", given, [profile, other], "profile.unsupported")


def _detected() -> Cases:
    trade = sample_trade()
    title = "One market that is named twice."
    twice = trade.offer.plus(["t", "mobee"])
    yield ReadCases(MOBEE_0, "offer").valid("namespace-twice", title, "PRO-1", twice)

    title = "A lone event reads as mobee-0, though it is legacy's too."
    legacy = sample_trade(LEGACY).feedback
    yield ReadCases(MOBEE_0, "feedback").valid("lone-legacy", title, "PRO-4", legacy)

    for profile, versions in ((MOBEE_0, ["9", "0"]), (MAXPLAYER_1, ["9", "1"])):
        heartbeat = sample_trade(profile).old_heartbeat.put(["protocol_versions", *versions])
        title = "A heartbeat's version may come late in its list."
        yield ReadCases(profile, "heartbeat").valid("several-versions", title, "PRO-3", heartbeat)

    given: Data = {"event": Turn(amount=2).offer}
    expected = {"valid": True, "profile": MAXPLAYER_2, "message": "offer"}
    yield _case(MAXPLAYER_2, "Version 2 of maxplayer.", "PRO-2", given, [MAXPLAYER_2], expected)

    for profile in PROFILES:
        if profile != LEGACY:
            given = {"profile": profile, "event": sample_trade(profile).offer}
            expected = {"valid": True, "message": "offer"}
            title = f"An offer of {profile}, to a reader that is held to that profile."
            yield _case(f"told-{profile}", title, "PRO-2", given, [profile], expected)


def cases() -> Cases:
    for part in (_without_namespace, _foreign, _unsupported, _detected):
        yield from part()
