package ref

import (
	"slices"

	"github.com/dendra-hw/dendra/model"
)

// A Membrane is the state of a LIF soma.
type Membrane struct {
	Potential int64
	Current   int64 // stays 0 if the soma has no synaptic current
	Sum       int64 // what was last compared with the threshold
	Saturated bool  // in the tick that the last Step took
}

// Integrate applies the rule of docs/lif.md to a soma that knows its drive, and whether it is enabled and running.
func (s *Membrane) Integrate(c *model.Membrane, m *Moment) {
	s.Saturated = false
	input := m.Drive + int64(c.Bias)
	if c.CurrentDecay > 0 {
		s.Current = s.saturate(c, leak(s.Current, c.CurrentDecay)+input)
		input = s.Current
	}
	if m.Running {
		return
	}
	v := leak(s.Potential, c.Decay) + input
	s.Sum = v
	if m.Fired = m.Enabled && v >= int64(c.Threshold); m.Fired && c.Subtract {
		m.Peak, v = v, v-int64(c.Reset)
	} else if m.Fired {
		m.Peak, v = v, int64(c.Reset)
	}
	if c.Floored {
		v = max(v, int64(c.Floor))
	}
	s.Potential = s.saturate(c, v)
}

// leak rounds down.
func leak(value int64, decay int32) int64 { return value * int64(decay) >> model.DecayBits }

func (s *Membrane) saturate(c *model.Membrane, value int64) int64 {
	held := min(max(value, -int64(c.Limit())-1), int64(c.Limit()))
	s.Saturated = s.Saturated || held != value
	return held
}

type lifSoma struct{}

func (lifSoma) fire(n *Network, soma int32) {
	m, neuron := &n.Moments[soma], n.flat.Nodes[soma].Neuron
	if n.Membranes[n.flat.Neurons[neuron].Membrane].Integrate(n.flat.MembraneOf(soma), m); !m.Fired {
		return
	}
	if rule := n.flat.RuleOf(soma); rule != nil {
		n.reinforce(soma, rule)
	}
	n.start(soma)
}

func (lifSoma) reset(n *Network) {
	n.Membranes = make([]Membrane, len(n.flat.Membranes))
	n.startLearning()
}

func (lifSoma) detach(n *Network) {
	n.Membranes, n.Plastic, n.LastSpikes = slices.Clone(n.Membranes), slices.Clone(n.Plastic), slices.Clone(n.LastSpikes)
}

func (lifSoma) save(n *Network, s *model.State) {
	f := n.flat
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
}

func (lifSoma) resume(n *Network, s *model.State) {
	f := n.flat
	for i, m := range s.Membranes {
		n.Membranes[i] = Membrane{Potential: int64(m.Potential), Current: int64(m.Current)}
		if m.Age > 0 {
			n.LastSpikes[f.Neurons[f.Membranes[i].Neuron].Soma] = n.Now - int64(m.Age)
		}
	}
	plastic := s.Plastic
	for _, i := range f.PlasticSynapses() {
		if n.Plastic[i].Weight = plastic[0].Weight; plastic[0].Age > 0 {
			n.Plastic[i].LastArrival = n.Now - int64(plastic[0].Age)
		}
		plastic = plastic[1:]
	}
}
