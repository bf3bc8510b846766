package rtl

import (
	"fmt"

	"github.com/dendra-hw/dendra/hw"
)

// The part of the top module that joins the neurons to their pulses and to each other.

func (f *fabric) sharedAdders() {
	f.sums = shareSums(f.design)
	for id := range f.pulses {
		f.summands = append(f.summands, f.pulseOn(hw.PulseID(id)))
	}
	adders, first, banks := f.sums.adders, 0, 0
	for from, to := range runs(len(adders), bankWidth, func(i int) bool { // no bank may read its own outputs
		return max(adders[i][0], adders[i][1], adders[i][2]) < f.sums.pulses+summand(2*first)
	}) {
		name := fmt.Sprint("adder", banks)
		banks, first = banks+1, to
		var inputs [3][]net
		for i, adder := range adders[from:to] {
			for side, bit := range adder {
				inputs[side] = append(inputs[side], f.summands[bit])
			}
			f.summands = append(f.summands, net{name + "_sum", i}, net{name + "_carry", i})
		}
		f.comment("Partial sums that several counters share")
		f.wires(vector(to-from), name+"_sum", name+"_carry")
		f.cell(&f.body, "adder", name, []Binding{Number("WIDTH", to-from)}, []Binding{
			{"a_i", bus(inputs[0])}, {"b_i", bus(inputs[1])}, {"c_i", bus(inputs[2])},
			{"sum_o", name + "_sum"}, {"carry_o", name + "_carry"},
		})
		f.instances[name] = theSharedSums
	}
}

func (f *fabric) neurons() {
	d, children := f.design, f.design.Children()
	f.declareLent()
	modules, names := map[string]string{}, namer{}
	for neuron := range int32(len(d.Neurons)) {
		name, soma := d.Neurons[neuron].Name, d.Neurons[neuron].Soma
		if twin := d.Nodes[soma].Twin; twin != hw.None {
			f.comment("Neuron " + Quote(name) + " equals " + Quote(d.NodeName(twin)) + ".")
			continue
		}
		if !kinds[d.Nodes[soma].Kind].needsModule(d, neuron) {
			continue
		}
		s := f.newShape(neuron, &children, f.lent)
		key := fmt.Sprint(s.ports, s.String())
		if modules[key] == "" {
			modules[key] = f.Top + separator + names.stem(groupOf(name)) + "_neuron"
			summary := "Neuron " + Quote(name) + ", and all others of its shape. Children come before their parent."
			f.shapeFiles = append(f.shapeFiles, module(modules[key], summary, "", s.ports, &s.body))
		}
		f.neuron(neuron, modules[key], s)
	}
	f.markUnheard()
}

// markUnheard notes the somas that nothing reads.
func (f *fabric) markUnheard() {
	d, heard := f.design, map[net]bool{}
	for _, delay := range d.Delays {
		heard[f.source(delay.Source)] = true
	}
	for _, neuron := range d.Outputs {
		heard[f.source(d.Spiker(neuron))] = true
	}
	for neuron := range int32(len(d.Neurons)) {
		if fires := f.source(d.Spiker(neuron)); !heard[fires] {
			f.idle, heard[fires] = append(f.idle, fires.name), true
		}
	}
}

func (f *fabric) declareLent() {
	f.lent = map[hw.NodeID]string{}
	for id, n := range f.design.Nodes {
		if borrows(f.design, hw.NodeID(id)) && f.lent[n.Twin] == "" {
			name := f.design.NodeName(n.Twin)
			f.lent[n.Twin] = f.names.stem(name)
			f.comment("Segment " + Quote(name) + " serves its equals too.")
			f.wires("", f.lent[n.Twin]+"_on", f.lent[n.Twin]+"_rise")
		}
	}
}

// neuron wires one neuron.
func (f *fabric) neuron(neuron int32, module string, s *shape) {
	d, instance := f.design, f.stems[neuron]+"_neuron"
	f.comment("Neuron " + Quote(d.Neurons[neuron].Name))
	ports := clocked()
	share := func(id hw.NodeID, direction string) {
		for _, role := range toParent {
			ports = append(ports, Binding{s.wire(id, role+direction), f.lent[d.StandIn(id)] + "_" + role})
		}
	}
	for id := s.first; id <= d.Neurons[neuron].Soma; id++ {
		if n := &d.Nodes[id]; n.Twin == hw.None {
			ports = append(ports, kinds[n.Kind].bindings(f, s, id)...)
		}
		if borrows(d, id) {
			share(id, "_i")
		} else if f.lent[id] != "" {
			share(id, "_o")
		}
	}
	if plateaus := f.stems[neuron] + "_plateaus"; len(s.own) > 0 && !f.NoState {
		f.wires(vector(len(s.own)), plateaus)
		ports = append(ports, Binding{"plateau_o", plateaus})
		for bit, id := range s.own {
			f.plateaus[id] = net{plateaus, bit}
		}
	}
	f.instance(module, instance, nil, ports)
	f.instances[instance] = theNeuron(d, neuron)
}

// spikeBinding joins a soma's spikePort to the wire that its listeners read.
func (f *fabric) spikeBinding(soma hw.NodeID) Binding {
	return Binding{spikePort.Name, f.source(f.design.Spiker(f.design.Nodes[soma].Neuron)).name}
}
