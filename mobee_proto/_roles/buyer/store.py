"""All of the buyer's own SQL. Its events are in the outbox, and its ecash is in the wallet."""

from mobee_wire import Award, Claim, Result

from ..database import Database
from ..outbox import Outbox, Purpose, RejectOf
from .record import Bind, Hold, HoldState, JobRecord

_PURPOSES: tuple[Purpose, ...] = ("offer", "award", "accept", "payment", "receipt")


def _hold_key(job_id: str) -> bytes:
    """A hold's job id is any string, and SQLite's driver takes only those that are Unicode."""
    if not isinstance(job_id, str):
        raise TypeError(f"a job id is a str, not {type(job_id).__name__}")
    return job_id.encode(errors="surrogatepass")


class BuyerStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._outbox = Outbox(database)

    def record(self, job_id: str) -> JobRecord:
        with self._database.transaction():
            refusals = self._refusals(job_id)
            signed = {}
            for purpose in (*_PURPOSES, *map(RejectOf, refusals)):
                if outgoing := self._outbox.get(job_id, purpose):
                    signed[purpose] = outgoing
            return JobRecord(
                signed=signed,
                hold=self.hold(job_id),
                bind=self._bind(job_id),
                refusals=refusals,
                payment_begun=self._is_payment_begun(job_id),
                is_redeemed=bool(
                    self._database.rows("SELECT 1 FROM redeemed WHERE subject = ?", job_id)
                ),
                parked=self._database.value("SELECT reason FROM parked WHERE job = ?", job_id),
            )

    # Holds

    def hold(self, job_id: str) -> Hold | None:
        rows = self._database.rows(
            "SELECT state, amount FROM holds WHERE job = CAST(? AS TEXT)", _hold_key(job_id)
        )
        return Hold(*rows[0]) if rows else None

    def set_hold(self, job_id: str, hold: Hold) -> None:
        self._database.rows(
            "REPLACE INTO holds VALUES (CAST(? AS TEXT), ?, ?)",
            _hold_key(job_id),
            hold.amount,
            hold.state,
        )

    def sum_of_holds(self, state: HoldState) -> int:
        total = self._database.value("SELECT sum(amount) FROM holds WHERE state = ?", state)
        return int(total or 0)

    # Mints and payments

    def mint_of(self, job_id: str) -> str | None:
        """The mint at which the job's hold was taken."""
        mint: str | None = self._database.value("SELECT mint FROM job_mints WHERE job = ?", job_id)
        return mint

    def fix_mint(self, job_id: str, mint: str) -> None:
        """Sets the job's mint, unless it has one."""
        self._database.rows("INSERT OR IGNORE INTO job_mints VALUES (?, ?)", job_id, mint)

    def reserved_elsewhere(self, mint: str) -> int:
        """The sum of the holds at other mints. A hold that has no mint counts at every one."""
        query = """SELECT sum(amount) FROM holds JOIN job_mints USING (job)
            WHERE state = 'reserved' AND mint != ?"""
        return int(self._database.value(query, mint) or 0)

    def _is_payment_begun(self, job_id: str) -> bool:
        query = "SELECT 1 FROM swaps WHERE kind = 'pay' AND subject = ? AND state != 'failed'"
        return bool(self._database.rows(query, job_id))

    def uncounted_payments(self, mint: str) -> list[str]:
        """The jobs whose payment was begun at this mint, and is not yet counted as spent."""
        return self._database.column(
            """SELECT job FROM holds JOIN swaps ON job = subject AND kind = 'pay'
            WHERE holds.state != 'spent' AND swaps.state != 'failed' AND mint = ?""",
            mint,
        )

    # Results

    def _bind(self, job_id: str) -> Bind | None:
        rows = self._database.rows("SELECT claim, result FROM binds WHERE job = ?", job_id)
        if not rows:
            return None
        [(claim_id, result_id)] = rows
        claim = self._outbox.message(claim_id, Claim)
        result = self._outbox.message(result_id, Result)
        assert claim is not None
        assert result is not None
        return Bind(claim, result)

    def add_bind(self, job_id: str, bind: Bind) -> None:
        self._database.rows(
            "INSERT INTO binds VALUES (?, ?, ?)", job_id, bind.claim.id, bind.result.id
        )

    def _refusals(self, job_id: str) -> dict[str, str]:
        rows = self._database.rows("SELECT result, reason FROM refusals WHERE job = ?", job_id)
        return dict(rows)

    def add_refusal(self, job_id: str, result_id: str, reason: str) -> None:
        self._database.rows("INSERT INTO refusals VALUES (?, ?, ?)", result_id, job_id, reason)

    # Jobs

    def park(self, job_id: str, reason: str) -> None:
        self._database.rows("REPLACE INTO parked VALUES (?, ?)", job_id, reason)

    def job_ids(self) -> list[str]:
        """Every job that this home knows of, oldest first."""
        return self._database.column("SELECT job FROM events GROUP BY job ORDER BY min(rowid)")

    def open_job_ids(self) -> list[str]:
        """The jobs with a hold, and those that were posted here and were awarded without one."""
        return self._database.column(
            """SELECT id FROM events AS offer WHERE message = 'offer' AND (
                id IN (SELECT job FROM holds WHERE state = 'reserved') OR (
                    id NOT IN (SELECT job FROM holds)
                    AND id IN (SELECT job FROM outbox WHERE purpose = 'offer')
                    AND id IN (SELECT job FROM events WHERE message = 'award')
                    AND id NOT IN (SELECT job FROM events WHERE message = 'accept')))"""
        )

    def awards(self, job_id: str) -> list[Award]:
        """Every award that was signed or seen for the job, in that order of arrival (BUY-7)."""
        ids = self._database.column(
            "SELECT id FROM events WHERE job = ? AND message = 'award' ORDER BY rowid", job_id
        )
        awards = [self._outbox.message(award_id, Award) for award_id in ids]
        return [award for award in awards if award]
