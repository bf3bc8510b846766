package ref

import (
	"math"
	"slices"

	"github.com/dendra-hw/dendra/model"
)

// longAgo is when spikes came before the first.
const longAgo = math.MinInt64 / 2

// A Plastic is the state of a synapse that learns.
type Plastic struct {
	Weight      int32
	LastArrival int64
}

// change returns the step of a weight for two spikes so many ticks apart.
func (n *Network) change(steps []int32, ticks int64) int32 {
	if n.Frozen || ticks >= int64(len(steps)) {
		return 0
	}
	return steps[ticks]
}

// arrive applies the first rule of docs/learning.md to a plastic synapse, and returns what it adds to the drive.
func (n *Network) arrive(soma, synapse int32) int64 {
	p, rule, lastSpike := &n.Plastic[synapse], n.flat.RuleOf(soma), n.LastSpikes[soma]
	weight := p.Weight
	if p.LastArrival <= lastSpike {
		p.Weight = max(p.Weight-n.change(rule.Depression, n.Now-lastSpike), 0)
	}
	p.LastArrival = n.Now
	return int64(weight)
}

// reinforce applies the second to a soma that has fired.
func (n *Network) reinforce(soma int32, rule *model.Rule) {
	for i := n.flat.FirstSynapse(soma); i < n.flat.Nodes[soma].SynapseEnd; i++ {
		if p := &n.Plastic[i]; n.flat.Synapses[i].Plastic && p.LastArrival > n.LastSpikes[soma] {
			p.Weight = min(p.Weight+n.change(rule.Potentiation, n.Now-p.LastArrival), rule.Max)
		}
	}
	n.LastSpikes[soma] = n.Now
}

func (n *Network) startLearning() {
	if len(n.flat.Rules) == 0 {
		return
	}
	n.Plastic, n.LastSpikes = make([]Plastic, len(n.flat.Synapses)), slices.Repeat([]int64{longAgo}, len(n.flat.Nodes))
	for _, i := range n.flat.PlasticSynapses() {
		n.Plastic[i] = Plastic{n.flat.Synapses[i].Weight, longAgo}
	}
}
