package directed

import (
	"context"
	"slices"

	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim/random"
)

// noise returns random input for some ticks. Where timers are long it is thinned out, or it would be millions of spikes.
func (b *builder) noise(ticks int64) []spike.Event {
	const mostChances, fewestPerSettling = 1 << 22, 1 << 10
	stride := 1 + min(ticks*int64(len(b.Inputs))/mostChances, b.settling/fewestPerSettling)
	spikes := random.Spikes(b.Rand, len(b.Inputs), ticks/stride)
	for i, e := range spikes {
		spikes[i] = spike.At(e.Tick()*stride, e.Line())
	}
	return spikes
}

// playNoise ends the stimulus with some spikes. It needs the reference only if a point is yet to be reached.
func (b *builder) playNoise(ctx context.Context, noise []spike.Event) {
	if len(noise) == 0 || slices.ContainsFunc(b.points, func(p point) bool { return !p.reached }) {
		spikes := make([]timed, len(noise))
		for i, e := range noise {
			spikes[i] = timed{e.Tick(), e.Line()}
		}
		b.play(ctx, spikes, new(twin))
		return
	}
	shift := b.Ticks - noise[0].Tick()
	b.Spikes = slices.Grow(b.Spikes, len(noise))
	for _, e := range noise {
		b.Spikes = append(b.Spikes, spike.At(e.Tick()+shift, e.Line()))
	}
	b.Ticks = shift + max(noise[len(noise)-1].Tick(), b.wait) + b.settling + 1
}
