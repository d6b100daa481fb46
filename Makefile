PYTHON ?= python3
BIN := .venv/bin
LOWEST := build/lowest
LOWEST_INSTALL = $(LOWEST)/bin/uv pip install --quiet --python $(LOWEST)
APP := build/application
WEB := pipeline/web

.PHONY: demo test lint page test-lowest test-windows app test-app

demo: .venv/installed
	$(BIN)/scoresheet read samples/photo.jpg

test: .venv/tested $(WEB)/node_modules
	$(BIN)/pytest

lint: .venv/tested page
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy
	cd $(WEB) && npm run --silent lint

# The review page and its translators' catalogues. What this builds is committed, so installing needs no Node.
page: .venv/tested $(WEB)/node_modules
	$(BIN)/python -m web.generate
	cd $(WEB) && npm run --silent types && npm run --silent build

$(WEB)/node_modules: $(WEB)/package-lock.json
	cd $(WEB) && npm ci --silent
	touch $@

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
