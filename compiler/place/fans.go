package place

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/hw/core/neuron"
	"github.com/dendra-hw/dendra/internal/graph"
	"github.com/dendra-hw/dendra/internal/noise"
	"github.com/dendra-hw/dendra/model"
)

// A wire is a synapse of the network, or the one that feeds a relay.
type wire struct {
	model.Link       // a copy, since a source's synapses lie far apart in the network
	synapse    int32 // or toRelay
	target     int32
	kicks      bool // the target takes a spike in one tick
}

const toRelay = -1

// A fan is the wires from one source of the core, in the order of its entries.
type fan struct {
	wires []wire
	held  int32 // the ticks of their delays that relays have taken
}

// link returns a wire's synapse, with the delay that is left to its fan.
func (p *plan) link(f *fan, w wire) model.Link {
	if w.synapse == toRelay {
		return model.Link{Weight: 1, Delay: p.need.Delay, Pulse: 1, Chance: model.Certain}
	}
	s := w.Link
	s.Delay, s.Weight = s.Delay-f.held, s.Weight/p.units[w.target]
	return s
}

// byRow puts the synapses that can share a header side by side, and random ones in the order of their ordinals.
func byRow(a, b *wire) int {
	apart := func(w *wire) int32 {
		if w.Chance < model.Certain {
			return 2 + w.Ordinal
		}
		if w.Plastic {
			return 2 + noise.Ordinals + w.synapse
		}
		return core.Bit(w.kicks)
	}
	return int(cmp.Or(a.Delay-b.Delay, a.Pulse-b.Pulse, apart(a)-apart(b)))
}

// planFans gives each source its synapses. Those with longer delays than the core's hang on a chain of relays: somas
// that pass each spike on.
func (p *plan) planFans(delay int32) error {
	network, places := p.network, places(p.network)
	outgoing := graph.Group(network.Sources(), func(add func(int32, wire)) {
		for node := range int32(len(network.Nodes)) {
			seat := p.seats[node]
			for i := network.FirstSynapse(node); i < network.Nodes[node].SynapseEnd; i++ {
				add(network.Synapses[i].Source, wire{network.Synapses[i], i, seat, p.nodes[seat].Kind == neuron.Leaky})
			}
		}
	})
	var relays int64
	for source := range outgoing.Keys() {
		if wires := outgoing.Of(source); len(wires) > 0 {
			slices.SortFunc(wires, func(a, b wire) int { return cmp.Or(byRow(&a, &b), int(a.synapse-b.synapse)) })
			longest := wires[len(wires)-1].Delay
			raise(&p.need.Delay, min(longest, delay))
			relays += int64((longest - 1) / delay)
		}
	}
	relays = min(relays, core.MaxDepth)
	p.need.Sources, p.need.Nodes = int32(network.Sources())+int32(relays), int32(len(p.nodes))+int32(relays)
	p.need.Entries = int32(len(network.Synapses)) + int32(relays)
	if err := neuron.Largest().Holds(p.need); err != nil {
		return err
	}

	p.fans = make([]fan, network.Sources(), p.need.Sources)
	for source := range outgoing.Keys() {
		if first := network.Spiker(0); source < first {
			p.chain(source, outgoing.Of(source))
		} else {
			p.chain(first+places[source-first], outgoing.Of(source))
		}
	}
	return p.surveyFans()
}

func (p *plan) chain(source int32, wires []wire) {
	for held := int32(0); ; held += p.need.Delay {
		far := slices.IndexFunc(wires, func(w wire) bool { return w.Delay > held+p.need.Delay })
		if far < 0 {
			p.fans[source] = fan{wires, held}
			return
		}
		p.fans[source] = fan{append(wires[:far:far], wire{synapse: toRelay, target: int32(len(p.nodes))}), held}
		source, wires = int32(len(p.fans)), wires[far:]
		relay := inert
		relay.Link = source - p.network.Spiker(0)
		p.nodes, p.fans = append(p.nodes, relay), append(p.fans, fan{})
	}
}

// surveyFans finds what the entries must hold.
func (p *plan) surveyFans() error {
	chances := map[int32]bool{}
	for i := range p.fans {
		next := int32(-1)
		for _, w := range p.fans[i].wires {
			s := p.link(&p.fans[i], w)
			raise(&p.need.Shunts, core.Bit(s.Shunt))
			raise(&p.need.PulseBits, max(1, core.IndexBits(s.Pulse))*core.Bit(!w.kicks))
			if s.Chance == model.Certain {
				continue
			} else if next >= 0 && s.Ordinal != next || s.Ordinal >= p.need.Entries {
				return errors.New("the network's random synapses are not numbered in order")
			}
			next, chances[s.Chance] = s.Ordinal+1, true
		}
	}
	p.chances = slices.Sorted(maps.Keys(chances))
	p.need.Chances = int32(len(p.chances))
	return nil
}
