package model

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path/filepath"
	"strings"

	"github.com/dendra-hw/dendra/internal/graph"
	"github.com/dendra-hw/dendra/model/internal/sheet"
	"github.com/dendra-hw/dendra/model/internal/yamlfile"
)

// tabulated is the connections that tables give to each member.
type tabulated struct {
	graph.Lists[connection]
	total int
}

func (w *tabulated) count(int) int { return w.total }

func (w *tabulated) wire(member int32, add func(connection)) {
	for _, c := range w.Of(member) {
		add(c)
	}
}

// An edge is a connection with its member.
type edge struct {
	member int32
	connection
}

// An edgeList grows by blocks, so that millions of edges are never copied.
type edgeList struct {
	blocks [][]edge
	len    int
}

const blockEdges = 1 << 14

func (l *edgeList) append(e edge) {
	if l.len == 0 {
		l.blocks = [][]edge{nil} // most tables are small
	} else if l.len%blockEdges == 0 {
		l.blocks = append(l.blocks, make([]edge, 0, blockEdges))
	}
	last := &l.blocks[l.len/blockEdges]
	*last, l.len = append(*last, e), l.len+1
}

func (l *edgeList) at(i int) *edge { return &l.blocks[i/blockEdges][i%blockEdges] }

// A tabulator reads the tables of one synapse entry.
type tabulator struct {
	*elaborator
	entry            *Synapse
	on               Kind
	at               place
	members, sources sheet.Axis
	edges            edgeList
	weighted         bool             // the edges have weights, and those of 0 make no synapse
	delays           map[uint64]int32 // those converted so far, by their bits
}

func (e *elaborator) tabulate(s *Synapse, sources sourceList, on *site, at place) wiring {
	t := tabulator{elaborator: e, entry: s, on: on.node.Kind, at: at, delays: map[uint64]int32{}}
	t.members = sheet.Axis{Noun: "member", Len: int(on.neuron.size), Name: on.neuron.member}
	t.sources = sheet.Axis{Noun: "source", Len: sources.len(), Name: func(column int) string {
		g := e.groups[sources.run(int32(column)).group]
		return g.member(int(sources.source(int32(column)) - g.first))
	}}
	var ok bool
	switch {
	case s.Edges != "":
		ok = t.read("edges", s.Edges, t.readEdges)
	case s.Weights != "":
		ok = t.read("weights", s.Weights, t.readWeights)
	default:
		ok = t.read("delays", s.Delays, t.readDelays)
	}
	if !ok {
		return &tabulated{total: t.edges.len}
	}
	w := &tabulated{Lists: graph.Group(t.members.Len, func(add func(int32, connection)) {
		for _, block := range t.edges.blocks {
			for _, edge := range block {
				if edge.weight != 0 || !t.weighted {
					add(edge.member, edge.connection)
				}
			}
		}
	})}
	w.total = w.Len()
	if e.tabulated += w.total; w.total == 0 {
		e.warn(at, "the table makes no synapse", "check that it is the right file")
	}
	if t.edges = (edgeList{}); s.Weights != "" && s.Delays != "" {
		t.read("delays", s.Delays, func(file *sheet.File) error { return t.addDelays(file, w) })
	}
	return w
}

// read hands the table that a key names to a reader, and reports whether all went well.
func (t *tabulator) read(key, name string, reader func(*sheet.File) error) bool {
	path := locate(t.file, name)
	file, err := sheet.Open(path)
	if err == nil {
		defer file.Close()
		err = reader(file)
	}
	located, hasPlaces := errors.AsType[Problems](err)
	whole, isOfWhole := errors.AsType[*sheet.Mistake](err)
	switch {
	case hasPlaces:
		for _, p := range located[:min(len(located), mostPerTable)] {
			t.problems.Add(p)
		}
	case isOfWhole:
		t.fail(t.at.key(key), path+" "+whole.What, whole.Fix)
	case errors.Is(err, fs.ErrNotExist):
		t.fail(t.at.key(key), fmt.Sprintf("there is no file %q", path), "give the table's path from the network file's folder")
	case err != nil:
		t.fail(t.at.key(key), fmt.Sprintf("%s: %v", path, err), "")
	}
	return err == nil
}

// mostPerTable is how many of a table's problems are shown: the rest are usually more of the same.
const mostPerTable = 5

func (t *tabulator) add(e edge) *sheet.Mistake {
	if t.tabulated+t.edges.len >= MaxSynapses {
		return &sheet.Mistake{What: fmt.Sprintf("takes the network past %d synapses", MaxSynapses), Fix: "make the tables sparser"}
	}
	t.edges.append(e)
	return nil
}

func (t *tabulator) readWeights(file *sheet.File) error {
	return file.Matrix(t.members, t.sources, func(member, column int, cell sheet.Cell) *sheet.Mistake {
		weight, mistake := t.weightIn(cell)
		if weight == 0 {
			return mistake
		}
		return t.add(edge{int32(member), connection{column: int32(column), weight: weight}})
	})
}

