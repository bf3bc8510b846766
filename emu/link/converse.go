package link

import (
	"context"

	"github.com/dendra-hw/dendra/hw/link"
)

// Converse plays a host on a core's AXI4-Stream until a Sync comes back, which must be the last command, and only
// that. It appends the reports to a log. It has the effect of Set and Clock on every clock, but since nobody watches
// the ports, it takes a busy stretch, a silence or a run of simple commands in one go.
func (m *Machine) Converse(ctx context.Context, commands []link.Word, pace link.Pace, log *link.Log) error {
	c := conversation{shell: m.shell, lamps: &m.lamps, host: m.host.(*streamHost), commands: commands, pace: pace, log: log}
	alone := m.config.Features() == 0 && !m.config.Core.Flash // the host is all that the shell has to think of
	for ; ; c.clock++ {
		if c.starting && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if alone && !c.report.valid && !c.clearing && c.host.commands.shown.valid {
			c.hurry()
		}
		if c.offering = c.sent < len(commands) && (c.offering || pace.Offers(c.clock)); c.offering {
			m.pins[link.CommandData] = uint32(commands[c.sent])
		}
		m.pins[link.CommandValid], m.pins[link.ReportReady] = level(c.offering), level(pace.Takes(c.clock))
		if c.offering && c.host.commands.hasRoom() {
			c.sent, c.offering = c.sent+1, false
		}
		report := c.host.reports.shown
		if m.Clock(); report.valid && pace.Takes(c.clock) {
			if log.Add(report.value, c.clock); report.value.Code() == link.Sync {
				return nil
			}
		}
	}
}

type conversation struct {
	*shell
	lamps    *lamps
	host     *streamHost
	commands []link.Word
	pace     link.Pace
	log      *link.Log

	clock    int64
	sent     int
	offering bool
}

// An eager host takes a report so many clocks after the shell has told it. The shell can tell one every second clock.
const reportLag, reportGap = 3, 2

// A Store takes so many clocks once it is decoded.
const storeClocks = 2

// hurry passes clocks whose outcome is plain.
func (c *conversation) hurry() {
	queue := &c.host.commands
	switch waits := !queue.hasRoom() || c.sent == len(c.commands); {
	case !c.idle() && waits && c.decoded && queue.shown.value != link.Step.Of(c.taken):
		if c.pace == link.Eager && c.untold == 0 && len(c.events) > 1 {
			c.tellEvents()
		}
		if c.pace == link.Eager || c.host.reports.empty() {
			c.skipWork()
			c.skipRest(queue.shown.value)
		}
	case c.pace == link.Eager && c.open() && !c.stepping && c.untold < longestUntold && len(queue.waiting) > 0:
		c.obeyRun()
	}
}

// drain logs the reports in the FIFO ahead of time, since an eager host takes each as it comes on show.
func (c *conversation) drain() {
	reports := &c.host.reports
	if reports.shown.valid {
		c.log.Add(reports.shown.value, c.clock)
	}
	for i, w := range reports.waiting {
		c.log.Add(w, c.clock+1+int64(i))
	}
	reports.shown.valid, reports.waiting = false, reports.waiting[:0]
}

// tellEvents goes to the clock in which the step's last event is told.
func (c *conversation) tellEvents() {
	c.drain()
	last := len(c.events) - 1
	c.clock += c.events[0].Clock - c.spent
	for i, event := range c.events[:last] {
		c.log.Add(c.note(event), c.clock+reportLag)
		c.clock += max(c.events[i+1].Clock-event.Clock, reportGap)
	}
	c.spent, c.events = c.events[last].Clock, c.events[last:]
}

// skipWork goes to the core's next event, or the end of its work.
func (c *conversation) skipWork() {
	until := c.length
	if len(c.events) > 0 {
		until = c.events[0].Clock
	}
	c.wait(until - c.spent)
	c.spent = until
}

// skipRest goes from the end of one step to the end of a later one, while the core is at rest and the time need not be told.
// It leaves the command's last step, in whose course the next command comes up.
func (c *conversation) skipRest(command link.Word) {
	const betweenSteps = 2
	ticks := min(int64(command.Value())-int64(c.taken)-1, longestUntold-int64(c.untold))
	if c.taken == 0 || ticks <= 0 || !c.tickEnds() || c.spiked {
		return
	}
	if clocks, atRest := c.core.Rest(ticks); atRest {
		c.wait(clocks + betweenSteps*ticks)
		c.taken, c.untold, c.lamps.steps = c.taken+uint32(ticks), c.untold+uint32(ticks), c.lamps.steps+ticks
	}
}

// wait passes clocks in which the shell neither takes a command nor tells anything.
func (c *conversation) wait(clocks int64) {
	c.drain()
	c.offering = c.offering || c.sent < len(c.commands) && c.pace.OffersWithin(c.clock, clocks)
	c.clock += clocks
}

// obeyRun carries out commands that are sure not to wait. An eager host never lets the FIFO run dry, so how full it
// is has no effect on any clock, and it is left as full as it was.
func (c *conversation) obeyRun() {
	queue := &c.host.commands
	first, end := c.sent-1-len(queue.waiting), len(c.commands)-1-len(queue.waiting)
	c.drain()
	next, noInput := first, link.Spike.Of(c.tables.inputs()*level(c.started))
	for ; next < end; next++ {
		if w := c.commands[next]; w < noInput {
			c.core.Spike(int32(w))
			c.clock++
		} else if c.reach(w) {
			next += c.storeAgain(w, c.commands[next+1:end])
		} else {
			break
		}
		c.decoded = false
	}
	queue.shown.value, c.sent = c.commands[next], c.sent+next-first
	copy(queue.waiting, c.commands[next+1:])
}

// reach carries out a command, if it is a plain one for the core's tables.
func (c *conversation) reach(w link.Word) bool {
	begins := c.clock + int64(level(!c.decoded))
	switch code, value := w.Code(), w.Value(); {
	case code >= link.Table && code < link.Store:
		c.tables.write(code, value)
		c.clock = begins + 1
	case code == link.Store && c.tables.inCore():
		c.tables.write(code, value)
		c.tables.store(1)
		c.clock = begins + storeClocks
	case c.tables.isFetch(w) && c.tables.inCore() && c.untold == 0:
		c.log.Add(c.tables.fetch(value), begins+fetchClocks-1+reportLag)
		c.clock = begins + fetchClocks
	default:
		return false
	}
	return true
}

// storeAgain carries out the repeats that follow a Store, with which a load clears its tables, and returns their number.
func (c *conversation) storeAgain(w link.Word, following []link.Word) (repeats int) {
	if w.Code() != link.Store {
		return 0
	}
	for most := min(len(following), c.tables.room()); repeats < most && following[repeats] == w; {
		repeats++
	}
	if repeats > 0 {
		c.tables.write(link.Store, w.Value())
		c.tables.store(int32(repeats))
		c.clock += (1 + storeClocks) * int64(repeats)
	}
	return repeats
}
