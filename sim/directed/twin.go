package directed

import (
	"slices"

	"github.com/dendra-hw/dendra/model/ref"
)

// A twin is the network with the slight mistakes that some points are there to catch, at most one to a neuron.
// A point is seen when its mistake changes its neuron's spikes, which is all that a design need show.
type twin struct {
	*ref.Network
	watched []*point
}

// A role is what the same point has in common across an ensemble, so that one plan serves all of them.
type role struct {
	kind
	segment string
	source  int32
}

func (b *builder) roleOf(p *point) role {
	if p.kind >= shunted {
		return role{p.kind, b.Nodes[p.node].Name, b.Synapses[p.synapse].Source}
	}
	if synapses := b.SynapsesOf(p.node); len(synapses) > 0 {
		return role{p.kind, b.Nodes[p.node].Name, synapses[0].Source}
	}
	return role{p.kind, b.Nodes[p.node].Name, noSynapse}
}

func (b *builder) listFellows() {
	b.fellows = map[role][]*point{}
	for i := range b.points {
		role := b.roleOf(&b.points[i])
		b.fellows[role] = append(b.fellows[role], &b.points[i])
	}
}

// withFellows adds points of other neurons that the same plans may show.
func (b *builder) withFellows(aims []*point) []*point {
	taken := map[int32]bool{} // neurons
	for _, p := range aims {
		taken[b.leader(p.node)] = true
	}
	for _, p := range aims {
		for _, fellow := range b.fellows[b.roleOf(p)] {
			if neuron := b.leader(fellow.node); fellow.due && !taken[neuron] {
				taken[neuron], aims = true, append(aims, fellow)
			}
		}
	}
	return aims
}

func (b *builder) newTwin(points []*point) *twin {
	wrong := *b.Flat
	wrong.Neurons, wrong.Nodes, wrong.Synapses = slices.Clone(b.Neurons), slices.Clone(b.Nodes), slices.Clone(b.Synapses)
	for _, t := range tactics {
		t.detach(&wrong)
	}
	for _, p := range points {
		b.tactic(p.node).mistake(b, &wrong, p)
	}
	t := &twin{b.network.Fork(&wrong), points}
	for _, i := range wrong.PlasticSynapses() {
		t.Plastic[i].Weight = wrong.Synapses[i].Weight
	}
	return t
}

// follow takes the twin through the tick that the network has just taken.
func (b *builder) follow(t *twin, inputs []int32) {
	if len(t.watched) == 0 {
		return
	}
	t.Step(inputs)
	t.watched = slices.DeleteFunc(t.watched, func(p *point) bool {
		neuron := b.Nodes[p.node].Neuron
		soma := b.Neurons[neuron].Soma
		first, end := b.FirstSynapse(b.FirstNode(neuron)), b.Nodes[soma].SynapseEnd
		if !slices.Equal(t.Arrived[first:end], b.network.Arrived[first:end]) {
			return true // another neuron's mistake has reached it
		}
		if t.Moments[soma].Fired == b.network.Moments[soma].Fired {
			return false
		}
		p.reached, p.seen, p.due = true, true, false
		return true
	})
}
