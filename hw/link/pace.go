package link

// A Pace says on which clocks of an exchange a simulated host offers a command on a stream, and takes a report.
// The benches in sim/harness have the same rules.
type Pace uint8

// The paces.
const (
	Eager   Pace = iota // on every clock
	Halting             // with gaps between commands, and spells in which few reports are taken
)

func scrambled(clock int64) uint32 { return uint32(clock) * 0x9e3779b1 }

// Offers reports whether the next command goes on offer, where it stays until it is taken.
func (p Pace) Offers(clock int64) bool { return p == Eager || scrambled(clock)>>30 != 0 }

// OffersWithin is Offers for any of some clocks.
func (p Pace) OffersWithin(first, clocks int64) bool {
	for i := range clocks {
		if p.Offers(first + i) {
			return true
		}
	}
	return false
}

// Takes reports whether a report may leave.
func (p Pace) Takes(clock int64) bool {
	return p == Eager || clock&0x80 == 0 || scrambled(clock)>>27 == 0
}

// A Log is the reports of an exchange, each with the clock in which it left, counted from 0.
type Log struct {
	Reports []Word
	Clocks  []int64 // none if they cannot be known
}

// Add appends a report.
func (l *Log) Add(w Word, clock int64) {
	l.Reports, l.Clocks = append(l.Reports, w), append(l.Clocks, clock)
}

// Clear empties the log and keeps its memory.
func (l *Log) Clear() { *l = Log{l.Reports[:0], l.Clocks[:0]} }
