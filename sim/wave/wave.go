// Package wave writes runs as VCD files under the user's names, the same for every back end, with a GTKWave save
// file that shows them.
package wave

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dendra-hw/dendra/internal/graph"
	"github.com/dendra-hw/dendra/internal/infile"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
)

// A Writer writes one VCD file. Its signals are the inputs, and then for each view the outputs, the segments
// and the state of the LIF and sampling somas.
type Writer struct {
	out           *bufio.Writer
	network       *model.Flat
	unitsPerTick  int64
	paths         []string // by signal
	isWord        []bool   // by signal
	level         []int64  // by signal; unknown for a word that has had no sample
	views         []view
	every         int64 // ticks from one sample to the next
	marker        int32
	flips, sorted []flip
	now           int64
}

// A view holds the signals of one trace.
type view struct {
	spikes, plateaus, potentials, saturations []int32
	holds                                     []hold // by output
	sampled                                   int64  // the tick of its next row of potentials
}

// A hold is the signal that each spike of a sampling neuron raises, and for how many ticks; 0 for other neurons.
type hold struct{ signal, ticks int32 }

// A flip inverts a bit at a tick, or gives a word a value. Two at one tick cancel, which joins spikes that follow
// each other.
type flip struct {
	tick          int64
	signal, value int32
}

const unknown = math.MinInt64

// NewWriter starts a file with a scope for each view of the network. Several views also get a marker for where
// they differ.
func NewWriter(out io.Writer, network *model.Flat, views ...string) *Writer {
	w := &Writer{out: bufio.NewWriterSize(out, 1<<16), network: network, unitsPerTick: int64(network.Tick)}
	power := 0 // of ten picoseconds
	for ; power < 12 && w.unitsPerTick%10 == 0; power++ {
		w.unitsPerTick /= 10
	}
	fmt.Fprintf(w.out, "$version dendra $end\n$timescale %d %s $end\n", int(math.Pow10(power%3)), [...]string{"ps", "ns", "us", "ms", "s"}[power/3])
	root := &scope{}
	top := root.child("dendra")
	for _, name := range network.Inputs {
		group, member, isMember := strings.Cut(name, ".")
		if isMember {
			w.declare(top.child("inputs").child(group), member)
		} else {
			w.declare(top.child("inputs"), name)
		}
	}
	for _, name := range views {
		w.views = append(w.views, w.declareNeurons(top.child(name)))
	}
	if len(views) > 1 {
		w.marker = w.declare(top, "difference")
	}
	top.write(w.out)
	w.out.WriteString("$enddefinitions $end\n")
	return w
}

func (w *Writer) declareNeurons(top *scope) (v view) {
	f := w.network
	for neuron := range int32(len(f.Neurons)) {
		in := func() *scope {
			s := top
			for part := range strings.SplitSeq(f.Neurons[neuron].Name, ".") {
				s = s.child(part)
			}
			return s
		}
		if _, isOutput := slices.BinarySearch(f.Outputs, neuron); isOutput {
			v.spikes = append(v.spikes, w.declare(in(), "spike"))
			var h hold
			if soma := &f.Nodes[f.Neurons[neuron].Soma]; soma.Kind.Holds() {
				h = hold{w.declare(in(), "on"), soma.Length}
			}
			v.holds = append(v.holds, h)
		}
		if f.MembraneOf(f.Neurons[neuron].Soma) != nil {
			v.potentials = append(v.potentials, w.declareAs("integer 32", in(), "potential", unknown))
			v.saturations = append(v.saturations, w.declare(in(), "saturated"))
		}
		for _, segment := range f.Nodes[f.FirstNode(neuron):f.Neurons[neuron].Soma] {
			v.plateaus = append(v.plateaus, w.declare(in(), segment.Name))
		}
	}
	return v
}

func (w *Writer) declare(s *scope, name string) int32 { return w.declareAs("wire 1", s, name, 0) }

func (w *Writer) declareAs(kind string, s *scope, name string, level int64) int32 {
	name = s.claim(name)
	s.signals = append(s.signals, fmt.Sprintf("$var %s %s %s $end\n", kind, appendCode(nil, int32(len(w.paths))), name))
	w.paths, w.level, w.isWord = append(w.paths, s.path+name), append(w.level, level), append(w.isWord, level == unknown)
	return int32(len(w.paths) - 1)
}

// appendCode appends the name by which the file knows a signal.
func appendCode(text []byte, signal int32) []byte {
	return strconv.AppendInt(append(text, 's'), int64(signal), 36)
}

// Begin gives the first tick, and the segments that are on just before it.
func (w *Writer) Begin(tick int64, on []bool) {
	for _, v := range w.views {
		for segment, isOn := range on {
			if isOn {
				w.level[v.plateaus[segment]] = 1
			}
		}
	}
	fmt.Fprintf(w.out, "#%d\n$dumpvars\n", tick*w.unitsPerTick)
	for signal := range int32(len(w.level)) {
		w.writeLevel(signal)
	}
	w.out.WriteString("$end\n")
	w.now = tick
}

