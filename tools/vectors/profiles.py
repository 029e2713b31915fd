"""Which profile an event is of, and which events are not the market's."""

from collections.abc import Sequence
from dataclasses import replace
from json import dumps

from ..drafts import BUYER, Draft
from ..sessions import Turn
from .cases import (
    DEFAULT,
    DVM,
    LEGACY,
    PROFILES,
    RENAMED,
    SECOND,
    Case,
    Cases,
    Data,
    Reading,
    trade,
)
from .forms import a, messages

_FOREIGN = {"valid": True, "profile": None, "message": None}
_BORROWED = {"profile": 0, "note": 1, "gift-wrap": 1059, "repository": 30617, "handler": 31990}


def _case(
    name: str, title: str, cites: str, given: Data, needs: Sequence[str], expected: Data | str
) -> Case:
    """`expected` is the output, or the rule that refuses the event."""
    rule = expected if isinstance(expected, str) else None
    output = {"valid": False} if isinstance(expected, str) else expected
    return Case(f"read/profile/{name}", title, cites, "read", given, output, needs, rule)


def _unnamed() -> Cases:
    for profile in PROFILES:
        for message in messages(profile):
            draft = trade(profile).message(message).without("t")
            if draft.kind in (5109, 6109, 7000):
                title = f"Kind {draft.kind} with no namespace is NIP-90's, and no {message}."
                path, given = f"read/{DVM}/{message}/missing-t", {"event": draft}
                yield Case(path, title, "PRO-1", "read", given, _FOREIGN, [DVM])
            else:
                title, read = f"{a(message)} that names no market.", Reading(profile, message)
                yield read.bad("missing-t", title, "PRO-1", draft, "profile.missing")
    for name, tag in {
        "other-topic": ["t", "nostr"],
        "upper-case-namespace": ["t", "Mobee"],
        "namespace-in-third-place": ["t", "jobs", "mobee"],
        "empty-topic": ["t"],
    }.items():
        given, title = (
            {"event": trade().offer.put(tag)},
            f"An offer whose only t tag is {dumps(tag)}.",
        )
        yield _case(name, title, "PRO-1", given, [DEFAULT], "profile.missing")


def _foreign() -> Cases:
    for name, kind in _BORROWED.items():
        given = {"event": Draft(BUYER, 1785000000, kind, [["d", "x"]])}
        title = f"Kind {kind} gets the envelope checks alone."
        yield _case(f"foreign-{name}", title, "PRO-1", given, [], _FOREIGN)
    # The note came with version 2, and an earlier adapter that gives rule ids does not have it.
    for kind in (3399, 3413):
        given = {"event": trade().offer.but(kind=kind)}
        title = f"No profile owns kind {kind}, whatever its tags say."
        case = _case(f"foreign-{kind}", title, "PRO-1", given, [SECOND], _FOREIGN)
        yield replace(case, rule="kind.unchecked")


def _unsupported() -> Cases:
    old, new, dvm = trade(), trade(RENAMED), trade(DVM)
    reject = new.reject.put(["t", "mobee"]).put(["v", "0"])
    for name, title, draft, needs in (
        ("mobee-2", "Version 2 of mobee.", old.offer.put(["v", "2"]), [DEFAULT]),
        ("maxplayer-0", "Version 0 of maxplayer.", new.offer.put(["v", "0"]), [RENAMED]),
        ("maxplayer-3", "Version 3 of maxplayer.", new.offer.put(["v", "3"]), [RENAMED]),
        ("foreign-3408", "mobee-0 has no review.", old.offer.but(kind=3408), [DEFAULT, SECOND]),
        (
            "padded-version",
            "A version is a name: 00 is not 0.",
            old.offer.put(["v", "00"]),
            [DEFAULT],
        ),
        ("two-markets", "Two markets.", old.offer.plus(["t", "maxplayer"]), [DEFAULT, RENAMED]),
        ("reject-in-mobee-0", "mobee-0 has no reject.", reject, [DEFAULT, RENAMED]),
        ("3401-in-dvm", "mobee-dvm has no kind 3401.", dvm.offer.but(kind=3401), [DEFAULT, DVM]),
        ("award-in-dvm", "mobee-dvm has no award.", dvm.accept.but(kind=3405), [DEFAULT, DVM]),
        ("5109-in-mobee-0", "mobee-0 has no kind 5109.", old.offer.but(kind=5109), [DEFAULT, DVM]),
    ):
        yield _case(name, title, "PRO-2", {"event": draft}, needs, "profile.unsupported")
    for name, title, profile, draft, other in (
        (
            "told-another",
            "An event of another profile than the one named.",
            DEFAULT,
            new.offer,
            RENAMED,
        ),
        ("1-in-maxplayer-2", "maxplayer-2 does not adopt the offer.", SECOND, new.offer, RENAMED),
        ("2-in-maxplayer-1", "maxplayer-1 has no version 2.", RENAMED, Turn().offer, SECOND),
        ("3406-in-legacy", "mobee-0-legacy has no kind 3406.", LEGACY, old.accept, DEFAULT),
    ):
        given = {"profile": profile, "event": draft}
        yield _case(name, title, "PRO-2", given, [profile, other], "profile.unsupported")


def _picked() -> Cases:
    t = trade()
    twice, title = t.offer.plus(["t", "mobee"]), "One market that is named twice."
    yield Reading(DEFAULT, "offer").good("namespace-twice", title, "PRO-1", twice)
    title, late = (
        "A lone event reads as mobee-0, though it is legacy's too.",
        trade(LEGACY).feedback,
    )
    yield Reading(DEFAULT, "feedback").good("lone-legacy", title, "PRO-4", late)
    for profile, versions in ((DEFAULT, ["9", "0"]), (RENAMED, ["9", "1"])):
        beat = trade(profile).old_heartbeat.put(["protocol_versions", *versions])
        title = "A heartbeat's version may come late in its list."
        yield Reading(profile, "heartbeat").good("several-versions", title, "PRO-3", beat)
    given: Data = {"event": Turn(amount=2).offer}
    expected = {"valid": True, "profile": SECOND, "message": "offer"}
    yield _case(SECOND, "Version 2 of maxplayer.", "PRO-2", given, [SECOND], expected)
    for profile in PROFILES:
        if profile != LEGACY:
            given = {"profile": profile, "event": trade(profile).offer}
            expected = {"valid": True, "message": "offer"}
            title = f"An offer of {profile}, to a reader that is held to that profile."
            yield _case(f"told-{profile}", title, "PRO-2", given, [profile], expected)


def cases() -> Cases:
    for part in (_unnamed, _foreign, _unsupported, _picked):
        yield from part()
