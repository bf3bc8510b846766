package model

import (
	"math"

	"github.com/dendra-hw/dendra/model/spike"
)

// The limits of a network. Together they keep every sum of weights well inside 64 bits.
const (
	MaxSources   = spike.MaxLines // inputs and neurons together
	MaxNodes     = spike.MaxLines
	MaxSynapses  = 1 << 25
	MaxDepth     = 1000    // segments between a soma and a tip
	MaxDuration  = 1 << 28 // ticks
	MaxWeight    = math.MaxInt32
	MaxThreshold = MaxSynapses * MaxWeight
	MaxName      = 256 // bytes
)

// The limits of a LIF soma, which keep its arithmetic within 32 bits.
const (
	MinBits  = 3 // of its state
	MaxBits  = 30
	MaxDrive = 1 << 28 // its bias and its weights of one sign, together; rounding them may double that
)

// The limits of sampling somas, which keep their arithmetic within 32 bits.
const (
	MaxPotential  = 1 << 30 // a bias and the weights of one sign, together
	MaxStages     = 256
	MaxHeat       = 1<<16 - 1
	MaxReluctance = 5000 // above that of the longest hold
)
