PYTHON ?= python3
CLANG ?= clang-22
BIN := .venv/bin
PRODUCT := .venv/.product
INSTALLED := .venv/.installed
MODELS := .venv/.models
TRITON := .venv/.triton

.PHONY: demo test test-slow test-lowest golden lint bench docs site vsix threads

demo: $(PRODUCT)
	$(BIN)/transform-interp run kernels/matmul.mlir schedules/matmul.sched

test: MARKED := not slow
test-slow: MARKED := slow
test: $(INSTALLED)
test-slow: $(TRITON)
test test-slow:
	$(BIN)/python -m compileall -q transform_interp  # for the many worker processes
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -q -n auto --dist worksteal -m '$(MARKED)'

test-lowest: $(INSTALLED)
	.ci/test-lowest $(BIN)/python $(BIN)/uv

golden: $(INSTALLED)
	UPDATE_GOLDEN=1 $(BIN)/pytest -q tests/golden tests/filecheck

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/transform-interp fmt --check $$(find schedules examples benchmarks -name '*.sched')
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: $(INSTALLED)
	$(BIN)/python -m pip install --quiet --editable '.[dev,bench]'
	$(BIN)/python -m pip install --quiet --editable '.[triton]'
	status=0; for name in library quantized matmul overlap estimate sparse_rows guards compile_time editor embedding search draft models cuda_sass; do \
	  $(BIN)/python benchmarks/$$name.py || status=1; done; exit $$status

docs: $(INSTALLED)
	TRANSFORM_INTERP_PLUGINS= $(BIN)/transform-interp reference > docs/statements.md.new
	mv docs/statements.md.new docs/statements.md

site: $(INSTALLED)
	$(BIN)/mkdocs build

vsix:
	mkdir -p dist
	cd editors/vscode && npm install --ignore-scripts --no-audit --no-fund
	cd editors/vscode && npm run package -- --out ../../dist/transform-interp.vsix

# Regenerates the thread runtime's IR, with a clang no newer than the LLVM in the wheels. The IR must
# suit every processor, so sed removes the target, the function attributes and the metadata. It also
# removes comments and lifetime markers, which would only make the file longer.
THREADS := transform_interp/runtime/threads
threads:
	$(CLANG) -std=c11 -Os -Wall -Wextra -Wpedantic -Werror -fPIC -fno-builtin \
	  -fno-strict-aliasing -U_FORTIFY_SOURCE -S -emit-llvm $(THREADS).c -o $(THREADS).ll.new
	echo '; Generated from threads.c by `make threads`. Do not edit.' > $(THREADS).ll
	echo "; SHA-256 of threads.c: $$(sha256sum < $(THREADS).c | cut -d ' ' -f 1)" >> $(THREADS).ll
	sed -E -e '/^(source_filename|target|attributes|!|;|$$)|@llvm\.lifetime/d' \
	  -e 's/ #[0-9]+|, ![a-z.]+ ![0-9]+| +; preds.*//g' $(THREADS).ll.new >> $(THREADS).ll
	rm $(THREADS).ll.new

# A step of its own after PyTorch, whose CUDA build asks for another release of Triton.
$(TRITON): $(MODELS)
	$(BIN)/python -m pip install --quiet --editable '.[triton]'
	touch $@

$(MODELS): $(INSTALLED)
	$(BIN)/python -m pip install --quiet --editable '.[dev,models]' transformers expecttest
	touch $@

$(INSTALLED): $(PRODUCT)
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@

$(PRODUCT): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable .
	touch $@
