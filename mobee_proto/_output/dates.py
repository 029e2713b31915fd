"""Times and lengths of time, as people read them."""

from datetime import UTC, datetime

# Each is the largest unit of a duration, its length, and the same for the next smaller unit.
_UNITS = (("d", 86400, "h", 3600), ("h", 3600, "min", 60), ("min", 60, "s", 1))


def date(seconds: int) -> str:
    """A Unix time as a date in UTC. An event may state a time that no calendar has."""
    try:
        return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%d %H:%M:%S")
    except (OverflowError, ValueError, OSError):
        return f"second {seconds}"


def duration(seconds: float | None) -> str:
    """A length of time in its two largest units, such as "6 min 30 s"."""
    if seconds is None:
        return "-"
    for name, length, next_name, next_length in _UNITS:
        if seconds >= length:
            whole, rest = divmod(int(seconds), length)
            if rest < next_length:
                return f"{whole:,} {name}"
            return f"{whole:,} {name} {rest // next_length} {next_name}"
    return f"{seconds:g} s"
