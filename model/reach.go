package model

import "github.com/dendra-hw/dendra/internal/graph"

// Reach bounds for how many ticks an input spike can act on the network, going once round any loop.
func (f *Flat) Reach() int64 {
	// A neuron's last spike or plateau ends at most its longest synapse and plateau, and its afterglow, after its last source spikes.
	synapse, plateau := make([]int32, len(f.Neurons)), make([]int32, len(f.Neurons))
	for node, n := range f.Nodes {
		if n.Kind == PlateauSegment {
			plateau[n.Neuron] = max(plateau[n.Neuron], n.Length)
		} else {
			plateau[n.Neuron] += kinds[n.Kind].afterglow(f, int32(node))
		}
	}
	for node, s := range f.AllSynapses() {
		neuron := f.Nodes[node].Neuron
		synapse[neuron] = max(synapse[neuron], s.Delay+s.Pulse)
	}
	feeders := graph.Group(len(f.Neurons), func(add func(int32, int32)) {
		for node, s := range f.AllSynapses() {
			if s.Source >= f.Spiker(0) {
				add(f.Nodes[node].Neuron, s.Source-f.Spiker(0))
			}
		}
	})
	loops := graph.Components(feeders)
	reach := make([]int64, len(f.Neurons))
	var longest int64
	for loop := range loops.Keys() {
		var before, within, again int64
		for _, neuron := range loops.Of(loop) {
			own := int64(synapse[neuron] + plateau[neuron])
			within += own
			for _, feeder := range feeders.Of(neuron) {
				if before = max(before, reach[feeder]); reach[feeder] == 0 {
					again = max(again, own) // a loop closes on a neuron that the spike has already passed
				}
			}
		}
		for _, neuron := range loops.Of(loop) {
			reach[neuron] = max(1, before+within+again)
		}
		longest = max(longest, before+within+again)
	}
	return longest
}
