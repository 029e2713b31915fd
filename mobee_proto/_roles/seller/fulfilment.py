"""Runs an awarded job, and delivers its work or reports its failure (SEL-5, SEL-6, SEL-12)."""

import shutil
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ..._clients.git import BranchTaken, Declined, Repository
from ..._errors import Stop
from ..._trade.job import AnyOffer, is_private
from .. import failpoints
from . import steps, work
from .results import Pushed, result
from .services import Service, check_remote, is_lasting
from .shop import Shop
from .store import Entry
from .tasks import Tasks
from .timing import Backoff

# A run that the seller's own death cuts short is begun again, this many times in all.
_MOST_RUNS = 10
# In seconds: how long a job is tried again after a fault that may pass, and after one that lasts.
_PASSING_FAULT_LASTS = 3600
_LASTING_FAULT_LASTS = 300
_REPOSITORY_IS_MADE_IN = 30  # How long after its award a private job's repository is waited for.
# What the buyer is told of a failure. It never holds the run's output (SEL-6).
_FAILURE_TEXTS: dict[work.FailureCode, str] = {
    "execution_failed": "the seller could not do the job",
    "delivery_failed": "the seller did the job, and could not deliver it",
    "no_sentinel": "the seller's run left nothing to deliver",
}


class Fulfilment:
    """`beat` is called often during a run."""

    def __init__(self, shop: Shop, remote: Service, tasks: Tasks, beat: Callable[[], None]) -> None:
        self._shop = shop
        self._remote = remote
        self._tasks = tasks
        self._beat = beat
        self._retries: dict[str, Backoff] = defaultdict(lambda: Backoff(shop.now, 2, 120))

    def is_due(self, offer: AnyOffer) -> bool:
        return self._retries[offer.id].is_due()

    def work_on(self, offer: AnyOffer) -> None:
        with self._shop.log.trying(offer.id):
            self._retries[offer.id].failed()  # The job's end clears this.
            try:
                task = self._task(offer)
                if not self._entry(offer).commit_id:  # SEL-5
                    self._execute(work.Assignment(offer, task, self._usable_repository(offer)))
                if self._entry(offer).commit_id:
                    self._deliver_commit(offer)
            except work.Failed as failure:
                self.fail(offer, failure.code, str(failure))

    def _entry(self, offer: AnyOffer) -> Entry:
        entry = self._shop.store.entry(offer.id)
        assert entry is not None
        return entry

    def _task(self, offer: AnyOffer) -> str:
        """The task's text. A restart may have changed a setting that a private job needs."""
        task = self._tasks.of(offer)
        if task is None:
            raise work.Failed("execution_failed", "its task is not in this home")
        terms = self._shop.terms
        can_answer = terms.service_key and steps.has_same_service(offer, task, terms)
        if is_private(offer) and not can_answer:
            advice = "restart with the --service-key that it was claimed with"
            raise Stop(f"job {offer.id[:8]} is private: {advice}")
        return task.text

    def _repository(self, offer: AnyOffer) -> str | None:
        """Where the job's commit goes (PRV-7)."""
        if not is_private(offer):
            return self._remote.url
        prefix = self._shop.terms.git_prefix
        return f"{prefix}{offer.author}/{offer.job}" if prefix else None

    def _usable_repository(self, offer: AnyOffer) -> str | None:
        """A private job's repository is checked before any work, as nothing here makes it."""
        url = self._repository(offer)
        takes_inline = "inline" in offer.accepts_delivery
        if url is None and not takes_inline:
            raise Stop(f"job {offer.id[:8]} is private: restart with --git-prefix")
        if url is None or not is_private(offer):
            return url
        try:
            check_remote(self._shop, url, offer.id)
        except Stop as fault:
            if is_lasting(fault) and takes_inline:
                return None
            self._give_up_in_time(self._entry(offer), fault, lasting=_REPOSITORY_IS_MADE_IN)
            raise
        return url

    def fail(self, offer: AnyOffer, code: work.FailureCode, reason: str) -> None:
        feedback = self._shop.feedback(offer, code, _FAILURE_TEXTS[code])
        self._shop.enter(offer, "failed", reason, feedback)
        self.clean_up(offer)

    def clean_up(self, offer: AnyOffer) -> None:
        shutil.rmtree(self._repository_path(offer), ignore_errors=True)
        self._retries.pop(offer.id, None)
        self._shop.log.forget(offer.id)

    def _repository_path(self, offer: AnyOffer) -> Path:
        return self._shop.home.folder / "work" / f"{offer.id}.git"

    def _execute(self, assignment: work.Assignment) -> None:
        """Runs the job, and then delivers its answer or records its commit."""
        shop = self._shop
        offer = assignment.offer
        if self._entry(offer).runs >= _MOST_RUNS:
            raise work.Failed("execution_failed", f"{_MOST_RUNS} runs were each cut short")
        with shop.home.database.transaction():
            shop.store.count_run(offer.id)
            shop.enter(offer, "executing", "")
        log = shop.home.folder / "logs" / f"{offer.id}.log"
        log.parent.mkdir(exist_ok=True)
        stopwatch = time.monotonic()
        started_at = shop.now()
        shutil.rmtree(self._repository_path(offer), ignore_errors=True)
        repository = Repository.create(self._repository_path(offer), shop.settings.limits)
        with work.scratch_folder(offer, shop.pubkey) as scratch:
            time_left = offer.deadline - started_at
            failpoints.reached("command.starting")
            command = shop.settings.command
            left = work.run(command, assignment, scratch, log, time_left, self._beat)
            failpoints.reached("command.ended")
            wall_time_ms = round(1000 * (time.monotonic() - stopwatch))
            if answer := work.answer_in(left, assignment):
                self._announce(offer, answer, wall_time_ms)
            else:
                commit = work.snapshot(repository, left.folder, assignment, shop.pubkey, started_at)
                shop.store.record_commit(offer.id, commit, wall_time_ms, shop.now())

    def _deliver_commit(self, offer: AnyOffer) -> None:
        entry = self._entry(offer)
        commit = entry.commit_id
        assert commit is not None
        failpoints.reached("delivery.committed")
        if not self._remote.is_up():
            self._give_up_in_time(entry, self._remote.fault)
            self._retries[offer.id].pause(0)  # The remote has a backoff of its own.
            return
        try:
            pushed = self._push(offer, commit)
        except (BranchTaken, Declined) as refusal:
            raise work.Failed("delivery_failed", str(refusal)) from None
        except Stop as fault:
            self._remote.doubt()
            self._give_up_in_time(entry, fault)
            raise
        failpoints.reached("delivery.pushed")
        self._announce(offer, pushed, entry.wall_time_ms or 0)

    def _push(self, offer: AnyOffer, commit: str) -> Pushed:
        shop = self._shop
        url = self._repository(offer)
        if url is None:
            raise Stop(f"job {offer.id[:8]} is private: restart with --git-prefix")
        repository = Repository(self._repository_path(offer), shop.settings.limits, shop.home.key)
        *preferred, last = work.branches_of(offer, commit)
        for branch in preferred:
            with suppress(BranchTaken):
                repository.push(url, commit, branch)
                return Pushed(url, branch, commit)
        repository.push(url, commit, last)
        return Pushed(url, last, commit)

    def _announce(self, offer: AnyOffer, done: Pushed | str, wall_time_ms: int) -> None:
        note = f"commit {done.commit}" if isinstance(done, Pushed) else "an inline answer"
        draft = result(self._shop, offer, done, wall_time_ms)
        self._shop.enter(offer, steps.delivered_state(offer), note, draft)
        self.clean_up(offer)

    def _give_up_in_time(
        self, entry: Entry, fault: BaseException | None, lasting: int = _LASTING_FAULT_LASTS
    ) -> None:
        """Fails a job that has waited too long for its remote."""
        seconds = lasting if is_lasting(fault) else _PASSING_FAULT_LASTS
        if fault and self._shop.now() >= entry.since + seconds:
            raise work.Failed("delivery_failed", f"gave up after {seconds} s: {fault}")
