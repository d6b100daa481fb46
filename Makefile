PYTHON ?= python3
BIN := .venv/bin
LOWEST := build/lowest
LOWEST_INSTALL = $(LOWEST)/bin/uv pip install --quiet --python $(LOWEST)
APP := build/application

.PHONY: demo test lint test-lowest test-windows app test-app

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

# The tests, under Wine with Windows' own Python and wheels.
test-windows:
	PYTHON=$(PYTHON) .ci/wine -m pytest $(TESTS)

# The application for this system, in dist/. It has its own environment, so that nothing else gets into it.
app: $(APP)/installed
	$(APP)/bin/python application/build.py

test-app: app
	$(APP)/bin/pytest application

$(APP)/installed: pyproject.toml
	$(PYTHON) -m venv $(APP)
	$(APP)/bin/python -m pip install --quiet --no-compile --editable ".[application]"
	touch $@

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/tested: .venv/installed
	$(BIN)/python -m pip install --quiet --editable ".[test]"
	touch $@
