export CGO_ENABLED := 0

.PHONY: bench build demo test check

build:
	go build -trimpath -o bin/outpass ./cmd/outpass

# Runs a kernel: on a Vulkan device if there is one, or else in the interpreter.
demo: build
	bin/outpass run examples/hello.mlir

# Installs the tests' outside judges if they are missing, then runs every check.
test:
	scripts/install-tools test
	$(MAKE) check

check: build
	@unformatted=$$(gofmt -l $$(git ls-files '*.go')); \
		test -z "$$unformatted" || { echo "gofmt would change:"; echo "$$unformatted"; exit 1; }
	go vet -trimpath ./...
	go tool staticcheck ./...
	OUTPASS_BIN=$(CURDIR)/bin/outpass go test -trimpath ./...

bench: build
	go run ./internal/bench
