PYTHON ?= python3
BIN := .venv/bin
LOWEST := build/lowest
LOWEST_INSTALL = $(LOWEST)/bin/uv pip install --quiet --python $(LOWEST)

.PHONY: demo test lint test-lowest

demo: .venv/installed
	$(BIN)/scoresheet read samples/photo.jpg

test: .venv/tested
	$(BIN)/pytest

lint: .venv/tested
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy

# The tests, with each dependency at the lowest version that pyproject.toml allows.
test-lowest:
	$(PYTHON) -m venv --clear $(LOWEST)
	$(LOWEST)/bin/python -m pip install --quiet uv
	$(LOWEST_INSTALL) --editable ".[test]"
	$(LOWEST_INSTALL) --editable ".[dask]" --upgrade --resolution lowest-direct
	$(LOWEST)/bin/pytest $(TESTS)

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/tested: .venv/installed
	$(BIN)/python -m pip install --quiet --editable ".[test]"
	touch $@
