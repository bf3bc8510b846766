include Makefile

.PHONY: sampling

SAMPLED := bin/sampling

# A sampler, ASIA and a small tour: bit-exact on both simulators, a bitstream, and the speeds in docs/sampling.md.
# It fails if a goal is missed.
sampling: build
	@test -d "$(DENDRA_DATA)" || { echo "DENDRA_DATA must name the folder of public data" >&2; exit 1; }
	$(REQUIRE) $(SIMULATORS) $(SYNTHESIS)
	rm -rf $(SAMPLED) && mkdir -p $(SAMPLED)
	go run ./internal/bench -strict -save $(SAMPLED) sampler asia asia-given tour
	for network in $(SAMPLED)/*.yaml; do $(DENDRA) verify $$network --on ref,emu,icarus,verilator --ticks 2000 || exit; done
	for name in asia asia-given; do $(DENDRA) synth $(SAMPLED)/$$name.yaml --board icebreaker -o $(SAMPLED)/$$name || exit; done
