"""Runs a range of seeds, and prints what happened. A seed that fails prints all that was said."""

import argparse
import multiprocessing
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from .run import run_seeds

_SEEDS_FOR_A_MINT = 25  # A fresh mint and remote stay small.


def seed_range(text):
    first, _, last = text.partition("-")
    return range(int(first), int(last or first) + 1)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.soak", description=__doc__)
    parser.add_argument("seeds", type=seed_range, help="one seed, or FIRST-LAST")
    parser.add_argument("--workers", type=int, default=4)
    arguments = parser.parse_args()
    seeds = arguments.seeds
    if not seeds:
        parser.error("the range has no seed")
    batches = [seeds[at : at + _SEEDS_FOR_A_MINT] for at in range(0, len(seeds), _SEEDS_FOR_A_MINT)]
    total = Counter()
    with ProcessPoolExecutor(arguments.workers, multiprocessing.get_context("spawn")) as pool:
        for counts in pool.map(run_seeds, batches):
            total += counts
            print(f"{total['seeds']:,} seeds, {total['seeds failed']} failed", file=sys.stderr)
    for name, number in sorted(total.items()):
        print(f"{number:>9,} {name}")
    return 1 if total["seeds failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
