"""Draws the transition table as SVG, so that the site needs no script or outside asset for it."""

import math
from collections.abc import Iterable

from mobee_proto._schema.published import shipped_states
from mobee_proto._schema.states import Transition

from .markdown import NOTICE

Point = tuple[float, float]

# Each state's column and row. The healthy path runs down the middle, and shortcuts bend out to
# the left.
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
_BOX_WIDTH = 104
_BOX_HEIGHT = 34
_STYLE = """text { font: 14px system-ui, sans-serif; text-anchor: middle; fill: #1b2230 }
.fact { font-size: 12px; fill: #4a5365; stroke: #fff; stroke-width: 5; paint-order: stroke }
.state { fill: #eef2fc; stroke: #3560c9 } path { fill: none; stroke: #5d6677 }
.shortcut { stroke-dasharray: 4 4; stroke: #9aa4b5 }"""


def _centre(state: str) -> Point:
    column, row = _PLACES[state]
    return 290 + 220 * column, 36 + 84 * row


def _edge(state: str, towards: Point) -> Point:
    """The point where a line from the state's centre to `towards` leaves the state's box."""
    x, y = _centre(state)
    dx = towards[0] - x
    dy = towards[1] - y
    to_side = _BOX_WIDTH / 2 / abs(dx) if dx else math.inf
    to_top = _BOX_HEIGHT / 2 / abs(dy) if dy else math.inf
    scale = min(to_side, to_top)
    return x + dx * scale, y + dy * scale


def _curve(transition: Transition) -> tuple[Point, Point, Point]:
    """The start, the control point and the end of the transition's quadratic curve."""
    source = _centre(transition.source)
    target = _centre(transition.target)
    x = (source[0] + target[0]) / 2
    y = (source[1] + target[1]) / 2
    if transition.shortcut and source[0] == target[0]:
        # A longer shortcut bends further, and so passes outside a shorter one.
        x -= 1.75 * math.dist(source, target) - 110
    control = (x, y)
    return _edge(transition.source, control), control, _edge(transition.target, control)


def _arrow(transition: Transition) -> str:
    start, control, end = _curve(transition)
    path = "M{:.0f} {:.0f} Q{:.0f} {:.0f} {:.0f} {:.0f}".format(*start, *control, *end)
    style = "shortcut" if transition.shortcut else ""
    return f'<path class="{style}" d="{path}" marker-end="url(#head)"/>'


def _label(transition: Transition) -> str:
    """The transition's fact, halfway along its curve."""
    start, control, end = _curve(transition)
    x = (start[0] + 2 * control[0] + end[0]) / 4
    y = (start[1] + 2 * control[1] + end[1]) / 4
    return f'<text class="fact" x="{x:.0f}" y="{y + 4:.0f}">{transition.fact}</text>'


def _box(state: str) -> str:
    x, y = _centre(state)
    corner = f'x="{x - _BOX_WIDTH / 2:.0f}" y="{y - _BOX_HEIGHT / 2:.0f}"'
    box = f'<rect class="state" {corner} width="{_BOX_WIDTH}" height="{_BOX_HEIGHT}" rx="8"/>'
    return f'{box}<text x="{x:.0f}" y="{y + 5:.0f}">{state}</text>'


def svg(title: str, left: int, width: int, height: int, parts: Iterable[str]) -> str:
    """A picture on a white card, so that it reads the same on a dark page."""
    view = f'viewBox="{left} 0 {width} {height}" width="{width}"'
    lines = [
        NOTICE,
        f'<svg xmlns="http://www.w3.org/2000/svg" {view} role="img">',
        f"<title>{title}</title><style>{_STYLE}</style>",
        '<marker id="head" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="8" markerHeight="8" '
        'orient="auto"><polygon points="0 0 8 4 0 8" fill="#5d6677"/></marker>',
        f'<rect x="{left}" width="{width}" height="{height}" rx="8" fill="#fff"/>',
        *parts,
        "</svg>\n",
    ]
    return "\n".join(lines)


def state_diagram() -> str:
    transitions = shipped_states().transitions
    parts = [*map(_arrow, transitions), *map(_label, transitions), *map(_box, _PLACES)]
    return svg("The states of a job", -30, 620, 520, parts)
