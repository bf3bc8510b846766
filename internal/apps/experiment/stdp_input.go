package experiment

import (
	"math/bits"
	"math/rand/v2"

	"github.com/dendra-hw/dendra/model/spike"
)

// The input of the pattern task. A tick is a millisecond, and time passes in sections as long as the pattern.
const (
	afferents, patternAfferents = 2000, 1000
	sectionTicks                = 50
	noiseRate                   = 10 / 1000.0 // spikes a tick
	jitterTicks                 = 1

	// Rates are in 2^-32 spikes a tick.
	hertz          = 1 << 32 / 1000
	highestRate    = 90 * hertz
	steepestSlope  = 1800 * hertz / 1000 // a tick
	sharpestTurn   = 360 * hertz / 1000  // of the slope, in a tick
	longestSilence = 50
	warmUpSections = 20
)

// An afferent fires at a rate that wanders, and at least once in longestSilence ticks.
type afferent struct{ rate, slope, silence int32 }

// step takes a tick, and returns 1 for a spike. It is written without branches, which would be guessed badly.
func (a *afferent) step(draw uint32) uint64 {
	fires := (int32(draw>>17<<16) - a.rate>>1) >> 31 // the top 15 bits against the rate
	fires |= (longestSilence - 2 - a.silence) >> 31
	a.silence = (a.silence + 1) &^ fires
	a.rate = min(max(a.rate+a.slope, 0), highestRate)
	a.slope = min(max(a.slope+(2*int32(draw&0xff)-0xff)*(sharpestTurn/0xff), -steepestSlope), steepestSlope)
	return uint64(fires & 1)
}

// A section has a bit for each afferent in each tick.
type section struct {
	ticks      [sectionTicks][(afferents + 63) / 64]uint64
	hasPattern bool
}

func (s *section) set(tick, afferent int) { s.ticks[tick][afferent/64] |= 1 << (afferent % 64) }

// appendSpikes appends those of the section, if it starts at the given tick.
func (s *section) appendSpikes(spikes []spike.Event, start int64) []spike.Event {
	for t := range s.ticks {
		for w, word := range &s.ticks[t] {
			for ; word != 0; word &= word - 1 {
				spikes = append(spikes, spike.At(start+int64(t), int32(64*w+bits.TrailingZeros64(word))))
			}
		}
	}
	return spikes
}

type patternSpike struct {
	time     float64
	afferent int
}

// A haystack is the afferents' endless activity, with a pattern hidden in it.
type haystack struct {
	source    *rand.PCG
	random    *rand.Rand
	afferents [afferents]afferent
	pattern   []patternSpike // in order of ticks

	drafts [3]*section // the next sections, among which jitter may still move spikes
	shown  []bool      // for each section handed out, whether it has the pattern
}

func newHaystack(seed uint64) *haystack {
	h := &haystack{source: rand.NewPCG(seed, 0x73746470)}
	h.random = rand.New(h.source)
	for i := range h.afferents {
		h.afferents[i] = afferent{h.random.Int32N(highestRate), h.random.Int32N(2*steepestSlope) - steepestSlope, h.random.Int32N(longestSilence)}
	}
	for range warmUpSections {
		h.wander()
	}
	for _, s := range h.wander().appendSpikes(nil, 0) {
		if s.Line() < patternAfferents {
			h.pattern = append(h.pattern, patternSpike{float64(s.Tick()) + h.random.Float64(), int(s.Line())})
		}
	}
	h.drafts[1] = h.draft(false)
	h.drafts[2] = h.draft(true)
	return h
}

// wander returns the afferents' own next section.
func (h *haystack) wander() *section {
	s := new(section)
	for t := range s.ticks {
		for i := 0; i < afferents; i += 2 {
			draw := h.source.Uint64()
			s.ticks[t][i>>6] |= (h.afferents[i].step(uint32(draw)) | h.afferents[i+1].step(uint32(draw>>32))<<1) << (i & 63)
		}
	}
	return s
}

// draft returns a section with its noise, and perhaps with a gap for the pattern. That never comes twice in a row, and
// so a quarter of the time.
func (h *haystack) draft(mayHavePattern bool) *section {
	s := h.wander()
	if s.hasPattern = mayHavePattern && h.random.IntN(3) == 0; s.hasPattern {
		for t := range s.ticks {
			clear(s.ticks[t][:patternAfferents/64])
			s.ticks[t][patternAfferents/64] &^= 1<<(patternAfferents%64) - 1
		}
	}
	for at := h.random.ExpFloat64() / noiseRate; at < sectionTicks*afferents; at += h.random.ExpFloat64() / noiseRate {
		s.set(int(at)/afferents, int(at)%afferents)
	}
	return s
}

// next appends the spikes of the next section.
func (h *haystack) next(spikes []spike.Event) []spike.Event {
	h.drafts = [...]*section{h.drafts[1], h.drafts[2], h.draft(!h.drafts[2].hasPattern)}
	if h.drafts[1].hasPattern {
		for _, p := range h.pattern {
			tick := int(sectionTicks + p.time + jitterTicks*h.random.NormFloat64())
			h.drafts[tick/sectionTicks].set(tick%sectionTicks, p.afferent)
		}
	}
	spikes = h.drafts[0].appendSpikes(spikes, h.now())
	h.shown = append(h.shown, h.drafts[0].hasPattern)
	return spikes
}

// now returns the tick at which the next section starts.
func (h *haystack) now() int64 { return int64(len(h.shown)) * sectionTicks }
