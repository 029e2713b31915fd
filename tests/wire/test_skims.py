"""A skim may decline an event, but never reads it otherwise than the decoder does."""

from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mobee_proto import Event
from mobee_proto._wire.profiles import Picker
from mobee_wire._registry import PROFILES
from mobee_wire._runtime import by_name
from tests.support import MESSAGES
from tests.wire.samples import ODD, SAMPLES, TAGS, drafts, edited, label, with_tags
from tests.wire.test_differential import bundled
from tools.drafts import BUYER, SELLER

PICKERS = {profile: Picker(profile) for profile in [None, *PROFILES]}


def skimmed(draft, tags):
    """The profiles that skim these tags, each held to its decoder. None is a reader's default."""
    event, profiles = Event(**with_tags(draft, tags)), set()
    for profile, picker in PICKERS.items():
        if read := picker.skim(event):
            named, faults = by_name(tags), []
            codec = picker.pick(event, named)
            # Unlike ==, repr tells 1 from True.
            decoded = repr(codec.decode(event, named, faults))
            assert (read[0], repr(read[1]), faults) == (codec, decoded, []), tags
            profiles.add(profile)
    return profiles


def edits_in_place(tags):
    for index, tag in enumerate([*tags, []]):
        before, after = tags[:index], tags[index + 1 :]
        yield from ([*before, list(other), *tags[index:]] for other in TAGS)
        yield from ([*before, list(other), *after] for other in TAGS)
        yield from ([*before, tag[:size], *after] for size in range(1, len(tag)))
        yield from (before + tags[end:] for end in range(index + 1, len(tags) + 1))
        for place, text in enumerate([*tag, ""]):
            for odd in (*ODD, text.upper(), text[1:], f"{text}0", f"{text[:-1]}\u0665"):
                yield [*before, [*tag[:place], odd, *tag[place + 1 :]], *after]
    for first, second in combinations(range(len(tags)), 2):
        swapped = list(tags)
        swapped[first], swapped[second] = tags[second], tags[first]
        yield swapped
        # Hex is checked in one piece, where a short value could hide behind a long one.
        shifted, a, b = list(tags), tags[first], tags[second]
        shifted[first], shifted[second] = [a[0], a[1][1:], *a[2:]], [b[0], b[1] + "0", *b[2:]]
        yield shifted


@pytest.mark.parametrize(("profile", "name", "draft"), SAMPLES, ids=label)
def test_what_writers_emit_is_skimmed(profile, name, draft):
    single = [tag for tag in draft.tags if tag[0] != "harness_model"]
    assert profile in skimmed(draft, single)


@pytest.mark.parametrize(("profile", "name"), MESSAGES)
def test_no_edit_sets_a_skim_apart_from_its_decoder(profile, name):
    taken = set()
    for draft in drafts(profile, name):
        taken |= {bool(skimmed(draft, tags)) for tags in edits_in_place(draft.tags)}
        for key in (BUYER, SELLER):
            taken.add(bool(skimmed(draft.but(key=key), draft.tags)))
    assert taken == {True, False}


@settings(max_examples=600)
@given(st.sampled_from(MESSAGES), st.data())
def test_nor_do_several_edits(key, data):
    draft = data.draw(edited(drafts(*key), shuffled=False))
    event = with_tags(draft, draft.tags)
    for profile in skimmed(draft, draft.tags) & {key[0]}:
        name = PICKERS[profile].skim(Event(**event))[0].name.split("-or-")[0]
        assert bundled(profile, name).is_valid(event)
