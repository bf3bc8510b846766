package rtl

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dendra-hw/dendra/hw"
)

// bankWidth is the most cells that lie side by side in one instance: a machine word, which simulators take in
// one operation.
const bankWidth = 64

// A fabric is the top module as it is being written.
type fabric struct {
	*generator
	body
	stems    []string             // by neuron
	delayed  []net                // by delay: the spike that reaches its end in the next tick
	pulses   []net                // by pulse: its bank's name, and its place there
	sums     *sums                // nil unless the design is lean
	summands []net                // by summand
	plateaus []net                // by node
	lent     map[hw.NodeID]string // the segments that stand in for twins, with the stem of their wires
	names    namer                // of what belongs to a node
	jitters  map[jitter]word
}

func (g *generator) top() File {
	d := g.design
	f := fabric{generator: g, body: body{idle: []string{"spike_i"}}, plateaus: make([]net, len(d.Nodes)), names: namer{}}
	f.declareSomas()
	f.noise()
	f.delays()
	f.pulseBanks()
	if d.Lean {
		f.sharedAdders()
	}
	for _, k := range kinds {
		k.beforeNeurons(&f)
	}
	f.neurons()
	for _, k := range kinds {
		k.afterNeurons(&f)
	}
	f.outputs()
	parameters, ports := g.header()
	for _, k := range kinds {
		ports = append(ports, k.showState(&f)...)
	}
	f.unused()
	summary := "The fabric. Spikes pass delay lines and noise gates, and start the pulses that the neurons count."
	return module(g.Top, summary, parameters, ports, &f.body)
}

// header returns the top module's parameters, and the ports that every fabric has.
func (g *generator) header() (parameters string, ports []Port) {
	d := g.design
	ports = slices.Clone(clockPorts)
	if g.SeedPort {
		ports = append(ports, Port{"input", vector(64), "seed_i", "a reset seeds the noise from it"})
	} else {
		parameters = fmt.Sprintf("parameter [63:0] SEED = 64'd%d", *cmp.Or(g.Seed, &d.Seed))
	}
	shown := "the last tick taken"
	if d.Latency+g.outputLag > 0 {
		shown = "the tick before " + shown
	}
	ports = append(ports,
		Port{"input", vector(max(1, len(d.Inputs))), "spike_i", "this tick's input spikes; " + PortsFile + " names the bits"},
		Port{"output", vector(max(1, len(d.Outputs))), "spike_o", "the output spikes of " + shown})
	if !g.NoState {
		ports = append(ports, Port{"output", vector(max(1, d.Segments())), "plateau_o", "the segments that were on in it"})
	}
	return parameters, ports
}

func (f *fabric) declareSomas() {
	f.comment("The somas that fire")
	names := namer{}
	for i, n := range f.design.Neurons {
		f.stems = append(f.stems, names.stem(n.Name))
		if f.design.Nodes[n.Soma].Twin == hw.None {
			f.wires("", f.source(f.design.Spiker(int32(i))).name)
		}
	}
}

func (f *fabric) source(s hw.Source) net {
	if neuron := s - f.design.Spiker(0); neuron >= 0 {
		return net{f.stems[f.design.Nodes[f.design.StandIn(f.design.Neurons[neuron].Soma)].Neuron] + "_fires", scalar}
	}
	return net{"spike_i", int(s)}
}

// sourceNames describes sources for a comment, with runs of members as ranges.
func (f *fabric) sourceNames(sources []hw.Source) (names []string) {
	group := func(i int) (name, member string) {
		name, member, _ = strings.Cut(f.design.SourceName(sources[i]), ".")
		return name, member
	}
	for from, to := range runs(len(sources), len(sources), func(i int) bool {
		name, _ := group(i)
		before, _ := group(i - 1)
		return name == before && sources[i] == sources[i-1]+1
	}) {
		name := f.design.SourceName(sources[from])
		if _, last := group(to - 1); to-from > 1 {
			name += "-" + last
		}
		names = append(names, Quote(name))
	}
	return names
}

func (f *fabric) outputs() {
	d := f.design
	var spikes, plateaus []net
	for _, neuron := range d.Outputs {
		spikes = append(spikes, f.source(d.Spiker(neuron)))
	}
	for id, n := range d.Nodes {
		if n.Kind == hw.Segment {
			plateaus = append(plateaus, f.plateaus[d.StandIn(hw.NodeID(id))])
		}
	}
	f.comment("The outputs")
	f.output("spike_o", "output", spikes, 1+f.outputLag)
	if !f.NoState {
		f.output("plateau_o", "plateau", plateaus, f.outputLag)
	}
}

// output drives a port through so many registers.
func (f *fabric) output(port, instance string, nets []net, stages int32) {
	if len(nets) == 0 {
		f.line("assign " + port + " = 1'b0;")
	}
	for from, to := range runs(len(nets), bankWidth, func(int) bool { return true }) {
		bits := fmt.Sprintf("%s[%d:%d]", port, to-1, from)
		if stages == 0 {
			f.line("assign " + bits + " = " + bus(nets[from:to]) + ";")
		} else {
			f.delay(&f.body, fmt.Sprint(instance, from/bankWidth), stages, nets[from:to], bits)
		}
	}
}
