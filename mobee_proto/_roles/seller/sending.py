"""Sends the seller's stored events, and sends again those that the relay has lost (SEL-2)."""

from collections import defaultdict

from ..._batches import batches
from ..._trade import filters
from ..._wire.envelope import compact
from .shop import Shop
from .store import Signed
from .timing import Allowance, Backoff, Timer, reread_pause

# How many seconds after its job last moved an event is still sent. A buyer pays for a week.
_RESEND_FOR = 7 * 86400
_IDS_PER_REQUEST = 200


class Sending:
    def __init__(self, shop: Shop) -> None:
        self._shop = shop
        self._check = Timer(shop.now)
        # These are all by an event's id. A restart forgets them, and so tries each once more.
        self._refused: set[str] = set()
        self._unanswered: dict[str, Backoff] = defaultdict(lambda: Backoff(shop.now, 2, 30))
        self._lost: dict[str, Backoff] = defaultdict(lambda: Backoff(shop.now, 5, 3600))
        self._resends = Allowance(shop.now, limit=10, seconds=30)

    def hurry(self) -> None:
        self._check.set(0)

    def send_pending(self) -> None:
        shop = self._shop
        for event in shop.store.unsent(shop.now() - _RESEND_FOR):
            if event.id in self._refused or not self._unanswered[event.id].is_due():
                continue
            reply = shop.market.send(event.job_id, event.purpose)
            if reply.outcome == "unknown":
                self._unanswered[event.id].failed()
                with shop.log.trying("sending"):
                    raise shop.market.no_answer(reply.reason)
                return  # The next would most likely wait as long, for nothing.
            shop.log.forget("sending")
            del self._unanswered[event.id]
            if reply.outcome == "refused":
                self._report_refusal(event, reply.reason)

    def _report_refusal(self, event: Signed, reason: str) -> None:
        shop = self._shop
        self._refused.add(event.id)
        note = f"the relay refused the {event.purpose}: {reason}"
        if event.purpose == "result":
            outgoing = shop.outbox.get(event.job_id, event.purpose)
            assert outgoing is not None
            file = shop.home.folder / "logs" / f"{event.job_id}.result.json"
            file.parent.mkdir(exist_ok=True)
            events = [*shop.outbox.wraps(event.job_id, event.id), outgoing.event]
            file.write_bytes(b"".join(compact(each) + b"\n" for each in events))
            note += (
                ". The buyer cannot pay without it: have the relay's operator import "
                f"{file}, or restart the seller once the relay will take it"
            )
        if shop.store.set_note(event.job_id, note):
            shop.log.say(f"job {event.job_id[:8]}: {note}")

    def look_for_lost_events(self) -> None:
        """Asks the relay, now and then, for the events that buyers may still need."""
        shop = self._shop
        if not self._check.is_due():
            return
        awaited = shop.store.awaited(shop.now() - _RESEND_FOR)
        for event_id in self._lost.keys() - {event.id for event in awaited}:
            del self._lost[event_id]
        with shop.log.trying("looking for lost events"):
            self._check.set(reread_pause(len(awaited)))
            for batch in batches(awaited, _IDS_PER_REQUEST):
                self._look_for(batch)

    def _look_for(self, events: list[Signed]) -> None:
        shop = self._shop
        purposes = sorted({event.purpose for event in events})
        wanted = filters.in_any(shop.terms.profiles, purposes, [shop.pubkey])
        answer = shop.market.relay.query({**wanted, "ids": [event.id for event in events]})
        if answer.gap:
            raise shop.market.no_answer(answer.gap)
        found = {event.id for event in answer.events}
        for event in events:
            if event.id in found:
                if event.state != "confirmed":
                    shop.outbox.mark(event.job_id, event.purpose, "confirmed")
            elif event.state != "pending" and event.id not in self._refused:
                self._queue_again(event)

    def _queue_again(self, event: Signed) -> None:
        shop = self._shop
        retry = self._lost[event.id]
        if not retry.is_due() or not self._resends.take():
            return
        retry.failed()
        shop.outbox.mark(event.job_id, event.purpose, "pending")
        text = f"job {event.job_id[:8]}: the relay lacks the {event.purpose}, so it is sent again"
        shop.log.remark(text, shop.pubkey)
