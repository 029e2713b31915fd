"""Takes each claimed job to its end: released, failed or delivered (SEL-3 to SEL-6, SEL-12)."""

import shutil
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from mobee_wire import Award, Event, Message, Offer, Reject

from ..._clients.git import BranchTaken, Declined, Repository
from ..._errors import Stop
from ..._text import quote
from ..._trade import Job, filters
from ..._trade.folding import job_of
from ..._wire.matching import matches
from .. import failpoints
from . import steps, work
from .reading import JobReader
from .services import Service, is_lasting
from .shop import Shop
from .steps import WORKING, OpenJob, State
from .store import Entry
from .timing import POLL, Backoff, Timer

# A run that the seller's own death cuts short is begun again, this many times in all.
_MOST_RUNS = 10
# In seconds: how long a job is tried again after a fault that may pass, and after one that lasts.
_PASSING_FAULT_LASTS = 3600
_LASTING_FAULT_LASTS = 300
# What the buyer is told of a failure. It never holds the run's output (SEL-6).
_FAILURE_TEXTS: dict[work.FailureCode, str] = {
    "execution_failed": "the seller could not do the job",
    "delivery_failed": "the seller did the job, and could not deliver it",
    "no_sentinel": "the seller's run left nothing to deliver",
}


class Jobs:
    """`on_release` is told of each claim that is lost. `beat` is called often during a run."""

    def __init__(
        self,
        shop: Shop,
        reader: JobReader,
        remote: Service,
        on_release: Callable[[Offer], None],
        beat: Callable[[], None],
    ) -> None:
        terms = shop.terms
        if terms.buyers is None:
            self.choices = filters.subscription(terms.profile, "seller-decisions", shop.pubkey)
        else:
            names = ("award", "accept", "reject")
            self.choices = filters.by_authors(terms.profile, names, terms.buyers)
        self._shop = shop
        self._reader = reader
        self._remote = remote
        self._on_release = on_release
        self._beat = beat
        self._poll = Timer(shop.now)
        self._with_news: set[str] = set()
        self._retries: dict[str, Backoff] = defaultdict(lambda: Backoff(shop.now, 2, 120))

    def hurry(self) -> None:
        self._poll.set(0)

    def hear(self, event: Event) -> None:
        """Notes a buyer's choice. Nothing is done on it until the whole job has been read."""
        shop = self._shop
        if not matches(self.choices, event):
            return
        buyer = shop.named_buyer(event.pubkey)
        names_this_seller = any(shop.pubkey in tag for tag in event.tags)
        if not (buyer or names_this_seller or self._names_a_job(event)):
            return
        choice = shop.valid_message(event, buyer)
        entry = shop.store.entry(job_of(choice) or "") if choice else None
        if entry is None or shop.store.offer(entry.id).author != event.pubkey:
            return
        if type(choice) is Reject and entry.state == "delivered":
            text = f"job {entry.id[:8]}: the buyer rejects it, for {quote(choice.reason_code)}"
            shop.log.remark(text, event.pubkey)
        elif entry.state in steps.OPEN:
            self._with_news.add(entry.id)
        elif entry.state == "released" and type(choice) is Award and choice.seller == shop.pubkey:
            text = f"job {entry.id[:8]}: an award came after the claim was released"
            shop.log.remark(text, event.pubkey)

    def _names_a_job(self, event: Event) -> bool:
        return any(self._shop.store.was_open(part) for tag in event.tags for part in tag[1:2])

    def advance(self) -> bool:
        """Reads the jobs that may have moved, and works on one. Returns whether more work waits.

        A run may be long, so the next job is read afresh before it is begun.
        """
        jobs = self._shop.store.open_jobs()
        is_poll = self._poll.is_due()
        if not is_poll:
            jobs = [job for job in jobs if job.offer.id in self._with_news]
        published = self._reader.read([job.offer for job in jobs])
        self._with_news.clear()
        if is_poll:
            self._poll.set(POLL)
        ready = []
        for job in jobs:
            with self._shop.log.trying(f"state of {job.offer.id}"):
                if self._update(job, published.get(job.offer.id)):
                    ready.append(job.offer)
        self._with_news.update(offer.id for offer in ready[1:])
        if ready:
            self._work_on(ready[0])
        return len(ready) > 1

    def _update(self, job: OpenJob, published: list[Message] | None) -> bool:
        """Moves the job to its next state. Returns whether it is to be worked on now."""
        offer = job.offer
        state, reason = self._next_state(job, published)
        if state == "failed":
            was_done = job.state == "committed"
            self._fail(offer, "delivery_failed" if was_done else "execution_failed", reason)
        elif state != job.state:
            self._shop.enter(offer, state, reason)
            if state == "released":
                self._on_release(offer)
            if state not in steps.OPEN:
                self._clean_up(offer)
        return state in WORKING and published is not None and self._retries[offer.id].is_due()

    def _next_state(self, job: OpenJob, published: list[Message] | None) -> tuple[State, str]:
        now = self._shop.now()
        folded = self._reader.stored(job.offer, *published or ())
        claim = self._shop.store.claim(job.offer.id)
        state, reason = steps.next_state(job.state, job.since, folded, claim, now)
        if published is not None:
            self._report_void_choices(job.offer, folded)
            return state, reason
        # SEL-4: silence starts no work, but a buyer who floods the query must not keep a slot.
        if state in ("lapsed", "released", "failed"):
            return state, reason
        patience = steps.CLAIM_LASTS if self._reader.is_flooded(job.offer) else steps.LAPSE_LASTS
        if job.state in WORKING and now >= job.since + patience:
            return "failed", "the relay did not give the job's events in time"
        return job.state, ""

    def _report_void_choices(self, offer: Offer, job: Job) -> None:
        for found in job.findings:
            if found.severity == "error" or any(event in job.void for event in found.events):
                text = f"job {offer.id[:8]}: {found.rule}: {found.message}"
                self._shop.log.remark(text, offer.author)

    def _entry(self, offer: Offer) -> Entry:
        entry = self._shop.store.entry(offer.id)
        assert entry is not None
        return entry

    def _work_on(self, offer: Offer) -> None:
        with self._shop.log.trying(offer.id):
            self._retries[offer.id].failed()  # The job's end clears this.
            try:
                if not self._entry(offer).commit_id:  # SEL-5
                    self._execute(offer)
                self._deliver(offer)
            except work.Failed as failure:
                self._fail(offer, failure.code, str(failure))

    def _fail(self, offer: Offer, code: work.FailureCode, reason: str) -> None:
        feedback = self._shop.feedback(offer, code, _FAILURE_TEXTS[code])
        self._shop.enter(offer, "failed", reason, feedback)
        self._clean_up(offer)

    def _clean_up(self, offer: Offer) -> None:
        shutil.rmtree(self._repository_path(offer), ignore_errors=True)
        self._retries.pop(offer.id, None)
        self._shop.log.forget(offer.id)

    def _repository_path(self, offer: Offer) -> Path:
        return self._shop.home.folder / "work" / f"{offer.id}.git"

    def _execute(self, offer: Offer) -> None:
        shop = self._shop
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
            files = work.run(shop.settings.command, offer, scratch, log, time_left, self._beat)
            failpoints.reached("command.ended")
            wall_time_ms = round(1000 * (time.monotonic() - stopwatch))
            commit = work.snapshot(repository, files, offer, shop.pubkey, started_at)
            shop.store.record_commit(offer.id, commit, wall_time_ms, shop.now())

    def _deliver(self, offer: Offer) -> None:
        shop = self._shop
        entry = self._entry(offer)
        commit = entry.commit_id
        assert commit is not None
        failpoints.reached("delivery.committed")
        if not self._remote.is_up():
            self._give_up_in_time(entry, self._remote.fault)
            self._retries[offer.id].pause(0)  # The remote has a backoff of its own.
            return
        try:
            branch = self._push(offer, commit)
        except (BranchTaken, Declined) as refusal:
            raise work.Failed("delivery_failed", str(refusal)) from None
        except Stop as fault:
            self._remote.doubt()
            self._give_up_in_time(entry, fault)
            raise
        failpoints.reached("delivery.pushed")
        claim = shop.store.claim(offer.id)
        secret = shop.home.key.secret
        wall_time_ms = entry.wall_time_ms or 0
        result = work.result(offer, claim, secret, self._remote.url, branch, commit, wall_time_ms)
        shop.enter(offer, "delivered", f"commit {commit}", result)
        self._clean_up(offer)

    def _push(self, offer: Offer, commit: str) -> str:
        """Returns the name of the branch."""
        shop = self._shop
        repository = Repository(self._repository_path(offer), shop.settings.limits, shop.home.key)
        usual, unique = work.branches_of(offer, commit)
        with suppress(BranchTaken):
            repository.push(self._remote.url, commit, usual)
            return usual
        repository.push(self._remote.url, commit, unique)
        return unique

    def _give_up_in_time(self, entry: Entry, fault: BaseException | None) -> None:
        """Fails a job whose commit has waited too long for the remote."""
        seconds = _LASTING_FAULT_LASTS if is_lasting(fault) else _PASSING_FAULT_LASTS
        if fault and self._shop.now() >= entry.since + seconds:
            raise work.Failed("delivery_failed", f"gave up after {seconds} s: {fault}")
