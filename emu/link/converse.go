package link

import (
	"context"

	"github.com/dendra-hw/dendra/hw/link"
)

// Converse plays a host on a core's AXI4-Stream until a Sync comes back, which must be the last command, and only
// that. It appends the reports to a log. It has the effect of Set and Clock on every clock, but since nobody watches
// the ports, it takes a busy stretch or a run of simple commands in one go.
func (m *Machine) Converse(ctx context.Context, commands []link.Word, pace link.Pace, log *link.Log) error {
	c := conversation{shell: m.shell, host: m.host.(*streamHost), commands: commands, pace: pace, log: log}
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
	c.drain()
	c.offering = c.offering || c.sent < len(c.commands) && c.pace.OffersWithin(c.clock, until-c.spent)
	c.clock, c.spent = c.clock+until-c.spent, until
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
		} else if !c.reach(w) {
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
		c.tables.store()
		c.clock = begins + 2
	case c.tables.isFetch(w) && c.tables.inCore() && c.untold == 0:
		c.log.Add(c.tables.fetch(value), begins+fetchClocks-1+reportLag)
		c.clock = begins + fetchClocks
	default:
		return false
	}
	return true
}
