PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# pip compiles nothing for an editable install, and Python may be set never to keep its bytecode.
COMPILE := $(BIN)/python -m compileall -q src
DEMO := build/brindlewick-2025.pdf
WORKSPACE := build/demo-workspace

# esglean sets this itself, but tests and benchmarks may load ONNX Runtime before it does.
export ORT_DISABLE_TELEMETRY := 1

.PHONY: demo app test lint wheel

demo: $(DEMO)
	@$(BIN)/esglean analyse $(DEMO)

app: .venv/for-demo
	$(BIN)/python -m examples.demo_workspace $(WORKSPACE)
	$(BIN)/esglean serve -w $(WORKSPACE)

# One thread in each process: idle ones would spin on the other's core, and make it ten times slower.
test: .venv/for-tests
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/python -m pytest --numprocesses 2 --dist loadfile

wheel: .venv/for-tests
	$(BIN)/python -m tests.installs

lint: .venv/for-tests
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

$(DEMO): examples/fictional_report.py .venv/for-demo
	$(BIN)/python $< $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/for-demo: pyproject.toml | $(BIN)/python
	$(INSTALL) --editable '.[demo,ocr]'
	$(COMPILE)
	@touch $@

# PyTorch goes first and by version, so that pip takes a CPU build of it where one is on offer.
.venv/for-tests: pyproject.toml | $(BIN)/python
	$(INSTALL) torch==2.13.0
	$(INSTALL) --editable '.[data,cluster,s3,demo,ocr,train,dev]'
	$(COMPILE)
	@touch $@ .venv/for-demo
