"""Runs the real command, and kills it at one call.

    crash.py before|after MODULE:NAME TEXT ARGUMENT...

It is the first call whose arguments hold TEXT.
"""

import os
import signal
import sys
from importlib import import_module

from mobee_proto._cli import main


def arm(when, target, text):
    module, _, path = target.partition(":")
    *owners, name = path.split(".")
    owner = import_module(f"mobee_proto.{module}")
    for each in owners:
        owner = getattr(owner, each)
    original = getattr(owner, name)

    def wrapped(*arguments, **more):
        due = text in repr(arguments)
        result = None if due and when == "before" else original(*arguments, **more)
        if due:
            os.kill(os.getpid(), signal.SIGKILL)
        return result

    setattr(owner, name, wrapped)


if __name__ == "__main__":
    arm(*sys.argv[1:4])
    main(sys.argv[4:])
