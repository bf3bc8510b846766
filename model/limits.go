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
