"""Tests a buyer or a seller as a black box: `conform --role`.

A scenario (`scenarios/`) is a short function over a stage, which is built in three layers:

    stage                          starts the `program`, waits for it, and injects faults
    buyer_judge, seller_judge      check all that the program does against the standing rules
    buyer_stage, seller_stage      play the other `party`, and are the steps of the scenarios

The program reaches the relay and the mint only through proxies. `run` plays the scenarios side by
side, on the servers of `venue`. All of it runs on one event loop.
"""
