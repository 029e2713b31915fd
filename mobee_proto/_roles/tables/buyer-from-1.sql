-- From format 1 to format 2.
CREATE TABLE redeemed (job TEXT PRIMARY KEY);
