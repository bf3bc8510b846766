package directed

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/ref"
	"github.com/dendra-hw/dendra/model/spike"
)

// A tutor takes a sequence memory through its rules. What a segment does depends on all that it has learned, so the
// tutor follows a course of lessons, and watches the reference to tell which points they reach.
type tutor struct {
	*model.Memory
	*rand.Rand
	Stimulus
	ctx    context.Context
	most   int64 // ticks
	memory *ref.Memory
	points *memoryPoints
}

// A word is the inputs that spike in one tick.
type word []int32

func buildForMemory(ctx context.Context, f *model.Flat, options Options) (*Stimulus, error) {
	t := tutor{
		Memory: f.Memory, Rand: rand.New(rand.NewPCG(options.Seed, options.Variation)), ctx: ctx, most: options.Ticks,
		memory: ref.NewMemory(f, f.Memory.Blank(options.Seed)), points: newMemoryPoints(f),
	}
	const mostCourses = 3
	for course := 0; course < mostCourses && (course == 0 || !t.points.complete()); course++ {
		t.course()
	}
	// Every line fires and is learned from, then those that the memory must ignore, and then all at once.
	for range 2 * len(f.Inputs) / t.wordSize(t.Proximal, t.Basal) {
		t.say(t.symbol(), t.context())
	}
	all := t.draw(model.Lines{Count: f.Spiker(0)}, len(f.Inputs))
	unused := slices.DeleteFunc(slices.Clone(all), func(input int32) bool { return t.Proximal.Has(input) || t.Feedback.Has(input) })
	t.lesson(unused, nil, t.symbol(), t.symbol())
	t.lesson(nil, all, t.symbol())
	t.say(all) // which leaves a state with plateaus to compare
	t.Coverage, t.CutShort = t.points.coverage(), t.CutShort && !t.points.complete()
	return &t.Stimulus, context.Cause(ctx)
}

func (t *tutor) course() {
	a, b, c, d, x, y := t.symbols()
	one, other := t.context(), t.context()
	toConnect := t.steps(t.Connected-t.Initial, t.Increment)
	// Two sequences share their middle, until the memory tells them apart. Then the middle alone is ambiguous.
	for range 3*toConnect + t.steps(model.MaxPermanence-t.Initial, t.Increment) {
		t.lesson(one, a, b, c, d)
		t.lesson(other, x, b, c, y)
	}
	t.lesson(one, b, c, d)
	t.lesson(other, b, c, y)
	t.lesson(nil, b, c, d)
	// The first word and the feedback thin out, past each threshold.
	for _, by := range []int32{0, 1} {
		for _, size := range [][2]int32{{t.Basal.Threshold, t.Apical.Threshold}, {t.Basal.Match, t.Apical.Match}} {
			t.lesson(t.heardOf(one, size[1]-by), t.heardOf(a, size[0]-by), nil)
		}
	}
	// They drift, so that synapses fade and others grow.
	drifted, driftedContext := t.drift(a, t.Proximal), t.drift(one, t.Feedback)
	for range t.steps(model.MaxPermanence, t.Decrement) + 1 {
		t.lesson(driftedContext, drifted, b)
	}
	// A column learns from itself alone.
	t.lesson(nil, y[:1], y[:1], y[:1])
	// A prediction fails until it is given up.
	for range t.steps(model.MaxPermanence-t.Connected+1, t.Punishment) {
		t.lesson(other, x, d)
	}
	// One word comes in more contexts than its columns have room for.
	for range 2 * (t.Cells*t.Basal.Segments + 1) {
		t.lesson(t.context(), t.symbol(), c)
	}
}

// steps returns how many it takes to cover a distance, within reason.
func (*tutor) steps(distance, step int32) int {
	const most = 12
	if step == 0 || distance <= 0 {
		return 1
	}
	return min(int((distance+step-1)/step)+1, most)
}

func (t *tutor) wordSize(lines model.Lines, z model.Zone) int {
	return int(max(z.Threshold, min(t.Synapses, lines.Count/6)))
}

func (t *tutor) draw(lines model.Lines, size int) (w word) {
	for _, line := range t.Perm(int(lines.Count))[:size] {
		w = append(w, lines.First+int32(line))
	}
	return w
}

func (t *tutor) symbol() word  { return t.draw(t.Proximal, t.wordSize(t.Proximal, t.Basal)) }
func (t *tutor) context() word { return t.draw(t.Feedback, t.wordSize(t.Feedback, t.Apical)) }

// symbols returns words that share no column, if there are enough.
func (t *tutor) symbols() (a, b, c, d, x, y word) {
	size := t.wordSize(t.Proximal, t.Basal)
	w := slices.Collect(slices.Chunk(slices.Repeat(t.draw(t.Proximal, int(t.Proximal.Count)), 6), size))
	return w[0], w[1], w[2], w[3], w[4], w[5]
}

func (*tutor) heardOf(w word, size int32) word { return w[:min(max(int(size), 0), len(w))] }

// drift returns a word with another line in place of its first.
func (t *tutor) drift(w word, lines model.Lines) word {
	for _, line := range t.draw(lines, int(lines.Count)) {
		if !slices.Contains(w, line) {
			return slices.Concat(w[1:], word{line})
		}
	}
	return w
}

// lesson says some words under the same feedback, and then nothing.
func (t *tutor) lesson(feedback word, words ...word) {
	for _, w := range words {
		t.say(w, feedback)
	}
	t.say()
}

func (t *tutor) say(words ...word) {
	if t.CutShort = t.Ticks >= t.most; t.CutShort || t.ctx.Err() != nil {
		return
	}
	inputs := slices.Compact(slices.Sorted(slices.Values(slices.Concat(words...))))
	for _, input := range inputs {
		t.Spikes = append(t.Spikes, spike.At(t.Ticks, input))
	}
	before := t.memory.Clone()
	t.memory.Step(inputs, true)
	t.points.watch(before, &t.memory.MemoryState, inputs)
	t.Ticks++
}
