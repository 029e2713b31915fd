"""The cases that an adapter takes on by declaring `maxplayer-2`."""

from . import (
    adopted,
    choices,
    content,
    faults,
    forms,
    hashes,
    private,
    public,
    registry,
    requests,
    sessions,
    traces,
)

MODULES = (
    forms,
    faults,
    private,
    public,
    requests,
    adopted,
    content,
    hashes,
    registry,
    choices,
    traces,
    sessions,
)
