include Makefile

.PHONY: fuzz-parsers dist installed portable

FUZZTIME ?= 10m
PLATFORMS ?= $(foreach system,linux darwin windows,$(system)/amd64 $(system)/arm64)

# Every Go fuzz test, or those that match FUZZERS, for FUZZTIME each.
fuzz-parsers:
	tools/fuzz.sh $(FUZZTIME) '$(FUZZERS)' $(FUZZFLAGS)

dist:
	$(REQUIRE) zip
	tools/dist.sh $(PLATFORMS)

# The main job outside the checkout, from this machine's archive and from a git URL.
installed:
	$(REQUIRE) $(SIMULATORS) git
	tools/dist.sh $$(go env GOHOSTOS)/$$(go env GOHOSTARCH)
	tools/installed.sh

# The tests of all that runs the emulator, with its vector kernels switched off as on any other processor.
portable: test-tools
	GODEBUG=cpu.avx2=off,cpu.avx512f=off go test -count=1 -timeout 30m $(or $(PACKAGES),./...)
