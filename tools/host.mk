include Makefile

.PHONY: bench-link core-flows

# The emulator of a core behind its link, under a flood of spikes. It fails if the goal is missed.
bench-link:
	go test ./sim -run '^$$' -bench SpikesIntoACore -benchtime 5x

# A core's netlists and bitstream against the reference; "make bitstreams" includes it.
core-flows: test-tools
	go test -count=1 -timeout 0 -v ./cmd/dendra -run 'TestFlows/^core$$' -every-example
