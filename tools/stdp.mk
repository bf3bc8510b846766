# The long checks of STDP. Each fails if its figure is missed.
include Makefile

STDP := bin/stdp

.PHONY: stdp stdp-criterion stdp-verilator stdp-bitstream stdp-files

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
