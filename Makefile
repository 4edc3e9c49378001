# Blender 4.2 as a module exists for Python 3.11 alone.
PYTHON ?= python3.11
BIN := .venv/bin
READY := .venv/.ready
LIBRARIES := libgl1 libgomp1 libsm6 libxfixes3 libxi6 libxkbcommon0 libxrender1 libxxf86vm1
# Tests start hundreds of processes, and each would compile our sources anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: setup demo extension test test-slow test-blender training lint bench lock

setup: $(READY)

$(READY): pyproject.toml requirements/dev.txt
	@$(PYTHON) -c 'import sys, ensurepip; sys.exit(sys.version_info[:2] != (3, 11))' 2>/dev/null || { \
	  echo "Worldwright needs Python 3.11 with venv. On Debian 12, this installs all that may be missing:"; \
	  echo "    sudo apt install python3.11-venv $(LIBRARIES)"; \
	  echo "Elsewhere, brew install python@3.11 or uv python install 3.11; or name it: make PYTHON=PATH"; exit 2; }
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --no-deps -r requirements/dev.txt
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	@! $(BIN)/python -c 'import bpy, os; os._exit(0)' 2>&1 | grep 'shared object' || { \
	  echo "Blender needs some of the system's libraries: sudo apt install $(LIBRARIES)"; exit 2; }
	@touch $@

demo: $(READY)
	$(BIN)/worldwright demo --output runs/demo
	$(BIN)/worldwright demo --output runs/demo-world --task-id village_edit

# ARGS=--this-platform builds one zip instead of four.
extension: $(READY)
	$(BIN)/python -P -m worldwright.tools.build_extension $(ARGS)

PYTEST := $(BIN)/pytest -p no:pytest-blender --ignore=tests/addon --numprocesses=logical --maxprocesses=4 --dist=loadfile
test: $(READY)
	$(PYTEST) -m "not slow" $(ARGS)

test-slow: $(READY)
	$(PYTEST) -m slow $(ARGS)

# In $WORLDWRIGHT_TEST_BLENDER, or else the `blender` on the PATH.
test-blender: $(READY)
	$(BIN)/python -P -m worldwright.tools.run_in_blender $(ARGS)

# Trainers need another numpy than Blender's, and so an environment of their own. It takes about 8 GB.
TRAINER ?= .venv-trainer/bin/python
.venv-trainer/bin/python:
	$(PYTHON) -m venv .venv-trainer
	$@ -m pip install --quiet -r requirements/trainer.txt && $@ -m pip install --quiet --no-deps --editable . \
	  || { rm $@; exit 1; }

training: $(READY) $(TRAINER)
	WORLDWRIGHT_TEST_TRAINER=$(abspath $(TRAINER)) $(BIN)/pytest tests/training/test_verl.py
	$(BIN)/python -P tests/training/pipeline.py $(abspath $(TRAINER)) runs/training

# mypy and import-linter find a package by its folder's name, hence the link.
lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	@mkdir -p .venv/link && ln -sfn ../.. .venv/link/worldwright
	cd .venv/link && ../bin/mypy --config-file worldwright/pyproject.toml -p worldwright
	cd .venv/link && ../bin/lint-imports --no-cache --no-logo worldwright/pyproject.toml

bench: $(READY)
	$(BIN)/python tests/benchmarks/inspect_scaling.py

LOCK := uv pip compile pyproject.toml --quiet --universal --no-header --no-annotate
lock:
	$(LOCK) --python-version 3.11 --extra dev -o requirements/dev.txt
	$(LOCK) --python-version 3.11 --no-emit-package bpy --no-emit-package numpy --no-emit-package cython -o requirements/blender.txt
