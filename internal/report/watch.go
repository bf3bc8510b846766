package report

import (
	"context"
	"fmt"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/ref"
	"github.com/dendra-hw/dendra/model/spike"
)

// A watcher runs the reference in the ticks, and on the neurons, where something may change, and notes the facts.
type watcher struct {
	facts
	flat      *model.Flat
	reference ref.Visitor
	agenda    agenda
	shown     []bool     // by neuron
	outgoing  [][]target // by source
	nodeOf    []int32    // by synapse
	isReached []bool     // by node

	events, arrivals int64 // noted so far

	// These describe the present tick.
	touched []bool // by node
	isDue   []bool // by neuron
	due     []int32
	before  []ref.Monoflop // by arrival: its synapse's pulse
}

type target struct{ synapse, delay int32 }

func newWatcher(run Run) *watcher {
	flat := run.Network
	w := &watcher{
		facts: facts{make([]series, flat.Sources()), make([]history, len(flat.Nodes)), make([]fates, len(flat.Synapses)), make([]course, len(flat.Neurons))},
		flat:  flat, reference: ref.NewVisitor(flat, run.Seed), agenda: agenda{days: map[int64]*day{}},
		shown: make([]bool, len(flat.Neurons)), outgoing: make([][]target, flat.Sources()),
		isReached: make([]bool, len(flat.Nodes)), touched: make([]bool, len(flat.Nodes)), isDue: make([]bool, len(flat.Neurons)),
	}
	for _, neuron := range run.Shown {
		w.shown[neuron] = true
	}
	for node, s := range flat.AllSynapses() {
		w.outgoing[s.Source] = append(w.outgoing[s.Source], target{int32(len(w.nodeOf)), s.Delay})
		w.nodeOf = append(w.nodeOf, node)
	}
	start := w.agenda.on(0)
	for neuron := range int32(len(flat.Neurons)) {
		start.calls = append(start.calls, neuron)
	}
	return w
}

func watch(ctx context.Context, run Run) (*facts, error) {
	w := newWatcher(run)
	if err := w.checkInput(run); err != nil {
		return nil, err
	}
	days := 0
	takeUntil := func(end int64) error {
		for t := w.agenda.first(end); t < end; t = w.agenda.first(end) {
			w.take(w.agenda.on(t))
			w.agenda.dropFirst()
			if w.events > MaxEvents || w.arrivals > MaxArrivals {
				return tooMuch(t)
			}
			if days++; days%256 == 0 {
				if run.Progress.Set(t); ctx.Err() != nil {
					return context.Cause(ctx)
				}
			}
		}
		return nil
	}
	err := eachInput(run, func(e spike.Event) error {
		err := takeUntil(e.Tick())
		w.spike(e.Line(), e.Tick())
		return err
	})
	if err == nil {
		err = takeUntil(run.Ticks)
	}
	return &w.facts, err
}

func eachInput(run Run, take func(spike.Event) error) error {
	return run.Input.Each(func(spikes []spike.Event) error {
		spikes, _ = spike.Split(spikes, run.Ticks)
		for _, e := range spikes {
			if err := take(e); err != nil {
				return err
			}
		}
		return nil
	})
}

// checkInput refuses, before the work starts, an input that alone is too much for a page.
func (w *watcher) checkInput(run Run) error {
	fanOut := make([]int64, w.flat.Sources())
	for node, s := range w.flat.AllSynapses() {
		if w.shown[w.flat.Nodes[node].Neuron] {
			fanOut[s.Source]++
		}
	}
	var events, arrivals int64
	return eachInput(run, func(e spike.Event) error {
		if events, arrivals = events+1, arrivals+fanOut[e.Line()]; events > MaxEvents || arrivals > MaxArrivals {
			return tooMuch(e.Tick())
		}
		return nil
	})
}

func tooMuch(tick int64) error {
	return fmt.Errorf("a page holds %d million spikes and changes of state, and %d million arrivals at synapses, "+
		"which this run has passed by tick %d: give fewer --ticks or --neurons", MaxEvents/1_000_000, MaxArrivals/1_000_000, tick)
}

func (w *watcher) spike(source int32, t int64) {
	w.spikes[source].add(t)
	w.events++
	for _, to := range w.outgoing[source] {
		d := w.agenda.on(t + int64(to.delay))
		d.arrivals = append(d.arrivals, to.synapse)
	}
}

func (w *watcher) call(neuron int32) {
	if !w.isDue[neuron] {
		w.isDue[neuron], w.due = true, append(w.due, neuron)
	}
}

func (w *watcher) touch(node int32) {
	w.touched[node] = true
	w.call(w.flat.Nodes[node].Neuron)
}

