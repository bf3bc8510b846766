package sim

import (
	"cmp"
	"slices"

	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/spike"
)

// State implements Learner.
func (s *CoreSession) State() (*model.State, error) {
	state, err := s.job.Save(s.job.Seed, s.ticks, s.Fetch)
	if err == nil && s.resumed != nil {
		state.Seed, state.Tick = s.resumed.Seed, s.resumed.Tick+s.ticks
	}
	return state, err
}

// ReadCore returns the state of a core that holds the job's image and has just been restarted.
func ReadCore(name string, job Job, line Line) (*model.State, error) {
	return (&CoreSession{Line: line, name: name, job: job, image: job.Image}).State()
}

// Restore implements Learner.
func (s *CoreSession) Restore(state *model.State) error {
	tables, err := s.job.Resume(state)
	if err != nil {
		return err
	}
	if s.image.Tables[core.SeedTable].Depth > 0 {
		if err := cmp.Or(s.Store(core.SeedTable, core.NoiseTable(state.Noise())), s.Restart()); err != nil {
			return err
		}
	}
	for number, t := range tables {
		if t.Len() == 0 {
			continue
		}
		if err := s.Store(uint8(number), t); err != nil {
			return err
		}
	}
	s.resumed = state
	return nil
}

// fromRest corrects the first edges of a resumed run. An HTM core reports changes from the plateaus that it was
// given, and a trace starts with all of them off.
func (s *CoreSession) fromRest(edges []spike.Event) []spike.Event {
	if s.resumed == nil || s.resumed.Memory == nil || !s.job.Plateaus {
		return edges
	}
	for _, segment := range s.resumed.Memory.Plateaus {
		if i, ended := slices.BinarySearch(edges, spike.At(0, segment)); ended {
			edges = slices.Delete(edges, i, i+1)
		} else {
			edges = slices.Insert(edges, i, spike.At(0, segment))
		}
	}
	return edges
}
