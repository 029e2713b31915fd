"""Named moments in a trade, at which a test can stop a buyer or a seller.

A role must survive being killed at each of them. A name is a subject and a moment, such as
`award.sent`. Tests name these and no function, so the code around them is free to change.

| Subject | Moments, in order |
|---|---|
| An event, such as `award` | `queued`, `stored`, `counted`, `sent`, `answered` |
| A swap: `fund`, `pay`, `redeem`, `renew` or `withdraw` | `planned`, `stored`, `signed`, `closed` |
| `probe` | `answered` |
| `hold` | `taken`, `spent` |
| `delivery` | `extracted`, `verified`, `committed`, `pushed` |
| `command` | `starting`, `ended` |
| `job` | Each state that a seller's job enters |

`queued`, `planned` and `taken` fall inside a transaction, so a crash there undoes the step.
"""

from collections.abc import Callable

# Only tests add to this. No setting does, so nothing can stop a user's role on purpose.
listeners: list[Callable[[str], object]] = []


def reached(name: str) -> None:
    for listener in listeners:
        listener(name)
