-- From format 1 to format 2.
CREATE INDEX jobs_by_state ON jobs (state);
