package main

import (
	"cmp"
	"os"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/internal/progress"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
)

func readerFor(network *model.Flat) *spike.Reader {
	return spike.NewReader(network.Tick, network.Inputs, network.Sensor)
}

// inputFlags say what a spike file leaves open.
type inputFlags struct {
	unit   spike.TimeUnit
	format spike.Format
}

func (f *inputFlags) register(cmd *cobra.Command) {
	cmd.Flags().Var(&f.unit, "time-unit", "the unit of INPUT's times if it states none: s, ms, us, ns or tick")
	cmd.Flags().Var(&f.format, "input-format", "nmnist or csv, if INPUT's name would mislead; other formats are recognised")
}

// read reads INPUT, which is standard input if its name is "-". The caller closes the recording.
func (f *inputFlags) read(cmd *cobra.Command, reader *spike.Reader, name string) (*spike.Recording, error) {
	reader.Unit, reader.Format = f.unit, f.format
	if name == "-" {
		return reader.Read(cmd.InOrStdin(), "standard input")
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	size := int64(-1)
	if info, err := file.Stat(); err == nil && info.Size() > 0 {
		size = info.Size()
	}
	bar := progress.Start("reading", size)
	defer bar.Close()
	return reader.Read(watchedFile{file, bar}, name)
}

// A watchedFile moves a progress bar as it is read.
type watchedFile struct {
	*os.File
	bar *progress.Bar
}

func (f watchedFile) Read(data []byte) (int, error) {
	n, err := f.File.Read(data)
	f.bar.Add(int64(n))
	return n, err
}

func (f watchedFile) ReadAt(data []byte, offset int64) (int, error) {
	n, err := f.File.ReadAt(data, offset)
	f.bar.Add(int64(n))
	return n, err
}

// printNotes says what reading a file has changed or left out.
func printNotes(cmd *cobra.Command, input *spike.Recording) {
	for _, note := range input.Notes {
		cmd.PrintErrln(note)
	}
	remarkOnMerged(cmd, input.Merged)
}

func remarkOnMerged(cmd *cobra.Command, rows int64) {
	if rows > 0 {
		cmd.PrintErrf("merged %s that fell on the same input and tick as another\n", count(rows, "input row"))
	}
}

// spikeFileFlags name a spike file to write.
type spikeFileFlags struct {
	output string
	format spike.Format
}

func (f *spikeFileFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVarP(&f.output, "output", "o", "", "write the spikes to `FILE` (.csv, .spk, .npy or .npz; .gz packs it) instead of standard output")
	cmd.Flags().Var(&f.format, "output-format", "csv, spk, npy, npz or nmnist (default: by the file's name, or else csv)")
}

func (f *spikeFileFlags) create(out *outputs, legend spike.Legend) (*spike.Writer, error) {
	file, err := out.create(f.output, os.Stdout)
	if err != nil {
		return nil, err
	}
	named, gzipped := spike.FormatOf(f.output)
	w, err := cmp.Or(f.format, named).NewWriter(file, gzipped, legend)
	if err == nil {
		out.scratch = append(out.scratch, w)
	}
	return w, err
}
