package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/internal/apps/experiment"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/rtl"
)

// exportFiles writes NAME.yaml and NAME.spk. Since the user chose neither name, they replace only an earlier export.
func (c *experimentCommand) exportFiles(cmd *cobra.Command, e experiment.Experiment) error {
	if e.Export == nil {
		return usageError(cmd, fmt.Errorf("--export: the experiment %s has no one network to write", e.Name))
	}
	text, input := e.Export(c.seed.or(1))
	stamped := rtl.Stamp(e.Name+".yaml", "#", text)
	networkPath, inputPath := filepath.Join(c.export, stamped.Name), filepath.Join(c.export, e.Name+".spk")
	files := []rtl.File{stamped}
	if _, err := os.Stat(networkPath); err != nil { // spikes carry no stamp, so the network's stands for both
		files = append(files, rtl.File{Name: filepath.Base(inputPath)})
	}
	if err := rtl.CheckOverwrite(c.export, files); err != nil {
		return fmt.Errorf("%w; move it away, or export to another folder", err)
	}
	network, _, err := model.Load(text, networkPath)
	if err := cmp.Or(err, makeFolderFor(networkPath)); err != nil {
		return err
	}
	var out outputs
	defer out.discard()
	file, fileErr := out.create(networkPath, nil)
	rows, rowsErr := out.inputSpikes(inputPath, network)
	if err := cmp.Or(fileErr, rowsErr); err != nil {
		return err
	}
	_, _ = file.Write(stamped.Text) // commit reports a failure
	if err := cmp.Or(rows.Write(input), rows.Flush()); err != nil {
		return err
	}
	cmd.PrintErrf("wrote %s and %s\n", networkPath, inputPath)
	return out.commit()
}
