package sequence

import (
	"errors"
	"slices"

	"github.com/dendra-hw/dendra/internal/container"
	"github.com/dendra-hw/dendra/model"
)

//go:generate go tool -modfile=../../../tools/go.mod msgp -io=false -tests=false
//msgp:tuple Habit

// Progress is all that a predictor carries from one part of a stream to the next.
type Progress struct {
	State   *model.State // nil before the first row
	Active  int          // columns in a symbol's code
	Bins    Bins
	Symbols []string // those seen so far, in order
	Habits  []Habit  // by output
	Fired   []int32  // the outputs that spiked for the last row
}

// Bins cut a range of numbers into equal parts. With a Count of 0 there are none.
type Bins struct {
	Count     int
	Low, High float64
}

// A Habit is the symbol that has mostly followed a cell's spikes of late, with its lead over all others.
type Habit struct{ Symbol, Lead int32 }

// mostLead lets a habit change before a new segment has connected.
const mostLead = 2

func (h *Habit) meet(symbol int32) {
	if h.Symbol == symbol {
		h.Lead = min(h.Lead+1, mostLead)
	} else if h.Lead--; h.Lead <= 0 {
		*h = Habit{symbol, 1}
	}
}

var progressFormat = container.Format{Name: "predictor", Tag: "pred", Version: 1}

// Encode returns the predictor file.
func (p *Progress) Encode() ([]byte, error) { return progressFormat.Encode(p) }

// DecodeProgress reads a predictor file, and checks that it belongs to the network.
func DecodeProgress(data []byte, network *model.Flat) (*Progress, error) {
	p := new(Progress)
	if err := progressFormat.Decode(data, p); err != nil {
		return nil, err
	}
	malformed := errors.New("the predictor file is malformed")
	if p.State == nil {
		return nil, malformed
	}
	if err := p.State.Check(network); err != nil {
		return nil, err
	}
	strange := func(h Habit) bool { return h.Lead > 0 && (h.Symbol < 0 || int(h.Symbol) >= len(p.Symbols)) }
	if checkActive(p.Active, network.Memory) != nil || p.Bins.Count < 0 || p.Bins.Count > MaxBins || !(p.Bins.Low <= p.Bins.High) ||
		len(p.Habits) != len(network.Outputs) || slices.ContainsFunc(p.Habits, strange) ||
		slices.ContainsFunc(p.Fired, func(output int32) bool { return output < 0 || int(output) >= len(p.Habits) }) {
		return nil, malformed
	}
	return p, nil
}
