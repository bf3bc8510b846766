package model

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sort"
	"strings"

	"go.yaml.in/yaml/v4"
)

// The values of a synapse's Connect.
const (
	AllToAll = "all"
	OneToOne = "one-to-one"
)

// A bundle is the synapses that one entry makes on one node of every member of an ensemble.
type bundle struct {
	Link         // without its source and weight
	weight       float64
	sources      sourceList
	wiring       wiring
	shuntsBySign bool
	follows      bool // a pulse from a sampling neuron lasts as long as that holds
	clamps       bool
}

// A connection is one synapse of a bundle. A weight or delay of 0 means the bundle's own.
type connection struct {
	column, delay int32
	weight        float64
}

// A wiring chooses among a bundle's sources.
type wiring interface {
	// count returns the number of synapses on all members together.
	count(members int) int
	// wire adds the connections of a member. It is called once for each, in order.
	wire(member int32, add func(connection))
}

// appendTo appends a member's synapses, without those whose fixed weight rounds to 0.
func (b *bundle) appendTo(links []Link, member int32, r ruler) []Link {
	own := b.Link
	own.Weight = r.weight(b.weight)
	b.wiring.wire(member, func(c connection) {
		link := own
		link.Source = b.sources.source(c.column)
		if c.weight != 0 {
			link.Weight, link.Shunt = r.weight(c.weight), link.Shunt || b.shuntsBySign && c.weight < 0
		}
		if c.delay != 0 {
			link.Delay = c.delay
		}
		if link.Weight != 0 || link.Plastic {
			links = append(links, link)
		}
	})
	return links
}

// eachWeight visits the weights of every member, each with the number of its synapses.
func (b *bundle) eachWeight(members int, visit func(member int, weight float64, synapses int)) {
	table, isTable := b.wiring.(*tabulated)
	for member := range members {
		if !isTable {
			visit(member, b.weight, b.wiring.count(1))
		} else if table.total > 0 {
			table.wire(int32(member), func(c connection) { visit(member, cmp.Or(c.weight, b.weight), 1) })
		}
	}
}

// A sourceList numbers the sources under a "from". These numbers are its columns.
type sourceList []sourceRun

type sourceRun struct {
	span
	group string
	end   int32 // the column after its last
}

func (l sourceList) len() int {
	if len(l) == 0 {
		return 0
	}
	return int(l[len(l)-1].end)
}

func (l sourceList) run(column int32) *sourceRun {
	if len(l) == 1 {
		return &l[0]
	}
	return &l[sort.Search(len(l)-1, func(i int) bool { return column < l[i].end })]
}

func (l sourceList) source(column int32) int32 {
	run := l.run(column)
	return run.first + run.count - (run.end - column)
}

// sourceList resolves a synapse's sources. It is not complete after a mistake.
func (e *elaborator) sourceList(s *Synapse, at place) (list sourceList, complete bool) {
	from := at.key("from")
	if len(s.From) == 0 && (from == at || from.node.Kind == yaml.SequenceNode) {
		e.fail(from, "the synapse has no source", `name an input or neuron under "from"`)
	}
	complete = len(s.From) > 0
	for i, reference := range s.From {
		sources, _ := e.lookUp(reference, place{from.item(i), from.path})
		end := list.len() + int(sources.count)
		if end > MaxSynapses {
			e.fail(from, fmt.Sprintf("the list has more than %d sources", MaxSynapses), "name each source once")
			return nil, false
		}
		group, _, _ := strings.Cut(reference, ".")
		list, complete = append(list, sourceRun{sources, normal(group), int32(end)}), complete && sources.count > 0
	}
	return list, complete
}

// A site is where a bundle lies.
type site struct {
	neuron  group
	node    *Node
	choices int // the node's earlier entries with "choose"
	learns  bool
}

func (e *elaborator) bundle(s *Synapse, on *site, at place) bundle {
	sources, complete := e.sourceList(s, at)
	b := bundle{
		Link: e.link(s, on.node.Kind, e.isPlastic(s, on.learns, at), at), weight: valueOr(s.Weight, 1), sources: sources, wiring: allToAll(sources.len()),
		shuntsBySign: on.node.Kind == PlateauSegment && s.Shunt == nil,
		follows:      e.samples != nil && s.Pulse == "" && !on.node.Kind.Instant(), clamps: s.Clamp != "",
	}
	if b.clamps {
		b.weight = e.clampWeight(s, on.node.Kind, at)
	}
	members := int(on.neuron.size)
	switch {
	case !e.checkWiringKeys(s, at) || !complete:
	case s.Connect == OneToOne && sources.len() != members:
		e.fail(at.key("connect"), fmt.Sprintf("one-to-one needs a source for each member, but there are %d sources and %d members",
			sources.len(), members), fmt.Sprintf(`give the neuron "size: %d", or name %d sources`, sources.len(), members))
	case s.Connect == OneToOne:
		b.wiring = oneToOne{}
	case s.Choose != nil && (*s.Choose < 1 || *s.Choose > sources.len()):
		e.fail(at.key("choose"), fmt.Sprintf("choose is %d, but the number of sources is %d", *s.Choose, sources.len()),
			fmt.Sprintf("give 1 to %d", sources.len()))
	case s.Choose != nil:
		b.wiring = &randomChoice{chosen: *s.Choose, among: sources.len(), random: e.wiringStream(on), taken: &e.taken}
		on.choices++
	case s.Matrix != nil:
		b.wiring = e.wireMatrix(s.Matrix, sources.len(), on, at.key("matrix"))
	case s.Weights != "" || s.Delays != "" || s.Edges != "":
		b.wiring = e.tabulate(s, sources, on, at)
	}
	return b
}

