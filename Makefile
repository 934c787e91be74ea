# generate and test need only Go. conformance and bench need LLVM 22's tools,
# and an LLVM source tree in LLVM_SRC; see docs/development.md.

PARTS ?= debian random tests targets
FUZZTIME ?= 30s
DEFS ?= defs
AMDGPU_IDS ?= /usr/share/libdrm/amdgpu.ids

.PHONY: generate test build lint conformance bench drift fuzz

generate:
	go generate ./...

test:
	go test -skip '^TestLLVM' ./...

# Without cgo the commands are linked statically, and start sooner.
build:
	CGO_ENABLED=0 go build -o bin/ ./cmd/...

lint:
	go vet ./...
	golangci-lint run

conformance: build
	go run ./tgparse/internal/conformance $(PARTS)
	go test -timeout 30m -run '^TestLLVM' ./...

# RUN picks the parts by name. RELEASE is a git revision to time beside this one, in place of the last release.
bench: build
	go run ./internal/bench -run '$(RUN)' $(if $(RELEASE),-release '$(RELEASE)')

# drift compiles the table from DEFS, in place of the committed one, and holds it against LLVM_SRC and AMDGPU_IDS.
drift:
	@dir=$$(mktemp -d) && trap 'rm -r "$$dir"' EXIT && \
	go run ./cmd/tblgo gen --package targetparser -o "$$dir/table.go" '$(DEFS)/amdgpu.td' && \
	echo "{\"Replace\": {\"targetparser/amdgpu_gen.go\": \"$$dir/table.go\"}}" >"$$dir/overlay.json" && \
	go run -overlay "$$dir/overlay.json" ./internal/drift -llvm '$(LLVM_SRC)' -ids '$(AMDGPU_IDS)'

fuzz:
	for package in $$(go list ./...); do \
	  for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
	    go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 10x $$package || exit; \
	  done; \
	done
