"""Tests a buyer or a seller as a black box: `conform --role`.

A scenario (`scenarios/`) is a short function over a stage. The stage (`seller_stage`,
`buyer_stage`) starts the `program`, plays the other `party`, and judges all that the program sends.
The program reaches the relay and the mint only through proxies, which record it and inject faults.
`run` plays the scenarios side by side, on the servers of `venue`.

All of it runs on one event loop, so nothing here needs a lock against threads.
"""
