package importer

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/importer/nir"
	"github.com/dendra-hw/dendra/model/spike"
)

// NIROptions supply what a NIR file does not say.
type NIROptions struct {
	Step       float64      // in the unit of the file's time constants
	Tick       spike.Period // that stands for a step
	Reset      nir.Reset
	SlowLoops  bool // a loop may take more ticks than the graph takes steps, which changes its spikes
	Widths     Widths
	AllOutputs bool   // hidden layers report their spikes too
	Stem       string // starts the name of each table's file
}

// Widths are the bits of a LIF soma's numbers. Those that are nil keep their defaults.
type Widths struct{ Weight, Decay, State *int }

// A NIRResult is a network that needs its tables beside it.
type NIRResult struct {
	Result
	Tables []Table
	Layers []Layer // in the network's order

	model *nir.Model
	reset nir.Reset
}

// A Layer is the ensemble that a node has become.
type Layer struct {
	Name     string `json:"name"`
	Node     string `json:"node"`
	Type     string `json:"type"`
	Size     int    `json:"size"`
	Shift    int32  `json:"shift_ticks"` // it takes the graph's step t in tick t + Shift
	IsOutput bool   `json:"output"`
}

// NIR translates a file of the Neuromorphic Intermediate Representation.
func NIR(ctx context.Context, path string, options NIROptions) (*NIRResult, error) {
	m, err := nir.Read(ctx, path, options.Step)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	t := nirTranslator{
		NIROptions: options, NIRResult: NIRResult{model: m, reset: options.Reset},
		names: map[*nir.Group]string{}, taken: map[string]bool{}, shifts: map[*nir.Group]int32{},
	}
	if t.translate(); t.slowLoop != nil {
		return nil, fmt.Errorf("%s: %w", path, t.slowLoop)
	}
	if err := t.checkWithTables(path); err != nil {
		return nil, err
	}
	return &t.NIRResult, nil
}

type nirTranslator struct {
	NIROptions
	NIRResult
	names  map[*nir.Group]string
	taken  map[string]bool // in lower case, since names go into those of files
	shifts map[*nir.Group]int32
	always string // the neuron that stands for nir.Always, once it is needed

	slowLoop error
}

func (t *nirTranslator) translate() {
	t.Network = &model.Network{Tick: model.Duration(t.Tick.String())}
	if t.model.CountsSteps && t.Step != 1 {
		t.note("a step scales the input of an IF node by %v: if the graph counts time in steps, as Sinabs does, give --dt 1 --tick %v", t.Step, t.Tick)
	}
	t.nameGroups()
	for _, g := range t.model.Groups {
		if g.IsInput() {
			t.Network.Inputs = append(t.Network.Inputs, model.Input{Name: t.names[g], Size: new(g.Size())})
		} else {
			t.shifts[g] = t.leastShift(g)
		}
	}
	hasOutputs := slices.ContainsFunc(t.model.Groups, func(g *nir.Group) bool { return g.IsOutput })
	for _, g := range t.model.Layers() {
		t.Network.Neurons = append(t.Network.Neurons, model.Neuron{Name: t.names[g], Size: new(g.Size()), LIF: t.soma(g), Synapses: t.synapses(g)})
		t.Layers = append(t.Layers, Layer{t.names[g], g.Name, g.Kind, g.Size(), t.shifts[g], g.IsOutput})
		if g.IsOutput || t.AllOutputs || !hasOutputs {
			t.Network.Outputs = append(t.Network.Outputs, t.names[g])
		}
		if !g.Fires() {
			t.note("%s gives potentials and no spikes: see them with run --potentials", t.names[g])
		}
	}
	for i, g := range t.model.Layers() {
		t.completeReset(i, g)
	}
	if t.always != "" {
		t.Network.Neurons = append(t.Network.Neurons, model.Neuron{Name: t.always, Threshold: new(0), Refractory: model.Ticks(1)})
	}
	t.addSensor()
}

func (t *nirTranslator) note(format string, args ...any) {
	t.Notes = append(t.Notes, fmt.Sprintf(format, args...))
}

// nameGroups serves first the nodes whose names need no change.
func (t *nirTranslator) nameGroups() {
	for _, unchanged := range []bool{true, false} {
		for _, g := range t.model.Groups {
			if name := plainName(g.Name); (name == g.Name) == unchanged {
				t.names[g] = t.claim(name)
			}
		}
	}
}

