package importer

import (
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/dendra-hw/dendra/internal/npy"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/importer/nir"
)

// A Table is a file that a network names.
type Table struct {
	Name string
	Data []byte
}

// A projection is the synapses from one group to another.
type projection struct {
	from, to         string
	sources, members int
	links            []link // member by member
}

type link struct {
	source, member, delay int32
	weight                float64
}

// synapses returns an entry for each group that reaches a layer, and then one for its biases.
func (t *nirTranslator) synapses(g *nir.Group) (entries []model.Synapse) {
	links := map[*nir.Group][]link{} // the biases are under nil
	for member, neuron := range g.Neurons {
		for _, term := range slices.Concat(neuron.Terms, driftTerms(neuron)) {
			l := link{member: int32(member), delay: t.shifts[g] + term.Lag, weight: term.Weight}
			var from *nir.Group
			if term.Source != nir.Always {
				from = t.model.GroupOf(term.Source)
				l.source, l.delay = term.Source-from.First, l.delay-t.shifts[from]
			}
			links[from] = append(links[from], l)
		}
	}
	for _, from := range t.model.Groups {
		if links[from] != nil {
			t.lengthenLoop(links[from], from, g)
			p := projection{t.names[from], t.names[g], from.Size(), g.Size(), links[from]}
			entry, isPlain := p.plainly()
			if !isPlain {
				entry = t.tabulate(p)
			}
			entries = append(entries, entry)
		}
	}
	if links[nil] != nil {
		// The key "bias" would act from tick 0, before the layer's first step.
		if t.always == "" {
			t.always = t.claim("bias")
		}
		entries = append(entries, t.tabulate(projection{t.always, t.names[g], 1, g.Size(), links[nil]}))
	}
	return entries
}

// driftTerms feed the current so that it holds the neuron's drift from the first step on.
func driftTerms(n nir.Neuron) []nir.Term {
	terms := []nir.Term{{Source: nir.Always, Weight: n.Drift}, {Source: nir.Always, Lag: 1, Weight: -n.Drift * n.CurrentDecay}}
	return slices.DeleteFunc(terms, func(t nir.Term) bool { return t.Weight == 0 })
}

// lengthenLoop makes room for a way back through several layers, each of which takes a tick.
func (t *nirTranslator) lengthenLoop(links []link, from, to *nir.Group) {
	var added int32
	for i := range links {
		added, links[i].delay = max(added, 1-links[i].delay), max(links[i].delay, 1)
	}
	if added == 0 {
		return
	}
	change := fmt.Sprintf("the way back from %s to %s takes %d ticks where the graph takes %d, since every layer on a loop needs one: spikes will differ",
		t.names[from], t.names[to], t.shifts[from]-t.shifts[to]+1, t.shifts[from]-t.shifts[to]+1-added)
	if t.note("%s", change); !t.SlowLoops {
		t.slowLoop = fmt.Errorf("%s; train with a Delay on the loop, or accept that with --slow-loops", change)
	}
}

// entry returns an entry without wiring, and whether its delay is that of every link.
func (p *projection) entry() (_ model.Synapse, oneDelay bool) {
	entry, delay := model.Synapse{From: model.Sources{p.from}}, p.links[0].delay
	if slices.ContainsFunc(p.links, func(l link) bool { return l.delay != delay }) {
		return entry, false
	}
	if delay != 1 {
		entry.Delay = model.Ticks(int(delay))
	}
	return entry, true
}

// plainly describes links that are all alike, and go one to one or all to all.
func (p *projection) plainly() (_ model.Synapse, ok bool) {
	entry, ok := p.entry()
	entry.Weight = new(toSingle(p.links[0].weight))
	if len(p.links) != p.sources*p.members {
		entry.Connect = model.OneToOne
		ok = ok && len(p.links) == p.members && p.sources == p.members &&
			!slices.ContainsFunc(p.links, func(l link) bool { return l.source != l.member })
	}
	return entry, ok && !slices.ContainsFunc(p.links, func(l link) bool { return l.weight != p.links[0].weight })
}

// tabulate writes a matrix or a list of edges, whichever is smaller.
func (t *nirTranslator) tabulate(p projection) model.Synapse {
	entry, oneDelay := p.entry()
	name, columns := t.Stem+"."+p.to+"."+p.from+".npy", 4
	if oneDelay {
		columns = 3
	}
	var cells []float64
	if oneDelay && p.sources*p.members <= columns*len(p.links) {
		entry.Weights, columns, cells = name, p.sources, make([]float64, p.members*p.sources)
		for _, l := range p.links {
			cells[int(l.member)*p.sources+int(l.source)] += l.weight
		}
	} else {
		entry.Edges = name
		for _, l := range p.links {
			cells = append(cells, []float64{float64(l.source), float64(l.member), l.weight, float64(l.delay)}[:columns]...)
		}
	}
	t.Tables = append(t.Tables, Table{name, matrixFile(cells, columns, oneDelay)})
	return entry
}

// matrixFile returns a NumPy file. Single precision is enough for weights and members, but not for long delays.
func matrixFile(cells []float64, columns int, single bool) []byte {
	item := npy.Type{Kind: npy.Float, Size: 8}
	if single {
		item.Size = 4
	}
	data := npy.Header{Fields: []npy.Field{{Type: item}}, Shape: []int64{int64(len(cells) / columns), int64(columns)}}.AppendTo(nil)
	for _, cell := range cells {
		if single {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(cell)))
		} else {
			data = binary.LittleEndian.AppendUint64(data, math.Float64bits(cell))
		}
	}
	return data
}

// checkWithTables elaborates the network with its tables in a temporary folder.
func (r *NIRResult) checkWithTables(file string) error {
	dir, err := os.MkdirTemp("", "dendra-import-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	for _, table := range r.Tables {
		if err := os.WriteFile(filepath.Join(dir, table.Name), table.Data, 0o600); err != nil {
			return err
		}
	}
	r.Network.RenameTables(func(name string) string { return filepath.Join(dir, name) })
	defer r.Network.RenameTables(filepath.Base)
	_, err = r.check(file)
	return err
}
