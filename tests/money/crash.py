"""Runs the real command, and kills it at a failpoint: crash.py FAILPOINT ARGUMENT..."""

import os
import signal
import sys

from mobee_proto._cli import main
from mobee_proto._roles import failpoints


def die_there(name):
    if name == sys.argv[1]:
        os.kill(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    failpoints.listeners.append(die_there)
    main(sys.argv[2:])
