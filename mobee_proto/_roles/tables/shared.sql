-- The one key that this home trades under.
CREATE TABLE identity (pubkey TEXT NOT NULL);

-- Events signed here or seen on the relay. They are keyed by id, never by job, so a second award
-- has a place. `message` keeps awards apart from accepts.
CREATE TABLE events (
    id TEXT PRIMARY KEY,
    job TEXT NOT NULL,
    message TEXT NOT NULL,
    body TEXT NOT NULL
);

CREATE INDEX events_by_job ON events (job);

CREATE TRIGGER events_never_change BEFORE UPDATE ON events
BEGIN SELECT RAISE(ABORT, 'events are append-only'); END;

CREATE TRIGGER events_never_go BEFORE DELETE ON events
BEGIN SELECT RAISE(ABORT, 'events are append-only'); END;

-- What this home signed. The key allows one award, one accept, one result and so on for each job.
CREATE TABLE outbox (
    job TEXT NOT NULL,
    purpose TEXT NOT NULL,
    event TEXT NOT NULL REFERENCES events,
    sends INTEGER NOT NULL DEFAULT 0,
    state TEXT NOT NULL DEFAULT 'pending' CHECK (state IN ('pending', 'confirmed', 'refused')),
    PRIMARY KEY (job, purpose)
);

CREATE INDEX outbox_by_state ON outbox (state);

-- The ecash that is in no swap.
CREATE TABLE proofs (
    secret TEXT PRIMARY KEY,
    mint TEXT NOT NULL,
    amount INTEGER NOT NULL,
    body TEXT NOT NULL
);

-- Each exchange with a mint. The plan is written before the request, and is never deleted.
CREATE TABLE swaps (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    mint TEXT NOT NULL,
    amount INTEGER NOT NULL,
    fee INTEGER NOT NULL,
    plan TEXT NOT NULL,
    locked TEXT,
    state TEXT NOT NULL DEFAULT 'planned' CHECK (state IN ('planned', 'done', 'failed', 'extra'))
);

CREATE INDEX swaps_by_subject ON swaps (kind, subject);

CREATE INDEX swaps_by_state ON swaps (state, mint);

CREATE UNIQUE INDEX swaps_happen_once ON swaps (kind, subject) WHERE state IN ('planned', 'done');

-- Invoices that were asked for, and have not become ecash yet.
CREATE TABLE quotes (id TEXT PRIMARY KEY, mint TEXT NOT NULL, amount INTEGER NOT NULL);

-- Keysets whose ecash the mint no longer took when it was last asked.
CREATE TABLE expired_keysets (mint TEXT NOT NULL, id TEXT NOT NULL, PRIMARY KEY (mint, id));

-- Payments and tokens that the mint has shown as spent, so they are not asked about again.
CREATE TABLE redeemed (subject TEXT PRIMARY KEY);
