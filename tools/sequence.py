"""Draws one trade as a sequence diagram, in SVG, with the kinds of today's profile."""

from mobee_proto._schema.published import shipped_wire

from .diagram import svg

_PROFILE = "maxplayer-2"
# The picture is narrow, so that a phone can still show its words.
_COLUMNS = {"Mint": 50, "Buyer": 160, "Relay": 305, "Seller": 450, "Git remote": 560}
_ROW_HEIGHT = 40
_TOP = 54
# The step's number, its sender, its recipient and what it is. `{name}` is that message's kind.
_STEPS = (
    (1, "Buyer", "Seller", "offer ({offer})"),
    (2, "Seller", "Buyer", "claim ({claim})"),
    (3, "Buyer", "Seller", "award ({award})"),
    (4, "Seller", "Git remote", "push"),
    (4, "Seller", "Buyer", "result ({result})"),
    (5, "Buyer", "Git remote", "fetch"),
    (5, "Buyer", "Seller", "accept ({accept})"),
    (6, "Buyer", "Mint", "lock ecash"),
    (6, "Buyer", "Seller", "payment ({gift-wrap})"),
    (7, "Buyer", "Relay", "receipt ({receipt})"),
    (8, "Seller", "Mint", "redeem"),
)


def _party(name: str, bottom: int) -> str:
    x = _COLUMNS[name]
    return (
        f'<path class="shortcut" d="M{x} {_TOP - 6} V{bottom}"/>'
        f'<rect class="state" x="{x - 48}" y="14" width="96" height="34" rx="8"/>'
        f'<text x="{x}" y="36">{name}</text>'
    )


def _arrow(y: int, sender: str, recipient: str, label: str) -> str:
    start = _COLUMNS[sender]
    end = _COLUMNS[recipient]
    drawn = f'<path d="M{start} {y} H{end}" marker-end="url(#head)"/>'
    if {sender, recipient} == {"Buyer", "Seller"}:  # It goes by way of the relay.
        drawn += f'<circle class="state" cx="{_COLUMNS["Relay"]}" cy="{y}" r="4"/>'
    # The label stands halfway between the sender and the next party that the arrow meets.
    on_the_way = [x for x in _COLUMNS.values() if start < x <= end or end <= x < start]
    nearest = min(on_the_way, key=lambda x: abs(x - start))
    beside_sender = (start + nearest) // 2
    return f'{drawn}<text x="{beside_sender}" y="{y - 7}">{label}</text>'


def sequence_diagram() -> str:
    profile = shipped_wire().profiles[_PROFILE]
    kinds = {**profile.kinds, **profile.borrowed}
    bottom = _TOP + _ROW_HEIGHT * len(_STEPS) + 16
    parts = [_party(name, bottom) for name in _COLUMNS]
    for row, (number, sender, recipient, what) in enumerate(_STEPS, start=1):
        label = f"{number}. {what.format_map(kinds)}"
        parts.append(_arrow(_TOP + _ROW_HEIGHT * row, sender, recipient, label))
    return svg("One trade", 0, 616, bottom + 12, parts)
