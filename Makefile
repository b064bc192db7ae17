# Every target compiles with the same flags, so that all of them share one build cache. Both flags
# shorten the client's start: no C library to load, and none of gRPC's debug pages.
export CGO_ENABLED := 0
export GOFLAGS := $(shell go env GOFLAGS) -tags=grpcnotrace

PACKAGES := ./... ./e2e/...
EDITORS := executor/testdata/editors
PLAYWRIGHT_MCP := .tools/peers/node_modules/.bin/playwright-mcp
BASELINE := proto/released.binpb
NPM_BIN := node_modules/.bin
NPM_TOOLS := node_modules/.package-lock.json

.PHONY: build dist demo screenshot baseline test test-race test-install test-editors test-models test-manifests test-faults test-examples fuzz fit eval bench bench-replicas lint generate browser clean

# Go itself skips a program that is up to date.
build:
	go build -ldflags='-s -w' -o bin/ ./cmd/saccade ./cmd/saccaded

# Without VERSION, a release is numbered as Go numbers a commit: by its tag, or else by its time and hash.
VERSION ?= $(shell git describe --tags --exact-match 2>/dev/null || TZ=UTC git log -1 --abbrev=12 --date=format-local:%Y%m%d%H%M%S --format=0.0.0-%cd-%h)
TARGETS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
dist:
	scripts/dist "$(VERSION)" $(TARGETS)

# Runs a goal from `go install`, and from the archive that `make dist` has made for this system.
test-install: browser
	scripts/check-install

demo: build browser
	go build -o bin/ ./examples/demo
	@bin/demo

screenshot: build browser
	go build -o bin/ ./examples/demo
	scripts/screenshot

# Go's test cache knows neither the browser nor the programs that the black-box tests build.
TEST := go test $(RACE) -count=1 -vet=off -timeout=30m
test:
	@scripts/need-test-programs
ifeq ($(origin PACKAGES)$(TESTFLAGS),file)
	@$(MAKE) --no-print-directory -k -j3 test-packages test-e2e-first test-e2e-rest
else
	$(TEST) $(TESTFLAGS) $(PACKAGES)
endif

# The black-box tests share a daemon and so take turns, and much of their time is waiting. Two halves run at once.
.PHONY: test-packages test-e2e-first test-e2e-rest
test-packages:
	$(TEST) ./...
test-e2e-first:
	$(TEST) -run='^Test[A-M]' ./e2e/...
test-e2e-rest:
	$(TEST) -skip='^Test[A-M]' ./e2e/...

# Runs the suite five times under the race detector, which needs a C compiler. The daemons then look for leaks too.
ROUNDS := 5
test-race:
	for round in $$(seq $(ROUNDS)); do $(MAKE) --no-print-directory test CGO_ENABLED=1 RACE=-race || exit; done

# `make test` runs only the seeds. An input that fails is written to testdata/fuzz, to be committed as one more.
FUZZTIME := 30s
fuzz:
	scripts/fuzz $(FUZZTIME)

# Generates the example clients, lints them, and runs them against the real server. It needs Python and Node.js.
test-examples: browser $(NPM_TOOLS)
	$(MAKE) -C examples lint
	go test -count=1 -vet=off -tags=grpcnotrace,examples -run=Examples $(TESTFLAGS) ./e2e

# Fills real rich-text and code editors. They are large, so the quick suite leaves them out.
test-editors: browser $(NPM_TOOLS)
	cd $(EDITORS) && npm install --no-audit --no-fund --no-package-lock --ignore-scripts
	$(NPM_BIN)/esbuild $(EDITORS)/src/*.js --bundle --minify --log-level=warning --outdir=$(EDITORS)/dist
	go test -count=1 -vet=off -tags=grpcnotrace,editors -run=RealEditors $(TESTFLAGS) ./executor

# Asks a small open model on a real llama.cpp server. The first run downloads what is missing.
test-models: browser
	server=$$(scripts/llama-server) && model=$$(scripts/test-model) && LLAMA_SERVER=$$server TEST_MODEL=$$model \
		go test -count=1 -vet=off -tags=grpcnotrace,models -run=RealModel $(TESTFLAGS) ./e2e

# Has a real kube-apiserver judge every overlay, and Compose its file. The first run installs them.
test-manifests:
	scripts/check-manifests

# Kills or freezes a service 50 times during 200 runs. `make test` does it 6 times.
test-faults: browser
	go test -count=1 -vet=off -v -run=Chaos -timeout=30m ./e2e -faults=50 $(TESTFLAGS)

# Fits the built-in decider's scorer, and rewrites its weights and the figures in its docs.
fit:
	go run ./decider/internal/ground/fit -weights decider/internal/ground/weights.json -docs docs/scorer.md

# Gives Saccade goals in real applications, which the first run installs. See eval/README.md.
eval: build browser
	python3 -B -m eval $(EVALFLAGS)

# The first run installs Playwright MCP, to compare with.
bench: browser $(PLAYWRIGHT_MCP)
	go test -vet=off -run='^$$' -bench=Decision -benchmem $(TESTFLAGS) ./decider/internal/local
	PLAYWRIGHT_MCP=$(CURDIR)/$(PLAYWRIGHT_MCP) go test -vet=off -run='^$$' -bench='Step|TwoLinks|CaptureGrowth' -benchtime=7x $(TESTFLAGS) ./e2e
	go test -vet=off -run='^$$' -bench='PrivateSessions|Soak' -benchtime=1x -timeout=30m $(TESTFLAGS) ./e2e

$(PLAYWRIGHT_MCP):
	npm install --prefix .tools/peers --no-audit --no-fund --ignore-scripts @playwright/mcp@0.0.86

# Fails unless three deciders make at least 2.5 times the decisions a second of one.
bench-replicas:
	go test -vet=off -run='^$$' -bench=DeciderReplicas -benchtime=1x $(TESTFLAGS) ./e2e

lint: $(NPM_TOOLS)
	go vet $(PACKAGES)
	linter=$$(scripts/tool golangci-lint) && "$$linter" run --allow-parallel-runners $(PACKAGES)
	$(NPM_BIN)/tsc --noEmit
	$(NPM_BIN)/biome ci --colors=off .
	$(NPM_BIN)/buf lint
	$(NPM_BIN)/buf breaking proto --against $(BASELINE)
	$(NPM_BIN)/buf format --diff --exit-code proto
	scripts/lint-eval

# At a release: what the contracts hold now, no later change may break.
baseline: lint
	$(NPM_BIN)/buf build proto --exclude-source-info --output $(BASELINE)

generate: $(NPM_TOOLS)
	$(NPM_BIN)/buf generate
	$(NPM_BIN)/buf generate --template gateway/internal/rest/buf.gen.yaml
	go generate ./executor/... ./gateway/... ./cmd/...

browser:
	@scripts/need-browser

clean:
	rm -rf bin dist .tools node_modules

$(NPM_TOOLS): package.json package-lock.json
	npm ci --no-audit --no-fund
