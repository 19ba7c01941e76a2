# Needs Go. On Debian and Ubuntu the targets install what else is missing;
# elsewhere they name it.

EXE := $(shell go env GOEXE)

# Go tools stay outside go.mod, where they would raise our libraries' versions.
# Each lives in a folder named after its version, so a new version is a rebuild.
TOOLS := $(CURDIR)/bin/tools
GOLANGCI := $(TOOLS)/golangci-lint-v2.15.0/golangci-lint$(EXE)
ACTIONLINT := $(TOOLS)/actionlint-v1.7.7/actionlint$(EXE)
TSC := $(TOOLS)/typescript-5.9.3/node_modules/.bin/tsc
CHECK_TYPES := $(TSC) --noEmit --allowJs --checkJs --strict --target es2023 --lib es2023,dom,dom.iterable --skipLibCheck

# The page's scripts that have types. The numbered ones have none.
TYPED_SCRIPTS := $(wildcard capture/page/[a-z]*.js) capture/gate/holds.js capture/storage.js capture/page/scope.d.ts capture/gate/scope.d.ts
# The recorder has a scope of its own.
RECORDER_SCRIPTS := $(wildcard capture/recorder/*) $(addprefix capture/page/,targets.js upload.js windows.js)

# Those with work on several goroutines.
CONCURRENT := ./core/pixeldiff ./core/run ./core/store ./core/explore ./core/filelock ./core/replay ./capture/engine ./capture/falter ./capture/relay ./ui/model
# These only pack and draw bytes, which takes ten times as long when each access is watched.
UNWATCHED := $(foreach package,compress/... hash/... image/... github.com/klauspost/compress/...,-gcflags=$(package)=-race=false)

.PHONY: quick test-browsers test-windows package run build static test test-capture test-others test-grid lint cross clean

# Opens the demo. With no display it prints the demo's result, which the static
# binary can do without the minutes that the window's first build takes.
ifeq ($(shell uname -s)$(DISPLAY),Linux)
run: static
	@scripts/need browser
	bin/pagepair-cli demo
else
run: build
	@scripts/need browser
	bin/pagepair$(EXE) demo
endif

# The program with its window. The first build takes several minutes.
build:
	@scripts/need window
	CGO_ENABLED=1 go build -o bin/pagepair$(EXE) .

# Every command but the window, with no dependencies, for CI.
static:
	CGO_ENABLED=0 go build -o bin/pagepair-cli$(EXE) .

# Every test that needs no browser and no display. It installs nothing.
# On macOS even Fyne's widgets need cgo.
quick:
	CGO_ENABLED=$(if $(filter darwin,$(shell go env GOOS)),1,0) go test -short $$(go list ./... | grep -v -e /capture/conformance -e /ui/desktop)

# lint has vetted all that the tests compile.
test: $(ACTIONLINT)
	@scripts/need window browser tests
	$(MAKE) build static lint cross
	$(MAKE) -j2 test-capture test-others
	CGO_ENABLED=1 go test -vet=off ./ui/desktop

# The capture tests take longer than all others together, and so run beside them.
test-capture:
	CGO_ENABLED=0 go test -vet=off -timeout 40m ./capture/conformance

test-others: $(ACTIONLINT)
	PATH="$(dir $(ACTIONLINT)):$$PATH" CGO_ENABLED=0 go test -vet=off -p 1 -timeout 40m $$(go list ./... | grep -v /capture/conformance)
	CGO_ENABLED=1 go test -vet=off -short -race $(UNWATCHED) $(CONCURRENT)

# Every capture test in every browser. "make test" gives each but Chromium a share of the tables.
test-browsers:
	@scripts/need browser tests
	PAGEPAIR_TEST_BROWSERS=chrome,firefox,webkit,chromedriver CGO_ENABLED=0 go test -count=1 -timeout 60m ./capture/conformance

# The Windows builds under Wine. Linux only.
test-windows:
	@scripts/need window tests wine
	scripts/test-windows

# The capture tests through a real Selenium Grid, which this fetches and starts. Linux only.
test-grid:
	CGO_ENABLED=0 scripts/grid go test -count=1 -timeout 30m ./capture/conformance

lint: $(GOLANGCI) $(TSC)
	@scripts/need window
	@unformatted=$$(gofmt -l .) && test -z "$$unformatted" || { echo "Run gofmt -w on: $$unformatted"; exit 1; }
	CGO_ENABLED=0 go vet ./...
	CGO_ENABLED=1 go vet ./...
	CGO_ENABLED=1 $(GOLANGCI) run
	$(CHECK_TYPES) $(TYPED_SCRIPTS)
	$(CHECK_TYPES) $(RECORDER_SCRIPTS)
	$(CHECK_TYPES) assets/report/script/*

cross:
	CGO_ENABLED=0 GOOS=windows GOARCH=amd64 go build -o /dev/null .
	CGO_ENABLED=0 GOOS=darwin GOARCH=arm64 go build -o /dev/null .

# Fills dist/ with what a release holds.
package: build
	@scripts/need package
	scripts/package

clean:
	rm -rf bin dist

$(GOLANGCI):
	CGO_ENABLED=0 GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

$(ACTIONLINT):
	CGO_ENABLED=0 GOBIN=$(@D) go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.7

$(TSC):
	@scripts/need types
	npm install --silent --no-save --ignore-scripts --prefix $(TOOLS)/typescript-5.9.3 typescript@5.9.3