func (w *Writer) writeLevel(signal int32) {
	text := w.out.AvailableBuffer()
	switch level := w.level[signal]; {
	case level == unknown:
		text = append(text, "bx "...)
	case w.isWord[signal]:
		text = append(strconv.AppendUint(append(text, 'b'), uint64(uint32(level)), 2), ' ')
	default:
		text = append(text, '0'+byte(level))
	}
	_, _ = w.out.Write(append(appendCode(text, signal), '\n')) // Flush reports it
}

// Sample says that the traces start at a tick, and hold the potentials after every so many ticks of the run.
func (w *Writer) Sample(from, every int64) {
	w.every = every
	for i := range w.views {
		w.views[i].sampled = (from/every+1)*every - 1
	}
}

// Mark raises the marker for one tick. It comes before the Write that covers the tick.
func (w *Writer) Mark(tick int64) { w.pulse(tick, w.marker) }

func (w *Writer) pulse(tick int64, signal int32) {
	w.flips = append(w.flips, flip{tick: tick, signal: signal}, flip{tick: tick + 1, signal: signal})
}

// Write adds the ticks up to until: the input spikes, and a trace for each view.
func (w *Writer) Write(until int64, input []spike.Event, traces ...*spike.Trace) error {
	if until > math.MaxInt64/w.unitsPerTick {
		return errors.New("the run is too long for the times of a VCD file")
	}
	for _, e := range input {
		w.pulse(e.Tick(), e.Line())
	}
	for i, trace := range traces {
		w.add(&w.views[i], trace)
	}
	w.sorted = w.sorted[:0]
	for _, i := range graph.Order(len(w.flips), func(i int32) graph.Rank {
		f := &w.flips[i]
		return graph.Rank{A: uint32(f.tick >> 32), B: uint32(f.tick), C: uint32(f.signal)}
	}) {
		w.sorted = append(w.sorted, w.flips[i])
	}
	rest := w.sorted
	for ; len(rest) > 0 && rest[0].tick < until; rest = rest[1:] {
		if len(rest) > 1 && rest[0] == rest[1] {
			rest = rest[1:]
			continue
		}
		signal, level := rest[0].signal, int64(rest[0].value)
		if !w.isWord[signal] {
			level = 1 - w.level[signal]
		}
		if level != w.level[signal] {
			w.moveTo(rest[0].tick)
			w.level[signal] = level
			w.writeLevel(signal)
		}
	}
	w.flips = append(w.flips[:0], rest...)
	return nil
}

func (w *Writer) add(v *view, trace *spike.Trace) {
	for _, e := range trace.Spikes {
		w.pulse(e.Tick(), v.spikes[e.Line()])
		if h := v.holds[e.Line()]; h.ticks > 0 {
			w.flips = append(w.flips, flip{tick: e.Tick(), signal: h.signal}, flip{tick: e.Tick() + int64(h.ticks), signal: h.signal})
		}
	}
	for _, e := range trace.Saturations {
		w.pulse(e.Tick(), v.saturations[e.Line()])
	}
	for _, e := range trace.Edges {
		w.flips = append(w.flips, flip{tick: e.Tick(), signal: v.plateaus[e.Line()]})
	}
	for row := range slices.Chunk(trace.Potentials, max(1, len(v.potentials))) {
		for i, potential := range row {
			w.flips = append(w.flips, flip{v.sampled, v.potentials[i], potential})
		}
		v.sampled += w.every
	}
}

func (w *Writer) moveTo(tick int64) {
	if tick != w.now {
		fmt.Fprintf(w.out, "#%d\n", tick*w.unitsPerTick)
		w.now = tick
	}
}

// End finishes the file at a tick.
func (w *Writer) End(tick int64) error {
	w.moveTo(tick)
	return w.out.Flush()
}

// SaveFile returns a GTKWave save file that shows the VCD file of the given name, which lies beside it.
func (w *Writer) SaveFile(vcd string) []byte {
	const mostShown = 300                 // of the inputs, and of the rest
	const bit, curve = "@28\n", "@8420\n" // GTKWave's flags for binary, and for a signed decimal drawn in steps
	save, style := fmt.Appendf(nil, saveBanner+"[dumpfile] %q\n[timestart] 0\n", vcd), ""
	for signal, path := range w.paths {
		if inputs := len(w.network.Inputs); signal >= inputs+mostShown || mostShown <= signal && signal < inputs {
			continue
		}
		if next := map[bool]string{false: bit, true: curve}[w.isWord[signal]]; next != style {
			save, style = append(save, next...), next
		}
		save = append(save, path+"\n"...)
	}
	return save
}

const saveBanner = "[*] Written by dendra\n"

// Replaceable reports whether a save file is absent, or one of these. GTKWave drops the banner when someone saves
// an arrangement of their own.
func Replaceable(path string) bool {
	text, err := infile.Text.ReadFile(path)
	return errors.Is(err, fs.ErrNotExist) || strings.HasPrefix(string(text), saveBanner)
}

// SavePath returns where the save file of a VCD file belongs.
func SavePath(vcd string) string { return strings.TrimSuffix(vcd, ".vcd") + ".gtkw" }
