PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
PIP = $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

.PHONY: demo test lint gate certificates large-certificates zipapp lean verified-wheel bench fuzz mutate

demo: $(VENV)/.product  ## prove a class and check the proof
	mkdir -p build
	$(BIN)/certify make warmuth -o build/warmuth.csv
	$(BIN)/certify prove build/warmuth.csv -o build/warmuth.cert.json
	$(BIN)/certify-check --z3 build/warmuth.cert.json

test: $(VENV)/.tools
	$(BIN)/pytest -q -n auto

lint: $(VENV)/.tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

gate: $(VENV)/.product  ## the stored proofs hold, and the generator still proves their statements
	$(BIN)/certify-check --z3 certificates
	$(BIN)/certify rebuild --check certificates

large-certificates: $(VENV)/.product  ## make the proofs that are too large to store, and check them
	$(BIN)/certify rebuild large-certificates
	$(BIN)/certify-check large-certificates

certificates: $(VENV)/.product  ## write the stored proofs again from their recipes
	$(BIN)/certify rebuild certificates

zipapp:  ## the checker as one file
	$(PYTHON) -m checker.bundle dist/certify-check.pyz

lean:  ## build the verified checker, audit its theorems, and replay them through the kernel
	cd checker/lean && lake build && lake env lean Audit.lean && lake env leanchecker Sauer Main

verified-wheel: lean $(VENV)/.product  ## the verified checker as a platform wheel, in dist/
	$(PIP) auditwheel patchelf
	rm -rf build/wheel dist/sauercert_verified-*.whl
	$(BIN)/python -m pip wheel --quiet --no-deps --wheel-dir build/wheel ./verified-wheel
	PATH="$(abspath $(BIN)):$$PATH" $(BIN)/auditwheel repair --wheel-dir dist build/wheel/*.whl

bench: $(VENV)/.tools  ## measure docs/performance.md again
	$(PIP) -e '.[bench]'
	$(BIN)/python -m benchmarks

fuzz: $(VENV)/.trust
	$(BIN)/python -m tools.fuzz

mutate: $(VENV)/.trust
	$(BIN)/python -m tools.mutate

$(VENV)/.product: pyproject.toml constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv $(VENV)
	$(PIP) -e .
	$(BIN)/python -m compileall -q certify checker  # pip does this for a wheel only
	touch $@

$(VENV)/.tools: $(VENV)/.product
	$(PIP) -e '.[test,lint]'
	touch $@

$(VENV)/.trust: $(VENV)/.tools
	$(PIP) -e '.[trust]'
	touch $@
