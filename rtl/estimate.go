package rtl

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/internal/graph"
)

// Size is what a design's fabric is expected to take on an iCE40, without the ports that show state.
type Size struct {
	Cells     int       `json:"logic_cells"` // each a four-input table and a flip-flop
	RAMBlocks int       `json:"ram_blocks"`  // of 4 kbit
	StateBits int64     `json:"state_bits"`  // in flip-flops
	RAMBits   int64     `json:"ram_bits"`
	Parts     []Cost    `json:"-"` // the dearest first
	ByNeuron  []float64 `json:"-"` // logic cells, with those of shared parts split among their users
}

// A Cost is the size of one part of a design.
type Cost struct {
	What             string // in the user's names
	Cells, RAMBlocks int
}

// Estimate sizes a design from its cells alone, with no outside tool. docs/speed.md has its error.
func Estimate(d *hw.Design) Size {
	e := estimator{
		design: d, children: d.Children(), Size: Size{ByNeuron: make([]float64, len(d.Neurons))},
		bySource: make([]share, d.Sources()), byPulse: make([]share, len(d.Pulses)),
	}
	e.delays()
	e.pulses()
	for _, k := range kinds {
		k.chargeShared(&e)
	}
	e.neurons()
	e.apportion()
	slices.SortStableFunc(e.Parts, func(a, b Cost) int { return cmp.Compare(b.Cells, a.Cells) })
	return e.Size
}

type estimator struct {
	Size
	design            *hw.Design
	children          graph.Lists[hw.NodeID]
	sums              *sums   // nil unless the design is lean
	bySource, byPulse []share // of delays; of pulses and their gates
	noise             share
}

// A share is cells that several terms use.
type share struct{ cells, terms float32 }

func (s share) each() float64 { return float64(s.cells / s.terms) }

func (e *estimator) charge(what string, cells float64, ramBlocks int) {
	if whole := int(math.Round(cells)); whole > 0 {
		e.Cells, e.RAMBlocks, e.Parts = e.Cells+whole, e.RAMBlocks+ramBlocks, append(e.Parts, Cost{what, whole, ramBlocks})
	}
}

// chargeGroups charges what each group of sources costs.
func (e *estimator) chargeGroups(what func(*hw.Design, hw.Source) string, cells []float64, ramBlocks []int) {
	d := e.design
	for from, to := range runs(len(cells), len(cells), func(i int) bool {
		return groupOf(d.SourceName(hw.Source(i))) == groupOf(d.SourceName(hw.Source(i-1)))
	}) {
		if sum := total(cells[from:to]); sum > 0 {
			e.charge(what(d, hw.Source(from)), sum, total(ramBlocks[from:to]))
		}
	}
}

func total[N int | float64](values []N) (sum N) {
	for _, value := range values {
		sum += value
	}
	return sum
}

// tables returns how many four-input tables an AND or OR of so many bits takes.
func tables(inputs int) int { return (inputs + 1) / 3 }

func log2Up(n int32) int { return bits.Len32(uint32(max(n, 1) - 1)) }

func (e *estimator) delays() {
	d := e.design
	cells, blocks := make([]float64, d.Sources()), make([]int, d.Sources())
	for from, to := range delayBanks(d) {
		width, stages := to-from, d.Stages(d.Delays[from])
		each := float64(stages)
		if inRAM(width, stages) {
			each = 1 + float64(2*log2Up(stages)+3)/float64(width)
			blocks[d.Delays[from].Source] += ramBlocks(width, int(stages))
			e.RAMBits, e.StateBits = e.RAMBits+int64(width)*int64(stages), e.StateBits+int64(log2Up(stages)+1)
		} else {
			e.StateBits += int64(width) * int64(stages)
		}
		for _, delay := range d.Delays[from:to] {
			cells[delay.Source] += each
			e.bySource[delay.Source].cells += float32(each)
		}
	}
	e.chargeGroups(delaysFrom, cells, blocks)
}

func ramBlocks(width, depth int) int {
	const blockBits = 4096
	fewest := math.MaxInt
	for _, blockWidth := range []int{2, 4, 8, 16} {
		blockDepth := blockBits / blockWidth
		fewest = min(fewest, (width+blockWidth-1)/blockWidth*((depth+blockDepth-1)/blockDepth))
	}
	return fewest
}