// plainName makes a name fit for both a group and a file.
func plainName(name string) string {
	const mostBytes = 96 // two such names and a stem must fit in the 255 bytes of a file's name
	runes := []rune(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' {
			return r
		}
		return '_'
	}, norm.NFC.String(name)))
	for len(string(runes)) > mostBytes {
		runes = runes[1:] // the end tells nested nodes apart
	}
	return withInitial(string(runes))
}

func (t *nirTranslator) claim(wanted string) string {
	name := wanted
	for i := 2; t.taken[strings.ToLower(name)]; i++ {
		name = fmt.Sprintf("%s_%d", wanted, i)
	}
	t.taken[strings.ToLower(name)] = true
	return name
}

// leastShift gives every synapse from an earlier group the tick that it needs.
func (t *nirTranslator) leastShift(g *nir.Group) int32 {
	shift := int32(1)
	for _, neuron := range g.Neurons {
		for _, term := range neuron.Terms {
			if term.Source != nir.Always && term.Source < g.First {
				shift = max(shift, t.shifts[t.model.GroupOf(term.Source)]+1-term.Lag)
			}
		}
	}
	return shift
}

func (t *nirTranslator) soma(g *nir.Group) *model.LIF {
	each := func(fallback float64, of func(nir.Neuron) float64) (values model.Each[float64]) {
		for _, neuron := range g.Neurons {
			values = append(values, toSingle(of(neuron)))
		}
		if slices.Min(values) != slices.Max(values) {
			return values
		} else if values[0] == fallback {
			return nil
		}
		return values[:1]
	}
	lif := &model.LIF{
		Decay:     each(1, func(n nir.Neuron) float64 { return n.Decay }),
		DecaySyn:  each(0, func(n nir.Neuron) float64 { return n.CurrentDecay }),
		Threshold: each(math.NaN(), func(n nir.Neuron) float64 { return n.Threshold }),
		Strict:    g.Fires(),
		Bits:      t.Widths.State, DecayBits: t.Widths.Decay, WeightBits: t.Widths.Weight,
	}
	if lif.Reset.Subtract = t.Reset.In(g) != nir.Zero; !lif.Reset.Subtract {
		lif.Reset.To = each(0, func(n nir.Neuron) float64 { return n.Reset })
	}
	if t.Widths.State == nil && !g.Fires() {
		lif.Bits, lif.Scale = new(model.MaxBits), roomyScale(g)
	} else if t.Widths.State == nil && lif.Decay == nil { // without a leak, nothing bounds a potential
		lif.Bits = new(model.MaxBits)
	}
	return lif
}

// toSingle keeps the nine digits that tell a float32 from its neighbours.
func toSingle(value float64) float64 {
	_, _ = fmt.Sscan(fmt.Sprintf("%.9g", value), &value) // it reads all that it writes
	return value
}

// roomyScale lets potentials that no spike resets grow as far as their weights can take them, as long as that leaves
// the largest weight some 12 bits.
func roomyScale(g *nir.Group) *float64 {
	var largest, highest float64
	for _, neuron := range g.Neurons {
		drive := math.Abs(neuron.Drift)
		largest = max(largest, drive)
		for _, term := range neuron.Terms {
			drive, largest = drive+math.Abs(term.Weight), max(largest, math.Abs(term.Weight))
		}
		highest = max(highest, drive, min(drive/(1-neuron.Decay), largest*(model.MaxDrive>>12)))
	}
	if !(highest > 0) {
		return nil
	}
	_, exponent := math.Frexp(model.MaxDrive / highest)
	return new(math.Ldexp(1, exponent-1))
}

// addSensor lets recordings of events drive an input that has the shape of their frames: polarity, row, column.
func (t *nirTranslator) addSensor() {
	g := t.model.Groups[0]
	axes := len(g.Shape)
	if len(t.Network.Inputs) > 1 || axes < 3 {
		return
	}
	rows, columns := g.Shape[axes-2], g.Shape[axes-1]
	if channels := g.Size() / (rows * columns); channels <= 2 && max(rows, columns) <= 1<<spike.CoordinateBits && min(rows, columns) > 1 {
		t.Network.Sensor = &model.Sensor{
			Input: t.names[g], Polarity: [...]string{"merged", "apart"}[channels-1],
			Crop: model.Crop{X: model.Range(fmt.Sprint("0-", columns-1)), Y: model.Range(fmt.Sprint("0-", rows-1))},
		}
		t.note("%s also takes the events of a sensor of %d × %d pixels", t.names[g], columns, rows)
	}
}
