PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

# Modules are compiled when first imported, not all at install. Unless that is kept, each process
# that a test starts spends seconds on it again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo tools test soak lowest lint docs

demo: $(VENV)/installed
	$(BIN)/sutler demo

# Chromium, PostgreSQL and Redis, for the tests.
tools: $(VENV)/installed-dev
	ops/test-tools.sh $(BIN)/python

test: tools
	$(BIN)/pytest --numprocesses auto --dist worksteal

# The same tests on many more seeds, and mail through Postfix and Dovecot, which need root.
soak:
	SOAK=1 $(MAKE) test

# A smoke test with every library at the lowest version that pyproject.toml allows.
lowest: tools
	ops/lowest.sh $(PYTHON)

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: $(VENV)/installed-dev
	$(BIN)/python -m ops.manual docs

$(BIN)/pip:
	$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Sutler needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --no-compile --editable .
	touch $@

$(VENV)/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --no-compile --editable '.[dev]'
	touch $@ $(VENV)/installed
