import tracemalloc
from itertools import chain, repeat

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mobee_proto._input import scanner, splitter
from mobee_proto._input.inputs import split
from mobee_proto._input.streams import CHUNK
from mobee_proto._wire import envelope
from tests.input.layouts import EVENTS, IDS, LAYOUTS, pieces, pretty, read, verdicts
from tools.drafts import BUYER, Draft, compact

MIB = 1 << 20
LINE = compact(EVENTS[1])
every_layout = pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)


@every_layout
def test_a_layout_is_read_wherever_it_is_cut(layout):
    assert read(layout.of()) == list(zip(layout.lines(), IDS, strict=True))
    assert read(*pieces(layout.of(), 1)) == read(layout.of())
    data = layout.of(EVENTS[2:])
    whole = list(chain(*split(iter([data]))))
    for cut in range(1, len(data)):
        records = list(chain(*split(iter([data[:cut], data[cut:]]))))
        assert [(r.line, r.data.strip()) for r in records] == [
            (r.line, r.data.strip()) for r in whole
        ]


@every_layout
def test_an_event_is_given_out_as_soon_as_its_last_byte_is_in(layout):
    def pipe():
        yield (layout.head + layout.one(EVENTS[0])).encode()
        pytest.fail("the reader waited for more")

    assert len(next(split(pipe()))) == 1


@pytest.mark.parametrize(
    "wrapper",
    [
        {"events": EVENTS, "count": 4},
        {"result": {"page": EVENTS[:2]}, "more": [EVENTS[2:]]},
        dict(zip("abcd", EVENTS, strict=True)),
    ],
    ids=range(3),
)
def test_events_are_found_in_a_wrapper(wrapper):
    text = pretty(wrapper)
    starts = [number for number, line in enumerate(text.split("\n")) if '  "id": ' in line]
    assert read(text.encode()) == list(zip(starts, IDS, strict=True))


def test_an_event_is_never_taken_for_a_wrapper():
    assert verdicts(compact(EVENTS[0] | {"quoted": EVENTS[1]}).encode()) == IDS[:1]


@pytest.mark.parametrize("text", ["", " \r\n\n", "\ufeff", "[]", "[\n]\n", '["EOSE","sub"]\n'])
def test_input_with_no_events(text):
    assert read(text.encode()) == []


@pytest.mark.parametrize(
    ("broken", "rule"),
    [
        ("not json, at all", "event.json"),
        ("[12:00:01] connected to [relay]", "event.json"),
        ("[1] 4242", "event.json"),
        (f"INFO {LINE}", "event.json"),
        ("}{", "event.json"),
        ("]", "event.json"),
        ("{", "event.json"),
        ('{"a":', "event.json"),
        ("[1,2", "event.json"),
        ("{'id': 1}", "event.json"),
        ("\udcff\udcff\0", "event.json"),
        ('["EVENT","sub",', "event.json"),
        (LINE[: LINE.index('"tags"')], "event.json"),
        (LINE[LINE.index('[["x"') :], "event.json"),
        (LINE.replace("EVENT", "\udce9"), "event.json"),
        ("null", "event.shape"),
        ('"text"', "event.shape"),
        ("[1,2]", "event.shape"),
        ("{}", "event.shape"),
        ('["EVENT"]', "event.shape"),
        ('["EVENT","sub",7]', "event.shape"),
    ],
    ids=range(21),
)
def test_a_broken_line_is_one_finding(broken, rule):
    text = "\n".join([LINE, broken, LINE, broken, broken, LINE])
    data = text.encode(errors="surrogateescape")
    expected = list(enumerate([IDS[1], rule, IDS[1], rule, rule, IDS[1]], start=1))
    assert read(data) == read(*pieces(data, 5)) == expected
    assert read(data[len(LINE) + 1 :])[:2] == [(1, rule), (2, IDS[1])]


@every_layout
def test_an_event_cut_at_any_byte_hides_no_other(layout):
    first, victim, last = map(layout.one, EVENTS[1:])
    for cut in range(4, len(victim)):
        found = verdicts(layout.join([first, victim[:cut], last]))
        assert found[0] == IDS[1]
        assert IDS[3] in found, victim[:cut]
        assert len(found) > 2


DAMAGE = st.tuples(
    st.integers(0, 500), st.sampled_from([0, 1, 40]), st.text('"{}[]\\,:\n', max_size=2)
)


