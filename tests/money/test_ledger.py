"""The public `Ledger`, alone."""

import pickle
import sqlite3
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from mobee_proto.buyer import InsufficientAvailable, Ledger
from tests.support import PATIENCE

from .world import PROCESSES, refusal

RACES = [
    # racers, price, balance, cap, then winners and what each loser is told
    (5, 30, 100, 100, 3, (10, "wallet")),
    (5, 30, 100, None, 3, (10, "wallet")),
    (6, 25, 100, 1000, 4, (0, "wallet")),
    (7, 17, 500, 40, 2, (6, "budget")),
]


def _race(paths, job, price, balance, cap, barrier, results):
    for path in paths:
        barrier.wait(PATIENCE)
        try:
            Ledger(path).reserve(job, price, balance=lambda: balance, cap=cap)
            results.put((path, job, None))
        except Exception as error:
            results.put((path, job, error))


@pytest.mark.parametrize(("racers", "price", "balance", "cap", "winners", "told"), RACES)
@pytest.mark.spec("BUY-1")
def test_processes_race_from_the_first_open(tmp_path, racers, price, balance, cap, winners, told):
    paths = [tmp_path / str(n) / "ledger.db" for n in range(10)]
    barrier, results = PROCESSES.Barrier(racers), PROCESSES.Queue()
    shared = price, balance, cap, barrier, results
    children = [
        PROCESSES.Process(target=_race, args=(paths, f"job-{n}", *shared)) for n in range(racers)
    ]
    for child in children:
        child.start()
    outcomes = [results.get(timeout=PATIENCE) for _ in range(racers * len(paths))]
    for child in children:
        child.join(PATIENCE)
    for path in paths:
        errors = {job: error for where, job, error in outcomes if where == path}
        won = [job for job, error in errors.items() if error is None]
        assert len(won) == winners
        assert {type(errors[job]) for job in errors.keys() - won} == {InsufficientAvailable}
        assert {refusal(errors[job]) for job in errors.keys() - won} == {(price, *told)}
        ledger = Ledger(path)
        for job in won:
            ledger.reserve(job, price, balance=lambda: balance, cap=cap)
        with pytest.raises(InsufficientAvailable):
            ledger.reserve("never-awarded", price, balance=lambda: balance, cap=cap)
        assert ledger.reserved() == price * winners


def test_threads_share_one_ledger(tmp_path):
    ledger, barrier = Ledger(tmp_path / "ledger.db"), threading.Barrier(8)

    def reserve(job):
        barrier.wait(PATIENCE)
        ledger.reserve(job, 30, balance=lambda: 100, cap=100)

    with ThreadPoolExecutor(8) as pool:
        errors = [f.exception() for f in [pool.submit(reserve, str(n)) for n in range(8)]]
    assert sorted(map(refusal, filter(None, errors))) == [(30, 10, "wallet")] * 5
    assert ledger.reserved() == 90


@pytest.mark.spec("BUY-2")
def test_the_balance_is_read_under_the_write_lock(tmp_path):
    def balance():
        with closing(sqlite3.connect(path, timeout=0)) as other:  # noqa: SIM117
            with pytest.raises(sqlite3.OperationalError, match="locked"):
                other.execute("BEGIN IMMEDIATE")
        return 100 + ledger.reserved()

    ledger = Ledger(path := tmp_path / "ledger.db")
    ledger.reserve("a", 100, balance=balance, cap=100)
    assert ledger.reserved() == 100


