include Makefile

.PHONY: tsp fuzz-tsp

# The table in docs/tsp.md, and the race against the Boltzmann machine. It fails if a goal is missed.
tsp: build
	@test -d "$(DENDRA_DATA)" || { echo "DENDRA_DATA must name the folder of public data" >&2; exit 1; }
	go run ./internal/apps/tsp/bench $(DENDRA) "$(DENDRA_DATA)/data/tsp"

fuzz-tsp:
	go test ./internal/apps/tsp -run '^$$' -fuzz FuzzRead -fuzztime 60s -fuzzminimizetime 1s
