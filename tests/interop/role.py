"""Upstream's release, as the COMMAND of `conform --role ROLE --profile maxplayer-1 --deployed`.

That command is `python -m tests.interop.role ROLE`.
"""

import os
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from mobee_proto import trading

from .upstream import Upstream, missing

_FEE_ALLOWANCE = 10
_RECEIPT = 3400


def show_log(upstream):
    shown = 0
    while True:
        log = upstream.log()
        print(log[shown:], end="", flush=True)
        shown = len(log)
        time.sleep(0.5)


def sell(upstream):
    worker = [os.environ["MOBEE_WORKER"]]
    return upstream.start_seller(worker, buyer=os.environ["MOBEE_BUYER"]).wait()


def buy(upstream):
    """Its daemon awards and pays unasked, so this only posts, and waits for the receipt."""
    job = os.environ.get("MOBEE_JOB")
    amount = int(os.environ["MOBEE_AMOUNT"])
    if job is None:
        upstream.fund(amount + _FEE_ALLOWANCE)
    daemon = upstream.start_buyer()
    job = job or upstream.post(os.environ["MOBEE_TASK"], amount)
    receipts = {"kinds": [_RECEIPT], "authors": [upstream.pubkey], "#e": [job]}
    while daemon.poll() is None:
        with suppress(trading.NoAnswer), trading.Relay(os.environ["MOBEE_RELAY"]) as relay:
            if relay.query(receipts):
                return 0
        time.sleep(1)
    return 1


def main(role):
    if reason := missing():
        sys.exit(reason)
    secret = os.environ[f"MOBEE_{role.upper()}_KEY"]
    home = Path(os.environ[f"MOBEE_{role.upper()}_HOME"])
    with Upstream(os.environ, secret, home) as upstream:
        threading.Thread(target=show_log, args=[upstream], daemon=True).start()
        sys.exit(sell(upstream) if role == "seller" else buy(upstream))


if __name__ == "__main__":
    main(sys.argv[1])
