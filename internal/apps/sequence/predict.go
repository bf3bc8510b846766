package sequence

import (
	"cmp"
	"context"
	_ "embed" // for the network
	"fmt"
	"slices"

	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

// DefaultNetwork is the file of a memory that suits most streams.
//
//go:embed memory.yaml
var DefaultNetwork []byte

// Begin returns the progress of a predictor that has seen nothing. If active is 0, it chooses the size of the codes.
func Begin(network *model.Flat, active int, bins Bins) (*Progress, error) {
	m := network.Memory
	active = cmp.Or(active, int(min(max(m.Proximal.Count/50, m.Synapses), max(m.Proximal.Count/8, m.Basal.Threshold))))
	return &Progress{Active: active, Bins: bins, Habits: make([]Habit, len(network.Outputs))}, checkActive(active, m)
}

// MaxActive bounds the columns of a code.
const MaxActive = 256

func checkActive(active int, m *model.Memory) error {
	if least, most := int(m.Basal.Threshold), min(int(m.Proximal.Count), MaxActive); active < least || active > most {
		return fmt.Errorf("a symbol cannot have %d active columns in this memory: give %d to %d", active, least, most)
	}
	return nil
}

// A Forecast is what was expected of a row before it was seen.
type Forecast struct {
	Step      int64    `json:"step"`
	Symbol    string   `json:"symbol"`            // empty for a gap, which ends a sequence
	Predicted []string `json:"predicted"`         // best first
	Anomaly   float64  `json:"anomaly"`           // the share of the symbol's columns that were not expected
	ByHost    bool     `json:"by_host,omitempty"` // the memory predicted nothing, so the guess and what was expected are the host's
}

// A Predictor learns a stream as it goes.
type Predictor struct {
	*Progress
	design   *compiler.Compiled
	numbers  map[string]int32
	codes    []Code    // by symbol
	byColumn [][]int32 // the symbols whose codes have it
}

// NewPredictor returns a predictor that goes on from some progress, and adds to it.
func NewPredictor(design *compiler.Compiled, progress *Progress) *Predictor {
	p := &Predictor{Progress: progress, design: design, numbers: map[string]int32{}, byColumn: make([][]int32, design.Network.Memory.Proximal.Count)}
	known := progress.Symbols
	p.Symbols = nil
	for _, symbol := range known {
		p.add(symbol)
	}
	return p
}

func (p *Predictor) codeOf(symbol string) Code { return CodeOf(symbol, p.Active, len(p.byColumn)) }

func (p *Predictor) add(symbol string) {
	number, code := int32(len(p.Symbols)), p.codeOf(symbol)
	p.Symbols, p.codes, p.numbers[symbol] = append(p.Symbols, symbol), append(p.codes, code), number
	for _, column := range code {
		p.byColumn[column] = append(p.byColumn[column], number)
	}
}

// Spikes returns the memory's input for some symbols.
func (p *Predictor) Spikes(symbols []string) []spike.Event {
	spikes, codes := make([]spike.Event, 0, len(symbols)*p.Active), map[string]Code{"": {}}
	for tick, symbol := range symbols {
		if codes[symbol] == nil {
			codes[symbol] = p.codeOf(symbol)
		}
		spikes = codes[symbol].AppendSpikes(spikes, int64(tick), p.design.Network.Memory.Proximal)
	}
	return spikes
}

// Options say how a stream is run.
type Options struct {
	Backend sim.Backend
	Seed    uint64
	Top     int  // the most predictions for a row
	Saving  bool // the progress is to be encoded, or taken further
}

// Predict gives a forecast for each symbol, in order.
func (p *Predictor) Predict(ctx context.Context, symbols []string, options Options, emit func(Forecast) error) (err error) {
	job := sim.Job{Compiled: p.design, Input: spike.NewRecording(p.Spikes(symbols)), Ticks: int64(len(symbols)), Seed: options.Seed, From: p.State}
	var first int64
	if p.State != nil {
		first = p.State.Tick
	}
	p.State, err = Play(ctx, job, options.Backend, options.Saving, func(moment Moment) error {
		forecast := Forecast{Step: first + moment.Tick, Symbol: symbols[moment.Tick], Predicted: []string{}}
		guesses, expected, byHost := p.guess(moment.Predicted)
		forecast.ByHost = byHost
		for _, symbol := range guesses[:min(len(guesses), options.Top)] {
			forecast.Predicted = append(forecast.Predicted, p.Symbols[symbol])
		}
		if forecast.Symbol != "" {
			forecast.Anomaly = float64(p.Active-p.see(forecast.Symbol).Overlap(expected)) / float64(p.Active)
		}
		p.Fired = p.Fired[:0]
		for _, e := range moment.Spikes {
			p.Fired = append(p.Fired, e.Line())
		}
		return emit(forecast)
	})
	return err
}

// see records that a symbol followed the last spikes, and returns its code.
func (p *Predictor) see(symbol string) Code {
	if _, known := p.numbers[symbol]; !known {
		p.add(symbol)
	}
	for _, output := range p.Fired {
		p.Habits[output].meet(p.numbers[symbol])
	}
	return p.codes[p.numbers[symbol]]
}

// guess returns the symbols of which most columns are predicted. The habits of the cells that fired last put them
// in order. They also stand in when nothing is predicted, as happens whenever a known context grows a step longer.
func (p *Predictor) guess(predicted Code) (symbols []int32, expected Code, byHost bool) {
	columns, votes := map[int32]int{}, map[int32]int{}
	for _, column := range predicted {
		for _, symbol := range p.byColumn[column] {
			columns[symbol]++
		}
	}
	for _, output := range p.Fired {
		if habit := p.Habits[output]; habit.Lead > 0 {
			votes[habit.Symbol] += int(habit.Lead)
		}
	}
	for symbol, count := range columns {
		if 4*count >= 3*p.Active {
			symbols = append(symbols, symbol)
		}
	}
	unpredicted := len(symbols) == 0
	for symbol, count := range votes {
		if unpredicted && 2*count >= len(p.Fired) {
			symbols = append(symbols, symbol)
		}
	}
	slices.SortFunc(symbols, func(a, b int32) int {
		return cmp.Or(votes[b]-votes[a], columns[b]-columns[a], int(a-b))
	})
	if unpredicted && len(symbols) > 0 {
		return symbols[:1], p.codes[symbols[0]], true
	}
	return symbols, predicted, false
}