func (e *estimator) pulses() {
	d := e.design
	endIsRead := make([]bool, len(d.Pulses))
	for node, t := range d.AllTerms() {
		endIsRead[t.Pulse] = endIsRead[t.Pulse] || t.Weight < 0 && d.Nodes[node].Kind == hw.Segment
	}
	cells := make([]float64, d.Sources())
	for id, p := range d.Pulses {
		flipFlops, logic := min(int(p.Length), 4), 0
		if p.Length > longestShort {
			counter := log2Up(p.Length - 1)
			flipFlops, logic = 3+counter, tables(counter-2)+tables(bits.OnesCount32(uint32(p.Length-2))-1)
		}
		if endIsRead[id] {
			flipFlops++
		}
		if p.Gate != hw.None {
			drawn := 16 - bits.TrailingZeros16(uint16(d.Gates[p.Gate].Chance))
			logic += drawn + tables(drawn) + 1
		}
		e.StateBits += int64(flipFlops)
		e.byPulse[id].cells = float32(flipFlops + logic)
		cells[d.Delays[p.Delay].Source] += float64(flipFlops + logic)
	}
	e.chargeGroups(pulsesFrom, cells, make([]int, len(cells)))
	if d.Draws() {
		const generatorBits = 256
		e.StateBits, e.noise = e.StateBits+generatorBits, share{generatorBits, float32(len(d.Gates))}
		e.charge(theNoise, generatorBits, 0)
	}
}

func (e *estimator) neurons() {
	d := e.design
	if d.Lean {
		e.sums = shareSums(d)
	}
	for id, n := range d.Nodes {
		if n.Twin == hw.None {
			e.ByNeuron[n.Neuron] += kinds[n.Kind].cells(e, hw.NodeID(id))
		}
	}
	registered := map[hw.NodeID]bool{}
	for _, neuron := range d.Outputs {
		if soma := d.StandIn(d.Neurons[neuron].Soma); !registered[soma] {
			registered[soma] = true
			e.ByNeuron[neuron]++
			e.StateBits++
		}
	}
	for neuron, cells := range e.ByNeuron {
		e.charge(theNeuron(d, int32(neuron)), cells, 0)
	}
	if sums := e.sums; sums != nil {
		e.charge(theSharedSums, adderCells*float64(len(sums.adders)), 0)
		for _, c := range sums.columns {
			e.ByNeuron[d.Nodes[c.node].Neuron] += adderCells * c.share
		}
	}
}

// node returns the cells of a node without its counter.
func (e *estimator) node(id hw.NodeID) float64 {
	d, n, children := e.design, &e.design.Nodes[id], len(e.children.Of(int32(id)))
	timer, registers, logic := 0, 1, 1+tables(children)
	if n.Length > 1 {
		timer = log2Up(n.Length-1) + 1
	}
	if n.Need > 1 && int(n.Need) < children {
		logic += children
	}
	if terms := d.TermsOf(id); n.Kind == hw.Segment {
		registers, logic = 1+min(children, 1), logic+tables(len(terms))+min(children, 1)
		if shunts := len(shunting(terms)); shunts > 0 {
			registers, logic = registers+1, logic+max(1, tables(shunts))+1
		}
	}
	e.StateBits += int64(timer + registers*int(d.Latency))
	return float64(timer + logic)
}

func (e *estimator) counter(id hw.NodeID) float64 {
	counter := e.design.Nodes[id].Counter
	if e.sums == nil {
		var ones int
		for _, t := range e.design.TermsOf(id) {
			ones += bits.OnesCount32(uint32(max(t.Weight, -t.Weight)))
		}
		return plainCellsPerBit*float64(max(ones-1, 0)) + float64(counter.Width)
	}
	var c costing
	if !needsNoCounter(e.design, id) {
		reaches(&c, addendsOf(e.sums, id, func(summand) struct{} { return struct{}{} }), counter.Threshold)
	}
	return max(float64(c), float64(e.design.Latency))
}

// Cells, as measured after synthesis.
const adderCells, plainCellsPerBit = 2, 2.4

// costing is a kit that only counts cells.
type costing float64

func (*costing) constant(bool) (bit struct{}) { return bit }
func (*costing) drop(struct{})                {}
func (*costing) not(bit struct{}) struct{}    { return bit }

func (c *costing) or(bits []struct{}) struct{} {
	*c += costing(tables(len(bits)))
	return bits[0]
}

func (c *costing) halve(bits []struct{}, roundUp bool) []struct{} {
	*c += costing(len(bits) - 1)
	if roundUp {
		return bits[:(len(bits)+1)/2]
	}
	return bits[:len(bits)/2]
}

func (c *costing) tally(bits []struct{}, _ int64) struct{} {
	*c += costing(max(1, len(bits)-2))
	return bits[0]
}

// apportion splits what feeds the neurons among them.
func (e *estimator) apportion() {
	d := e.design
	source := func(t hw.Term) hw.Source { return d.Delays[d.Pulses[t.Pulse].Delay].Source }
	for _, t := range d.Terms {
		e.byPulse[t.Pulse].terms++
		e.bySource[source(t)].terms++
	}
	for node, t := range d.AllTerms() {
		cells := e.byPulse[t.Pulse].each() + e.bySource[source(t)].each()
		if d.Pulses[t.Pulse].Gate != hw.None {
			cells += e.noise.each()
		}
		e.ByNeuron[d.Nodes[node].Neuron] += cells
	}
}
