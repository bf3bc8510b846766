package gibbs

import (
	"context"

	"github.com/dendra-hw/dendra/internal/apps/factor"
)

// Unchecked samples as for a model whose exact marginals are out of reach.
func Unchecked(ctx context.Context, m *factor.Model, options Options) (*Result, error) {
	s := sampler{Model: m, Options: options}
	return s.sample(ctx)
}

// Warnings returns what elaboration thinks of the network.
func (c *Circuit) Warnings() error { return c.design.Warnings.Err() }
