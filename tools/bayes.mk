include Makefile

.PHONY: inference fuzz-bif

# The figures in docs/inference.md. It fails if a goal is missed.
inference:
	@test -d "$(DENDRA_DATA)" || { echo "DENDRA_DATA must name the folder of public data" >&2; exit 1; }
	go test ./internal/apps/gibbs -count 1 -v -run Figure -rounds 16 -cases 2
	go test ./internal/apps/boltzmann -count 1 -v -run Figure

fuzz-bif:
	go test ./internal/apps/bayes -run '^$$' -fuzz FuzzRead -fuzztime 60s -fuzzminimizetime 10x
