package main

import (
	"bufio"
	"encoding/binary"
	"encoding/csv"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/dendra-hw/dendra/internal/npy"
	"github.com/dendra-hw/dendra/internal/table"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

// stateFlags name the files that show a run's state at regular ticks.
type stateFlags struct{ potentials, states, every string }

func (c *stateFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&c.potentials, "potentials", "", "sample the potentials of the LIF somas to `FILE` (.csv or .npy)")
	cmd.Flags().StringVar(&c.states, "states", "", "sample which segments are on to `FILE` (.csv or .npy)")
	cmd.Flags().StringVar(&c.every, "every", "", "sample after each `DURATION`, such as 10 or 5ms (default: each tick)")
}

// interval returns the ticks from one sample to the next.
func (c *stateFlags) interval(job sim.Job) (int64, error) {
	if c.every == "" {
		return 1, nil
	} else if c.potentials == "" && c.states == "" {
		return 0, errors.New("--every needs --potentials or --states")
	}
	ticks, err := model.Duration(c.every).In(job.Network.Tick)
	if err != nil {
		return 0, fmt.Errorf("--every: %w", err)
	}
	return int64(ticks), nil
}

func (c *stateFlags) potentialSink(out *outputs, job sim.Job) (sink, error) {
	if c.potentials == "" {
		return sink{}, nil
	}
	membranes := job.Network.Membranes
	if len(membranes) == 0 {
		return sink{}, errors.New("--potentials: the network has no LIF soma; --states samples the plateaus")
	}
	file, err := c.create(out, c.potentials, job, job.Network.MembraneNames(), npy.Type{Kind: npy.Float, Size: 8})
	if err != nil {
		return sink{}, err
	}
	values := make([]float64, len(membranes))
	return sink{func(_ int64, trace *spike.Trace) (err error) {
		for row := range slices.Chunk(trace.Potentials, len(membranes)) {
			for i, potential := range row {
				values[i] = float64(potential) / membranes[i].Scale
			}
			err = file.write(values)
		}
		return err
	}, file.Flush}, nil
}

func (c *stateFlags) stateSink(out *outputs, job sim.Job) (sink, error) {
	if c.states == "" {
		return sink{}, nil
	}
	names := job.Network.SegmentNames()
	if len(names) == 0 {
		return sink{}, errors.New("--states: the network has no segment")
	}
	file, err := c.create(out, c.states, job, names, npy.Type{Kind: npy.Unsigned, Size: 1})
	if err != nil {
		return sink{}, err
	}
	on := make([]float64, len(names))
	return sink{func(until int64, trace *spike.Trace) (err error) {
		for edges := trace.Edges; err == nil; {
			for ; len(edges) > 0 && edges[0].Tick() <= file.next; edges = edges[1:] {
				on[edges[0].Line()] = 1 - on[edges[0].Line()]
			}
			if file.next >= until {
				break
			}
			err = file.write(on)
		}
		return err
	}, file.Flush}, nil
}

// A stateFile takes a row of numbers for each sampled tick. Its first error sticks.
type stateFile struct {
	*bufio.Writer
	item        npy.Type // of size 0 for CSV
	next, every int64
	row         []byte
}

func (c *stateFlags) create(out *outputs, path string, job sim.Job, columns []string, item npy.Type) (*stateFile, error) {
	format, _ := spike.FormatOf(path)
	if format != spike.CSV && format != spike.NPY {
		return nil, fmt.Errorf("samples are written as CSV or as one array: end the name of %s with .csv or .npy", path)
	}
	every, err := c.interval(job)
	if err != nil {
		return nil, err
	}
	file, err := out.text(path, nil)
	if err != nil {
		return nil, err
	}
	f := &stateFile{next: every - 1, every: every}
	if f.Writer = bufio.NewWriterSize(file, 1<<16); format == spike.NPY {
		f.item = item
		header := npy.Header{Fields: []npy.Field{{Type: item}}, Shape: []int64{job.Ticks / every, int64(len(columns))}}
		_, err = f.Write(header.AppendTo(nil))
		return f, err
	}
	heading := []string{"tick"}
	for _, name := range columns {
		heading = append(heading, table.Cell(name))
	}
	return f, csv.NewWriter(f).WriteAll([][]string{heading})
}

func (f *stateFile) write(values []float64) error {
	switch f.row = f.row[:0]; f.item.Kind {
	case npy.Float:
		for _, value := range values {
			f.row = binary.LittleEndian.AppendUint64(f.row, math.Float64bits(value))
		}
	case npy.Unsigned:
		for _, value := range values {
			f.row = append(f.row, byte(value))
		}
	default:
		f.row = strconv.AppendInt(f.row, f.next, 10)
		for _, value := range values {
			f.row = strconv.AppendFloat(append(f.row, ','), value, 'f', -1, 64)
		}
		f.row = append(f.row, '\n')
	}
	f.next += f.every
	_, err := f.Write(f.row)
	return err
}
