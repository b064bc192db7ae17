# `make -C examples go`, `python` or `typescript` generates that language's code from proto/, with local plugins.
BUF := ../../node_modules/.bin/buf
VENV := python/.venv/bin

.PHONY: all go python typescript lint

all: go python typescript

go: export GOWORK := off
go: ../node_modules/.package-lock.json
	cd go && $(BUF) generate && go build -o client .

python: $(VENV)/installed
	mkdir -p python/gen
	cd python && PATH="$$PWD/.venv/bin:$$PATH" python -m grpc_tools.protoc -I ../../proto -I ../../third_party/proto \
		--python_out=gen --grpc_python_out=gen --mypy_out=quiet:gen --mypy_grpc_out=quiet:gen \
		../../proto/saccade/v1/*.proto ../../proto/saccade/decider/v1/*.proto buf/validate/validate.proto

typescript: ../node_modules/.package-lock.json typescript/node_modules/.package-lock.json
	cd typescript && $(BUF) generate && ../../node_modules/.bin/tsc

lint: all
	linter=$$(../scripts/tool golangci-lint) && cd go && GOWORK=off "$$linter" run --allow-parallel-runners
	$(VENV)/ruff check --config python/pyproject.toml python ../scripts
	$(VENV)/ruff format --check --config python/pyproject.toml python ../scripts
	cd python && .venv/bin/mypy

$(VENV)/installed: python/requirements.txt
	python3 -m venv python/.venv
	$(VENV)/pip install --quiet --no-compile --disable-pip-version-check -r $<
	touch $@

%/node_modules/.package-lock.json: %/package-lock.json
	cd $* && npm ci --no-audit --no-fund
