# The long checks of the sequence memory. Each fails if its figure is missed.
include Makefile

HTM := bin/htm

.PHONY: htm htm-accuracy htm-speed htm-verilator htm-bitstream htm-files

htm: htm-accuracy htm-speed htm-verilator htm-bitstream

htm-files: build
	$(DENDRA) experiment htm --export $(HTM)

# At full size, when small and after 40% of the cells have died; and the endings that feedback chooses.
htm-accuracy:
	go test -count=1 -v ./internal/apps/experiment -run TestASequenceMemoryLearnsRelearnsAndRecovers

htm-speed:
	go test ./internal/apps/experiment -run '^$$' -bench '^BenchmarkHTM$$' -benchtime 3x | \
	  awk '/steps\/s/ { print; speed = $$5 + 0 } END { exit !(speed >= 10000) }'

# Spikes, plateaus, clocks and the learned state, over the whole experiment.
htm-verilator: htm-files
	$(DENDRA) verify $(HTM)/htm.yaml $(HTM)/htm.spk --on ref,emu,verilator

htm-bitstream: htm-files
	$(DENDRA) synth $(HTM)/htm.yaml --board icebreaker -o $(HTM)/icebreaker
	$(DENDRA) verify $(HTM)/htm.yaml $(HTM)/htm.spk --on ref,gates --ticks 200
