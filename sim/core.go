package sim

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/internal/noise"
	"github.com/dendra-hw/dendra/model"
)

// A Line carries words to a core's shell and back.
type Line interface {
	// Exchange sends commands, of which only the last is a Sync, and logs all reports up to its own. It returns the
	// time that this took, or 0 to leave that to the caller. Only a simulated host keeps to the pace.
	Exchange(commands []link.Word, pace link.Pace, log *link.Log) (time.Duration, error)
	Close() error
}

// CoreLink returns the interface behind which every back end but a board runs a core. It goes by the shape alone.
// Its FIFOs are the shallowest, so that stalls soon reach the core.
func CoreLink(image *core.Image) link.Config {
	return link.Config{
		Kind: link.AXIS, Ticks: link.HostTicks, ClockHz: link.DefaultClockHz, Depth: link.MinDepth,
		Core: &link.Core{Shape: image.Shape, Tables: image.Tables},
	}
}

// Onto returns the job with its network mapped onto a given core.
func (job Job) Onto(shape core.Shape) (_ Job, err error) {
	if job.Image == nil || !job.Image.Shape.Equal(shape) {
		job.Compiled, err = compiler.Target{Existing: &shape}.Compile(job.Network)
	}
	return job, err
}

// A CoreSession is the host of a programmable core, on whichever back end.
type CoreSession struct {
	Line
	name  string
	job   Job
	depth int // of the link's FIFOs

	image   *core.Image
	changed []bool // by table: it may no longer hold the image
	mode    link.Mode
	pace    link.Pace
	ticks   int64
	resumed *model.State // that which the ticks count from, or nil
	failure error        // of a Reseed

	commands []link.Word
	log      link.Log
	timeline *timeline // nil unless clocks are compared
}

// DriveCore loads the job's image into the core behind a line, and returns it at tick 0. Of the link's settings only
// the clock and the depth count. If it fails, it closes the line.
func DriveCore(name string, job Job, settings link.Config, line Line) (*CoreSession, error) {
	s := &CoreSession{
		Line: line, name: name, job: job, depth: settings.Depth,
		image: job.Image.WithNoise(noise.Seed(job.Seed)), changed: make([]bool, len(job.Image.Tables)),
	}
	settings.Fabric = Describe(job.Compiled)
	s.commands = settings.AppendLoad([]link.Word{link.Restart.Word()}, s.image) // which first stops the divider
	if segments, somas := len(s.image.Plateaus.Indices), len(s.image.Potentials.Indices); job.Plateaus && segments > 0 ||
		somas > 0 && (job.Saturations || job.SampleEvery > 0 || segments == 0) {
		s.mode = link.Watching
	}
	if err := s.Restart(); err != nil {
		return nil, errors.Join(err, line.Close())
	}
	return s, nil
}

func asSession(s *CoreSession, err error) (Session, error) {
	if err != nil {
		return nil, err
	}
	return s, nil
}

// Image returns what was loaded.
func (s *CoreSession) Image() *core.Image { return s.image }

// Tick returns how many ticks have passed since the restart.
func (s *CoreSession) Tick() int64 { return s.ticks }

// Latency implements Session.
func (s *CoreSession) Latency() int64 { return 0 }

// Reset implements Session. It also takes back what was learned or stored.
func (s *CoreSession) Reset(bool) error {
	for number, t := range s.image.Tables {
		if s.changed[number] || t.Role == core.Learned {
			s.commands, s.changed[number] = link.AppendStores(s.commands, uint8(number), t), false
		}
	}
	s.mode &^= link.Frozen
	return s.Restart()
}

// Reseed implements Reseeder.
func (s *CoreSession) Reseed(seed uint64) {
	s.job.Seed = seed
	s.image, s.changed[core.SeedTable] = s.image.WithNoise(noise.Seed(seed)), true
	s.failure = s.Reset(false)
}

// Restart goes back to tick 0, and keeps what was learned or stored.
func (s *CoreSession) Restart() error {
	s.ticks, s.resumed = 0, nil
	return s.control(s.mode | link.Restart)
}

// SetLearning holds from the next tick on.
func (s *CoreSession) SetLearning(on bool) error {
	if s.mode |= link.Frozen; on {
		s.mode &^= link.Frozen
	}
	return s.control(s.mode)
}

func (s *CoreSession) control(mode link.Mode) error {
	s.commands = append(s.commands, mode.Word())
	if mode&link.Restart != 0 { // which would clear the tallies before anyone saw them
		s.commands = slices.Insert(s.commands, len(s.commands)-1, link.Refused.Word(), link.Lost.Word())
	}
	if _, err := s.exchange(); err != nil {
		return err
	}
	if slices.ContainsFunc(s.log.Reports, func(w link.Word) bool { return w.Code() == link.Read && w.Value() > 0 }) {
		return s.breach("every command carried out", "some refused or lost")
	}
	return nil
}

// Store writes a table's records from the first on.
func (s *CoreSession) Store(table uint8, records core.Table) error {
	s.commands, s.changed[table] = link.AppendStores(s.commands, table, records), true
	_, err := s.exchange()
	return err
}

// Fetch returns a table with its first records, all of which must have been written.
func (s *CoreSession) Fetch(table uint8, count int) (core.Table, error) {
	t, indices := s.image.Tables[table], make([]int32, count)
	for i := range indices {
		indices[i] = int32(i)
	}
	whole := link.Field{Bits: t.Width}
	s.commands, t.Words = whole.AppendFetches(s.commands, table, indices), nil
	if _, err := s.exchange(); err != nil {
		return t, err
	}
	parts := s.log.Reports[:len(s.log.Reports)-1]
	if len(parts) != count*whole.Words() {
		return t, s.breach(fmt.Sprint(count*whole.Words(), " words of the table ", t.Name), fmt.Sprint(len(parts)))
	}
	for record := range slices.Chunk(parts, whole.Words()) {
		whole.Fill(t.Append(), record)
	}
	return t, nil
}

// exchange sends the commands so far, and leaves their reports in the log.
func (s *CoreSession) exchange() (Effort, error) {
	s.log.Clear()
	s.commands = append(s.commands, link.Sync.Of(0))
	start := time.Now()
	elapsed, err := s.Exchange(s.commands, s.pace, &s.log)
	effort := Effort{Time: cmp.Or(elapsed, time.Since(start))}
	s.commands = s.commands[:0]
	if d, isDifference := errors.AsType[*Difference](err); isDifference {
		d.Tick = s.ticks + passed(s.log.Reports)
	}
	if err := cmp.Or(s.failure, err); err != nil {
		return effort, err
	}
	if s.timeline.add(s.ticks, s.log); len(s.log.Clocks) > 0 {
		effort.Cycles = s.log.Clocks[len(s.log.Clocks)-1] + 1
	}
	if trouble := link.Trouble(s.log.Reports[len(s.log.Reports)-1].Value()); trouble != 0 {
		return effort, s.breach("a SYNC without trouble", fmt.Sprint("one of ", trouble))
	}
	return effort, nil
}

// passed returns the ticks that some reports tell of.
func passed(reports []link.Word) (ticks int64) {
	for _, w := range reports {
		if w.Code() == link.Step {
			ticks += int64(w.Value())
		}
	}
	return ticks
}

// breach says that the reports are not those that the commands call for.
func (s *CoreSession) breach(wanted, seen string) error {
	return &Difference{Tick: s.ticks, Kind: "port", Name: "of reports", Expected: Reading{"the contract", wanted}, Actual: Reading{s.name, seen}}
}