func (w *watcher) take(today *day) {
	r := w.reference
	r.MoveTo(today.tick)
	w.due, w.before = w.due[:0], w.before[:0]
	for _, synapse := range today.arrivals {
		r.Arrived[synapse], w.before = true, append(w.before, r.Pulses[synapse])
		w.touch(w.nodeOf[synapse])
	}
	for _, synapse := range today.expiries {
		// Less drive changes nothing at a node that is short of its threshold already.
		if node := w.nodeOf[synapse]; w.isReached[node] || w.flat.Synapses[synapse].Weight < 0 {
			w.touch(node)
		}
	}
	for _, neuron := range today.calls {
		w.call(neuron)
	}
	for _, neuron := range w.due {
		w.visit(neuron)
	}
	for i, synapse := range today.arrivals {
		r.Arrived[synapse] = false
		w.noteFate(synapse, w.before[i])
	}
}

func (w *watcher) visit(neuron int32) {
	r, tree := w.reference, &w.flat.Neurons[neuron]
	if a := w.flat.ArbiterOf(tree.Soma); a != nil {
		if w.isDue[neuron] {
			w.visitMembers(a)
		}
		return
	}
	if w.flat.Nodes[tree.Soma].Kind != model.LIFSoma {
		r.Visit(neuron, w.touched)
		w.noteStates(neuron, false)
		return
	}
	before := r.Membranes[tree.Membrane]
	r.Visit(neuron, w.touched)
	w.noteLevel(neuron)
	w.noteStates(neuron, r.Membranes[tree.Membrane] != before || r.Moments[tree.Soma].Drive != 0)
}

// visitMembers visits all neurons of an arbiter, and plans the visit of its next turn.
func (w *watcher) visitMembers(a *model.Arbiter) {
	r, period := w.reference, int64(w.flat.Schedule.Period)
	wait := period - (r.Now+period-int64(a.Phase))%period
	for neuron := a.First; neuron < a.First+a.Size; neuron++ {
		soma := w.flat.Neurons[neuron].Soma
		w.touched[soma] = w.touched[soma] || wait == period
		r.Visit(neuron, w.touched)
	}
	for neuron := a.First; neuron < a.First+a.Size; neuron++ {
		if m := &r.Moments[w.flat.Neurons[neuron].Soma]; m.Turn && m.Enabled {
			w.noteLevel(neuron)
		}
		w.noteStates(neuron, false)
	}
	if wait == period || r.Now == 0 {
		next := w.agenda.on(r.Now + wait)
		next.calls = append(next.calls, a.First)
		w.events++ // so that an endless run ends, even if none of its neurons is shown or fires
	}
}

func (w *watcher) noteLevel(neuron int32) {
	r := w.reference
	if c, l := &w.courses[neuron], levelOf(w.flat, r.Network, w.flat.Neurons[neuron].Soma); l != c.now && w.shown[neuron] {
		c.set(r.Now, l)
		w.events++
	}
}

// noteStates also plans the neuron's next visits. One that is restless gets one in the next tick.
func (w *watcher) noteStates(neuron int32, restless bool) {
	t, soma := w.reference.Now, w.flat.Neurons[neuron].Soma
	var all state
	for node := w.flat.FirstNode(neuron); node <= soma; node++ {
		s := stateOf(w.flat, w.reference.Network, node)
		if h := &w.histories[node]; s != h.now && w.shown[neuron] {
			h.set(t, s)
			w.events++
		}
		if s&fired != 0 {
			end := w.agenda.on(int64(w.reference.Nodes[node]))
			end.calls = append(end.calls, neuron)
		}
		w.touched[node], w.isReached[node], all = false, s&reached != 0, all|s
	}
	if restless || all&fleeting != 0 {
		next := w.agenda.on(t + 1)
		next.calls = append(next.calls, neuron)
	}
	if w.isDue[neuron] = false; w.reference.Moments[soma].Fired {
		w.spike(w.flat.Spiker(neuron), t)
	}
}

func (w *watcher) noteFate(synapse int32, before ref.Monoflop) {
	node, outcome := w.nodeOf[synapse], failed
	if pulse := w.reference.Pulses[synapse]; pulse != before {
		if outcome = started; w.flat.Nodes[node].Kind != model.LIFSoma {
			end := w.agenda.on(int64(pulse))
			end.expiries = append(end.expiries, synapse)
		}
	} else if before.On(w.reference.Now) {
		outcome = ignored
	}
	if w.shown[w.flat.Nodes[node].Neuron] {
		w.fates[synapse].add(outcome)
		w.arrivals++
	}
}
