package experiment

import (
	"context"
	"math/rand/v2"

	"github.com/dendra-hw/dendra/internal/apps/sequence"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
)

const feedbackMemory = `inputs: [{name: column, size: 256}, {name: feedback, size: 256}]
neurons: [{name: memory, htm: {proximal: column, cells: 16, synapses: 8, apical: {from: feedback}}}]`

// An ending is what a memory expects after the part that two sequences share.
type ending struct {
	Feedback  string `json:"feedback"`
	Predicted string `json:"predicted"` // the letters
}

// resolveByFeedback teaches two sequences, each under feedback of its own. With learning off, it then plays only
// their middle, which leaves open which of them it is.
func resolveByFeedback(ctx context.Context, seed uint64) ([]ending, error) {
	const letters, rounds = "ABCDEXY", 80
	random := rand.New(rand.NewPCG(seed, 0x61706963))
	draw := func() sequence.Code { return sequence.RandomCode(random, smallMemory.active, smallMemory.columns) }
	codes, feedback := map[rune]sequence.Code{}, []sequence.Code{nil, draw(), draw()}
	for _, letter := range letters {
		codes[letter] = draw()
	}
	var spikes []spike.Event
	var ticks int64
	play := func(word string, feedback sequence.Code) {
		for _, letter := range word {
			spikes = codes[letter].AppendSpikes(spikes, ticks, model.Lines{})
			spikes = feedback.AppendSpikes(spikes, ticks, model.Lines{First: int32(smallMemory.columns)})
			ticks++
		}
		ticks++ // a silence
	}
	for range rounds {
		play("ABCDE", feedback[1])
		play("XBCDY", feedback[2])
	}
	endings, testing := []ending{{Feedback: "no feedback"}, {Feedback: "the feedback of ABCDE"}, {Feedback: "the feedback of XBCDY"}}, ticks
	asked := map[int64]*ending{}
	for i := range endings {
		play("BCD", feedback[i])
		asked[ticks-1] = &endings[i]
	}
	job, err := memoryJob([]byte(feedbackMemory), spikes, int(ticks), seed)
	if err != nil {
		return nil, err
	}
	job.Switches = []int64{testing}
	_, err = sequence.Play(ctx, job, sim.Emulator{}, false, func(m sequence.Moment) error {
		for _, letter := range letters {
			if e := asked[m.Tick]; e != nil && 2*codes[letter].Overlap(m.Predicted) > smallMemory.active {
				e.Predicted += string(letter)
			}
		}
		return nil
	})
	return endings, err
}
