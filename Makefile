PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench screenshot messages

run: .venv/.runs
	@$(BIN)/python manage.py serve $(ARGS)

test: .venv/.tests
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 $(ARGS)

lint: .venv/.tests node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run
	npx biome ci --error-on-warnings
	npx tsc
	npm run --silent floor --if-present

bench: .venv/.tests
	$(BIN)/python -m benchmarks $(ARGS)

screenshot: .venv/.tests
	$(BIN)/python -m tests.browser.screenshot

# Needs GNU gettext. The compiled catalogues are committed, so nobody else does.
MESSAGES := makemessages --locale es --no-location --no-obsolete --no-wrap \
	--ignore node_modules --ignore data --ignore tests --ignore benchmarks
messages: .venv/.runs
	$(BIN)/python manage.py $(MESSAGES) --extension html,svg,py
	$(BIN)/python manage.py $(MESSAGES) --domain djangojs
	cd game && ../$(BIN)/python ../manage.py compilemessages --locale es

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed. Try: make run PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.runs: requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --requirement $<
	@touch $@

.venv/.tests: requirements-dev.txt requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --requirement $<
	@touch $@ .venv/.runs

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	@touch $@
