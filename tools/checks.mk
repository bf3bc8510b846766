# The checks that take too long for "make test".

.PHONY: conformance fuzz fuzz-parsers mutate bitstreams nir manual installed portable

conformance: test-tools
	go test -count=1 -timeout 0 ./sim -run Conformance -thorough

fuzz: build
	$(REQUIRE) $(SIMULATORS)
	$(DENDRA) fuzz --on emu --count 10000
	$(DENDRA) fuzz --on icarus --count 500 --seed 10000
	$(DENDRA) fuzz --on verilator --count 50 --seed 20000
	$(DENDRA) fuzz --target core --on emu --count 5000 --seed 30000
	$(DENDRA) fuzz --target core --on emu,icarus --count 3 --seed 40000
	$(DENDRA) fuzz --target core --on emu,verilator --count 50 --seed 50000

mutate:
	$(REQUIRE) $(SIMULATORS) yosys
	go run ./internal/mutate

bitstreams: test-tools
	go test -count=1 -timeout 0 -v ./cmd/dendra -run TestFlows -every-example

nir: test-tools data
	go test -count=1 -v ./model/importer -run Published -thorough

# Every block of the manual that can run here, with those for a board on a simulated one.
manual: test-tools data
	go test -count=1 -timeout 0 ./cmd/dendra -run TestManual -whole-manual

FUZZTIME ?= 10m

# Every Go fuzz test, or those that match FUZZERS, for FUZZTIME each.
fuzz-parsers:
	tools/fuzz.sh $(FUZZTIME) '$(FUZZERS)' $(FUZZFLAGS)

# The main job outside the checkout, from this machine's archive and from a git URL.
installed:
	$(REQUIRE) $(SIMULATORS) git
	tools/dist.sh $$(go env GOHOSTOS)/$$(go env GOHOSTARCH)
	tools/installed.sh

# The tests of all that runs the emulator, with its vector kernels switched off as on any other processor.
portable: test-tools
	GOOS=windows GOARCH=arm64 go vet ./...
	GODEBUG=cpu.avx2=off,cpu.avx512f=off go test -count=1 -timeout 30m $(or $(PACKAGES),./...)
