PYTHON ?= python3
INSTALL = .venv/bin/python -m pip install
export PATH := $(CURDIR)/.venv/bin:$(PATH)

.PHONY: run flow ui results test lint pytest test-textattack bench setup

run: setup
ifdef PRESET
	.venv/bin/hardshot preset $(PRESET)
endif
	.venv/bin/dvc repro
	@.venv/bin/hardshot table

flow: setup
	.venv/bin/python -m pipeline.cli $(if $(PRESET),--preset $(PRESET)) $(if $(PARALLEL),--parallel $(PARALLEL))
	@.venv/bin/hardshot table

ui: setup
	@.venv/bin/python -m pipeline.ui $(if $(PORT),--port $(PORT))

results: setup
	.venv/bin/python scripts/results_page.py

test: lint pytest

lint: setup
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

pytest: setup
	.venv/bin/pytest --numprocesses 2 --dist worksteal --durations 10

# docs/speed.md explains each. The attack's baseline needs the venv of `make test-textattack`.
BENCHMARKS ?= aal_episode default_episode predict_speed attack_speed repro_share
bench: $(BENCHMARKS:%=bench-%)

bench-%: setup
	@.venv/bin/python benchmarks/$*.py $(ARGS)

bench-attack_speed: .venv-textattack/installed
	@.venv-textattack/bin/python benchmarks/attack_speed.py $(ARGS)

bench-fit_snips: setup
	@$(INSTALL) --quiet --constraint constraints.txt --editable '.[benchmarks]'
	@.venv/bin/python benchmarks/fit_snips.py $(ARGS)

# The library's tests under transformers 4, with TextAttack's among them. The pipeline's are left out.
TESTS ?= --ignore tests/pipeline
test-textattack: .venv-textattack/installed
	.venv-textattack/bin/python -c 'import hardshot.attacks.textattack_parts'
	PATH="$(CURDIR)/.venv-textattack/bin:$$PATH" pytest $(TESTS)

setup: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Hardshot needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	test -x .venv/bin/pip || $(PYTHON) -m venv .venv
	$(INSTALL) --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

# TextAttack needs older versions of these than the project is pinned to.
.venv-textattack/installed: pyproject.toml constraints.txt
	test -x $(@D)/bin/pip || $(PYTHON) -m venv $(@D)
	grep -Ev '^(transformers|tokenizers|huggingface_hub)==' constraints.txt > $(@D)/constraints.txt
	$(@D)/bin/python -m pip install --quiet --constraint $(@D)/constraints.txt --editable '.[dev,textattack]'
	touch $@
