package model

import (
	"fmt"
	"slices"
	"strings"
)

// freezeMemory returns plateau neurons that predict as a sequence memory does. A cell that has learned a prediction
// becomes a neuron, which fires when that comes true. Each column gets one more, which fires for a burst.
func (n *Network) freezeMemory(f *Flat, s *MemoryState) *Network {
	z := memoryFreezer{flat: f, Memory: f.Memory, prefix: n.Neurons[0].Name + "_"}
	for slices.ContainsFunc(n.Inputs, func(input Input) bool { return strings.HasPrefix(normal(input.Name), normal(z.prefix)) }) {
		z.prefix += "_"
	}
	z.collect(s)
	frozen := *n
	frozen.Defaults, frozen.Neurons, frozen.Outputs = Defaults{Pulse: Ticks(1), Plateau: Ticks(1), Refractory: Ticks(1)}, nil, nil
	for column := range z.Proximal.Count {
		frozen.Neurons = append(frozen.Neurons, z.column(column)...)
	}
	if len(frozen.Neurons) == 0 { // all its cells are dead, and a network needs a neuron
		frozen.Neurons = []Neuron{{Name: z.prefix + "silent"}}
	}
	return &frozen
}

type memoryFreezer struct {
	*Memory
	flat          *Flat
	prefix        string
	basal, apical [][]frozenSegment // by cell: those that can reach their threshold
}

type frozenSegment struct {
	name      string
	sources   []int32
	threshold int
}

func (z *memoryFreezer) collect(s *MemoryState) {
	z.basal, z.apical = make([][]frozenSegment, z.CellCount()), make([][]frozenSegment, z.CellCount())
	names := z.slotNames()
	for segment := range z.SegmentCount() {
		cell, zone := segment/z.Slots(), z.apical
		if z.IsBasal(segment) {
			zone = z.basal
		}
		frozen := frozenSegment{name: names[segment%z.Slots()], threshold: int(z.ZoneOf(segment).Threshold)}
		for i := segment * z.Synapses; i < (segment+1)*z.Synapses; i++ {
			if int32(s.Permanences[i]) >= z.Connected && !z.IsDead(s.Sources[i]-z.flat.Spiker(0)) {
				frozen.sources = append(frozen.sources, s.Sources[i])
			}
		}
		if len(frozen.sources) >= frozen.threshold && !z.IsDead(cell) {
			zone[cell] = append(zone[cell], frozen)
		}
	}
}

func (z *memoryFreezer) cellName(cell int32) string { return fmt.Sprint(z.prefix, cell) }

func (z *memoryFreezer) burstName(column int32) string { return fmt.Sprint(z.prefix, "burst_", column) }

// column returns the neurons of a column. A soma fires a tick after its input, so all that hears it lags by two.
func (z *memoryFreezer) column(column int32) (neurons []Neuron) {
	proximal := []Synapse{{From: Sources{z.flat.Inputs[z.Proximal.First+column]}}}
	var cells []int32
	for cell := column * z.Cells; cell < (column+1)*z.Cells; cell++ {
		if !z.IsDead(cell) {
			cells = append(cells, cell)
		}
	}
	if len(cells) == 0 {
		return nil
	}
	burst := Neuron{Name: z.burstName(column), Synapses: proximal}
	cells = slices.DeleteFunc(cells, func(cell int32) bool { return z.basal[cell] == nil })
	for _, cell := range cells {
		burst.Branches = append(burst.Branches, z.negations(cell, z.basal[cell], proximal)...)
		neuron := Neuron{Name: z.cellName(cell), Synapses: proximal, Branches: z.segments(z.basal[cell])}
		var beaten []Segment // each is on unless a rival has plateaus of both kinds
		for _, rival := range cells {
			if rival != cell && z.apical[rival] != nil {
				beaten = append(beaten, anyOf(fmt.Sprint("not_", rival), []Segment{
					allOf(fmt.Sprint("not_", rival, "_basal"), z.negations(rival, z.basal[rival], proximal)),
					allOf(fmt.Sprint("not_", rival, "_apical"), z.negations(rival, z.apical[rival], proximal)),
				}))
			}
		}
		if len(beaten) > 0 {
			first := anyOf("first", append(z.segments(z.apical[cell]), allOf("unrivalled", beaten)))
			neuron.Need, neuron.Branches = new(2), []Segment{anyOf("predicted", neuron.Branches), first}
		}
		neurons = append(neurons, neuron)
	}
	if len(burst.Branches) > 1 {
		burst.Need = new(len(burst.Branches))
	}
	return append(neurons, burst)
}

func anyOf(name string, branches []Segment) Segment {
	return Segment{Name: name, Threshold: new(0), Branches: branches}
}

func allOf(name string, branches []Segment) Segment {
	return Segment{Name: name, Threshold: new(0), Need: new(len(branches)), Branches: branches}
}

// synapse hears a cell through its own neuron and through its column's burst, which never fire together.
func (z *memoryFreezer) synapse(s frozenSegment) (heard Synapse) {
	for _, source := range s.sources {
		cell := source - z.flat.Spiker(0)
		if cell < 0 {
			heard.From, heard.Delay = append(heard.From, z.flat.Inputs[source]), Ticks(2)
		} else if heard.From = append(heard.From, z.burstName(cell/z.Cells)); z.basal[cell] != nil {
			heard.From = append(heard.From, z.cellName(cell))
		}
	}
	return heard
}

func (z *memoryFreezer) segments(own []frozenSegment) (segments []Segment) {
	for _, s := range own {
		segments = append(segments, Segment{Name: s.name, Threshold: new(s.threshold), Synapses: []Synapse{z.synapse(s)}})
	}
	return segments
}

// negations returns segments that are on when a column gets input and those of a cell are off.
func (z *memoryFreezer) negations(cell int32, own []frozenSegment, proximal []Synapse) (segments []Segment) {
	for _, s := range own {
		heard := z.synapse(s)
		heard.Weight, heard.Shunt = new(-1.0), new(false)
		segments = append(segments, Segment{
			Name: fmt.Sprint("not_", cell, "_", s.name), Threshold: new(2 - s.threshold), Synapses: []Synapse{proximal[0], heard},
		})
	}
	return segments
}
