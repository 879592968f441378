PYTHON ?= python3
BIN := .venv/bin

.PHONY: run dev demo test test-slow simulate chaos lint format bench bench-pages pins

run: .venv/.runtime  ## Start the server on SQLite
	@$(BIN)/hookwell serve

dev: .venv/.runtime  ## The same, allowing receivers on localhost and http://
	@$(BIN)/hookwell serve --dev

demo: .venv/.runtime  ## Watch deliveries, retries and a pause on a throwaway server
	@$(BIN)/hookwell demo

test: .venv/.tools  ## The quick tests, on SQLite
	$(BIN)/pytest -n 4 --dist worksteal -m "not slow"

test-slow: .venv/.tools  ## PostgreSQL, real processes, a browser, large tables, short fault campaigns
	$(BIN)/pytest -n 3 --dist worksteal -m slow

simulate: .venv/.tools  ## 10,000 faults on a virtual clock; options go in ARGS
	$(BIN)/python -m tests.simulation $(ARGS)

chaos: .venv/.tools  ## The whole fault campaign; options go in ARGS
	$(BIN)/python -m tests.chaos $(ARGS)

lint: .venv/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

format: .venv/.tools
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

bench: .venv/.baselines  ## Beside task queues and other webhook services; cases and options go in ARGS
	$(BIN)/python -m bench $(ARGS)

bench-pages: .venv/.tools  ## Page times with 100,000 and 1,000,000 deliveries
	$(BIN)/python -m bench.pages

pins:  ## Needs uv
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--group dev pyproject.toml -o requirements-dev.txt
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--group bench -c requirements-dev.txt -o requirements-bench.txt

.venv/.runtime: pyproject.toml requirements-dev.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Hookwell needs Python 3.11 or newer. Name one: make PYTHON=python3.13")'
	@echo "Installing Hookwell into .venv"
	@$(PYTHON) -m venv .venv
	@$(BIN)/pip install --quiet --disable-pip-version-check -c requirements-dev.txt -e .
	@touch $@

.venv/.tools: .venv/.runtime
	@echo "Installing the development tools into .venv"
	@$(BIN)/pip install --quiet --disable-pip-version-check -r requirements-dev.txt
	@touch $@

.venv/.baselines: .venv/.tools requirements-bench.txt
	@echo "Installing the benchmark's baselines into .venv"
	@$(BIN)/pip install --quiet --disable-pip-version-check -r requirements-bench.txt
	@touch $@
