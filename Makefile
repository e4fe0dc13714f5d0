# Each target installs what it needs the first time.
#   make demo   train the example bot, and show its replies beside the templates'
#   make chat   talk to the example bot through real Rasa
#   make test   lint, type-check and test

PYTHON ?= python3
VENV ?= .venv
# Rasa 3.6 pins old libraries and an old Python, so it has an environment of its own.
RASA_ENV ?= .venv-rasa
export RASA_ENV
export RASA_TELEMETRY_ENABLED := false

BIN := $(VENV)/bin
RASA := $(RASA_ENV)/bin/rasa
BOT_FILES := $(wildcard example_bot/*.yml example_bot/data/*.yml)

.PHONY: demo chat test lint test-programs

demo: $(VENV)/.has-train
	@$(BIN)/rasa-nlg demo

chat: $(VENV)/.has-train example_bot/models/rasa.tar.gz example_bot/models/.nlg-trained
	@scripts/chat.sh $(abspath $(BIN) $(RASA_ENV)/bin)

test: lint test-programs $(RASA)
	$(BIN)/pytest --numprocesses 2 --dist loadgroup

lint: $(VENV)/.has-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

test-programs:
	scripts/install_test_programs.sh

# torch is by far the largest download, so one that the interpreter already has is reused.
HAS_TORCH := -c 'import importlib.util, sys; sys.exit(not importlib.util.find_spec("torch"))'

$(BIN)/pip:
	$(PYTHON) -m venv $$($(PYTHON) $(HAS_TORCH) && echo --system-site-packages) $(VENV)

$(VENV)/.has-train $(VENV)/.has-dev: $(VENV)/.has-%: pyproject.toml setup.py | $(BIN)/pip
	$(BIN)/python $(HAS_TORCH) || $(BIN)/pip install --quiet torch==2.13.0
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@

# pip backtracks for a long time over Rasa's pins, and uv does not.
$(RASA): | $(BIN)/pip
	$(BIN)/pip install --quiet uv
	python=$$(scripts/find_rasa_python.sh) && $(BIN)/uv venv --quiet --allow-existing --python "$$python" $(RASA_ENV)
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(RASA_ENV)/bin/python rasa==3.6.21

example_bot/models/rasa.tar.gz: $(filter-out %/nlg.yml,$(BOT_FILES)) | $(RASA)
	@echo "Training Rasa's model; its log is example_bot/models/rasa-train.log."
	@mkdir -p $(@D)
	@cd example_bot && $(abspath $(RASA)) train --fixed-model-name rasa >models/rasa-train.log 2>&1 \
		|| { tail -n 20 models/rasa-train.log; exit 1; }
	@touch $@

example_bot/models/.nlg-trained: $(BOT_FILES) $(VENV)/.has-train
	$(BIN)/rasa-nlg train example_bot
	@touch $@
