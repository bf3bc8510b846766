package model

import (
	"fmt"
	"math"
	"strconv"
)

// A template is one neuron, checked and in whole numbers, which all members of an ensemble copy.
// Its synapses stay in bundles, so that the network's size is known before any memory is spent on it.
type template struct {
	neuron    group
	nodes     []templateNode
	synapses  int // of all members
	spread    bool
	segments  map[string]place
	membranes []Membrane // of a LIF soma: one for all members, or one for each
	sampling  *Sampling
	learning  *learning // nil if its synapses are fixed
}

type templateNode struct {
	Node    // Parent counts from the neuron's first node
	bundles []bundle
	ruler   ruler
	at      place
}

// A branching is what somas and segments have in common.
type branching struct {
	threshold, need *int
	synapses        []Synapse
	branches        []Segment
}

func (e *elaborator) template(n *Neuron, g group) template {
	t := template{neuron: g, spread: valueOr(n.Spread, e.defaults.spread), segments: map[string]place{}, learning: e.learning(n, g.at)}
	if n.Sampling != nil {
		e.addSamplingSoma(&t, n)
		return t
	}
	if n.LIF != nil {
		e.addLIFSoma(&t, n)
		return t
	}
	soma := Node{Kind: PlateauSoma, Length: e.ticks(n.Refractory, e.defaults.refractory, g.at, "refractory")}
	e.addNode(&t, soma, branching{n.Threshold, n.Need, n.Synapses, n.Branches}, g.at, 0)
	return t
}

func (e *elaborator) addLIFSoma(t *template, n *Neuron) {
	at := t.neuron.at
	e.agree(map[string]bool{"lif": true, "threshold": n.Threshold != nil}, Conflicts.Neuron, at, "a neuron", `move the threshold under "lif"`)
	node := Node{Kind: LIFSoma, Length: e.ticks(n.Refractory, e.defaults.lifRefractory, at, "refractory")}
	e.addNode(t, node, branching{new(0), n.Need, n.Synapses, n.Branches}, at, 0)
	if t.synapses > MaxSynapses {
		return // the caller refuses it
	}
	soma := &t.nodes[len(t.nodes)-1]
	if t.learning != nil {
		e.checkPlasticWeights(t.learning, n, t.neuron, soma.bundles)
	}
	t.membranes, soma.ruler = e.quantise(n.LIF, t.learning, t.neuron, soma.bundles)
	for i, s := range n.Synapses {
		tabulated := s.Weight == nil && (s.Weights != "" || s.Edges != "" || s.Matrix != nil)
		if weight := soma.bundles[i].weight; !tabulated && t.membranes != nil && weight != 0 && soma.ruler.weight(weight) == 0 {
			e.fail(place{s.at, at.path}.key("weight"), fmt.Sprintf("weight %v would round to 0", weight), `raise "bits", "weight_bits" or "scale"`)
		}
	}
}

func (e *elaborator) addSegment(t *template, s *Segment, depth int) {
	at := place{s.at, fmt.Sprintf("%s, segment %q", t.neuron.at.path, s.Name)}
	if first, taken := t.segments[s.Name]; taken && s.Name != "" {
		e.failTaken(s.Name, at, first, "the segments of a neuron need names of their own")
	} else {
		e.checkName("segment", s.Name, at)
		t.segments[s.Name] = at
	}
	segment := Node{
		Name: s.Name, Kind: PlateauSegment, Retrigger: valueOr(s.Retrigger, e.defaults.retrigger),
		Length: e.ticks(s.Plateau, e.defaults.plateau, at, "plateau"),
	}
	e.addNode(t, segment, branching{s.Threshold, s.Need, s.Synapses, s.Branches}, at, depth)
}

