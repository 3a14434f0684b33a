PYTHON ?= python3
BIN := .venv/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: demo test lint benchmark

demo: .venv/base-installed
	$(BIN)/zh-pipeline parse examples/news.txt
	$(BIN)/zh-pipeline summarize examples/report.zh.txt --sentences 2
	$(BIN)/zh-pipeline summarize examples/meeting.srt
	$(BIN)/zh-pipeline align examples/report.zh.txt examples/report.en.txt
	$(BIN)/zh-pipeline phrases examples/phrases/zh examples/phrases/vi

test: .venv/dev-installed
	$(BIN)/pytest

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: .venv/dev-installed
	$(BIN)/python benchmarks/run_suite.py

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/base-installed: setup.cfg | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/dev-installed: setup.cfg | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
