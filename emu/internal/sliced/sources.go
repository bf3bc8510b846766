package sliced

import (
	"slices"

	"github.com/dendra-hw/dendra/emu/internal/bitrow"
	"github.com/dendra-hw/dendra/model/spike"
)

// An entry is a way for the inputs' spikes to become rows.
type entry uint8

const (
	shaped   entry = iota // the cost goes mostly by the number of inputs
	sketched              // by the number of spikes
	poured                // likewise, but lower; the rows of starts hold only at the hidden ticks
)

func (e *Engine) chooseEntry(spikes int) entry {
	switch {
	case e.pouredLength > 0 && e.inlets.WorthPouring(spikes):
		return poured
	case spikes < len(e.trains):
		return sketched
	}
	return shaped
}

// shapeSources computes the rows of all inputs, and those of somas as if they did not spike in this block.
func (e *Engine) shapeSources(held, inputs []spike.Event) {
	// Rows run a tick ahead, so they start with the last block's last inputs, and this one's stay in flight.
	_, last := spike.Split(e.inFlight, max(0, e.now-1))
	somas, _ := slices.BinarySearch(last, spike.At(e.now-1, int32(len(e.design.Inputs))))
	if e.entry != shaped {
		e.sketchInputs(last[:somas], held, inputs)
	} else {
		e.Kernels.Admit(e.inlets, last[:somas], e.now-1, 0, 1)
		e.Kernels.Admit(e.inlets, held, e.now-1, 0, e.ticks)
		e.inputs = inputs
		e.share(bitrow.Words, int64(len(inputs)/bitrow.Words/spikesPerCost), (*worker).admitWords)
		e.share(e.inlets.Tiles(), trainCost*bitrow.TileLines, (*worker).shapeTiles)
	}
	e.share(len(e.laterTrains), trainCost, (*worker).shapeLaterTrains)
	e.share(len(e.live), trainCost, (*worker).shapeLiveSomas)
}

func (e *Engine) sketchInputs(last, held, inputs []spike.Event) {
	e.inlets.StartSketch(e.memory)
	e.inlets.Sketch(e.memory, last, e.now-1, e.ticks)
	e.inlets.Sketch(e.memory, held, e.now-1, e.ticks)
	if e.entry == sketched {
		e.inlets.Sketch(e.memory, inputs, e.now-1, e.ticks)
	} else {
		e.Kernels.Pour(e.inlets, e.memory, &e.hidden, inputs, e.now-1, e.ticks)
	}
}

func (w *worker) admitWords(from, to int) {
	inputs := w.inputs
	if from > 0 {
		_, inputs = spike.Split(inputs, w.now-1+64*int64(from))
	}
	w.Kernels.Admit(w.inlets, inputs, w.now-1, 64*from, min(64*to, w.ticks))
}

func (w *worker) shapeTiles(from, to int) {
	w.Kernels.Shape(w.memory, w.inlets, from, to, w.tileScratch)
}

func (w *worker) shapeLaterTrains(from, to int) {
	for _, i := range w.laterTrains[from:to] {
		w.shapeTrains(int(i), int(i)+1)
	}
}

func (w *worker) shapeLiveSomas(from, to int) {
	for _, neuron := range w.live[from:to] {
		w.shapeSoma(neuron)
	}
}

func (w *worker) shapeSoma(neuron int32) {
	source := w.design.Spiker(neuron)
	w.shapeTrains(int(w.firstTrain[source]), int(w.firstTrain[source+1]))
}

// shapeTrains computes the rows of some trains from their sources'.
func (w *worker) shapeTrains(from, to int) {
	for i := from; i < to; i++ {
		*w.memory.Row(int(w.pulses[i].Starts)) = *w.memory.Row(int(w.sources[w.trains[i].source].at))
	}
	w.play(w.pulses[from:to])
}

// spikesOf returns the spikes of a neuron that its readers see.
func (w *worker) spikesOf(neuron int32) (spikes bitrow.Row) {
	words := w.memory[w.sources[w.design.Spiker(neuron)].at:]
	for i := range spikes {
		spikes[i] = words.Word(64*i + 1)
	}
	return spikes
}

// publish lets the readers of a neuron see its spikes.
func (w *worker) publish(neuron int32, spikes *bitrow.Row) {
	words := w.memory[w.sources[w.design.Spiker(neuron)].at:]
	carry := words[0] & 1
	for i, word := range spikes {
		words[i], carry = word<<1|carry, word>>63
	}
	words[bitrow.Words] = carry
	w.spiked[neuron] = true
	w.hear(neuron, w.now+int64(spikes.Bits().Last(0, w.ticks))+1)
	w.shapeSoma(neuron)
}

// hear notes that a neuron may have spiked before a tick.
func (e *Engine) hear(neuron int32, before int64) {
	until := before + int64(e.longestTap) + int64(e.longestPulse) + 1
	if until <= e.liveUntil[neuron] {
		return
	}
	if e.liveUntil[neuron] == 0 {
		e.live = append(e.live, neuron)
	}
	e.liveUntil[neuron] = until
	for _, l := range e.listeners.Of(neuron) {
		if e.heardUntil[l.node] = max(e.heardUntil[l.node], until); l.wakes {
			e.wake(l.neuron, until)
		}
	}
}

// turnSources moves all tracks on to the next block. It forgets the somas whose rows were empty in this one.
func (e *Engine) turnSources() {
	e.share(len(e.pasts), trainCost, (*worker).carryPasts)
	if e.entry != shaped {
		e.inlets.TurnSketch(e.memory, e.ticks)
	} else {
		e.inlets.Turn(e.memory, e.ticks)
	}
	e.share(len(e.live), trainCost, (*worker).turnLiveSomas)
	e.live = slices.DeleteFunc(e.live, func(neuron int32) bool { return e.liveUntil[neuron] == 0 })
}

func (w *worker) carryPasts(from, to int) {
	for _, past := range w.pasts[from:to] {
		w.carry(past)
	}
}

// carry shifts the block into the past of a track.
func (w *worker) carry(t track) {
	for word := int(t.at - t.past); word < int(t.at); word++ {
		w.memory[word] = w.memory.Later(word, w.ticks)
	}
}

func (w *worker) turnLiveSomas(from, to int) {
	for _, neuron := range w.live[from:to] {
		source := w.design.Spiker(neuron)
		for _, t := range w.trainsOf(source) {
			w.carry(t.starts)
			w.carry(t.on)
		}
		w.carry(w.sources[source])
		words := w.memory[w.sources[source].at:][:bitrow.Words+1]
		first := words[w.ticks/64] >> (w.ticks % 64) & 1
		clear(words)
		if words[0] = first; w.liveUntil[neuron] <= w.now {
			w.liveUntil[neuron] = 0
		}
	}
}
