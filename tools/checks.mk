# The checks that take too long for "make test".

.PHONY: manual conformance fuzz mutate bitstreams nir

conformance: test-tools
	go test -count=1 -timeout 0 ./sim -run Conformance -thorough

fuzz: build
	$(REQUIRE) $(SIMULATORS)
	$(DENDRA) fuzz --on emu --count 10000
	$(DENDRA) fuzz --on icarus --count 500 --seed 10000
	$(DENDRA) fuzz --on verilator --count 50 --seed 20000
	$(DENDRA) fuzz --target core --on emu --count 5000 --seed 30000
	$(DENDRA) fuzz --target core --on emu,icarus --count 20 --seed 40000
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
