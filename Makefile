TOOL := go tool -modfile=tools/go.mod
DENDRA := bin/dendra
DATA := $(DENDRA_DATA)/data
REQUIRE := @tools/require.sh
SIMULATORS := iverilog verilator g++
SYNTHESIS := yosys nextpnr-ice40 icepack

.PHONY: build demo test lint test-tools data generate pin conformance fuzz mutate bitstreams nir \
	bench scale area cores bench-spikes bench-classifier bench-score cosim-speed experiments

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
	GOOS=windows GOARCH=arm64 go vet ./...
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
	done

# The checks that take too long for "make test".

conformance: test-tools
	go test -count=1 -timeout 0 ./sim -run Conformance -thorough

fuzz: build
	$(REQUIRE) $(SIMULATORS)
	$(DENDRA) fuzz --on emu --count 10000
	$(DENDRA) fuzz --on icarus --count 500 --seed 10000
	$(DENDRA) fuzz --on verilator --count 50 --seed 20000
	$(DENDRA) fuzz --target core --on emu --count 5000 --seed 30000
	$(DENDRA) fuzz --target core --on emu,icarus --count 20 --seed 40000
	$(DENDRA) fuzz --target core --on emu,verilator --count 200 --seed 50000

mutate:
	$(REQUIRE) $(SIMULATORS) yosys
	go run ./internal/mutate

bitstreams: test-tools
	go test -count=1 -timeout 0 -v ./cmd/dendra -run TestFlows -every-example

nir: test-tools data
	go test -count=1 -v ./model/importer -run Published -thorough

# The figures in the manual.

bench:
	$(REQUIRE) $(SIMULATORS) python3-brian
	go run ./internal/bench $(WORKLOADS)

scale: build
	go run ./internal/scale $(DENDRA)

area:
	$(REQUIRE) $(SYNTHESIS)
	go run ./internal/area $(WORKLOADS)

cores: build data
	$(REQUIRE) $(SIMULATORS) $(SYNTHESIS) python3-h5py
	go run ./internal/cores $(DENDRA)
	rm -rf bin/cores && mkdir bin/cores
	$(DENDRA) import $(DATA)/nir/braille_noDelay_bias_zero.nir --dt 100us -o bin/cores/braille.yaml
	$(DENDRA) verify bin/cores/braille.yaml $(DATA)/nir/braille_input.csv --ticks 257 --target core --on ref,emu,verilator
	$(DENDRA) tsp $(DATA)/tsp/dj38.tsp --ticks 5000 --save bin/cores/dj38.yaml
	$(DENDRA) verify bin/cores/dj38.yaml --ticks 5000 --target core --on ref,emu,verilator
	$(DENDRA) synth internal/cores/million.yaml --target core --family xilinx -o bin/cores/million

bench-spikes:
	$(REQUIRE) chromium
	go test -run '^$$' -bench . -p 1 ./model/spike ./internal/report

CROSS_VALIDATE := /usr/bin/python3 tools/classifier.py $(DENDRA)

bench-classifier: build
	$(REQUIRE) $(SIMULATORS) python3-sklearn
	$(CROSS_VALIDATE) $(TABLES) --verify ref,emu,icarus,verilator
	$(CROSS_VALIDATE) $(TABLES) --ensemble 9
	$(CROSS_VALIDATE) --large 100000

bench-score: build
	go run ./internal/apps/score/bench $(DENDRA) $(or $(WORKLOADS),tiny small sparse stochastic)

cosim-speed: build
	"$$(tools/python.sh)" sim/cosim/speed.py $(DENDRA)

experiments: build
	for name in $$($(DENDRA) experiment | cut -d' ' -f1); do $(DENDRA) experiment $$name --plot bin/$$name.svg || exit; done
