package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/spf13/cobra"
	"gonum.org/v1/gonum/stat"

	"github.com/dendra-hw/dendra/internal/apps/boltzmann"
	"github.com/dendra-hw/dendra/internal/apps/factor"
	"github.com/dendra-hw/dendra/internal/apps/gibbs"
)

type sampleCommand struct {
	chainFlags
	trainingFlags
	biases, output string
}

// A sampleReport is what the samples of a Boltzmann machine show.
type sampleReport struct {
	Units        []string           `json:"units"`
	Marginals    map[string]float64 `json:"marginals"` // each unit's probability of being 1
	Errors       map[string]float64 `json:"errors"`
	Exact        map[string]float64 `json:"exact,omitempty"`
	Distribution map[string]float64 `json:"distribution,omitempty"` // by state, with a digit for each unit
	Divergence   *float64           `json:"kl,omitempty"`
	Learning     *learnReport       `json:"learning,omitempty"`
	chainReport
}

func newSample() *cobra.Command {
	var c sampleCommand
	cmd := &cobra.Command{
		Use:   "sample [MODEL] [--learn DATA.csv]",
		Short: "Sample a Boltzmann machine with spiking neurons, or first learn one from data",
		Long: `Sample a Boltzmann machine with spiking neurons, or first learn one from data.

MODEL is a CSV or .npy table with a row and a column of weights for each unit, and a last column of biases.
A state z of zeros and ones has the odds exp(Σ bias[i] z[i] + Σ weight[i,j] z[i] z[j]), over pairs i < j.`,
		Example: "  dendra sample machine.csv -o samples.csv\n  dendra sample weights.npy --biases biases.npy --on verilator\n" +
			"  dendra sample --learn answers.csv --hidden 2 --save-model machine.csv",
		Args: arguments(0, 1),
		RunE: c.run,
	}
	c.chainFlags.register(cmd)
	c.trainingFlags.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&c.biases, "biases", "", "take the biases from `FILE`")
	flags.StringVarP(&c.output, "output", "o", "", "write the samples to `FILE` as CSV")
	return cmd
}

func (c *sampleCommand) checkUsage(args []string) error {
	switch {
	case c.data == "" && len(args) == 0:
		return errors.New("give a MODEL, or data to learn one from with --learn")
	case c.data == "" && (c.hidden.value != nil || c.steps.value != nil):
		return errors.New("--hidden and --steps go with --learn")
	case len(args) > 0 && c.hidden.value != nil:
		return errors.New("--hidden goes without a MODEL, whose units beyond the data's columns are hidden")
	case len(args) == 0 && c.biases != "":
		return errors.New("--biases goes with a MODEL")
	}
	return nil
}

func (c *sampleCommand) run(cmd *cobra.Command, args []string) error {
	if err := c.checkUsage(args); err != nil {
		return usageError(cmd, err)
	}
	run, err := c.start(cmd, slices.Concat(args, []string{c.biases, c.data}))
	if err != nil {
		return err
	}
	defer run.discard()
	sampleFile, sampleErr := run.csv(c.output, "samples", nil)
	early := outputs{inputs: run.inputs, paths: run.paths} // a learnt machine is kept even if its sampling fails
	defer early.discard()
	modelFile, modelErr := early.create(c.saveModel, nil)
	run.stdout = run.stdout || early.stdout
	if err := cmp.Or(sampleErr, modelErr); err != nil {
		return err
	}
	machine, data, err := c.load(cmd, args, run.seed)
	if err != nil {
		return err
	}
	evidence, err := c.evidence(machine.Variables())
	if err != nil {
		return err
	}
	report := sampleReport{Units: machine.Names}
	if data != nil {
		if report.Learning, err = c.learn(cmd, machine, data, run.seed); err != nil {
			return err
		}
	}
	if modelFile != nil {
		if err := machine.WriteCSV(modelFile); err != nil {
			return err
		}
	}
	if err := early.commit(); err != nil {
		return err
	}
	result, err := c.sample(cmd, run, machine.Given(evidence), sampleFile, &report)
	if err != nil {
		return err
	}
	if err := run.commit(); err != nil {
		return err
	}
	report.remark(cmd)
	if c.json {
		return writeJSON(run.reportTo(cmd), report)
	}
	return c.print(run.reportTo(cmd), report, result)
}

