//go:build !amd64

package bitrow

import "github.com/dendra-hw/dendra/model/spike"

// Other processors have only the portable kernels.
const hasVectors = false

var (
	vectorAdmit         = admit
	vectorNarrow        = narrow
	vectorNarrowToRises = narrowToRises
	vectorGate          = gate
	vectorNoise         = fillNoise
)

func vectorPour(Bits, []spike.Event, spike.Event, uint64, int) int { return 0 }

func vectorOutline(Outlines, Bits, []Pulse) {}

func vectorScreen(_, _ []int32, _ []Row, _ Bits, _ []Counter) int { return 0 }

func vectorScreenOutlines(_, _ []int32, _ Outlines, _ []Counter) int { return 0 }

func vectorStretch(Bits, []Pulse) int { return 0 }

func vectorPlay(p *Plateau, on, rise *Row, until int) int { return p.Play(on, rise, Ticks, until) }

func vectorShape(Bits, []tile, []uint64, int, *TileScratch) {}
