"""A few of the soak's seeds, and proof that its checks can fail."""

import random

import pytest

from mobee_proto._localnet.servers import localnet

from .run import Soak, stormy_rounds

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def net():
    with localnet(100, print) as running:
        yield running


def test_a_few_seeds_keep_every_invariant(net):
    jobs_paid = 0
    for seed in range(1, 5):
        soak = Soak(seed, net)
        try:
            soak.run()
        finally:
            print(f"Seed {seed}", *soak.log, sep="\n")
        jobs_paid += soak.counts["jobs paid"]
    assert jobs_paid  # One seed may have none, as a kill can stop an offer from going out.


def test_a_seed_fixes_the_rounds():
    first, again, other = (stormy_rounds(random.Random(seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_one_lost_proof_is_noticed(net):
    def lose_a_proof(market):
        database = market.home("buyer").database
        database.rows("DELETE FROM proofs WHERE rowid = (SELECT min(rowid) FROM proofs)")

    with pytest.raises(AssertionError, match="what the mint shows as unspent"):
        Soak(5, net).run(before_checks=lose_a_proof)
