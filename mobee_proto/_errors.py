"""Why a step of a trade did not happen. Each message is written for the person who ran it."""


class Stop(Exception):
    """The step cannot run as it is set up. `status` is the command's exit status."""

    status = 2


class Refused(Stop):
    """A rule forbids the step, and trying again will not change that."""

    status = 1


class NotYet(Stop):
    """The step waits for the other party."""


class NoAnswer(NotYet):
    """A relay, a mint or a remote did not answer. That proves nothing, either way."""

    status = 3


def relay_silence(url: str | None, reason: str | None) -> NoAnswer:
    """The error for a relay that did not answer."""
    return NoAnswer(f"the relay {url} did not answer: {reason}")
