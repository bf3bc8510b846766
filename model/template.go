package model

import (
	"fmt"
	"math"
)

// A template is one neuron, checked and in whole numbers, which all members of an ensemble copy.
// Its synapses stay in bundles, so that the network's size is known before any memory is spent on it.
type template struct {
	neuron   group
	nodes    []templateNode
	synapses int // of all members
	spread   bool
	segments map[string]place
	learning *learning // nil if its synapses are fixed
	// enrol, unless nil, makes the kind's records of a member whose nodes have just been added.
	enrol func(member int32, tree *Tree)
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
	k := n.kind()
	if k.key != "" {
		e.checkNeuronKeys(n, g.at, k.instead)
	}
	k.elaborate(e, &t, n)
	return t
}

// addSoma appends a neuron's tree and then its soma, which it returns.
func (e *elaborator) addSoma(t *template, soma Node, threshold *int, n *Neuron) *templateNode {
	e.addNode(t, soma, branching{threshold, n.Need, n.Synapses, n.Branches}, t.neuron.at, 0)
	return &t.nodes[len(t.nodes)-1]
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
	tn := templateNode{node, make([]bundle, len(b.synapses)), asWritten, at}
	on := site{neuron: t.neuron, node: &node, learns: t.learning != nil && depth == 0}
	for i := range b.synapses {
		s := &b.synapses[i]
		tn.bundles[i] = e.bundle(s, &on, s.placeIn(at, i))
		t.synapses = min(t.synapses+tn.bundles[i].wiring.count(int(t.neuron.size)), math.MaxInt64/2)
	}
	t.nodes = append(t.nodes, tn)
}
