TOOL := go tool -modfile=tools/go.mod
DENDRA := bin/dendra
DATA := $(DENDRA_DATA)/data
REQUIRE := @tools/require.sh
SIMULATORS := iverilog verilator g++
SYNTHESIS := yosys nextpnr-ice40 icepack

.PHONY: build demo test lint test-tools data generate pin dist

build:
	go build -o $(DENDRA) ./cmd/dendra

demo: build
	$(REQUIRE) $(SIMULATORS)
	$(DENDRA) examples sequence
	$(DENDRA) compile sequence
	$(DENDRA) run sequence
	$(DENDRA) verify sequence

# Verilator's lint of the generated Verilog is among the tests of ./rtl.
test:
	$(MAKE) -j2 test-tools lint
	go test -count=1 -timeout 30m ./...
	GODEBUG=cpu.avx512f=off go test -count=1 ./emu -run Engines

lint:
	go vet ./...
	$(TOOL) golangci-lint run

test-tools:
	$(REQUIRE) $(SIMULATORS) $(SYNTHESIS) sta qflow-tech-osu018 vcd2fst parallel chromium python3-numpy python3-h5py
	@tools/python.sh >/dev/null

data:
	@test -d "$(DATA)" || { echo "DENDRA_DATA must name the folder of public data" >&2; exit 1; }

generate:
	go generate ./...

# Files that exist stay as they are: they show that later versions still open them.
pin: build
	for network in fixtures/v1/*.yaml; do name=$${network%.yaml}; \
	  [ -e $$name.vec ] || $(DENDRA) record $$network --ticks 8000 -o $$name.vec || exit; \
	  [ -e $$name.design ] || $(DENDRA) compile $$network -o $$name.design || exit; \
	  [ -e $$name.image ] || $(DENDRA) compile $$network --target core -o $$name.image || exit; \
	done
	for name in stdp htm; do [ -e fixtures/v1/$$name.state ] || { \
	  $(DENDRA) run $$name --ticks 70 -o /dev/null --save fixtures/v1/$$name.state && \
	  $(DENDRA) inspect $$name --state fixtures/v1/$$name.state > fixtures/v1/$$name.learned.csv; } || exit; \
	done

PLATFORMS ?= $(foreach system,linux darwin windows,$(system)/amd64 $(system)/arm64)

dist:
	$(REQUIRE) zip
	tools/dist.sh $(PLATFORMS)

include tools/checks.mk tools/figures.mk
