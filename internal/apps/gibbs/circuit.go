package gibbs

import (
	"context"
	"errors"
	"slices"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/internal/apps/factor"
	"github.com/dendra-hw/dendra/internal/noise"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

var errSettled = errors.New("every variable has just one value that matters, so there is nothing to sample")

// A Circuit is a spiking network that draws each group of a model's variables once in every period, which is a sweep.
type Circuit struct {
	Network *model.Network
	Period  int64

	*grouping
	design  *dendra.Design
	lines   []line    // for each output
	resting []*group  // those that are in their first state when they do not spike
	clamps  [][]int32 // the input for each variable and value
}

// A line is the state that an output stands for.
type line struct {
	*group
	state int
}

// Plain returns the circuit that draws each variable on its own.
func Plain(m *factor.Model) (*Circuit, error) { return newCircuit(singly(m)) }

func newCircuit(gs *grouping) (c *Circuit, err error) {
	c = &Circuit{grouping: gs, clamps: make([][]int32, len(gs.Variables))}
	if err := c.build(); err != nil {
		return nil, err
	}
	c.design, err = dendra.Compile(c.Network)
	return c, err
}

// Synapses returns the size of the network.
func (c *Circuit) Synapses() int { return len(c.design.Network.Synapses) }

// Groups returns the names of the variables that are drawn together with others, group by group.
func (c *Circuit) Groups() (groups [][]string) {
	for _, g := range c.groups() {
		if len(g.variables) > 1 {
			groups = append(groups, c.namesOf(slices.Sorted(slices.Values(g.variables))))
		}
	}
	return groups
}

func (gs *grouping) namesOf(variables []int) (names []string) {
	for _, v := range variables {
		names = append(names, gs.Variables[v].Name)
	}
	return names
}

// first returns the state in which every group is in its first.
func (gs *grouping) first() factor.State {
	state := slices.Clone(gs.Evidence)
	for _, g := range gs.groups() {
		g.assign(state, 0)
	}
	return state
}

// work is a measure of how long a sweep takes to emulate, which is the same on every machine.
func (c *Circuit) work() int64 {
	flat, work := c.design.Network, float64(c.Period)+float64(len(c.Network.Neurons)+len(c.Variables))
	for _, s := range flat.Synapses {
		if output := int(s.Source - flat.Spiker(0)); output >= 0 && output < len(c.lines) {
			work += 1 / float64(len(c.lines[output].states))
		}
	}
	return int64(work)
}

// unreached is about the most probability that lies in states too rare for the noise, which has only so many bits.
func (c *Circuit) unreached() float64 {
	const eachState = 1.0 / 8 / noise.Certain
	largest := slices.MaxFunc(c.lines, func(a, b line) int { return len(a.states) - len(b.states) })
	return 1.0/noise.Certain + eachState*float64(len(largest.states))
}

// A Clamp holds the known variables of a state for one sweep, which is not the first.
type Clamp struct {
	Sweep int64
	State factor.State
}

// A Trial is one run of a circuit.
type Trial struct {
	Backend sim.Backend
	Seed    uint64
	Ticks   int64
	Clamps  []Clamp // in order
}

// Run hands visit the state that the spikes of each whole sweep show. Visit must neither keep nor change it.
func (c *Circuit) Run(ctx context.Context, trial Trial, visit func(sweep int64, state factor.State)) error {
	var spikes []spike.Event
	for _, clamp := range trial.Clamps {
		for v, value := range clamp.State {
			if value != factor.Unknown && c.clamps[v] != nil {
				spikes = append(spikes, spike.At(clamp.Sweep*c.Period-1, c.clamps[v][value]))
			}
		}
	}
	slices.Sort(spikes)
	state, sweep := c.first(), int64(0)
	finish := func(tick int64) {
		for ; (sweep+1)*c.Period <= tick; sweep++ {
			visit(sweep, state)
			for _, g := range c.resting {
				g.assign(state, 0)
			}
		}
	}
	job := sim.Job{Compiled: c.design.Compiled, Input: spike.NewRecording(spikes), Ticks: trial.Ticks, Seed: trial.Seed}
	_, err := sim.Run(ctx, job, trial.Backend, func(until int64, trace *spike.Trace) error {
		for _, s := range trace.Spikes {
			finish(s.Tick())
			l := c.lines[s.Line()]
			l.assign(state, l.state)
		}
		finish(until)
		return nil
	})
	return err
}
