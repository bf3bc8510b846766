//go:build !amd64

package bitrow

// Other processors have only the portable kernels.
const hasVectors, hasWideVectors = false, false

var (
	vectorAdmit   = admit
	vectorCount   = count
	vectorGate    = gate
	vectorOutline = outline
	vectorNoise   = fillNoise
)

func vectorScreen([]int32, []Row, Bits, []Counter) int { return 0 }

func vectorScreenOutlines([]int32, []Row, Outlines, []Counter) int { return 0 }

func vectorStretch(Bits, []Pulse) int { return 0 }

func vectorPlay(p *Plateau, on, rise *Row, until int) int { return p.Play(on, rise, Ticks, until) }

func vectorShape(Bits, []tile, []uint64, int, *TileScratch) {}
