package link

import (
	"context"
	"slices"

	"github.com/dendra-hw/dendra/hw/link"
)

// Converse plays a host on a core's AXI4-Stream until a Sync comes back, which must be the last command, and only
// that. It appends the reports to a log. It has the effect of Set and Clock on every clock, but since nobody watches
// the ports, it takes a run of spikes or a busy stretch in one go.
func (m *Machine) Converse(ctx context.Context, commands []link.Word, pace link.Pace, log *link.Log) error {
	h := m.host.(*streamHost)
	var sent int
	for clock, offering := int64(0), false; ; clock++ {
		if m.shell.starting && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if h.reports.empty() && m.undisturbed() {
			if !h.commands.hasRoom() || sent == len(commands) {
				skipped := m.skipWork(h)
				offering = offering || sent < len(commands) && pace.OffersWithin(clock, skipped)
				clock += skipped
			} else if pace == link.Eager && h.commands.shown.valid && len(h.commands.waiting) > 0 {
				spikes := m.takeSpikes(h, commands[sent-1-len(h.commands.waiting):])
				sent, clock = sent+spikes, clock+int64(spikes)
			}
		}
		if offering = sent < len(commands) && (offering || pace.Offers(clock)); offering {
			m.pins[link.CommandData] = uint32(commands[sent])
		}
		m.pins[link.CommandValid], m.pins[link.ReportReady] = level(offering), level(pace.Takes(clock))
		if offering && h.commands.hasRoom() {
			sent, offering = sent+1, false
		}
		report := h.reports.shown
		if m.Clock(); report.valid && pace.Takes(clock) {
			if log.Add(report.value, clock); report.value.Code() == link.Sync {
				return nil
			}
		}
	}
}

// undisturbed reports whether the host's commands are all that the shell has to think of.
func (m *Machine) undisturbed() bool {
	s := m.shell
	return !s.report.valid && s.turn == theHost && !s.clearing && s.untold < longestUntold &&
		m.config.Features() == 0 && !m.config.Core.Flash
}

// skipWork passes the clocks up to the core's next event or the end of its work, if only it would change in them.
func (m *Machine) skipWork(h *streamHost) int64 {
	s, next := m.shell, h.commands.shown
	if s.idle() || !next.valid || next.value == link.Step.Of(s.taken) {
		return 0
	}
	until := s.length
	if len(s.events) > 0 {
		until = s.events[0].Clock
	}
	skipped := until - s.spent
	s.spent = until
	return skipped
}

// takeSpikes passes the clocks in which a spike leaves the FIFO and another command enters it. The commands begin
// with those that it holds.
func (m *Machine) takeSpikes(h *streamHost, commands []link.Word) (spikes int) {
	s, held := m.shell, len(h.commands.waiting)
	if !s.open() || s.stepping || !s.started {
		return 0
	}
	inputs := link.Spike.Of(s.tables.inputs())
	for _, w := range commands[:len(commands)-1-held] {
		if w >= inputs {
			break
		}
		s.core.Spike(int32(w))
		spikes++
	}
	h.commands.shown.value = commands[spikes]
	h.commands.waiting = slices.Replace(h.commands.waiting, 0, held, commands[spikes+1:][:held]...)
	return spikes
}
