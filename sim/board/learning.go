package board

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/sim"
)

// ErrLearned says that a load or a run would replace what may exist nowhere but in the board's RAM.
var ErrLearned = errors.New("holds a network that learns, and what that has learned would be lost")

// Learned returns what the job's network has learned on the board, as a state at rest. It loads nothing.
func (b Board) Learned(ctx context.Context, job sim.Job) (_ *model.State, err error) {
	c, err := b.connect(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, c.Close()) }()
	if _, job, err = c.fit(job); err != nil {
		return nil, err
	}
	if !c.holds(job) {
		return nil, fmt.Errorf("the board on %s does not hold this network", b.Port)
	}
	return sim.ReadCore(b.Name(), job, c)
}

// held returns the fingerprint of the network that the core had at the greeting.
func (c *connection) held() (fingerprint uint64, loaded bool) {
	return link.Join(c.registers[link.Fingerprint:link.ClockRate]), c.registers[link.Loaded] != 0
}

func (c *connection) holds(job sim.Job) bool {
	fingerprint, loaded := c.held()
	return loaded && fingerprint == sim.Describe(job.Compiled).Fingerprint
}

// spareLearned returns an ErrLearned unless nothing is lost by loading the job, which fits the core.
func (c *connection) spareLearned(job sim.Job) error {
	if fingerprint, loaded := c.held(); c.Force || !loaded || fingerprint&link.Learns == 0 {
		return nil
	}
	if c.holds(job) { // only with its network can the tables be read
		state, err := sim.ReadCore(c.Name(), job, c)
		if err != nil || state.ChangedSince(job.Network.NewState(job.Seed)) == 0 {
			return err
		}
	}
	return fmt.Errorf(`the board on %s %w: "dendra load NETWORK --port DEVICE --save FILE" reads that out, and --force gives it up`, c.Port, ErrLearned)
}

// unload empties the core, even after an interruption. If that fails, the next host spares what it holds.
func (c *connection) unload() {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(c.ctx), max(c.Patience, DefaultPatience))
	defer cancel()
	if c.ctx, c.unanswered, c.log = ctx, 0, new(link.Log); c.greet() == nil {
		_ = c.exchange(slices.Values(link.Unload()))
	}
}

// withLearned returns the job's image with the weights of the state that it resumes, if any.
func withLearned(job sim.Job) (*core.Image, error) {
	if job.From == nil {
		return job.Image, nil
	}
	resumed, err := job.Resume(job.From)
	image := *job.Image
	image.Tables = slices.Clone(image.Tables)
	for number, t := range resumed {
		if image.Tables[number].Role == core.Learned {
			image.Tables[number].Words = t.Words
		}
	}
	return &image, err
}
