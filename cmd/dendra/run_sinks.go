package main

import (
	"cmp"
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	page "github.com/dendra-hw/dendra/internal/report"
	"github.com/dendra-hw/dendra/internal/report/plot"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
	"github.com/dendra-hw/dendra/sim/wave"
)

// sinkFlags name the files that a run's results go to.
type sinkFlags struct {
	spikes              spikeFileFlags
	state               stateFlags
	plateaus, vcd, plot string
}

func (c *sinkFlags) register(cmd *cobra.Command) {
	c.spikes.register(cmd)
	c.state.register(cmd)
	cmd.Flags().StringVar(&c.plateaus, "plateaus", "", "write the plateaus to `FILE`")
	cmd.Flags().StringVar(&c.vcd, "vcd", "", "write a waveform to `FILE`, and a GTKWave save file beside it")
	cmd.Flags().StringVar(&c.plot, "plot", "", "draw the inputs, plateaus and spikes in `FILE` (.svg or .png)")
}

func (c *sinkFlags) needPlateaus() bool {
	return c.plateaus != "" || c.vcd != "" || c.plot != "" || c.state.states != ""
}

func (c *sinkFlags) needState() bool { return c.needPlateaus() || c.state.potentials != "" }

// observe has a job trace what the files need.
func (c *sinkFlags) observe(job *sim.Job) error {
	job.Plateaus, job.Saturations = c.needPlateaus(), true
	every, err := c.state.interval(*job)
	if c.state.potentials != "" {
		job.SampleEvery = every
	} else if c.vcd != "" {
		job.SampleEvery = 1
	}
	return err
}

// checkStreams refuses files that would be written into each other. Plateaus may follow the spikes.
func (c *sinkFlags) checkStreams() error {
	isStream := func(path string) bool { return path == "-" || path == "/dev/stdout" }
	taken := isStream(cmp.Or(c.spikes.output, "-")) || isStream(c.plateaus)
	for _, path := range []string{c.vcd, c.state.potentials, c.state.states} {
		if isStream(path) && taken {
			return errors.New("--vcd, --potentials and --states need standard output to themselves: give -o and the others a file")
		}
		taken = taken || isStream(path)
	}
	return nil
}

func (c *sinkFlags) open(out *outputs, job sim.Job) (sinks []sink, err error) {
	if err := c.checkStreams(); err != nil {
		return nil, err
	}
	for _, open := range []func(*outputs, sim.Job) (sink, error){
		c.spikeSink, c.plateauSink, c.state.potentialSink, c.state.stateSink, c.waveSink, c.plotSink,
	} {
		s, err := open(out, job)
		if err != nil {
			return nil, err
		}
		if s.take != nil {
			sinks = append(sinks, s)
		}
	}
	return sinks, nil
}

// A sink turns a run's results into one of its files. It is empty if that file is not wanted.
type sink struct {
	take   func(until int64, trace *spike.Trace) error
	finish func() error
}

func (c *sinkFlags) spikeSink(out *outputs, job sim.Job) (sink, error) {
	rows, err := c.spikes.create(out, spike.Legend{Tick: job.Network.Tick, Heading: spike.NeuronHeading, Names: job.Network.OutputNames()})
	if err != nil {
		return sink{}, err
	}
	return sink{func(_ int64, trace *spike.Trace) error { return rows.Write(trace.Spikes) }, rows.Flush}, nil
}

func (c *sinkFlags) plateauSink(out *outputs, job sim.Job) (sink, error) {
	file, err := out.csv(c.plateaus, "plateaus", nil)
	if file == nil {
		return sink{}, err
	}
	table := spike.NewPlateauTable(job.Network.SegmentNames())
	out.scratch = append(out.scratch, table)
	return sink{
		func(_ int64, trace *spike.Trace) error { return table.Add(trace.Edges) },
		func() error { return table.WriteCSV(file, job.Ticks) },
	}, nil
}

func (c *sinkFlags) waveSink(out *outputs, job sim.Job) (sink, error) {
	file, err := out.text(c.vcd, nil)
	if file == nil {
		return sink{}, err
	}
	w, player := wave.NewWriter(file, job.Network, "neurons"), job.Input.Play()
	if path := wave.SavePath(c.vcd); c.vcd != "-" && filepath.Dir(path) != "/dev" && wave.Replaceable(path) {
		save, err := out.create(path, nil)
		if err == nil {
			_, err = save.Write(w.SaveFile(filepath.Base(c.vcd)))
		}
		if err != nil {
			return sink{}, err
		}
	}
	w.Begin(0, nil)
	w.Sample(0, job.SampleEvery)
	return sink{
		func(until int64, trace *spike.Trace) error {
			input, err := player.Next(until)
			return cmp.Or(err, w.Write(until, input.Spikes, trace))
		},
		func() error { return w.End(job.Ticks) },
	}, nil
}

func (c *sinkFlags) plotSink(out *outputs, job sim.Job) (sink, error) {
	if c.plot == "" {
		return sink{}, nil
	}
	format, err := plot.FormatOf(c.plot)
	if err != nil {
		return sink{}, err
	}
	file, err := out.create(c.plot, nil)
	if err != nil {
		return sink{}, err
	}
	picture, player := page.NewPicture(job.Network, job.Ticks), job.Input.Play()
	return sink{
		func(until int64, trace *spike.Trace) error {
			input, err := player.Next(until)
			picture.Add(input.Spikes, trace)
			return err
		},
		func() error { return picture.Write(file, format) },
	}, nil
}
