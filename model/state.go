package model

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"github.com/dendra-hw/dendra/internal/container"
	"github.com/dendra-hw/dendra/internal/noise"
)

//go:generate go tool -modfile=../tools/go.mod msgp -io=false -tests=false
//msgp:vartuple Flight MembraneState PlasticState

// A State is a network between two ticks: what it has learned, and all that is under way. It is in the model's terms
// and holds nothing that cannot matter, so every back end gives the same one and can go on from another's.
type State struct {
	Network [sha256.Size]byte // the fingerprint of the network that it belongs to
	Tick    int64             // how many it has taken
	Seed    uint64

	Flights []Flight // by source, then age
	// For how many ticks each synapse's pulse and each node's monoflop is on, counting from the last tick taken.
	Pulses, Nodes []int32
	Membranes     []MembraneState
	Plastic       []PlasticState // in the order of PlasticSynapses
	Memory        *MemoryState
}

// A Flight is a spike that has yet to arrive at some synapse. One of the last tick has the age 1.
type Flight struct{ Source, Age int32 }

// A MembraneState is the state of a LIF soma.
type MembraneState struct {
	Potential, Current int32
	Age                int32 // of its last spike, if it learns and that is within its rule's window; else 0
}

// A PlasticState is the state of a synapse that learns.
type PlasticState struct {
	Weight int32
	Age    int32 // of its last arrival, if that is within the window and came after the soma's last spike; else 0
}

// MaxStateTicks bounds the ticks of all the runs that lead to a state.
const MaxStateTicks = 1 << 60

// NewState returns the state before tick 0.
func (f *Flat) NewState(seed uint64) *State {
	s := &State{Network: f.fingerprint(), Seed: seed, Pulses: make([]int32, len(f.Synapses)), Nodes: make([]int32, len(f.Nodes))}
	for _, k := range kinds {
		k.blank(f, s)
	}
	return s
}

// fingerprint leaves out what only says how to run the network or to look at it.
func (f *Flat) fingerprint() [sha256.Size]byte {
	essence := *f
	essence.Seed, essence.Outputs, essence.Sensor, essence.Coding = 0, nil, nil, nil
	if f.Memory != nil { // cells may die between two runs
		essence.Memory = new(*f.Memory)
		essence.Memory.Dead = nil
	}
	data, _ := essence.MarshalMsg(nil) // fails for no value
	return sha256.Sum256(data)
}

// Noise returns the state of the noise in the next tick.
func (s *State) Noise() noise.State {
	state := noise.Seed(s.Seed)
	state.Skip(s.Tick)
	return state
}

// Tidy orders the flights, and drops whatever can no longer matter. A back end calls it on the state that it has read.
func (s *State) Tidy(f *Flat) {
	longestDelay := make([]int32, f.Sources())
	for node, n := range f.Nodes {
		if s.Nodes[node] == 1 || f.missesEveryTurn(n.Kind, s.Nodes[node]) {
			s.Nodes[node] = 0
		}
		for i := f.FirstSynapse(int32(node)); i < n.SynapseEnd; i++ {
			link := &f.Synapses[i]
			if stirsAtItsEnd := link.Weight < 0 && n.Kind == PlateauSegment; s.Pulses[i] == 1 && !stirsAtItsEnd {
				s.Pulses[i] = 0
			}
			if link.Chance > 0 {
				longestDelay[link.Source] = max(longestDelay[link.Source], link.Delay)
			}
		}
	}
	s.Flights = slices.DeleteFunc(s.Flights, func(flight Flight) bool { return flight.Age > longestDelay[flight.Source] })
	slices.SortFunc(s.Flights, Flight.Compare)
	s.Flights = slices.Compact(s.Flights)
}

// Compare orders flights by source, then age.
func (a Flight) Compare(b Flight) int {
	return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Age, b.Age))
}

var stateFormat = container.Format{Name: "state", Tag: "stat", Version: 1}

// Encode returns the state file.
func (s *State) Encode() ([]byte, error) { return stateFormat.Encode(s) }

// DecodeState reads a state file, and checks that it belongs to the network.
func (f *Flat) DecodeState(data []byte) (*State, error) {
	s := new(State)
	if err := stateFormat.Decode(data, s); err != nil {
		return nil, err
	}
	return s, s.Check(f)
}

// Check returns an error unless the network can go on from the state.
func (s *State) Check(f *Flat) error {
	if s.Network != f.fingerprint() {
		return errors.New("the state was saved from another network, or from this one before it was changed")
	}
	err := s.checkTimers(f)
	for _, k := range kinds {
		err = cmp.Or(err, k.checkState(f, s))
	}
	if err != nil {
		return fmt.Errorf("the state is malformed: %w", err)
	}
	return nil
}

var errStateSizes = errors.New("its sizes are not its network's")

func outside(value, least, most int32) bool { return value < least || value > most }

func (s *State) checkTimers(f *Flat) error {
	if s.Tick < 0 || s.Tick > MaxStateTicks || len(s.Pulses) != len(f.Synapses) || len(s.Nodes) != len(f.Nodes) {
		return errStateSizes
	}
	for i, flight := range s.Flights {
		if outside(flight.Source, 0, int32(f.Sources()-1)) || flight.Age < 1 || i > 0 && s.Flights[i-1].Compare(flight) >= 0 {
			return fmt.Errorf("spike %d is out of range", i)
		}
	}
	for i, left := range s.Pulses {
		if outside(left, 0, f.Synapses[i].Pulse) {
			return fmt.Errorf("pulse %d is out of range", i)
		}
	}
	for i, left := range s.Nodes {
		if outside(left, 0, f.Nodes[i].Length) {
			return fmt.Errorf("node %d is out of range", i)
		}
	}
	return nil
}

// ChangedSince counts the synapses that have learned something since an earlier state.
func (s *State) ChangedSince(earlier *State) (synapses int) {
	for i, p := range s.Plastic {
		if p.Weight != earlier.Plastic[i].Weight {
			synapses++
		}
	}
	if s.Memory != nil {
		synapses += s.Memory.changedSince(earlier.Memory)
	}
	return synapses
}
