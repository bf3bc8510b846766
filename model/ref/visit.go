package ref

import "github.com/dendra-hw/dendra/model"

// A Visitor applies the reference's rules only where and when its caller asks, so that explaining a long run costs
// what happens in it. The caller delivers every spike, somas' too, by setting Arrived.
type Visitor struct{ *Network }

// NewVisitor returns the network before tick 0, with everything off.
func NewVisitor(flat *model.Flat, seed uint64) Visitor {
	n := New(flat, seed)
	clear(n.outgoing)
	return Visitor{n}
}

// Visit takes the present tick for one neuron. Only the nodes marked as touched have their pulses looked at, and the
// others keep their last drive. So the caller touches a node when a spike arrives, or the end of a pulse can matter.
// A LIF soma's drive lasts one tick, and its neuron needs a visit in every tick until one without drive changes nothing.
// The members of an arbiter need their visits together and in order, and have their somas touched in each turn.
func (v Visitor) Visit(neuron int32, touched []bool) {
	first, soma := v.flat.FirstNode(neuron), v.flat.Neurons[neuron].Soma
	for node := first; node <= soma; node++ {
		if m := &v.Moments[node]; touched[node] {
			*m = Moment{}
			for i := v.flat.FirstSynapse(node); i < v.flat.Nodes[node].SynapseEnd; i++ {
				if v.isAstir(i) {
					v.pulse(i)
				}
			}
			v.shunt(node)
		} else if v.flat.Nodes[node].Kind.Instant() {
			*m = Moment{Running: v.Nodes[node].On(v.Now)}
		} else {
			*m = Moment{Drive: m.Drive, Running: v.Nodes[node].On(v.Now)}
		}
	}
	for node := first; node <= soma; node++ {
		v.fire(node)
	}
}
