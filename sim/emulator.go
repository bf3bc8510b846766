package sim

import (
	"context"
	"time"

	"github.com/dendra-hw/dendra/emu"
	"github.com/dendra-hw/dendra/model/spike"
)

// Emulator runs the design on the cycle-accurate emulator.
type Emulator struct {
	Engine   emu.Engine
	Workers  int  // the most cores to use; 0 for all
	Portable bool // use no vector instructions
}

// Name implements Backend.
func (e Emulator) Name() string {
	name := [...]string{emu.Automatic: "emu", emu.EventDriven: "emu-events", emu.BitSliced: "emu-sliced"}[e.Engine]
	if e.Portable {
		name += "-portable"
	}
	return name
}

// Available implements Backend.
func (Emulator) Available() error { return nil }

// Start implements Backend.
func (e Emulator) Start(ctx context.Context, job Job) (Session, error) {
	if job.Image != nil {
		return e.startCore(ctx, job)
	}
	config := emu.Config{Seed: &job.Seed, Edges: job.Plateaus, SampleEvery: job.SampleEvery, Engine: e.Engine, Workers: e.Workers, Portable: e.Portable}
	return emulatorSession{emu.New(job.Design, config)}, nil
}

type emulatorSession struct{ machine *emu.Machine }

func (s emulatorSession) Latency() int64    { return s.machine.Latency() }
func (s emulatorSession) QuietUntil() int64 { return s.machine.QuietUntil() }
func (s emulatorSession) Close() error      { return nil }

func (s emulatorSession) Reseed(seed uint64) { s.machine.Reseed(seed) }

func (s emulatorSession) Reset(bool) error {
	s.machine.Reset()
	return nil
}

func (s emulatorSession) Run(batch spike.Batch, trace *spike.Trace) (Effort, error) {
	start, first := time.Now(), s.machine.Tick()
	err := s.machine.Run(batch, trace)
	return Effort{batch.Until - first, time.Since(start)}, err
}
