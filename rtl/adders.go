package rtl

import (
	"cmp"
	"slices"

	"github.com/dendra-hw/dendra/hw"
)

// A summand is a bit that counters add: a pulse or, after the last pulse, the sum and then the carry of each shared
// adder.
type summand int32

// A column is the summands that one node's counter adds with one weight.
type column struct {
	node     hw.NodeID
	weight   int64
	summands []summand
	spent    []summand // those that shared adders have taken over
	share    float64   // of those adders, each split among its users
	double   int32     // the column that takes its carries, or hw.None
}

// sums are a design's counters, with a full adder for any three summands that several of them have in common.
type sums struct {
	pulses  summand
	adders  [][3]summand
	columns []column
	byNode  [][]int32 // its columns
	readers [][]int32 // by summand: the columns that may share it, in order
	overlap []int32   // by column: scratch
}

// partnerWindow bounds the search for columns that overlap, so that its cost goes by the number of terms.
const partnerWindow = 32

// regionTerms is how many terms of neighbouring counters may share adders. Each adder costs a pass over all counters
// that read its inputs, so without a bound the time would grow with the square of a design's size.
const regionTerms = 1 << 18

func shareSums(d *hw.Design) *sums {
	s := &sums{pulses: summand(len(d.Pulses)), byNode: make([][]int32, len(d.Nodes)), readers: make([][]int32, len(d.Pulses))}
	var firstTerm, next int32
	for id, n := range d.Nodes {
		if n.Twin == hw.None && !n.Kind.Sums() {
			s.addCounter(d, hw.NodeID(id))
		}
		if n.Counter.TermEnd-firstTerm < regionTerms && id < len(d.Nodes)-1 {
			continue
		}
		for ; int(next) < len(s.columns); next++ {
			for s.share(next) {
			}
		}
		for _, t := range d.Terms[firstTerm:n.Counter.TermEnd] {
			s.readers[t.Pulse] = s.readers[t.Pulse][:0]
		}
		firstTerm = n.Counter.TermEnd
	}
	return s
}

func (s *sums) addCounter(d *hw.Design, node hw.NodeID) {
	terms, threshold := d.TermsOf(node), d.Nodes[node].Counter.Threshold
	lowest, highest := hw.DriveRange(terms)
	reach := min(threshold-lowest, highest-threshold+1)
	for from, to := range runs(len(terms), len(terms), func(i int) bool { return terms[i].Weight == terms[i-1].Weight }) {
		weight := int64(terms[from].Weight)
		c := s.newColumn(node, weight)
		s.columns[c].summands = make([]summand, to-from)
		for i, t := range terms[from:to] {
			s.columns[c].summands[i] = summand(t.Pulse)
			// A tally of a few bits costs less than their sum would.
			if reach > highestTally*max(weight, -weight) && d.Pulses[t.Pulse].Gate == hw.None && !s.reads(c, summand(t.Pulse)) {
				s.readers[t.Pulse] = append(s.readers[t.Pulse], c)
			}
		}
	}
}

func (s *sums) newColumn(node hw.NodeID, weight int64) int32 {
	c := int32(len(s.columns))
	s.columns, s.overlap = append(s.columns, column{node: node, weight: weight, double: hw.None}), append(s.overlap, 0)
	s.byNode[node] = append(s.byNode[node], c)
	return c
}

func (s *sums) reads(c int32, bit summand) bool {
	_, found := slices.BinarySearch(s.readers[bit], c)
	return found
}

// partners returns some later columns that read a summand of a column too.
func (s *sums) partners(c int32, bit summand) []int32 {
	at, found := slices.BinarySearch(s.readers[bit], c)
	if !found {
		return nil
	}
	return s.readers[bit][at+1 : min(at+1+partnerWindow, len(s.readers[bit]))]
}

// share makes adders for what a column has in common with others, and reports whether it made any.
func (s *sums) share(c int32) (made bool) {
	type common struct {
		partner, size int32
		bit           summand
	}
	var commons []common
	eachPartner := func(visit func(partner int32, bit summand)) {
		for _, bit := range s.columns[c].summands {
			for _, partner := range s.partners(c, bit) {
				visit(partner, bit)
			}
		}
	}
	eachPartner(func(partner int32, _ summand) { s.overlap[partner]++ })
	eachPartner(func(partner int32, bit summand) {
		if size := s.overlap[partner]; size >= 3 {
			commons = append(commons, common{partner, size, bit})
		}
	})
	eachPartner(func(partner int32, _ summand) { s.overlap[partner] = 0 })
	slices.SortFunc(commons, func(a, b common) int {
		return cmp.Or(cmp.Compare(b.size, a.size), cmp.Compare(a.partner, b.partner), cmp.Compare(a.bit, b.bit))
	})

	var triple []summand
	for i, candidate := range commons {
		if i > 0 && candidate.partner != commons[i-1].partner {
			triple = triple[:0]
		}
		if s.reads(c, candidate.bit) && s.reads(candidate.partner, candidate.bit) && !slices.Contains(triple, candidate.bit) {
			triple = append(triple, candidate.bit)
		}
		if len(triple) == 3 {
			s.add([3]summand(triple))
			triple, made = triple[:0], true
		}
	}
	return made
}

// add makes an adder, and puts its sum and carry in the place of its inputs wherever all three are read.
func (s *sums) add(inputs [3]summand) {
	users := s.commonReaders(inputs)
	sum, doubles := summand(len(s.readers)), make([]int32, len(users))
	for i, c := range users {
		if s.columns[c].double == hw.None {
			double := s.newColumn(s.columns[c].node, 2*s.columns[c].weight)
			s.columns[c].double = double
		}
		doubles[i] = s.columns[c].double
		s.columns[c].summands = append(s.columns[c].summands, sum)
		s.columns[c].share += 1 / float64(len(users))
		s.columns[c].spent = append(s.columns[c].spent, inputs[:]...)
		s.columns[doubles[i]].summands = append(s.columns[doubles[i]].summands, sum+1)
	}
	for _, bit := range inputs {
		gone := users
		s.readers[bit] = slices.DeleteFunc(s.readers[bit], func(c int32) bool {
			if len(gone) == 0 || gone[0] != c {
				return false
			}
			gone = gone[1:]
			return true
		})
	}
	slices.Sort(doubles)
	s.adders, s.readers = append(s.adders, inputs), append(s.readers, users, doubles)
}

// commonReaders returns the columns that read all of three summands, in order.
func (s *sums) commonReaders(bits [3]summand) (common []int32) {
	for _, bit := range bits[1:] {
		for _, c := range s.readers[bit] {
			s.overlap[c]++
		}
	}
	for _, c := range s.readers[bits[0]] {
		if s.overlap[c] == 2 {
			common = append(common, c)
		}
	}
	for _, bit := range bits[1:] {
		for _, c := range s.readers[bit] {
			s.overlap[c] = 0
		}
	}
	return common
}

// addendsOf returns what is left for a node's own counter to add.
func addendsOf[S signal](s *sums, node hw.NodeID, bitOf func(summand) S) (addends []addend[S]) {
	for _, c := range s.byNode[node] {
		col := &s.columns[c]
		slices.Sort(col.summands)
		slices.Sort(col.spent)
		spent := col.spent
		for _, bit := range col.summands {
			if len(spent) > 0 && spent[0] == bit {
				spent = spent[1:]
			} else {
				addends = append(addends, addend[S]{bitOf(bit), col.weight})
			}
		}
	}
	return addends
}
