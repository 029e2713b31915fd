"""The cases that an adapter takes on by declaring `maxplayer-2`.

They cover its public and private forms, and all that `maxplayer-1` gained with it: sessions,
reviews, credit, swarms and some further tags. `trade_forms.py` and `adopted_forms.py` list the
valid forms, and `jobs.py` has the jobs that the cases start from.
"""

from . import (
    adopted,
    award_accept,
    content,
    hashes,
    payment_requests,
    private,
    public,
    registry,
    sessions,
    tag_faults,
    traces,
    valid_forms,
)

MODULES = (
    valid_forms,
    tag_faults,
    private,
    public,
    payment_requests,
    adopted,
    content,
    hashes,
    registry,
    award_accept,
    traces,
    sessions,
)
