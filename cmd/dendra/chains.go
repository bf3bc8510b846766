package main

import (
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/internal/apps/factor"
	"github.com/dendra-hw/dendra/internal/apps/gibbs"
)

// chainFlags are the flags that sample and infer share.
type chainFlags struct {
	stochasticFlags
	given        []string
	largestGroup wholeFlag
	exact        bool
}

func (f *chainFlags) register(cmd *cobra.Command) {
	f.stochasticFlags.register(cmd, "until the error bars are about 0.003")
	f.largestGroup.most = gibbs.MaxGroup
	flags := cmd.Flags()
	flags.StringArrayVar(&f.given, "given", nil, "evidence, as `VAR=VALUE`; repeat it for each variable")
	flags.BoolVar(&f.exact, "exact", false, "show the exact marginals beside the sampled ones")
	flags.Var(&f.largestGroup, "largest-group",
		fmt.Sprintf("the most neurons in a group that draws several variables; 0 draws each alone (default %d)", gibbs.MaxGroup))
}

// A chainReport says how sample or infer came by its answer.
type chainReport struct {
	Given       map[string]string `json:"given"`
	Backend     string            `json:"backend"`
	Seed        uint64            `json:"seed"`
	Ticks       int64             `json:"ticks"`
	Chains      int               `json:"chains"`
	Samples     int64             `json:"samples"`
	Independent int64             `json:"effective_samples"`
	Checked     bool              `json:"checked_against_exact"`
	Neurons     int               `json:"neurons"`
	Synapses    int               `json:"synapses"`
	Period      int64             `json:"period"`
	Groups      [][]string        `json:"groups,omitempty"`
}

func (f *chainFlags) evidence(variables []factor.Variable) (factor.State, error) {
	evidence, err := factor.Observe(variables, f.given)
	if err != nil {
		return nil, fmt.Errorf("--given: %w", err)
	}
	return evidence, nil
}

// draw samples a model, and saves the network that did so.
func (f *chainFlags) draw(cmd *cobra.Command, r *stochasticRun, m *factor.Model, options gibbs.Options) (*gibbs.Result, chainReport, error) {
	if f.exact {
		if _, err := m.Eliminate(); errors.Is(err, factor.ErrTooLarge) {
			return nil, chainReport{}, fmt.Errorf("--exact: %w", err)
		}
	}
	options.Backend, options.Seed, options.Ticks = r.backend, r.seed, r.ticks
	options.LargestGroup = max(1, int(f.largestGroup.or(gibbs.MaxGroup)))
	result, err := gibbs.Sample(cmd.Context(), m, options)
	if err != nil {
		return nil, chainReport{}, err
	}
	report := chainReport{
		Given: map[string]string{}, Backend: r.backend.Name(), Seed: r.seed, Ticks: result.Ticks, Chains: result.Chains,
		Samples: result.Samples, Independent: int64(float64(result.Samples) / result.Memory()), Checked: result.Exact != nil,
	}
	for v, value := range m.Evidence {
		if value != factor.Unknown {
			report.Given[m.Variables[v].Name] = m.Variables[v].Values[value]
		}
	}
	if result.Rough {
		cmd.PrintErrln("the run reached its default limit, so the error bars are wider than usual: more --ticks narrow them")
	}
	c := result.Circuit
	if c == nil && r.network != nil {
		return nil, report, errors.New("--save: every variable has just one likely value, so there is no network")
	} else if c == nil {
		return result, report, nil
	}
	report.Neurons, report.Synapses, report.Period, report.Groups = len(c.Network.Neurons), c.Synapses(), c.Period, c.Groups()
	return result, report, r.save(c.Network)
}

func (r chainReport) remark(cmd *cobra.Command) {
	if r.Neurons == 0 {
		cmd.PrintErrln("every variable has just one likely value, so no network was run")
		return
	}
	cmd.PrintErrf("ran %s and %s for %s on %s: %s, worth %d independent ones; ± is a 95%% interval\n",
		count(r.Neurons, "neuron"), count(r.Synapses, "synapse"), count(r.Ticks, "tick"), r.Backend, count(r.Samples, "sample"), r.Independent)
	var groups []string
	for _, group := range r.Groups {
		groups = append(groups, "("+factor.Listed(group)+")")
	}
	if groups != nil {
		cmd.PrintErrln("drawn together:", factor.Listed(groups))
	}
	if !r.Checked {
		cmd.PrintErrln("the model is too large for an exact check: a mode that no chain came near would go unnoticed")
	}
}

// printEstimate ends a row of a table with a value's probability. It rounds the error up.
func printEstimate(w io.Writer, result *gibbs.Result, v, value int, exact bool) {
	m := result.Marginals[v]
	if m.Error[value] == 0 {
		fmt.Fprintf(w, "%.4f\tgiven", m.P[value])
	} else {
		fmt.Fprintf(w, "%.4f\t± %.4f", m.P[value], math.Ceil(m.Error[value]*1e4)/1e4)
	}
	if exact {
		fmt.Fprintf(w, "\texact %.4f", result.Exact.Marginals[v][value])
	}
	fmt.Fprintln(w)
}
