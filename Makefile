PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: demo test test-slow test-lowest golden lint bench docs

demo: $(INSTALLED)
	$(BIN)/transform-interp run kernels/matmul.mlir schedules/matmul.sched

test: MARKED := not slow
test-slow: MARKED := slow
test test-slow: $(INSTALLED)
	$(BIN)/python -m compileall -q transform_interp  # for the many worker processes
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -q -n auto --dist worksteal -m '$(MARKED)'

test-lowest: $(INSTALLED)
	.ci/test-lowest $(BIN)/python $(BIN)/uv

golden: $(INSTALLED)
	UPDATE_GOLDEN=1 $(BIN)/pytest -q tests/golden tests/filecheck

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: $(INSTALLED)
	$(BIN)/python -m pip install --quiet --editable '.[dev,bench]'
	status=0; for name in library matmul overlap guards compile_time embedding search; do \
	  $(BIN)/python benchmarks/$$name.py || status=1; done; exit $$status

docs: $(INSTALLED)
	TRANSFORM_INTERP_PLUGINS= $(BIN)/transform-interp reference > docs/statements.md.new
	mv docs/statements.md.new docs/statements.md

$(INSTALLED): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@
