"""Development tools, which are not installed.

`make generate` runs `generator`, `examples`, `vectors`, `openapi` and `reference`. `make docs` runs
`site`, and `make bench` runs `bench`. `drafts`, `trades`, `sessions` and `later` build the sample
events that these and the tests share.
"""