@pytest.mark.spec("BUY-1")
def test_a_refusal_writes_nothing(tmp_path):
    ledger = Ledger(path := tmp_path / "ledger.db")
    ledger.reserve("a", 90, balance=lambda: 100, cap=100)
    before = path.read_bytes()
    with pytest.raises(InsufficientAvailable, match="30 sat is needed, and the wallet has 10"):
        ledger.reserve("b", 30, balance=lambda: 100, cap=100)
    with pytest.raises(ZeroDivisionError):
        ledger.reserve("b", 1, balance=lambda: 1 // 0)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


def test_any_string_is_a_job_id(tmp_path):
    jobs = ["", "1", "01", "1.0", "a", "A", "a\0", "a\0b", "\ud800", "é", "'; DROP TABLE holds; --"]
    ledger = Ledger(str(tmp_path / "a folder?" / "l#1.db"))
    for job in jobs * 2:
        ledger.reserve(job, 1, balance=lambda: len(jobs), cap=100)
    assert ledger.reserved() == len(jobs)


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"amount": -1}, ValueError),
        ({"amount": 1.0}, TypeError),
        ({"amount": True}, TypeError),
        ({"amount": 2**64}, InsufficientAvailable),
        ({"amount": 2**64, "balance": lambda: 2**65}, ValueError),
        ({"balance": 100}, TypeError),
        ({"balance": lambda: "100"}, TypeError),
        ({"cap": -1}, ValueError),
        ({"cap": 0}, InsufficientAvailable),
        ({"job_id": 1}, TypeError),
    ],
)
def test_a_wrong_argument_holds_nothing(tmp_path, changes, error):
    ledger = Ledger(tmp_path)
    with pytest.raises(error):
        ledger.reserve(**{"job_id": "a", "amount": 1, "balance": lambda: 100} | changes)
    assert ledger.reserved() == 0


def test_a_ledger_and_its_refusal_cross_processes(tmp_path):
    error = InsufficientAvailable(requested=30, available=10, bound="wallet")
    assert refusal(pickle.loads(pickle.dumps(error))) == (30, 10, "wallet")
    pickle.loads(pickle.dumps(Ledger(tmp_path))).mark_paid("a", 3)
    assert Ledger(tmp_path / "buyer.sqlite").spent() == 3


def test_the_ledger_needs_no_extra():
    code = (
        "import sys; sys.modules.update(httpx=None, nostr_sdk=None); import mobee_proto.buyer as b;"
        "print(sorted(name for name in vars(b) if name[0] != '_'))"
    )
    output = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert output == "['InsufficientAvailable', 'Ledger']\n"


JOBS, SATS = st.sampled_from("abcde"), st.integers(0, 60)


class Budget(RuleBasedStateMachine):
    """The ledger against two dictionaries."""

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.ledger = Ledger(Path(self.folder.name))
        self.holds, self.paid, self.balance = {}, {}, 100

    def teardown(self):
        self.folder.cleanup()

    @rule(job=JOBS, amount=SATS, cap=st.none() | st.integers(0, 200))
    def reserve(self, job, amount, cap):
        def attempt():
            self.ledger.reserve(job, amount, balance=lambda: self.balance, cap=cap)

        held = sum(self.holds.values())
        limits = [(self.balance - held, "wallet")]
        limits += [] if cap is None else [(cap - sum(self.paid.values()) - held, "budget")]
        room, bound = min(((max(0, n), name) for n, name in limits), key=lambda each: each[0])
        if job in self.paid or self.holds.get(job, amount) != amount:
            with pytest.raises(ValueError, match="already"):
                attempt()
        elif job in self.holds or amount <= room:
            attempt()
            self.holds[job] = amount
        else:
            with pytest.raises(InsufficientAvailable) as caught:
                attempt()
            assert refusal(caught.value) == (amount, room, bound)

    @rule(job=JOBS)
    def release(self, job):
        self.ledger.release(job)
        self.holds.pop(job, None)

    @rule(job=JOBS, saved=st.integers(0, 2))
    def pay(self, job, saved):
        cost = max(0, self.holds.pop(job, 0) - saved)
        self.ledger.mark_paid(job, cost)
        self.balance -= cost
        self.paid.setdefault(job, cost)

    @rule(amount=SATS)
    def fund(self, amount):
        self.balance += amount

    @rule()
    def reopen(self):
        self.ledger = Ledger(Path(self.folder.name))

    @invariant()
    def agrees_and_never_overspends(self):
        assert self.ledger.reserved() == sum(self.holds.values()) <= self.balance
        assert self.ledger.spent() == sum(self.paid.values())


TestBudget = Budget.TestCase
TestBudget.settings = settings(max_examples=60, stateful_step_count=40)
