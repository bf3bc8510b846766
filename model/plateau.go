package model

import "fmt"

// plateauKind is that of segments, and of somas that count pulses as they do. docs/model.md has the rule.
var plateauKind = kind{behaviour: plateauNode{}}

type plateauNode struct{ stateless }

func (plateauNode) elaborate(e *elaborator, t *template, n *Neuron) {
	soma := Node{Kind: PlateauSoma, Length: e.ticks(n.Refractory, e.defaults.refractory, t.neuron.at, "refractory")}
	e.addSoma(t, soma, n.Threshold, n)
}

func (plateauNode) check(*Flat) error { return nil }

func (plateauNode) leastDrive(f *Flat, node int32) int64 { return f.Nodes[node].Threshold }

func (plateauNode) weakness(n *templateNode, p prospect) *silence {
	if p.drive >= n.Threshold {
		return nil
	}
	return &silence{
		n.at.key("threshold"), fmt.Sprintf("its drive reaches at most %d, and its threshold is %d", p.drive, n.Threshold),
		`lower the threshold or add synapses; "threshold: 0" fires on branches alone`,
	}
}

func (plateauNode) afterglow(*Flat, int32) int32 { return 0 }
