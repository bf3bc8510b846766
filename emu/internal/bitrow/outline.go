package bitrow

// Outlines hold a word for each row of memory, with a bit for every 16 of its ticks that says whether any is set.
// Where rows are nearly empty, counting their outlines shows at a
// fraction of the cost that a counter does not reach its threshold.
type Outlines []uint64

// NewOutlines returns room for the rows of a memory.
func NewOutlines(memory Bits) Outlines { return make(Outlines, len(memory)/Words+1) }

// Outline draws the outlines of some pulses' rows.
func (k Kernels) Outline(o Outlines, memory Bits, pulses []Pulse) {
	if k.vector && len(pulses) > 0 {
		vectorOutline(o, memory, pulses)
	} else {
		outline(o, memory, pulses)
	}
}

func outline(o Outlines, memory Bits, pulses []Pulse) {
	const tops, gatherTops = 0x8000_8000_8000_8000, 1 | 1<<15 | 1<<30 | 1<<45
	for _, p := range pulses {
		var bits uint64
		for _, word := range memory.Row(int(p.On)) {
			set := (word&^tops + ^uint64(tops) | word) & tops
			bits = bits>>4 | set*gatherTops&(0xf<<60)
		}
		o[p.On/Words] = bits
	}
}

const (
	outlineTicks = Ticks / 64
	wordsShift   = 4 // takes a row's first word to its outline
)

// MayReach is false if a counter over outlined rows surely stays below its threshold. It looks only at tallies.
func (o Outlines) MayReach(c *Counter) bool { return !c.IsTally() || tallyWord(o, wordsShift, c) != 0 }

// ScreenOutlines is Screen, where the outlines rule out most tallies first.
func (k Kernels) ScreenOutlines(reaching []int32, ticks []Row, memory Bits, o Outlines, tallies []Counter) (found int) {
	candidates := reaching[:0]
	if k.vector && hasWideVectors && len(tallies) > 0 { // on single words, only a logic instruction of three inputs gains
		candidates = reaching[:vectorScreenOutlines(reaching, ticks, o, tallies)]
	} else {
		for i := range tallies {
			if o.MayReach(&tallies[i]) {
				candidates = append(candidates, int32(i))
			}
		}
	}
	for _, i := range candidates {
		if reaching[found] = i; k.Count(&ticks[found], memory, &tallies[i], nil) {
			found++
		}
	}
	return found
}