func (t *tabulator) readDelays(file *sheet.File) error {
	return file.Matrix(t.members, t.sources, func(member, column int, cell sheet.Cell) *sheet.Mistake {
		delay, mistake := t.delayIn(cell)
		if mistake != nil {
			return mistake
		}
		return t.add(edge{int32(member), connection{column: int32(column), delay: delay}})
	})
}

// addDelays gives delays to the connections that a matrix of weights has made, and passes over the other cells.
func (t *tabulator) addDelays(file *sheet.File, w *tabulated) error {
	done := make([]int32, t.members.Len) // in either order of storage, a member's columns ascend
	return file.Matrix(t.members, t.sources, func(member, column int, cell sheet.Cell) (mistake *sheet.Mistake) {
		if rest := w.Of(int32(member))[done[member]:]; len(rest) > 0 && int(rest[0].column) == column {
			rest[0].delay, mistake = t.delayIn(cell)
			done[member]++
		}
		return mistake
	})
}

// The columns of a list of edges.
const (
	sourceColumn = iota
	targetColumn
	weightColumn
	delayColumn
)

func (t *tabulator) readEdges(file *sheet.File) error {
	columns := []sheet.Column{
		sourceColumn: {Names: []string{"source", "from", "pre"}, Axis: &t.sources},
		targetColumn: {Names: []string{"target", "to", "post"}, Axis: &t.members},
		weightColumn: {Names: []string{"weight"}},
		delayColumn:  {Names: []string{"delay"}},
	}
	var hasDelays bool
	err := file.Records(columns, func(row, column int, cell sheet.Cell) (mistake *sheet.Mistake) {
		for row >= t.edges.len {
			if mistake = t.add(edge{}); mistake != nil {
				return mistake
			}
		}
		switch e := t.edges.at(row); column {
		case sourceColumn:
			e.column = int32(cell.Value)
		case targetColumn:
			e.member = int32(cell.Value)
		case weightColumn:
			e.weight, mistake = t.weightIn(cell)
			t.weighted = true
		case delayColumn:
			if hasDelays = true; e.weight != 0 || !t.weighted {
				e.delay, mistake = t.delayIn(cell)
			}
		}
		return mistake
	})
	switch {
	case err != nil:
		return err
	case t.weighted && t.entry.Weight != nil:
		return &sheet.Mistake{What: `has weights, and so does the key "weight"`, Fix: "keep one of the two"}
	case hasDelays && t.entry.Delay != "":
		return &sheet.Mistake{What: `has delays, and so does the key "delay"`, Fix: "keep one of the two"}
	}
	return nil
}

func (t *tabulator) weightIn(cell sheet.Cell) (float64, *sheet.Mistake) {
	if math.IsNaN(cell.Value) {
		return 0, &sheet.Mistake{What: "the weight is missing", Fix: "write 0 where there is no synapse"}
	}
	if what, fix := weightMistake(cell.Value, t.on); what != "" {
		return 0, &sheet.Mistake{What: fmt.Sprintf("weight %v %s", cell, what), Fix: fix}
	}
	return cell.Value, nil
}

func (t *tabulator) delayIn(cell sheet.Cell) (int32, *sheet.Mistake) {
	if ticks, known := t.delays[math.Float64bits(cell.Value)]; known {
		return ticks, nil
	}
	if math.IsNaN(cell.Value) || math.IsInf(cell.Value, 0) {
		return 0, &sheet.Mistake{What: "the delay is missing", Fix: "give each synapse a delay of at least one tick"}
	}
	delay := Duration(cell.String() + t.entry.DelayUnit)
	ticks, what, fix := delay.ticks(t.Tick)
	if what == "" {
		t.delays[math.Float64bits(cell.Value)] = ticks
		return ticks, nil
	}
	if t.entry.DelayUnit == "" && cell.Value != math.Trunc(cell.Value) {
		fix = `if the table is not in ticks, give the synapse a unit, such as "delay_unit: ms"`
	}
	return 0, &sheet.Mistake{What: fmt.Sprintf("delay %s %s", delay, what), Fix: fix}
}

// locate returns the path of a file that the network names. Either slash divides folders, on any system.
func locate(f *yamlfile.File, name string) string {
	name = filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))
	if f == nil || filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(filepath.Dir(f.Name), name)
}

// RenameTables calls rename with the path of each table, as the program would open it, and has the network name the
// table by the result. That lets the network be written to another folder.
func (n *Network) RenameTables(rename func(path string) string) {
	n.eachTable(func(name *string) { *name = filepath.ToSlash(rename(locate(n.file, *name))) })
}

// Tables returns the path of each table, as the program would open it.
func (n *Network) Tables() (paths []string) {
	n.eachTable(func(name *string) { paths = append(paths, locate(n.file, *name)) })
	return paths
}

func (n *Network) eachTable(take func(name *string)) {
	var visit func([]Synapse, []Segment)
	visit = func(synapses []Synapse, branches []Segment) {
		for i := range synapses {
			for _, name := range []*string{&synapses[i].Weights, &synapses[i].Delays, &synapses[i].Edges} {
				if *name != "" {
					take(name)
				}
			}
		}
		for _, segment := range branches {
			visit(segment.Synapses, segment.Branches)
		}
	}
	for _, neuron := range n.Neurons {
		visit(neuron.Synapses, neuron.Branches)
	}
}
