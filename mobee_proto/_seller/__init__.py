"""A seller that claims jobs, runs a command for each award, delivers and is paid."""
