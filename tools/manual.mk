include Makefile

.PHONY: manual

# Every block of the manual that can run here, with those for a board on a simulated one.
manual: test-tools
	@test -d "$(DENDRA_DATA)" || { echo "DENDRA_DATA must name the folder of public data" >&2; exit 1; }
	go test -count=1 -timeout 0 ./cmd/dendra -run TestManual -whole-manual
