package main

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/dendra-hw/dendra/internal/tool"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

//go:embed brian.py
var brianPreamble string

// A brianModel is a network as Brian2 is to run it. Its exported fields are the script's job.
type brianModel interface {
	script() string
	neuron(group, index int32) int32
	check(got, want []spike.Event) error
}

// brian builds the job as a C++ program on its first run, and runs that program each time.
func brian(job sim.Job, input []spike.Event, scratch string) func(context.Context, []spike.Event) (sim.Stats, error) {
	var dir string
	var m brianModel
	return func(ctx context.Context, want []spike.Event) (stats sim.Stats, err error) {
		if began := time.Now(); dir == "" {
			if len(job.Network.Membranes) > 0 {
				m = describeLeaky(job)
			} else {
				m = describePlateaus(job)
			}
			if dir, err = buildBrian(ctx, m, input, scratch); err != nil {
				return stats, err
			}
			stats.BuildSeconds = time.Since(began).Seconds()
		}
		output, err := tool.Run(ctx, dir, filepath.Join(dir, "main"))
		if err != nil {
			return stats, err
		}
		if _, err := fmt.Sscan(output, &stats.SimSeconds); err != nil {
			return stats, fmt.Errorf("the output of Brian2's program, %q: %w", output, err)
		}
		got, err := readBrianSpikes(m, filepath.Join(dir, "spikes.txt"))
		return stats, cmp.Or(err, m.check(got, want))
	}
}

func buildBrian(ctx context.Context, m brianModel, input []spike.Event, scratch string) (dir string, err error) {
	if dir, err = os.MkdirTemp(scratch, "brian-"); err != nil {
		return "", err
	}
	text, err := json.Marshal(m)
	var events []byte
	for _, s := range input {
		events = binary.LittleEndian.AppendUint64(events, uint64(s))
	}
	if err = cmp.Or(err, os.WriteFile(filepath.Join(dir, "job.json"), text, 0o666), os.WriteFile(filepath.Join(dir, "input.bin"), events, 0o666)); err == nil {
		_, err = tool.Run(ctx, dir, "/usr/bin/python3", "-c", brianPreamble+m.script())
	}
	return dir, err
}

func readBrianSpikes(m brianModel, path string) (spikes []spike.Event, err error) {
	text, err := os.ReadFile(path)
	for rest := bytes.NewReader(text); err == nil; {
		var group, index int32
		var tick int64
		if _, err = fmt.Fscan(rest, &group, &index, &tick); errors.Is(err, io.EOF) {
			return spike.NewRecording(spikes).Spikes()
		}
		spikes = append(spikes, spike.At(tick, m.neuron(group, index)))
	}
	return nil, err
}
