package link

import "github.com/dendra-hw/dendra/hw/link"

// A party is one of those that take turns at the fabric.
type party uint8

const (
	theHost party = iota
	theSensor
	theDivider
)

// successors says whose turn may be next, in order of preference.
var successors = [...][2]party{theHost: {theSensor, theDivider}, theSensor: {theDivider, theHost}, theDivider: {theHost, theSensor}}

// longestUntold is how many ticks may pass before they are reported with no other news.
const longestUntold = 1 << 15

type requests struct {
	command offer[link.Word]
	event   offer[int]
	tick    bool
}

// served says which requests an edge completes.
type served struct{ command, event, tick, refused bool }

// next returns whose turn it is after a party's is over.
func (p party) next(asking [3]bool) party {
	for _, other := range successors[p] {
		if asking[other] {
			return other
		}
	}
	return p
}

// A teller holds the report on show, and the time that is yet to be told.
type teller struct {
	report  offer[link.Word]
	untold  uint32 // ticks
	claimed bool   // by a Control since the reset
}

// tell reports a word, unless an earlier report is in the way or the time has to go first.
func (t *teller) tell(w link.Word) bool {
	if t.tellTime(); t.report.valid {
		return false
	}
	t.report = offer[link.Word]{w, true}
	return true
}

func (t *teller) tellTime() {
	if t.untold > 0 && !t.report.valid {
		t.report, t.untold = offer[link.Word]{link.Step.Of(t.untold), true}, 0
	}
}

// synced returns the answer to a Sync.
func (t *teller) synced(command link.Word, r *registers) link.Word {
	trouble := link.Trouble(command.Value()) & link.Damaged
	if r.overflowed() {
		trouble |= link.Overflowed
	}
	if !t.claimed {
		trouble |= link.WasReset
	}
	return link.Sync.Of(uint32(trouble))
}

// allowedModes returns the bits that a Control may set.
func allowedModes(c link.Config) link.Mode {
	allowed := link.Restart | c.Features()
	if allowed&link.Listening != 0 {
		allowed |= link.Capturing
	}
	if c.Probed {
		allowed |= link.Watching
	}
	if c.Core != nil {
		allowed |= link.Watching | link.Frozen
	}
	return allowed
}
