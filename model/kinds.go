package model

// The kinds of node. Files hold these numbers, so a new kind comes last.
const (
	PlateauSegment Kind = iota
	PlateauSoma
	LIFSoma
	SamplingSoma
	MemoryCell

	// KindCount is the length of each package's table of kinds.
	KindCount
)

var kinds = [...]kind{
	PlateauSegment: plateauKind,
	PlateauSoma:    plateauKind,
	LIFSoma:        lifKind,
	SamplingSoma:   samplingKind,
	MemoryCell:     memoryKind,
}

var _ = kinds[KindCount-1] // a new kind does not compile without its entry

// A somaPart is what stands under the key of a kind.
type somaPart interface{ LIF | Sampling | HTM }

// A kind is all that this package does in its own way for one Kind.
type kind struct {
	key      string // of a neuron, which chooses the kind; empty for the default
	isChosen func(*Neuron) bool
	decode   field[Neuron]
	hasKey   func(string) bool // under its own, for advice on misplaced keys; may be nil
	excludes []string          // a neuron's keys that cannot stand beside it, besides a pattern and other kinds
	instead  string            // the fix for those

	realWeights, instant, holds bool

	behaviour
}

type behaviour interface {
	// elaborate adds a neuron's soma to its template, after its tree.
	elaborate(e *elaborator, t *template, n *Neuron)
	// check validates the kind's records in a network from a file, whose nodes and synapses are sound.
	check(f *Flat) error
	// leastDrive returns a drive below which a node cannot fire, or mute.
	leastDrive(f *Flat, node int32) int64
	// weakness says why a node with a prospect never fires, or is nil if its drive is not to blame.
	weakness(n *templateNode, p prospect) *silence
	// afterglow bounds for how many ticks a soma may still fire once its pulses and plateaus are over.
	afterglow(f *Flat, soma int32) int32

	stateKeeper
}

// A stateKeeper looks after its kind's part of a State.
type stateKeeper interface {
	blank(f *Flat, s *State)
	checkState(f *Flat, s *State) error
	discrepancy(f *Flat, a, b *State) *Discrepancy
}

// stateless is the stateKeeper of a kind whose only state is its monoflop.
type stateless struct{}

func (stateless) blank(*Flat, *State)                            {}
func (stateless) checkState(*Flat, *State) error                 { return nil }
func (stateless) discrepancy(*Flat, *State, *State) *Discrepancy { return nil }

// Counts reports whether a kind fires when its pulses reach its Threshold, and has no state but its monoflop.
func (k Kind) Counts() bool { return k <= PlateauSoma }

// Instant reports whether a kind takes each spike in one tick, so that its synapses have no pulse to choose.
func (k Kind) Instant() bool { return kinds[k].instant }

// Holds reports whether a kind's monoflop is a state that it takes, and no refractory period.
func (k Kind) Holds() bool { return kinds[k].holds }

// kind returns the last kind that a neuron chooses. More than one is a conflict.
func (n *Neuron) kind() *kind {
	for k := KindCount - 1; k > PlateauSoma; k-- {
		if kinds[k].isChosen(n) {
			return &kinds[k]
		}
	}
	return &kinds[PlateauSoma]
}

// keyedKinds returns the kinds that a key chooses.
func keyedKinds() []kind { return kinds[PlateauSoma+1:] }
