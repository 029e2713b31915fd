-- The budget.
CREATE TABLE holds (
    job TEXT PRIMARY KEY,
    amount INTEGER NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('reserved', 'released', 'spent'))
);

-- The mint at which a job's hold was taken. The job is paid there, or nowhere.
CREATE TABLE job_mints (job TEXT PRIMARY KEY, mint TEXT NOT NULL);

-- The one result that a job is paid for.
CREATE TABLE binds (
    job TEXT PRIMARY KEY,
    claim TEXT NOT NULL REFERENCES events,
    result TEXT NOT NULL REFERENCES events
);

-- Results that failed a check which would fail again.
CREATE TABLE refusals (result TEXT PRIMARY KEY, job TEXT NOT NULL, reason TEXT NOT NULL);

-- Why automatic awarding stopped. An award overrides it.
CREATE TABLE parked (job TEXT PRIMARY KEY, reason TEXT NOT NULL);
