PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-quick lint bench screenshot pictures messages bundles

run: .venv/.runs
	@$(BIN)/python manage.py serve $(ARGS)

test: .venv/.tests
	$(BIN)/python -m pytest --numprocesses 3 --dist worksteal $(ARGS)

test-quick: .venv/.tests
	$(BIN)/python -m pytest --numprocesses 2 --dist worksteal -m "not slow" $(ARGS)

lint: .venv/.tests node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/djangofmt --check templates
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run
	npx biome ci --error-on-warnings
	npx tsc
	npx tsc --project tsconfig.worker.json
	npm run --silent build -- --check
	npx --yes dockerfile-utils@0.16.3 lint Dockerfile
	npm run --silent floor

# The scripts and styles in static/dist/. They are committed, so running the site needs no Node.js.
bundles: node_modules
	npm run --silent build

bench: .venv/.tests
	$(BIN)/python -m benchmarks $(ARGS)

screenshot: .venv/.tests
	$(BIN)/python -m tests.support.screenshot

# The icons and the link preview. Needs pngquant.
pictures: .venv/.tests
	$(BIN)/python -m tests.support.pictures

# Needs GNU gettext. The compiled catalogues are committed, so nobody else does.
MESSAGES := makemessages --all --no-location --no-obsolete --no-wrap \
	--ignore node_modules --ignore data --ignore tests --ignore benchmarks --ignore tools \
	--ignore dist
messages: .venv/.runs
	$(BIN)/python manage.py $(MESSAGES) --extension html,svg,py
	$(BIN)/python manage.py $(MESSAGES) --domain djangojs
	cd game && ../$(BIN)/python ../manage.py compilemessages

# pip's script comes last, so a .venv without one that works was interrupted.
# Where autobahn has no wheel, the variable lets it build without a C compiler.
define install
	@$(BIN)/pip --version > /dev/null 2>&1 || { \
		$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed. Try: make run PYTHON=python3.11")' && \
		$(PYTHON) -m venv --clear .venv; }
	AUTOBAHN_USE_NVX=0 $(BIN)/pip install --quiet --disable-pip-version-check --requirement $<
endef

.venv/.runs: requirements.txt constraints.txt
	$(install)
	@touch $@

.venv/.tests: requirements-dev.txt requirements.txt constraints.txt
	$(install)
	@touch $@ .venv/.runs

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	@touch $@
