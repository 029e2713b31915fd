"""Reads what a command is given: events from files and pipes, in bounded memory, and key files.

Events pass through `inputs` (paths to chunks), `streams` (chunks to UTF-8), `splitter` and
`scanner` (UTF-8 to JSON values), and `records` (a value to one record for each event in it).
"""
