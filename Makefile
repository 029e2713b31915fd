# Every target sets up what it needs in .venv. PYTHON names the interpreter to build that from.
PYTHON ?= $(firstword $(foreach v,3.13 3.12 3.11,$(shell python$(v) -V >/dev/null 2>&1 && echo python$(v))) python3)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: help demo test quick lint gate pytest money docs generate bench soak roles constraints

help:
	@echo "make demo      show the product at work"
	@echo "make test      lint, type-check and test"
	@echo "make quick     run the tests that need no server, browser or toolchain"
	@echo "make docs      build the site into site/"
	@echo "make generate  rewrite all that is made from the schemas"
	@echo "make bench     measure speed and memory (BENCH=validate picks a part)"
	@echo "make soak      trade under faults, for 1,000 seeds (SEEDS=7 replays one)"
	@echo "make roles     play every scenario on every profile (REPEAT=20 repeats runs under load)"

$(BIN)/python:
	$(PYTHON) -m venv .venv

# The name is the extra that is installed.
.venv/.%: pyproject.toml constraints.txt | $(BIN)/python
	@echo "Installing mobee-proto[$*] into .venv ..."
	@$(INSTALL) --editable ".[$*]"
	@$(BIN)/python -m compileall -q mobee_proto generated/python
	@touch $@

# Three of these must find an error, and so must exit 1.
demo: .venv/.trade
	$(BIN)/mobee-proto validate examples/broken.jsonl; test $$? = 1
	@echo
	$(BIN)/mobee-proto audit examples/trade.jsonl
	@echo
	$(BIN)/mobee-proto audit examples/legacy-pair.jsonl
	@echo
	$(BIN)/mobee-proto audit examples/duplicate-award.jsonl; test $$? = 1
	@echo
	@echo "This job is private, and the audit has no key:"
	$(BIN)/mobee-proto audit examples/private-duplicate-award.jsonl; test $$? = 1
	@echo
	$(BIN)/mobee-proto demo

test: lint gate pytest money

# The tests in the five folders that are left out need a server, a browser or a toolchain.
quick: .venv/.all
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 -m "not slow" \
		--ignore tests/docs --ignore tests/money --ignore tests/relay --ignore tests/sdk \
		--ignore tests/service

lint: .venv/.all
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

gate: .venv/.all
	bash .ci/gate

# Many tests wait for a server, so four workers pay even on two cores.
pytest: .venv/.all
	$(BIN)/pytest --numprocesses 4 --ignore tests/money

money: .venv/.all
	MOBEE_MONEY_GATE=1 $(BIN)/pytest --numprocesses 4 tests/money

generate: .venv/.all
	$(BIN)/python -m tools.generator
	$(BIN)/python -m tools.examples
	$(BIN)/python -m tools.vectors
	$(BIN)/python -m tools.openapi
	$(BIN)/python -m tools.reference

docs: .venv/.docs
	$(BIN)/python -m tools.site build/docs
	$(BIN)/mkdocs build --strict

bench: .venv/.all
	$(BIN)/python -m tools.bench $(BENCH)

SEEDS ?= 1-1000
soak: .venv/.all
	$(BIN)/python -m tests.soak $(SEEDS)

roles: .venv/.all
	$(BIN)/python -m tools.role_matrix $(if $(REPEAT),--repeat $(REPEAT))

# Pins what .venv holds. Upgrade a package there first.
constraints:
	$(BIN)/python -m pip freeze --exclude-editable > constraints.txt