@settings(max_examples=400)
@given(st.sampled_from(list(LAYOUTS)), st.lists(DAMAGE, min_size=1, max_size=3), st.integers(2, 99))
def test_damage_is_read_alike_in_any_chunks_and_hides_no_later_line(name, damages, size):
    layout = LAYOUTS[name]
    first, victim, last = map(layout.one, EVENTS[1:])
    for start, length, patch in damages:
        victim = victim[:start] + patch + victim[start + length :]
    data = layout.join([first, victim, last])
    assert read(*pieces(data, size)) == read(data)
    assert IDS[3] in verdicts(data) or "\n" not in layout.between


def test_a_read_that_ends_inside_a_misplaced_tag_changes_nothing():
    data = LINE.replace('],["y"]', ']\n["y"]').encode()
    assert read(*pieces(data, 1)) == read(data) == [(1, "event.json")]


@pytest.mark.parametrize("name", ["concatenated", "array", "array-of-lines"])
def test_an_event_with_no_head_hides_none_that_is_joined_to_it(name):
    for cut in range(1, len(LINE) - 1):
        found = verdicts(LAYOUTS[name].join([LINE, compact(EVENTS[2])[cut:], LINE]))
        assert (found[0], found.count(IDS[1])) == (IDS[1], 2), cut


def test_each_element_of_an_array_gets_a_verdict():
    data = f'[{LINE},null,"a,]",{{}},{LINE},7]'.encode()
    shape = "event.shape"
    assert verdicts(data) == [IDS[1], shape, shape, shape, IDS[1], shape]
    assert verdicts(f"[null,{LINE}]".encode()) == [shape, IDS[1]]


def test_an_array_that_is_never_closed():
    assert read(f"[\n{LINE},\n".encode()) == [(2, IDS[1]), (3, "event.json")]


def of_size(size):
    draft = Draft(BUYER, 1, 1, [])
    return draft.but(content="x" * (size - len(draft.json())))


@pytest.mark.spec("ENV-6")
@pytest.mark.parametrize("name", ["lines", "concatenated", "array", "relay-frames"])
def test_the_size_limit_is_on_the_event_itself(name):
    drafts = [of_size(MIB), of_size(MIB + 1), of_size(3 * MIB)]
    data = LAYOUTS[name].of([*(draft.signed() for draft in drafts), EVENTS[0]])
    expected = [drafts[0].id, "event.too-large", "event.too-large", IDS[0]]
    assert verdicts(*pieces(data, CHUNK)) == expected


@pytest.mark.spec("ENV-6")
@every_layout
def test_an_oversize_event_is_one_finding_in_any_layout(layout):
    many = Draft(BUYER, 1, 1, [["x", "y" * 2000]] * 600).signed()
    found = verdicts(*pieces(layout.of([EVENTS[0], many, EVENTS[1]]), CHUNK))
    assert found == [IDS[0], "event.too-large", IDS[1]]


@pytest.mark.spec("ENV-6")
@pytest.mark.parametrize(
    "deep",
    ["[" * 10**5, "[" * 10**5 + "]" * 10**5, '{"a":' * 10**5, '{"tags":' + "[" * 99],
    ids=len,
)
def test_absurd_nesting_is_one_finding(deep):
    data = f"{deep}\n{LINE}\n".encode()
    assert read(*pieces(data, CHUNK)) == [(1, "event.too-large"), (2, IDS[1])]


def test_a_nest_with_a_level_on_each_line_is_not_scanned_again_from_each():
    *nest, last = verdicts(b'{"a":\n' * 6500 + LINE.encode())
    assert (set(nest), last) == ({"event.too-large"}, IDS[1])
    assert len(nest) <= 6500 / 64


def test_a_wrapper_that_is_too_long_says_how_to_unwrap_it():
    data = compact({"events": [EVENTS[0]] * 3000}).encode()
    first, *others = chain(*split(iter(pieces(data, CHUNK))))
    assert "jq .events" in first.problem.remedy
    assert sum(record.event is not None for record in others) == 3000


@pytest.mark.parametrize(
    ("start", "filler"),
    [(b'{"content":"', b"x"), (b"x", b"x"), (b"[", b"["), (b"{", b" "), (b"[[", b"1,")],
)
def test_an_endless_line_is_not_kept(start, filler):
    stream = chain([start], repeat(filler * (CHUNK // len(filler)), 64), [f"\n{LINE}".encode()])
    tracemalloc.start()
    try:
        records = list(chain(*split(stream)))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert [record.event and record.event.id for record in records] == [None, IDS[1]]
    assert peak < 64 * CHUNK / 2


def test_no_possessive_group_trips_the_fault_of_early_python_3_11():
    values = [value for module in (envelope, scanner, splitter) for value in vars(module).values()]
    patterns = b"".join(
        value.pattern for value in values if isinstance(getattr(value, "pattern", 0), bytes)
    )
    assert patterns.count(b")*+") == patterns.count(b"|(?!))*+") > 0
