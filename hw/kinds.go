package hw

import (
	"errors"
	"slices"
)

// The kinds of node. Files hold these numbers, so a new kind comes last.
const (
	Segment Kind = iota
	Soma
	LeakySoma    // it hands its drive to an Integrator
	SamplingSoma // likewise, to an Arbiter

	// KindCount is the length of each package's table of kinds.
	KindCount
)

var kinds = [...]kind{
	Segment:      {},
	Soma:         {},
	LeakySoma:    leakyKind,
	SamplingSoma: samplingKind,
}

var _ = kinds[KindCount-1] // a new kind does not compile without its entry

// A kind says how a Kind differs from a node that counts pulses.
type kind struct {
	sums, showsState, unpipelined bool
	// check validates the kind's own cells, if it has any, in a design whose other cells are sound.
	check func(*Design) error
}

// Sums reports whether a node needs its whole drive. Its counter then has no threshold, and it has no twin.
func (k Kind) Sums() bool { return kinds[k].sums }

// ShowsState reports whether ports show a soma's state, so that its terms matter even if it never fires.
func (k Kind) ShowsState() bool { return kinds[k].showsState }

// CanBePipelined reports whether every node has a form for a latency of 1.
func (d *Design) CanBePipelined() bool {
	return !d.hasSoma(func(k Kind) bool { return kinds[k].unpipelined })
}

// OnlyCounts reports whether all somas count pulses, as segments do.
func (d *Design) OnlyCounts() bool { return !d.hasSoma(func(k Kind) bool { return k != Soma }) }

func (d *Design) hasSoma(is func(Kind) bool) bool {
	return slices.ContainsFunc(d.Neurons, func(n Neuron) bool { return is(d.Nodes[n.Soma].Kind) })
}

func (d *Design) checkKinds() error {
	if d.Latency != 0 && !d.CanBePipelined() {
		return errors.New("the design has a latency, and a soma that allows none")
	}
	for _, k := range kinds {
		if k.check == nil {
			continue
		}
		if err := k.check(d); err != nil {
			return err
		}
	}
	return nil
}
