# Every target compiles with the same flags, so that all of them share one build cache.
export CGO_ENABLED := 0

PACKAGES := ./... ./e2e/...
NPM_BIN := node_modules/.bin
NPM_TOOLS := node_modules/.package-lock.json

.PHONY: build demo test lint generate browser clean

# Go itself skips a program that is up to date.
build:
	go build -o bin/ ./cmd/saccade ./cmd/saccaded

demo: build browser
	go build -o bin/ ./examples/demo
	@bin/demo

# Go's test cache knows neither the browser nor the programs that the black-box tests build.
test: browser
	go test -count=1 -vet=off $(PACKAGES)

lint: $(NPM_TOOLS)
	go vet $(PACKAGES)
	linter=$$(scripts/tool golangci-lint) && "$$linter" run $(PACKAGES)
	$(NPM_BIN)/tsc --noEmit
	$(NPM_BIN)/biome ci .
	$(NPM_BIN)/buf lint
	$(NPM_BIN)/buf format --diff --exit-code proto

generate: $(NPM_TOOLS)
	$(NPM_BIN)/buf generate
	go generate ./executor/...

browser:
	@scripts/need-browser

clean:
	rm -rf bin .tools node_modules

$(NPM_TOOLS): package.json package-lock.json
	npm ci --no-audit --no-fund
