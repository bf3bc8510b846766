package link

import (
	"github.com/dendra-hw/dendra/emu"
	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/hw/link"
)

// A probedFabric is a fabric with what the interface can see of it.
type probedFabric struct {
	*emu.Machine
	probe    link.Probe
	outputs  int
	somas    int // whose saturations are counted
	segments []hw.NodeID
	on       []bool // by segment

	news      []int // what the last step gives to report, in order
	saturated bool
}

func newProbedFabric(d *hw.Design, c link.Config) *probedFabric {
	f := &probedFabric{
		Machine: emu.New(d, emu.Config{Seed: &c.Fabric.Seed, Engine: emu.EventDriven}),
		probe:   c.Probe(), outputs: c.Fabric.Outputs, on: make([]bool, c.Probe().Segments),
	}
	if c.CountsSaturations() {
		f.somas = len(d.Integrators)
	}
	for id, n := range d.Nodes {
		if n.Kind == hw.Segment && c.Probed {
			f.segments = append(f.segments, hw.NodeID(id))
		}
	}
	return f
}

func (f *probedFabric) reset() {
	f.Reset()
	clear(f.on)
}

func (f *probedFabric) step(inputs []int, watching bool) {
	spikes, err := f.Step(inputs...)
	if err != nil {
		panic(err) // the sequencer lets in only inputs that exist
	}
	f.news, f.saturated = append(f.news[:0], spikes...), false
	for i, node := range f.segments {
		if on := f.On(node); on != f.on[i] {
			f.on[i], f.news = on, append(f.news, f.outputs+i)
		}
	}
	for i := range f.somas {
		if f.Saturated(i) {
			f.saturated, f.news = true, append(f.news, f.outputs+f.probe.Segments+i)
		}
	}
	if !watching || f.probe == (link.Probe{}) {
		f.news = f.news[:len(spikes)]
	}
}

// read returns a register from link.State on.
func (f *probedFabric) read(r link.Register) (value uint32) {
	const width = 24
	if first := f.probe.Potential(0); r >= first {
		return uint32(f.Potentials()[(r-first)/2]) >> ((r - first) % 2 * width) & link.MaxValue
	}
	on := f.on[(r-link.State)*width:]
	for bit := range min(width, len(on)) {
		value |= level(on[bit]) << bit
	}
	return value
}