// checkWiringKeys reports whether the keys that say how to wire an entry agree.
func (e *elaborator) checkWiringKeys(s *Synapse, at place) bool {
	if s.Connect == "" && s.Choose == nil && s.Weights == "" && s.Delays == "" && s.Edges == "" && s.DelayUnit == "" && s.Matrix == nil && s.Clamp == "" {
		return true
	}
	given := map[string]bool{
		"connect": s.Connect != "", "choose": s.Choose != nil, "edges": s.Edges != "", "matrix": s.Matrix != nil, "clamp": s.Clamp != "",
		"weights": s.Weights != "", "delays": s.Delays != "", "weight": s.Weight != nil, "delay": s.Delay != "",
	}
	_, knownUnit := units[s.DelayUnit]
	switch {
	case !e.agree(given, Conflicts.Synapse, at, "a synapse", "keep one of the two"):
	case s.Connect != "" && s.Connect != AllToAll && s.Connect != OneToOne:
		e.fail(at.key("connect"), fmt.Sprintf("connect cannot be %q", s.Connect), `write all or one-to-one; "choose: 20" wires at random`)
	case s.DelayUnit != "" && !given["delays"] && !given["edges"]:
		e.fail(at.key("delay_unit"), "there is no table for delay_unit to apply to", `write the unit with the number, as in "delay: 2ms"`)
	case s.DelayUnit != "" && !knownUnit:
		e.fail(at.key("delay_unit"), fmt.Sprintf("delay_unit cannot be %q", s.DelayUnit), "write s, ms, us or ns, or leave it out for ticks")
	default:
		return true
	}
	return false
}

// allToAll joins every member to so many sources.
type allToAll int

func (w allToAll) count(members int) int { return members * int(w) }

func (w allToAll) wire(_ int32, add func(connection)) {
	for column := range int32(w) {
		add(connection{column: column})
	}
}

type oneToOne struct{}

func (oneToOne) count(members int) int { return members }

func (oneToOne) wire(member int32, add func(connection)) { add(connection{column: member}) }

// A randomChoice gives each member distinct sources, with every set equally likely.
type randomChoice struct {
	chosen, among int
	random        *rand.Rand
	taken         *columnSet
}

// A columnSet serves each choice in turn, and is empty between them.
type columnSet struct {
	words []uint64 // a bit for each column
	used  []int32  // the words that are not 0
}

func (s *columnSet) has(column int32) bool { return s.words[column/64]>>(column%64)&1 != 0 }

func (s *columnSet) add(column int32) {
	if s.words[column/64] == 0 {
		s.used = append(s.used, column/64)
	}
	s.words[column/64] |= 1 << (column % 64)
}

// drain takes the columns out in order.
func (s *columnSet) drain(take func(connection)) {
	slices.Sort(s.used)
	for _, i := range s.used {
		for ; s.words[i] != 0; s.words[i] &= s.words[i] - 1 {
			take(connection{column: 64*i + int32(bits.TrailingZeros64(s.words[i]))})
		}
	}
	s.used = s.used[:0]
}

// wiringStream depends on names rather than positions, so that editing one part of a network rewires no other.
func (e *elaborator) wiringStream(on *site) *rand.Rand {
	hash := sha256.Sum256(fmt.Appendf(nil, "%d.%s.%s.%d", e.wiringSeed, on.neuron.name, on.node.Name, on.choices))
	return rand.New(rand.NewPCG(binary.BigEndian.Uint64(hash[:]), binary.BigEndian.Uint64(hash[8:])))
}

func (w *randomChoice) count(members int) int { return members * w.chosen }

// wire is Floyd's sampling, whose cost does not grow with the number of sources.
func (w *randomChoice) wire(_ int32, add func(connection)) {
	if words := w.among/64 + 1; len(w.taken.words) < words {
		w.taken.words = make([]uint64, words)
	}
	for last := int32(w.among - w.chosen); last < int32(w.among); last++ {
		column := w.random.Int32N(last + 1)
		if w.taken.has(column) {
			column = last
		}
		w.taken.add(column)
	}
	w.taken.drain(add)
}
