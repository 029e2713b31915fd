-- From format 1 to format 2. SQLite changes a table's checks only by making it again.
ALTER TABLE swaps RENAME TO old_swaps;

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

INSERT INTO swaps SELECT * FROM old_swaps;

DROP TABLE old_swaps;

CREATE INDEX swaps_by_subject ON swaps (kind, subject);

CREATE INDEX swaps_by_state ON swaps (state, mint);

CREATE UNIQUE INDEX swaps_happen_once ON swaps (kind, subject) WHERE state IN ('planned', 'done');

CREATE INDEX outbox_by_state ON outbox (state);

CREATE TABLE expired_keysets (mint TEXT NOT NULL, id TEXT NOT NULL, PRIMARY KEY (mint, id));

CREATE TABLE redeemed (subject TEXT PRIMARY KEY);
