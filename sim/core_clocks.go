package sim

import (
	"fmt"

	"github.com/dendra-hw/dendra/hw/link"
)

// A timeline is the reports that a core has given since they were last compared.
type timeline struct{ stamps []stamp }

type stamp struct {
	report      link.Word
	clock, tick int64
}

func (s stamp) String() string {
	return fmt.Sprintf("%v in clock %d of its exchange", s.report, s.clock)
}

// add does nothing to a nil timeline.
func (t *timeline) add(tick int64, log link.Log) {
	if t == nil {
		return
	}
	for i, clock := range log.Clocks {
		tick += passed(log.Reports[i:][:1])
		t.stamps = append(t.stamps, stamp{log.Reports[i], clock, tick})
	}
}

// alikeCores returns the simulated cores that must agree clock for clock: those built like the first.
func (v *verification) alikeCores() (alike []*CoreSession) {
	for _, r := range v.runners {
		s, isCore := r.Session.(*CoreSession)
		if isCore && len(s.log.Clocks) > 0 && (alike == nil || s.depth == alike[0].depth && s.image.Shape.Equal(alike[0].image.Shape)) {
			alike = append(alike, s)
		}
	}
	if len(alike) < 2 {
		return nil
	}
	return alike
}

// compareClocks returns the first report that two cores did not give alike and in the same clock.
func (v *verification) compareClocks() *Difference {
	cores := v.alikeCores()
	for _, s := range cores {
		expected := cores[0].timeline.stamps
		for i, actual := range s.timeline.stamps[:min(len(expected), len(s.timeline.stamps))] { // each ends with a Sync
			if actual != expected[i] {
				return &Difference{
					Tick: min(actual.tick, expected[i].tick), Kind: "port", Name: "of reports",
					Expected: Reading{cores[0].name, expected[i].String()}, Actual: Reading{s.name, actual.String()},
				}
			}
		}
	}
	for _, s := range cores {
		v.Clocked, s.timeline.stamps = true, s.timeline.stamps[:0]
	}
	return nil
}

func (s *CoreSession) stall() { s.pace = link.Halting }
