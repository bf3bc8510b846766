package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/internal/apps/factor"
	"github.com/dendra-hw/dendra/internal/apps/gibbs"
)

const untilPrecise = "until chance moves no marginal by more than about 0.0025"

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

func observe(variables []factor.Variable, given []string) (factor.State, error) {
	evidence, err := factor.Observe(variables, given)
	if err != nil {
		return nil, fmt.Errorf("--given: %w", err)
	}
	return evidence, nil
}

// sample samples a model, and saves the network that did so.
func (r *samplingRun) sample(cmd *cobra.Command, m *factor.Model, options gibbs.Options) (*gibbs.Result, chainReport, error) {
	options.Backend, options.Seed, options.Ticks = r.backend, r.seed, r.ticks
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
	for _, group := range r.Groups {
		cmd.PrintErrln("drawn together:", strings.Join(group, ", "))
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

// checkExact refuses --exact before the run, if it is out of reach.
func checkExact(m *factor.Model, wanted bool) error {
	if !wanted {
		return nil
	}
	_, err := m.Eliminate()
	if errors.Is(err, factor.ErrTooLarge) {
		return fmt.Errorf("--exact: %w", err)
	}
	return nil
}

// openInput opens a file or standard input, and returns the name that messages give it.
func openInput(cmd *cobra.Command, path string) (io.ReadCloser, string, error) {
	if path == "-" {
		return io.NopCloser(cmd.InOrStdin()), "standard input", nil
	}
	file, err := os.Open(path)
	return file, path, err
}
