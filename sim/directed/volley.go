package directed

import (
	"math"

	"github.com/dendra-hw/dendra/model"
)

// An edge is the drives, or a LIF soma's potentials, on either side of a node's threshold, as close as its weights were found to allow.
type edge struct{ below, above int64 }

const noSynapse = -1

// expected is a synapse's mean contribution to a volley.
func expected(s *model.Link) float64 { return float64(s.Weight) * float64(s.Chance) / model.Certain }

// volleyWithin searches for synapses of a node whose values add up to between low and high. If one of those is
// infinite, it goes as close to the other as it can. It leaves out one synapse, and avoids shunts, and those
// whose source cannot be made to spike.
func (b *builder) volleyWithin(node int32, low, high float64, without int32, value func(*model.Link) float64) (best []int32) {
	aim := low
	if math.IsInf(low, 0) {
		aim = high
	}
	miss := func(sum float64) float64 {
		if outside := max(low-sum, sum-high); outside > 0 {
			return 1e30 * outside
		}
		return math.Abs(sum - aim)
	}
	first, bestMiss := b.FirstSynapse(node), math.Inf(1)
	for try := 0; try < 8 && bestMiss > 0; try++ {
		var volley []int32
		var sum float64
		for _, offset := range b.Perm(len(b.SynapsesOf(node))) {
			i := first + int32(offset)
			s := &b.Synapses[i]
			usable := i != without && (try >= 4 || s.Weight > 0 && !s.Shunt) && !b.planning[s.Source]
			if usable && (miss(sum+value(s)) < miss(sum) || len(volley) == 0 && try%2 == 0 && !b.isSoma(node)) {
				volley, sum = append(volley, i), sum+value(s)
			}
		}
		if miss(sum) < bestMiss {
			best, bestMiss = volley, miss(sum)
		}
	}
	return best
}

// sureVolley returns a volley that is as likely as any to reach the node's threshold.
func (b *builder) sureVolley(node int32) []int32 {
	threshold := float64(b.Nodes[node].Threshold)
	if b.noisy[node] {
		threshold = 2*threshold + 2
	}
	return b.volleyWithin(node, threshold, math.Inf(1), noSynapse, expected)
}

func (b *builder) driveOf(volley []int32) (drive int64) {
	for _, i := range volley {
		drive += int64(b.Synapses[i].Weight)
	}
	return drive
}
