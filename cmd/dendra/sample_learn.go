package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/internal/apps/boltzmann"
)

// trainingFlags are the flags of sample --learn.
type trainingFlags struct {
	data, saveModel string
	hidden, steps   wholeFlag
}

// A learnReport says how well a machine fits its data.
type learnReport struct {
	Rows        int      `json:"rows"`
	Hidden      int      `json:"hidden"`
	Steps       int      `json:"steps"`
	Divergence  *float64 `json:"kl,omitempty"`
	Independent float64  `json:"kl_independent"`
}

func (f *trainingFlags) register(cmd *cobra.Command) {
	const mostSteps = 1_000_000
	f.hidden.most, f.steps.most = boltzmann.MaxLearnedUnits-1, mostSteps
	flags := cmd.Flags()
	flags.StringVar(&f.data, "learn", "", "first fit the machine to the rows of zeros and ones in `FILE`")
	flags.Var(&f.hidden, "hidden", "give the learnt machine N units beyond the data's (default 0)")
	flags.Var(&f.steps, "steps", fmt.Sprintf("learn in N steps (default %d)", boltzmann.Steps))
	flags.StringVar(&f.saveModel, "save-model", "", "write the machine to `FILE` as CSV")
}

func (f *trainingFlags) learn(cmd *cobra.Command, m *boltzmann.Machine, data *boltzmann.Data, seed uint64) (*learnReport, error) {
	r := &learnReport{Rows: len(data.Rows), Hidden: len(m.Names) - len(data.Names), Steps: int(f.steps.or(boltzmann.Steps))}
	if err := data.Learn(cmd.Context(), m, r.Steps, seed); err != nil {
		return nil, fmt.Errorf("--learn: %w", err)
	}
	r.Independent, r.Divergence = *data.Divergence(data.Independent()), data.Divergence(m)
	cmd.PrintErrf("learnt %s from %s in %s\n", count(len(m.Names), "unit"), count(r.Rows, "row"), count(r.Steps, "step"))
	if r.Divergence == nil {
		cmd.PrintErrln("the machine is too large to measure its KL divergence from the data")
	}
	return r, nil
}