// load returns the machine to sample or to start learning from, and the data to learn, if any.
func (c *sampleCommand) load(cmd *cobra.Command, args []string, seed uint64) (m *boltzmann.Machine, data *boltzmann.Data, err error) {
	var files [3]*boltzmann.File
	for i, path := range []string{append(args, "")[0], c.biases, c.data} {
		if path == "" {
			continue
		}
		file, name, err := openInput(cmd, path)
		if err != nil && i == 0 && c.data != "" {
			return nil, nil, fmt.Errorf("%w\nwith --learn, MODEL is the machine to start from: --save-model writes the learnt one", err)
		} else if err != nil {
			return nil, nil, err
		}
		defer file.Close()
		files[i] = &boltzmann.File{Reader: file, Name: name}
	}
	weights, biases, rows := files[0], files[1], files[2]
	if rows != nil {
		if data, err = boltzmann.ReadData(*rows); err != nil {
			return nil, nil, err
		}
	}
	if weights == nil {
		return data.Start(int(c.hidden.or(0)), seed), data, nil
	}
	m, err = boltzmann.Read(*weights, biases)
	return m, data, err
}

func (c *sampleCommand) sample(cmd *cobra.Command, run *stochasticRun, m *factor.Model, sampleFile io.Writer, report *sampleReport) (result *gibbs.Result, err error) {
	options := gibbs.Options{CountStates: true}
	var spool *boltzmann.Spool
	if sampleFile != nil {
		if spool, err = boltzmann.NewSpool(); err != nil {
			return nil, err
		}
		defer spool.Close()
		options.Record = spool.Restart
	}
	if result, report.chainReport, err = c.draw(cmd, run, m, options); err != nil {
		return nil, err
	}
	report.fill(m, result, c.exact)
	if spool != nil {
		err = spool.WriteCSV(sampleFile, report.Units)
	}
	return result, err
}

func (r *sampleReport) fill(m *factor.Model, result *gibbs.Result, exact bool) {
	r.Marginals, r.Errors, r.Exact = map[string]float64{}, map[string]float64{}, map[string]float64{}
	for v, name := range r.Units {
		if r.Marginals[name], r.Errors[name] = result.Marginals[v].P[1], result.Marginals[v].Error[1]; exact {
			r.Exact[name] = result.Exact.Marginals[v][1]
		}
	}
	if result.Joint == nil {
		return
	}
	if divergence := stat.KullbackLeibler(result.Joint, m.Joint()); !math.IsInf(divergence, 0) {
		r.Divergence = new(max(divergence, 0))
	}
	r.Distribution = map[string]float64{}
	free, digits := factor.NewTable(m.Variables, m.Unobserved()...), make([]byte, len(r.Units))
	for v, value := range m.Evidence {
		digits[v] = byte('0' + value)
	}
	for index, values := range free.Cells() {
		for i, v := range free.Scope {
			digits[v] = byte('0' + values[i])
		}
		r.Distribution[string(digits)] = result.Joint[index]
	}
}

func (c *sampleCommand) print(w io.Writer, report sampleReport, result *gibbs.Result) error {
	table := columns(w)
	for v, name := range report.Units {
		fmt.Fprintf(table, "%s\t", name)
		printEstimate(table, result, v, 1, c.exact)
	}
	if l := report.Learning; l != nil && l.Divergence != nil {
		fmt.Fprintf(table, "KL divergence of the data from the learnt machine: %.4f nats, and from independent units: %.4f\n", *l.Divergence, l.Independent)
	}
	if report.Divergence != nil {
		fmt.Fprintf(table, "KL divergence of the samples from the exact distribution: %.6f nats\n", *report.Divergence)
	}
	return table.Flush()
}
