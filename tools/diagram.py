"""Draws the transition table as SVG, so that the site needs no script or outside asset for it."""

import math

from mobee_proto._schema.published import shipped_states
from mobee_proto._schema.states import Transition

# Column and row. The healthy path runs down the middle, and shortcuts bend out to the left.
_PLACES: dict[str, tuple[int, float]] = {
    "orphan": (0, 0),
    "open": (0, 1),
    "expired": (1, 1),
    "awarded": (0, 2),
    "overdue": (1, 2),
    "failed": (1, 2.6),
    "delivered": (0, 3.3),
    "rejected": (1, 4),
    "accepted": (0, 4.3),
    "settled": (0, 5.3),
}
_WIDTH, _HEIGHT = 104, 34
_STYLE = """text { font: 14px system-ui, sans-serif; text-anchor: middle; fill: #1b2230 }
.fact { font-size: 12px; fill: #4a5365; stroke: #fff; stroke-width: 5; paint-order: stroke }
.state { fill: #eef2fc; stroke: #3560c9 } path { fill: none; stroke: #5d6677 }
.shortcut { stroke-dasharray: 4 4; stroke: #9aa4b5 }"""


def _centre(state: str) -> tuple[float, float]:
    column, row = _PLACES[state]
    return 290 + 220 * column, 36 + 84 * row


def _edge(state: str, towards: tuple[float, float]) -> tuple[float, float]:
    """Where the line from the state's centre leaves its box."""
    x, y = _centre(state)
    dx, dy = towards[0] - x, towards[1] - y
    scale = min(_WIDTH / 2 / (abs(dx) or 1e-9), _HEIGHT / 2 / (abs(dy) or 1e-9))
    return x + dx * scale, y + dy * scale


def _arrow(each: Transition) -> tuple[str, str]:
    source, target = _centre(each.source), _centre(each.target)
    middle = (source[0] + target[0]) / 2, (source[1] + target[1]) / 2
    if each.shortcut and source[0] == target[0]:
        middle = middle[0] - 1.75 * math.dist(source, target) + 110, middle[1]
    start, end = _edge(each.source, middle), _edge(each.target, middle)
    x, y = ((a + 2 * b + c) / 4 for a, b, c in zip(start, middle, end, strict=True))
    curve = "M{:.0f} {:.0f} Q{:.0f} {:.0f} {:.0f} {:.0f}".format(*start, *middle, *end)
    return (
        f'<path class="{"shortcut" * each.shortcut}" d="{curve}" marker-end="url(#head)"/>',
        f'<text class="fact" x="{x:.0f}" y="{y + 4:.0f}">{each.fact}</text>',
    )


def _box(state: str) -> str:
    x, y = _centre(state)
    corner = f'x="{x - _WIDTH / 2:.0f}" y="{y - _HEIGHT / 2:.0f}"'
    box = f'<rect class="state" {corner} width="{_WIDTH}" height="{_HEIGHT}" rx="8"/>'
    return f'{box}<text x="{x:.0f}" y="{y + 5:.0f}">{state}</text>'


def state_diagram() -> str:
    arrows, labels = zip(*map(_arrow, shipped_states().transitions), strict=True)
    lines = [
        "<!-- Written by `make generate`. Do not edit. -->",
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-30 0 620 520" width="620" role="img">',
        f"<title>The states of a job</title><style>{_STYLE}</style>",
        '<marker id="head" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="8" markerHeight="8" '
        'orient="auto"><polygon points="0 0 8 4 0 8" fill="#5d6677"/></marker>',
        '<rect x="-30" width="620" height="520" rx="8" fill="#fff"/>',
        *arrows,
        *labels,
        *map(_box, _PLACES),
        "</svg>\n",
    ]
    return "\n".join(lines)
