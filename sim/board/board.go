// Package board is the host's side of the UART interface: it runs jobs on an FPGA, and captures its sensor's events.
package board

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

// Board is the back end behind a serial port. It serves one session at a time, and shows state only if it has a probe
// or a core.
type Board struct {
	Port     string
	Baud     int           // 0 for link.DefaultBaud
	Patience time.Duration // the longest silence; 0 for DefaultPatience, and less for no limit
	Force    bool          // replace a core's network in spite of an ErrLearned
}

// DefaultPatience is far longer than any step or USB bridge takes.
const DefaultPatience = 5 * time.Second

// Name implements sim.Backend.
func (Board) Name() string { return "board" }

// Available implements sim.Backend. Whether the board is there shows only when a session starts.
func (Board) Available() error { return nil }

// Start implements sim.Backend. It loads the network into a core, whatever it was compiled for, and one that learns
// only for the session. It refuses a fabric that holds another network, or another seed for its noise.
func (b Board) Start(ctx context.Context, job sim.Job) (sim.Session, error) {
	c, err := b.connect(ctx)
	if err != nil {
		return nil, err
	}
	var s sim.Session
	if c.holdsCore() {
		s, err = c.drive(job)
	} else {
		s, err = c.identify(job)
	}
	if err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return s, nil
}

const rebuild = `make its bitstream again with "dendra synth", and load it`

func (b Board) connect(ctx context.Context) (*connection, error) {
	b.Baud, b.Patience = cmp.Or(b.Baud, link.DefaultBaud), cmp.Or(b.Patience, DefaultPatience)
	p, err := b.openPort(ctx)
	if err != nil {
		return nil, err
	}
	c := &connection{port: p, in: bufio.NewReader(p)}
	c.allowFor(link.MinSerialDepth)
	if err = c.greet(); err == nil {
		c.registers, err = c.read(link.Identity, link.Registers-1)
	}
	if err == nil && c.registers[link.Identity]>>8 != link.Magic<<8|link.Version {
		err = fmt.Errorf("the board on %s does not speak version %d of the link: %s", b.Port, link.Version, rebuild)
	}
	if err != nil {
		return nil, errors.Join(err, c.Close())
	}
	c.allowFor(int(c.registers[link.Depth]))
	return c, nil
}

// A session is a run on a fabric.
type session struct {
	*connection
	job   sim.Job
	steps int64
}

func (c *connection) identify(job sim.Job) (*session, error) {
	r := c.registers
	c.Fabric = sim.Describe(job.Compiled)
	switch seed := link.Join(r[link.Seed:link.Latency]); {
	case job.Image != nil:
		return nil, errFabric(c.Port)
	case link.Join(r[link.Fingerprint:link.Seed]) != c.Fabric.Fingerprint:
		return nil, fmt.Errorf("the board on %s holds another network (inputs: %d, outputs: %d), or this one before a change: %s",
			c.Port, r[link.Inputs], r[link.Outputs], rebuild)
	case seed != job.Seed && job.Design.Draws():
		return nil, fmt.Errorf("the board on %s holds this network with the seed %d, not %d: use that seed, or %s", c.Port, seed, job.Seed, rebuild)
	}
	if c.Fabric.Latency = int(r[link.Latency]); r[link.Segments]+r[link.Somas] > 0 {
		c.Probe = c.Fabric.State
	}
	s := &session{connection: c, job: job}
	return s, s.Reset(false)
}

func (s *session) Latency() int64       { return int64(s.Fabric.Latency) }
func (s *session) ShowsPlateaus() bool  { return s.Probe.Segments > 0 }
func (s *session) ShowsMembranes() bool { return s.Probe.Somas > 0 }

// SaturatedTicks is all that a board without a probe knows of saturation.
func (c *connection) SaturatedTicks() (int64, error) {
	count, err := c.read(link.Saturations, link.Saturations)
	if err != nil {
		return 0, err
	}
	return int64(count[0]), nil
}

func (s *session) Reset(bool) error {
	s.steps = 0
	if s.job.Plateaus && s.ShowsPlateaus() || (s.job.Saturations || s.job.SampleEvery > 0) && s.ShowsMembranes() {
		return s.begin(link.Watching)
	}
	return s.begin(0)
}

func (s *session) Run(batch spike.Batch, trace *spike.Trace) (sim.Effort, error) {
	start, first := time.Now(), s.steps
	if err := batch.Check(first, s.Fabric.Inputs); err != nil {
		return sim.Effort{}, err
	}
	registers, err := s.ask(s.commands(batch))
	if err == nil {
		err = s.checkTallies()
	}
	if err != nil {
		return sim.Effort{}, err
	}
	if want := max(0, batch.Until-s.Latency()); s.Ticks != want {
		return sim.Effort{}, s.failure("has counted %d ticks in place of %d", s.Ticks, want)
	}
	trace.Spikes, trace.Saturations = append(trace.Spikes, s.Spikes...), append(trace.Saturations, s.Saturations...)
	if s.job.Plateaus {
		trace.Edges = append(trace.Edges, s.Edges...)
	}
	for halves := range slices.Chunk(registers, 2) {
		trace.Potentials = append(trace.Potentials, int32(link.Join(halves)))
	}
	s.steps = batch.Until
	s.Clear()
	return sim.Effort{Cycles: s.steps - first, Time: time.Since(start)}, nil
}

// commands returns the words that play a batch, and read the potentials after each sampled tick.
func (s *session) commands(batch spike.Batch) (words []link.Word) {
	steps := s.steps
	if every := s.job.SampleEvery; every > 0 && s.ShowsMembranes() {
		for part := (spike.Batch{Until: (s.Ticks/every+1)*every + s.Latency()}); part.Until <= batch.Until; part.Until += every {
			part.Spikes, batch.Spikes = spike.Split(batch.Spikes, part.Until)
			words, steps = link.AppendCommands(words, steps, part), part.Until
			for r := s.Probe.Potential(0); r < s.Probe.Potential(s.Probe.Somas); r++ {
				words = append(words, r.Word())
			}
		}
	}
	return link.AppendCommands(words, steps, batch)
}
