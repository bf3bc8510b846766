package main

import (
	"encoding/csv"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/internal/table"
	"github.com/dendra-hw/dendra/model"
)

func newInspect() *cobra.Command {
	var flags designFlags
	var synapses, sampling bool
	var statePath string
	cmd := &cobra.Command{
		Use:     "inspect NETWORK",
		Short:   "Print the integers that a network's LIF somas, sampling somas or synapses have become, as CSV",
		Example: "  dendra inspect lif\n  dendra inspect net.yaml --synapses > synapses.csv",
		Args:    arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			network, err := flags.load(cmd, args[0])
			if err != nil {
				return err
			}
			var state *model.State
			if statePath != "" {
				if state, err = readState(statePath, network.Network); err != nil {
					return err
				}
				synapses, network.Network.Synapses = true, network.Network.Learned(state)
			}
			rows := csv.NewWriter(cmd.OutOrStdout())
			switch {
			case network.Network.Memory != nil && state == nil:
				return fmt.Errorf(`%s is a sequence memory, which starts with no synapses: give --state what "dendra run --save" wrote`, args[0])
			case network.Network.Memory != nil:
				listPermanences(rows, network.Network, state.Memory)
			case synapses:
				listSynapses(rows, network.Network)
			case len(network.Network.Arbiters) > 0 && (sampling || len(network.Network.Membranes) == 0):
				listSamplers(rows, network.Network)
			case sampling:
				return fmt.Errorf("%s has no sampling soma", args[0])
			case len(network.Network.Membranes) == 0:
				return fmt.Errorf("%s has no LIF soma and no sampling soma: --synapses lists its synapses", args[0])
			default:
				listMembranes(rows, network.Network)
			}
			rows.Flush()
			return rows.Error()
		},
	}
	cmd.Flags().BoolVar(&synapses, "synapses", false, "list the synapses")
	cmd.Flags().BoolVar(&sampling, "sampling", false, "list the sampling somas, also if there are LIF somas")
	cmd.Flags().StringVar(&statePath, "state", "", "list the synapses, with the weights that they have in the saved state `FILE`")
	cmd.MarkFlagsMutuallyExclusive("sampling", "synapses")
	cmd.MarkFlagsMutuallyExclusive("sampling", "state")
	return cmd
}

func whole(n int32) string { return strconv.Itoa(int(n)) }

// exactly writes a fraction with a power of two below the line, in its lowest terms.
func exactly(numerator, denominator int32) string {
	for numerator%2 == 0 && denominator > 1 {
		numerator, denominator = numerator/2, denominator/2
	}
	if denominator == 1 {
		return whole(numerator)
	}
	return whole(numerator) + "/" + whole(denominator)
}

func listMembranes(rows *csv.Writer, f *model.Flat) {
	_ = rows.Write([]string{"neuron", "scale", "bits", "decay", "decay_syn", "bias", "threshold", "reset", "floor", "refractory"})
	for _, m := range f.Membranes {
		threshold, reset, floor := whole(m.Threshold), whole(m.Reset), ""
		if m.Threshold == model.Never {
			threshold = "never"
		}
		if m.Subtract {
			reset = "subtract " + reset
		}
		if m.Floored {
			floor = whole(m.Floor)
		}
		neuron := f.Neurons[m.Neuron]
		_ = rows.Write([]string{
			table.Cell(neuron.Name), strconv.FormatFloat(m.Scale, 'f', -1, 64), whole(int32(m.Bits)), exactly(m.Decay, model.NoDecay),
			exactly(m.CurrentDecay, model.NoDecay), whole(m.Bias), threshold, reset, floor, whole(f.Nodes[neuron.Soma].Length),
		})
	}
}

func listSamplers(rows *csv.Writer, f *model.Flat) {
	_ = rows.Write([]string{"neuron", "scale", "bias", "arbiter", "rests", "period", "phase", "hold_ticks", "ordinal"})
	for i, a := range f.Arbiters {
		for member, neuron := range f.Neurons[a.First : a.First+a.Size] {
			soma := &f.Nodes[neuron.Soma]
			_ = rows.Write([]string{
				table.Cell(neuron.Name), strconv.FormatFloat(f.Schedule.Scale, 'f', -1, 64), whole(int32(-soma.Threshold)), strconv.Itoa(i),
				strconv.FormatBool(a.Rests), whole(f.Schedule.Period), whole(a.Phase), whole(soma.Length), whole(a.Ordinal + int32(member)),
			})
		}
	}
}

func listSynapses(rows *csv.Writer, f *model.Flat) {
	_ = rows.Write([]string{"source", "target", "weight", "delay", "pulse", "probability", "shunt"})
	for node, s := range f.AllSynapses() {
		_ = rows.Write([]string{
			table.Cell(f.SourceName(s.Source)), table.Cell(f.NodeName(node)), whole(s.Weight), whole(s.Delay), whole(s.Pulse),
			exactly(s.Chance, model.Certain), strconv.FormatBool(s.Shunt),
		})
	}
}

func listPermanences(rows *csv.Writer, f *model.Flat, s *model.MemoryState) {
	_ = rows.Write([]string{"source", "target", "permanence", "connected", "age"})
	segments := f.SegmentNames()
	for i, permanence := range s.Permanences {
		if segment := i / int(f.Memory.Synapses); permanence > 0 {
			_ = rows.Write([]string{
				table.Cell(f.SourceName(s.Sources[i])), table.Cell(segments[segment]), whole(int32(permanence)),
				strconv.FormatBool(int32(permanence) >= f.Memory.Connected), whole(int32(s.Ages[segment])),
			})
		}
	}
}
