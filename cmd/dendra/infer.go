package main

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/internal/apps/bayes"
	"github.com/dendra-hw/dendra/internal/apps/factor"
	"github.com/dendra-hw/dendra/internal/apps/gibbs"
)

type inferCommand struct{ chainFlags }

// byValue holds a number for each variable and value.
type byValue map[string]map[string]float64

// An inferReport is the posterior marginals.
type inferReport struct {
	Marginals byValue `json:"marginals"`
	Errors    byValue `json:"errors"`
	Exact     byValue `json:"exact,omitempty"`
	chainReport
}

func newInfer() *cobra.Command {
	var c inferCommand
	cmd := &cobra.Command{
		Use:   "infer FILE.bif [--given VAR=VALUE]...",
		Short: "Find a Bayesian network's posterior marginals by sampling with spiking neurons",
		Example: "  dendra infer asia.bif --given asia=yes --given dysp=yes\n" +
			"  dendra infer asia.bif --given xray=yes --on verilator --save asia.yaml --json",
		Args: arguments(1, 1),
		RunE: c.run,
	}
	c.register(cmd)
	return cmd
}

func (c *inferCommand) run(cmd *cobra.Command, args []string) error {
	run, err := c.start(cmd, args)
	if err != nil {
		return err
	}
	defer run.discard()
	posterior, err := c.posterior(cmd, args[0])
	if err != nil {
		return err
	}
	result, chains, err := c.draw(cmd, run, posterior, gibbs.Options{})
	if errors.Is(err, factor.ErrImpossible) {
		return fmt.Errorf("%w: %s has probability 0 in %s", err, strings.Join(c.given, " with "), args[0])
	} else if err != nil {
		return err
	}
	if err := run.commit(); err != nil {
		return err
	}
	chains.remark(cmd)
	if !c.json {
		return c.print(run.reportTo(cmd), posterior.Variables, result)
	}
	report := inferReport{byValue{}, byValue{}, byValue{}, chains}
	for v, variable := range posterior.Variables {
		report.Marginals.set(variable, result.Marginals[v].P)
		if report.Errors.set(variable, result.Marginals[v].Error); c.exact {
			report.Exact.set(variable, result.Exact.Marginals[v])
		}
	}
	return writeJSON(run.reportTo(cmd), report)
}

func (c *inferCommand) posterior(cmd *cobra.Command, path string) (*factor.Model, error) {
	file, name, err := openInput(cmd, path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	network, err := bayes.Read(file, name)
	if err != nil {
		return nil, err
	}
	evidence, err := c.evidence(network.Variables)
	if err != nil {
		return nil, err
	}
	return network.Given(evidence), nil
}

func (b byValue) set(variable factor.Variable, numbers []float64) {
	b[variable.Name] = map[string]float64{}
	for value, name := range variable.Values {
		b[variable.Name][name] = numbers[value]
	}
}

func (c *inferCommand) print(w io.Writer, variables []factor.Variable, result *gibbs.Result) error {
	table := columns(w)
	for v, variable := range variables {
		for value, name := range variable.Values {
			fmt.Fprintf(table, "%s\t%s\t", variable.Name, name)
			printEstimate(table, result, v, value, c.exact)
		}
	}
	return table.Flush()
}
