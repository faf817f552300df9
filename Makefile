PYTHON ?= python3
BIN := .venv/bin

.PHONY: install demo lint test test-spark bench

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@

demo: install
	$(BIN)/wearhouse demo data

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/sqlfluff lint dbt_project/models dbt_project/analyses --processes 0

test: lint
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile --ignore tests/spark

test-spark: install
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[spark]"
	$(BIN)/pytest tests/spark

bench: install
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[bench]"
	$(BIN)/python benchmarks/side_by_side.py
