package board

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/internal/noise"
	"github.com/dendra-hw/dendra/rtl"
	"github.com/dendra-hw/dendra/sim"
)

func errFabric(port string) error {
	return fmt.Errorf(`the board on %s holds a fabric, not a core: make its bitstream with "dendra synth --target core"`, port)
}

func (c *connection) holdsCore() bool         { return c.registers[link.Identity]&link.IsCore != 0 }
func (c *connection) has(part link.Mode) bool { return link.Mode(c.registers[link.Identity])&part != 0 }

// describeCore reads what is built into the board's core.
func (c *connection) describeCore() (*rtl.Core, error) {
	const mostParameters = 256
	r := c.registers
	if !c.holdsCore() {
		return nil, errFabric(c.Port)
	}
	values, err := c.read(link.FirstParameter, link.FirstParameter+link.Register(min(r[link.Parameters], mostParameters))-1)
	if err != nil {
		return nil, err
	}
	shape, err := compiler.CoreShape(core.Kind(r[link.CoreKind]), values)
	if err != nil {
		return nil, fmt.Errorf("the board on %s holds a core that this dendra does not know (%w): %s", c.Port, err, rebuild)
	}
	return &rtl.Core{
		Shape: shape, ClockHz: int64(link.Join(r[link.ClockRate:link.SensorMap])), Depth: int(r[link.Depth]),
		Timed: c.has(link.Timed), Sensor: r[link.SensorMap], Flash: c.has(link.HasFlash), Seal: r[link.Sealing],
	}, nil
}

// A Holding is a board's core, and what is loaded into it.
type Holding struct {
	*rtl.Core
	Loaded      bool
	Fingerprint uint64             // of the network
	Design      *compiler.Compiled // only after Load: the network as it was mapped
}

// Core asks the board what it holds. Like every greeting, that restarts its network.
func (b Board) Core(ctx context.Context) (*Holding, error) {
	c, err := b.connect(ctx)
	if err != nil {
		return nil, err
	}
	built, err := c.describeCore()
	fingerprint, loaded := c.held()
	return &Holding{built, loaded, fingerprint, nil}, errors.Join(err, c.Close())
}

// Exchange implements sim.Line.
func (c *connection) Exchange(commands []link.Word, _ link.Pace, log *link.Log) (_ time.Duration, err error) {
	// A board obeys a frame before it can judge it. So the label, which ends a load, waits until all else is known sound.
	for commands = commands[:len(commands)-1]; err == nil; {
		part := commands
		if label := slices.Index(commands[min(1, len(commands)):], link.Table.Of(link.Label)); label >= 0 {
			part = commands[:1+label]
		}
		c.log, commands = log, commands[len(part):]
		err = c.exchange(slices.Values(part))
		if c.log = nil; err == nil {
			err = c.checkTallies()
		}
		if len(commands) == 0 {
			break
		}
	}
	log.Reports = append(log.Reports, link.Sync.Of(0))
	return 0, err
}

func (c *connection) drive(job sim.Job) (*sim.CoreSession, error) {
	built, job, err := c.fit(job)
	if err == nil {
		err = c.spareLearned(job)
	}
	if err != nil {
		return nil, err
	}
	c.borrowed = job.Network.Learns()
	// A core may work in silence until it answers a frame, and must not be taken for dead.
	const framesPerSecond = 4
	c.frameSteps = uint32(min(max(1, built.ClockHz/framesPerSecond/link.WorstClocks(job.Image)), link.MaxSteps))
	return sim.DriveCore(c.Name(), job, link.Config{ClockHz: built.ClockHz}, c)
}

// fit maps a job onto the board's core.
func (c *connection) fit(job sim.Job) (*rtl.Core, sim.Job, error) {
	built, err := c.describeCore()
	if err != nil {
		return nil, job, err
	}
	if job, err = job.Onto(built.Shape); err != nil {
		err = fmt.Errorf("the board on %s: %w", c.Port, err)
	}
	return built, job, err
}

// Load replaces the network in a board's core, which then runs it as after a reset. Unless progress is nil, the
// network also goes into the flash, to be booted from now on, and progress is told of the bytes that are written.
func (b Board) Load(ctx context.Context, job sim.Job, progress func(written, all int)) (*Holding, error) {
	c, err := b.connect(ctx)
	if err != nil {
		return nil, err
	}
	held, err := c.loadToRun(job, progress)
	return held, errors.Join(err, c.Close())
}

// loadToRun loads a network that the board's own sensor and divider are to drive.
func (c *connection) loadToRun(job sim.Job, progress func(written, all int)) (*Holding, error) {
	built, job, err := c.fit(job)
	if err == nil {
		err = c.spareLearned(job)
	}
	if err != nil {
		return nil, err
	}
	words, err := LoadWords(built, job)
	switch {
	case err != nil:
		return nil, fmt.Errorf("the board on %s: %w", c.Port, err)
	case progress != nil && !built.Flash:
		return nil, fmt.Errorf("the core on %s was built without a flash", c.Port)
	case progress != nil:
		var image []byte
		if image, err = link.FlashImage(words, built.Seal); err == nil {
			err = WriteFlash(c, image, progress)
		}
		if failure, ofFlash := errors.AsType[FlashError](err); ofFlash {
			err = c.failure("%s", failure)
		}
	}
	if c.Fabric = sim.Describe(job.Compiled); err == nil {
		_, err = c.Exchange(append(words, link.Sync.Of(0)), link.Eager, new(link.Log))
	}
	return &Holding{built, true, c.Fabric.Fingerprint, job.Compiled}, err
}

// LoadWords returns the commands that load a job's image, with what its From has learned, into a core of its shape.
// It refuses a network that would mean something else behind that core's sensor port or divider.
func LoadWords(built *rtl.Core, job sim.Job) ([]link.Word, error) {
	config := link.Config{ClockHz: built.ClockHz, Fabric: sim.Describe(job.Compiled)}
	if built.Sensor != 0 && config.SensorDigest() != built.Sensor {
		return nil, errors.New(`the core's sensor port has another map than the network's "sensor", and that map is built in`)
	}
	if _, err := config.Period(); err != nil && built.Timed {
		return nil, err
	}
	image, err := withLearned(job)
	if err != nil {
		return nil, err
	}
	return config.Load(image.WithNoise(noise.Seed(job.Seed))), nil
}
