package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/sim"
	"github.com/dendra-hw/dendra/sim/directed"
)

type recordCommand struct {
	jobFlags
	output string
	json   bool
}

func newRecord() *cobra.Command {
	var c recordCommand
	cmd := &cobra.Command{
		Use:   "record NETWORK [INPUT] -o FILE.vec",
		Short: "Save a golden vector: the network, a stimulus and the reference's results",
		Long: `Record runs the reference and saves all that "dendra test" needs. Without INPUT, even for an example, it builds
a stimulus that takes every node and synapse to the edges of its rules, and reports what it reached.`,
		Example: "  dendra record net.yaml -o vectors/directed.vec\n  dendra record net.yaml input.csv -o vectors/field.vec",
		Args:    arguments(1, 2),
		RunE:    c.run,
	}
	c.register(cmd)
	c.learning.register(cmd)
	cmd.Flags().StringVarP(&c.output, "output", "o", "", "save the vector to `FILE`")
	cmd.Flags().BoolVar(&c.json, "json", false, "print the report as JSON")
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	return cmd
}

type recordReport struct {
	Ticks    int64               `json:"ticks"`
	Inputs   int                 `json:"input_spikes"`
	Spikes   int                 `json:"spikes"`
	Plateaus int64               `json:"plateaus"`
	CutShort bool                `json:"cut_short"`
	Coverage []directed.Coverage `json:"coverage,omitempty"`
}

func (c *recordCommand) run(cmd *cobra.Command, args []string) error {
	network, err := c.load(cmd, args[0])
	if err != nil {
		return err
	}
	vector, stimulus, err := c.record(cmd, network, args)
	if err != nil {
		return err
	}
	data, err := vector.Encode()
	if err != nil {
		return err
	}
	if err := makeFolderFor(c.output); err != nil {
		return err
	}
	if err := writeOutput(c.output, data, append(args, c.learning.resume)); err != nil || c.output == "-" {
		return err
	}
	report := recordReport{vector.Ticks, len(vector.Input), len(vector.Spikes), vector.Plateaus(), stimulus.CutShort, stimulus.Coverage}
	if c.json {
		return writeJSON(cmd.OutOrStdout(), report)
	}
	return report.print(cmd.OutOrStdout())
}

// record runs the reference on NETWORK [INPUT]. The stimulus is empty if there is an INPUT.
func (f *jobFlags) record(cmd *cobra.Command, network loaded, args []string) (*sim.Vector, *directed.Stimulus, error) {
	network.example = nil
	job, err := f.jobOn(cmd, network, args)
	stimulus := new(directed.Stimulus)
	if err == nil && job.Input == nil {
		stimulus, err = f.direct(cmd, &job, directed.Thorough)
	}
	if err != nil {
		return nil, nil, err
	}
	defer job.Input.Close()
	vector, err := sim.Record(cmd.Context(), job)
	if err == nil && vector.Silent() {
		err = errSilent(job.Ticks)
	}
	return vector, stimulus, err
}

func (r recordReport) print(out io.Writer) error {
	const mostRows = 50
	table := columns(out)
	var points, reached, seen, rows int
	for _, c := range r.Coverage {
		points, reached, seen = points+c.Points, reached+c.Reached, seen+c.Seen
		if len(r.Coverage) > mostRows && c.Reached == c.Points {
			continue
		}
		if rows++; rows <= mostRows {
			fmt.Fprintf(table, "%s\t%d of %d points\n", c.Node, c.Reached, c.Points)
			for _, missed := range c.Missed {
				fmt.Fprintf(table, "\tnot reached: %s\n", missed)
			}
			for _, unseen := range c.Unseen {
				fmt.Fprintf(table, "\tnot seen at the soma: %s\n", unseen)
			}
		}
	}
	if rows > mostRows {
		fmt.Fprintf(table, "and %s with points not reached; --json lists them\n", count(rows-mostRows, "more node"))
	}
	if seen > 0 {
		fmt.Fprintf(table, "reached %d of %d points; a mistake at %d of them was seen to change the results\n", reached, points, seen)
	} else if points > 0 {
		fmt.Fprintf(table, "reached %d of %d points\n", reached, points)
	}
	if r.CutShort {
		fmt.Fprintln(table, "the stimulus ran out of ticks; --ticks allows more")
	}
	fmt.Fprintf(table, "recorded %s and %s over %s\n", count(r.Spikes, "spike"), count(r.Plateaus, "plateau"), count(r.Ticks, "tick"))
	return table.Flush()
}
