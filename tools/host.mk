include Makefile

.PHONY: bench-link core-flows

# The emulator of a core behind its link, against Verilator and under a flood of spikes. It fails if a goal is missed.
bench-link: test-tools
	go test ./sim -run '^$$' -bench 'BusyCore|SpikesIntoACore' -benchtime 1x

# A core's netlists and bitstream against the reference; "make bitstreams" includes it.
core-flows: test-tools
	go test -count=1 -timeout 0 -v ./cmd/dendra -run 'TestFlows/^core$$' -every-example
