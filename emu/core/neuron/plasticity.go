package neuron

import "github.com/dendra-hw/dendra/hw/core/neuron"

// plasticity is the part of a core that learns.
type plasticity struct {
	learners  []neuron.Learner
	recencies []neuron.Recency
	curves    []neuron.Step
	plastic   []neuron.Plastic

	epochTick int32
	learn     bool
}

func newPlasticity(s *neuron.Shape) plasticity {
	return plasticity{
		learners: make([]neuron.Learner, s.Learners), recencies: make([]neuron.Recency, s.Learners),
		curves: make([]neuron.Step, s.Rules*s.Epoch()), plastic: make([]neuron.Plastic, s.Plastic),
	}
}

func (p *plasticity) wipeLearners(records int) {
	for i, s := range p.plastic[:min(records, len(p.plastic))] {
		p.plastic[i] = neuron.Plastic{Weight: s.Weight}
	}
	clear(p.recencies[:min(records, len(p.recencies))])
	p.epochTick = 0
}

// arrive delivers a spike to the plastic synapse that an entry points to.
func (c *Core) arrive(e *neuron.Entry) {
	s, soma := &c.plastic[e.Weight], c.learners[e.Target].Soma
	c.nodes[soma].Drive += int64(s.Weight)
	c.awakeNodes[c.now&1].add(soma)
	loss := c.recencies[e.Target].Loss
	if s.Stamped || !c.learn {
		loss = 0
	}
	*s = neuron.Plastic{Weight: max(s.Weight-loss, 0), Stamp: c.epochTick, Stamped: true}
}

// sweepLearners ends the tick for each soma whose synapses learn.
func (c *Core) sweepLearners() {
	epoch, first := c.shape.Epoch(), int32(neuron.FirstPlastic)
	for i, l := range c.learners {
		soma, curve, r := &c.nodes[l.Soma], c.curves[l.Rule*epoch:][:epoch], &c.recencies[i]
		fired := soma.Kind == neuron.Leaky && soma.On && soma.Left == soma.Rest
		if c.clocks += neuron.LearnerClocks; fired || c.epochTick == epoch-1 {
			c.walk(c.plastic[first:l.End], curve, l.Max, fired)
		}
		if fired {
			r.Age = 1
		} else if r.Age > 0 {
			r.Age = (r.Age + 1) & (epoch - 1)
		}
		if r.Loss, first = curve[r.Age].Loss, l.End; l.Last {
			break
		}
	}
	c.epochTick = (c.epochTick + 1) & (epoch - 1)
}

// walk rewards the arrivals that led to a spike, or else ages their stamps by an epoch.
func (c *Core) walk(synapses []neuron.Plastic, curve []neuron.Step, most int32, fired bool) {
	c.clocks += int64(len(synapses)) * neuron.WalkClocks
	for i := range synapses {
		s := &synapses[i]
		waited := int(c.epochTick - s.Stamp)
		if s.Old {
			waited += len(curve)
		}
		if fired && c.learn && s.Stamped && uint(waited) < uint(len(curve)) {
			s.Weight += curve[waited].Gain
		}
		s.Weight, s.Stamped, s.Old = min(s.Weight, most), s.Stamped && !s.Old && !fired, true
	}
}
