# The figures in the manual. A target that has a goal fails if it is missed.

.PHONY: bench scale area cores bench-spikes bench-classifier bench-score cosim-speed experiments bench-link inference \
	tsp sampling stdp stdp-files stdp-criterion stdp-verilator stdp-bitstream htm htm-files htm-accuracy htm-speed \
	htm-verilator htm-bitstream

bench:
	$(REQUIRE) $(SIMULATORS) python3-brian
	go run ./internal/bench $(WORKLOADS)

scale: build
	$(REQUIRE) $(SIMULATORS)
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

bench-link:
	go test ./sim -run '^$$' -bench SpikesIntoACore -benchtime 5x

# Sampling

inference: data
	go test ./internal/apps/gibbs -count 1 -v -run Figure -rounds 16 -cases 2
	go test ./internal/apps/boltzmann -count 1 -v -run Figure

tsp: build data
	go run ./internal/apps/tsp/bench $(DENDRA) "$(DATA)/tsp"

SAMPLED := bin/sampling

# A sampler, ASIA and a small tour: bit-exact on both simulators, a bitstream, and the speeds in docs/sampling.md.
# It fails if a goal is missed.
sampling: build data
	$(REQUIRE) $(SIMULATORS) $(SYNTHESIS)
	rm -rf $(SAMPLED) && mkdir -p $(SAMPLED)
	go run ./internal/bench -strict -save $(SAMPLED) sampler asia asia-given tour
	for network in $(SAMPLED)/*.yaml; do $(DENDRA) verify $$network --on ref,emu,icarus,verilator --ticks 2000 || exit; done
	for name in asia asia-given; do $(DENDRA) synth $(SAMPLED)/$$name.yaml --board icebreaker -o $(SAMPLED)/$$name || exit; done

# Learning

STDP := bin/stdp

stdp: stdp-criterion stdp-verilator stdp-bitstream

stdp-files: build
	$(DENDRA) experiment stdp --export $(STDP)

# These seeds had no part in the choice of the constants.
stdp-criterion: stdp-files
	$(DENDRA) experiment stdp --seed 1001 --runs 100 --json > $(STDP)/runs.json
	awk '/"successes"/ { met = $$2 + 0 } /"median_selective/ { median = $$2 + 0 } \
	  END { print met " of 100 runs, selective after " median " s"; exit !(met >= 96 && median <= 8) }' $(STDP)/runs.json

stdp-verilator: stdp-files
	for on in emu verilator; do $(DENDRA) run $(STDP)/stdp.yaml $(STDP)/stdp.spk --ticks 40000 --on $$on \
	  -o $(STDP)/$$on.csv --save $(STDP)/$$on.state --stats $(STDP)/$$on.json || exit; done
	test $$(wc -l < $(STDP)/emu.csv) -gt 100
	cmp $(STDP)/emu.csv $(STDP)/verilator.csv
	cmp $(STDP)/emu.state $(STDP)/verilator.state
	awk '/"sim_seconds"/ { seconds = $$2 + 0 } END { print seconds " s on the emulator"; exit !(0 < seconds && seconds < 1) }' $(STDP)/emu.json

stdp-bitstream: stdp-files
	$(DENDRA) synth $(STDP)/stdp.yaml --board icebreaker -o $(STDP)/icebreaker

HTM := bin/htm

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
