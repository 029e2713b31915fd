-- Each offer that was claimed or declined. `since` is when it entered its state.
CREATE TABLE jobs (
    id TEXT PRIMARY KEY,
    state TEXT NOT NULL,
    since INTEGER NOT NULL,
    note TEXT NOT NULL DEFAULT '',
    runs INTEGER NOT NULL DEFAULT 0,
    commit_id TEXT,
    wall_time_ms INTEGER
);

CREATE INDEX jobs_by_state ON jobs (state);

-- The date of the last heartbeat. A relay keeps the next one only if it is later.
CREATE TABLE heartbeat (id INTEGER PRIMARY KEY CHECK (id = 1), created_at INTEGER NOT NULL);
