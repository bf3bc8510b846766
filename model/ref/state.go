package ref

import "github.com/dendra-hw/dendra/model"

// State returns the network as it is before the next Step.
func (n *Network) State() *model.State {
	f := n.flat
	s := f.NewState(n.seed)
	s.Tick = n.Now
	for tick, synapses := range n.arrivals {
		for _, i := range synapses {
			link := &f.Synapses[i]
			s.Flights = append(s.Flights, model.Flight{Source: link.Source, Age: link.Delay - int32(tick-n.Now)})
		}
	}
	for i, pulse := range n.Pulses {
		s.Pulses[i] = pulse.leftFrom(n.Now - 1)
	}
	for i, node := range n.Nodes {
		s.Nodes[i] = node.leftFrom(n.Now - 1)
	}
	for _, k := range kinds {
		k.save(n, s)
	}
	s.Tidy(f)
	return s
}

func (m Monoflop) leftFrom(t int64) int32 { return int32(max(int64(m)-t, 0)) }

// Resume returns the network in a state that belongs to it.
func Resume(f *model.Flat, s *model.State) *Network {
	n := New(f, s.Seed)
	n.Now, n.noise = s.Tick, s.Noise()
	for _, flight := range s.Flights {
		for _, fan := range n.outgoing[flight.Source] {
			if arrival := n.Now + fan.delay - int64(flight.Age); arrival >= n.Now {
				n.arrivals[arrival] = append(n.arrivals[arrival], fan.synapses...)
			}
		}
	}
	for i, left := range s.Pulses {
		if n.Pulses[i] = fired(n.Now-1, left); left > 0 {
			n.astir.add(int32(i))
		}
	}
	for i, left := range s.Nodes {
		n.Nodes[i] = fired(n.Now-1, left)
	}
	for _, k := range kinds {
		k.resume(n, s)
	}
	return n
}
