package link

import "github.com/dendra-hw/dendra/hw/link"

// A queue is a FIFO. What goes in at one edge is on show from the next at the earliest.
type queue[T any] struct {
	depth   int
	shown   offer[T]
	waiting []T
}

func (q *queue[T]) hasRoom() bool { return len(q.waiting) < q.depth-2 }

func (q *queue[T]) empty() bool { return !q.shown.valid && len(q.waiting) == 0 }

// clock reports whether the offer went in.
func (q *queue[T]) clock(in offer[T], taken bool) bool {
	entered := in.valid && q.hasRoom()
	if taken || !q.shown.valid {
		if q.shown = (offer[T]{}); len(q.waiting) > 0 {
			q.shown, q.waiting = offer[T]{q.waiting[0], true}, q.waiting[1:]
		}
	}
	if entered {
		q.waiting = append(q.waiting, in.value)
	}
	return entered
}

// queues hold words on their way in and out.
type queues struct{ commands, reports queue[link.Word] }

func newQueues(depth int) queues {
	return queues{queue[link.Word]{depth: depth}, queue[link.Word]{depth: depth}}
}

func (q *queues) command() offer[link.Word] { return q.commands.shown }

// A streamHost speaks AXI4-Stream.
type streamHost struct {
	queues
	pins *pins
}

func (h *streamHost) output(s link.Signal) uint32 {
	switch report := h.reports.shown; s {
	case link.CommandReady:
		return level(h.commands.hasRoom())
	case link.ReportData:
		return uint32(report.value)
	case link.ReportValid:
		return level(report.valid)
	case link.ReportLast:
		return level(report.value.Code() == link.Sync)
	}
	return 0
}

func (h *streamHost) clock(from fromSequencer) (taken, lost bool) {
	h.commands.clock(offer[link.Word]{link.Word(h.pins[link.CommandData]), h.pins.high(link.CommandValid)}, from.commandDone)
	return h.reports.clock(from.report, h.pins.high(link.ReportReady)), false
}
