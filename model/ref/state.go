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
	for i, m := range n.Membranes {
		s.Membranes[i] = model.MembraneState{Potential: int32(m.Potential), Current: int32(m.Current)}
		if soma := f.Neurons[f.Membranes[i].Neuron].Soma; f.RuleOf(soma) != nil {
			s.Membranes[i].Age = f.RuleOf(soma).PairingAge(n.Now - n.LastSpikes[soma])
		}
	}
	s.Plastic = s.Plastic[:0]
	for soma, i := range f.PlasticSynapses() {
		p := model.PlasticState{Weight: n.Plastic[i].Weight}
		if arrival := n.Plastic[i].LastArrival; arrival > n.LastSpikes[soma] {
			p.Age = f.RuleOf(soma).PairingAge(n.Now - arrival)
		}
		s.Plastic = append(s.Plastic, p)
	}
	if n.Memory != nil {
		s.Memory = n.Memory.Clone()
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
		for _, i := range n.outgoing[flight.Source] {
			if arrival := n.Now + int64(f.Synapses[i].Delay-flight.Age); arrival >= n.Now {
				n.arrivals[arrival] = append(n.arrivals[arrival], i)
			}
		}
	}
	for i, left := range s.Pulses {
		n.Pulses[i] = fired(n.Now-1, left)
	}
	for i, left := range s.Nodes {
		n.Nodes[i] = fired(n.Now-1, left)
	}
	for i, m := range s.Membranes {
		n.Membranes[i] = Membrane{Potential: int64(m.Potential), Current: int64(m.Current)}
		if m.Age > 0 {
			n.LastSpikes[f.Neurons[f.Membranes[i].Neuron].Soma] = n.Now - int64(m.Age)
		}
	}
	if s.Memory != nil {
		n.Memory = NewMemory(f, s.Memory)
	}
	plastic := s.Plastic
	for _, i := range f.PlasticSynapses() {
		if n.Plastic[i].Weight = plastic[0].Weight; plastic[0].Age > 0 {
			n.Plastic[i].LastArrival = n.Now - int64(plastic[0].Age)
		}
		plastic = plastic[1:]
	}
	return n
}
