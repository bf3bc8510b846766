package main

import (
	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

// saturationSink says after a run how much state was cut to its width.
func saturationSink(cmd *cobra.Command, job sim.Job) sink {
	var first spike.Event
	var total int
	return sink{
		func(_ int64, trace *spike.Trace) error {
			if total == 0 && len(trace.Saturations) > 0 {
				first = trace.Saturations[0]
			}
			total += len(trace.Saturations)
			return nil
		},
		func() error {
			if total > 0 {
				cmd.PrintErrf("LIF state saturated %s, first in %s at tick %d: raise its bits, lower its scale, or give it a floor\n",
					count(total, "time"), job.Network.MembraneNames()[first.Line()], first.Tick())
			}
			return nil
		},
	}
}

// remarkOnSaturation is saturationSink for a board that tells no more than a count.
func remarkOnSaturation(cmd *cobra.Command, stats sim.Stats) {
	if stats.SaturatedTicks > 0 {
		cmd.PrintErrf("LIF state saturated in %s: the same input --on emu shows where\n", count(stats.SaturatedTicks, "tick"))
	}
}
