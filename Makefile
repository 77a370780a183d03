export CGO_ENABLED := 0
# Every tool then shares one build cache, whatever folder the clone is in.
export GOFLAGS += -trimpath

.PHONY: dist generate bench build demo test check

build:
	go build -o bin/outpass ./cmd/outpass

# Runs a kernel: on a Vulkan device if there is one, or else in the interpreter.
demo: build
	bin/outpass run examples/add.mlir

# Installs the tests' outside judges if they are missing, then runs every check.
test:
	scripts/install-tools
	$(MAKE) check

check: build
	@unformatted=$$(gofmt -l $$(git ls-files '*.go')); \
		test -z "$$unformatted" || { echo "gofmt would change:"; echo "$$unformatted"; exit 1; }
	go vet ./...
	go tool staticcheck ./...
	OUTPASS_BIN=$(CURDIR)/bin/outpass go test ./...

bench: build
	go run ./internal/bench

# Builds an archive and a Debian package into dist/. PLATFORMS lists others to build for, such as "linux/arm64 windows/amd64".
dist:
	scripts/dist dist $(PLATFORMS)

# Brings docs/reference up to date.
generate:
	go generate ./internal/docgen
