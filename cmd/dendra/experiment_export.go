package main

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/internal/apps/experiment"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
)

// exportFiles writes NAME.yaml and NAME.spk.
func (c *experimentCommand) exportFiles(cmd *cobra.Command, e experiment.Experiment) error {
	if e.Export == nil {
		return usageError(cmd, fmt.Errorf("--export: the experiment %s has no one network to write", e.Name))
	}
	text, input := e.Export(c.seed.or(1))
	networkPath, spikes := filepath.Join(c.export, e.Name+".yaml"), spikeFileFlags{output: filepath.Join(c.export, e.Name+".spk")}
	network, _, err := model.Load(text, networkPath)
	if err := cmp.Or(err, makeFolderFor(networkPath)); err != nil {
		return err
	}
	var out outputs
	defer out.discard()
	file, err := out.create(networkPath, nil)
	if err != nil {
		return err
	}
	rows, err := spikes.create(&out, spike.Legend{Tick: network.Tick, Heading: spike.InputHeading, Names: network.Inputs})
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	if err := cmp.Or(err, rows.Write(input), rows.Flush()); err != nil {
		return err
	}
	cmd.PrintErrf("wrote %s and %s\n", networkPath, spikes.output)
	return out.commit()
}