// addNode appends a node after its subtree.
func (e *elaborator) addNode(t *template, node Node, b branching, at place, depth int) {
	node.Parent = NoParent
	if node.Threshold = int64(valueOr(b.threshold, 1)); node.Threshold > MaxThreshold || node.Threshold < -MaxThreshold {
		e.fail(at.key("threshold"), fmt.Sprintf("threshold %d is out of range", node.Threshold),
			fmt.Sprintf("stay within ±%d", MaxThreshold))
	}
	need := valueOr(b.need, min(1, len(b.branches)))
	if node.Need = int32(need); need < 0 || need > len(b.branches) {
		e.fail(at.key("need"), fmt.Sprintf("need is %d, but the number of branches is %d", need, len(b.branches)),
			fmt.Sprintf("give 0 to %d; to count synapses, use threshold", len(b.branches)))
	}
	if depth == MaxDepth && len(b.branches) > 0 {
		e.fail(at, fmt.Sprintf("the tree is more than %d segments deep", MaxDepth), "split it into several neurons")
		b.branches = nil
	}
	children := make([]int, len(b.branches))
	for i := range b.branches {
		e.addSegment(t, &b.branches[i], depth+1)
		children[i] = len(t.nodes) - 1
	}
	for _, child := range children {
		t.nodes[child].Parent = int32(len(t.nodes))
	}
	tn, on := templateNode{node, make([]bundle, len(b.synapses)), asWritten, at}, site{neuron: t.neuron, node: &node, learns: t.learning != nil && node.Kind == LIFSoma}
	for i := range b.synapses {
		s := &b.synapses[i]
		synapse := place{origin: s.at}
		if s.at.node == nil {
			synapse.path = fmt.Sprintf("%s, synapse %d", at.path, i+1)
		}
		tn.bundles[i] = e.bundle(s, &on, synapse)
		t.synapses = min(t.synapses+tn.bundles[i].wiring.count(int(t.neuron.size)), math.MaxInt64/2)
	}
	t.nodes = append(t.nodes, tn)
}

// link returns all of a synapse but its source and weight.
func (e *elaborator) link(s *Synapse, on Kind, plastic bool, at place) Link {
	weight, pulse := valueOr(s.Weight, 1), e.defaults.pulse
	if what, fix := weightMistake(weight, on); what != "" {
		e.fail(at.key("weight"), fmt.Sprintf("weight %s %s", strconv.FormatFloat(weight, 'f', -1, 64), what), fix)
	} else if weight == 0 && !plastic {
		e.fail(at.key("weight"), "weight is 0", "remove the synapse, or give it a weight")
	}
	if on != PlateauSegment && valueOr(s.Shunt, false) {
		e.fail(at.key("shunt"), "a soma has no plateau to shunt", "remove shunt, or move the synapse to a segment")
	}
	if on == LIFSoma {
		if pulse = 1; s.Pulse != "" {
			e.fail(at.key("pulse"), "a LIF soma takes each spike in one tick", `remove pulse; "tau_syn" spreads a spike over time`)
		}
	}
	return Link{
		Delay:   e.ticks(s.Delay, e.defaults.delay, at, "delay"),
		Pulse:   e.ticks(s.Pulse, pulse, at, "pulse"),
		Chance:  e.chance(valueOr(s.Probability, 1), at),
		Shunt:   on == PlateauSegment && valueOr(s.Shunt, weight < 0),
		Plastic: plastic,
	}
}

// weightMistake says what is wrong with a weight on a kind of node, if anything.
func weightMistake(weight float64, on Kind) (what, fix string) {
	switch {
	case !(math.Abs(weight) <= MaxWeight):
		return "is out of range", fmt.Sprintf("stay within ±%d", MaxWeight)
	case on != LIFSoma && on != SamplingSoma && weight != math.Trunc(weight):
		return "is not a whole number", "scale the weights and the threshold alike, and round them"
	}
	return "", ""
}

func (e *elaborator) chance(probability float64, synapse place) int32 {
	chance := math.Round(probability * Certain)
	switch {
	case !(0 <= probability && probability <= 1):
		e.fail(synapse.key("probability"), fmt.Sprintf("probability %v is not between 0 and 1", probability),
			"write 50% as 0.5")
	case (chance == 0 || chance == Certain) && chance != probability*Certain:
		e.fail(synapse.key("probability"), fmt.Sprintf("probability %v would round to %v", probability, chance/Certain),
			fmt.Sprintf("probabilities are multiples of 1/%d: write %v, or from 0.00001 to 0.99999", Certain, chance/Certain))
	default:
		return int32(chance)
	}
	return Certain
}
