package sim

import (
	"fmt"
	"slices"
	"time"

	"github.com/dendra-hw/dendra/hw/core"
	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/model/spike"
)

// Run implements Session. Its cycles are clocks, with those of the link; on a board they are ticks.
func (s *CoreSession) Run(batch spike.Batch, trace *spike.Trace) (Effort, error) {
	start, first := time.Now(), s.ticks
	if err := batch.Check(first, int(s.image.Inputs)); err != nil {
		return Effort{}, err
	}
	samples := s.ask(batch)
	asking := time.Since(start)
	effort, err := s.exchange()
	if err != nil {
		return effort, err
	}
	start = time.Now()
	edges := len(trace.Edges)
	err = s.transcribe(trace, samples)
	if first == 0 && batch.Until > 0 {
		trace.Edges = append(trace.Edges[:edges], s.fromRest(trace.Edges[edges:])...)
	}
	if effort.Time += asking + time.Since(start); len(s.log.Clocks) == 0 {
		effort.Cycles = batch.Until - first
	}
	if err == nil && s.ticks != batch.Until {
		err = s.breach(fmt.Sprint(batch.Until, " ticks"), fmt.Sprint(s.ticks))
	}
	return effort, err
}

func (s *CoreSession) potential() link.Field {
	return link.Field{At: s.image.Potentials.At, Bits: s.image.Potentials.Bits}
}

// ask makes the commands that play a batch, and returns how many potentials they read.
func (s *CoreSession) ask(batch spike.Batch) (samples int) {
	now, probe := s.ticks, s.image.Potentials
	s.commands = slices.Grow(s.commands, len(batch.Spikes))
	if every := s.job.SampleEvery; every > 0 && len(probe.Indices) > 0 {
		sample := s.potential().AppendFetches(nil, probe.Table, probe.Indices)
		for part := (spike.Batch{Until: (now/every + 1) * every}); part.Until <= batch.Until; part.Until += every {
			part.Spikes, batch.Spikes = spike.Split(batch.Spikes, part.Until)
			s.commands = append(link.AppendCommands(s.commands, now, part), sample...)
			now, samples = part.Until, samples+len(probe.Indices)
		}
	}
	s.commands = link.AppendCommands(s.commands, now, batch)
	return samples
}

// transcribe adds the log to a trace.
func (s *CoreSession) transcribe(trace *spike.Trace, samples int) error {
	spikes, edges, saturations := len(trace.Spikes), len(trace.Edges), len(trace.Saturations)
	var parts []link.Word
	for _, w := range s.log.Reports[:len(s.log.Reports)-1] {
		switch index := int32(w.Value()); {
		case w.Code() == link.Step:
			s.ticks += int64(index)
		case w.Code() == link.Spike && index < s.image.Outputs:
			trace.Spikes = append(trace.Spikes, spike.At(s.ticks, index))
		case w.Code() == link.Fetch:
			parts = append(parts, w)
		case w.Code() != link.Watched || !s.addWatched(trace, index):
			return s.breach("reports that fit the network", w.String())
		}
	}
	for _, events := range [][]spike.Event{trace.Spikes[spikes:], trace.Edges[edges:], trace.Saturations[saturations:]} {
		slices.Sort(events) // within a tick, a core has its own order
	}
	field := s.potential()
	if len(parts) != samples*field.Words() {
		return s.breach(fmt.Sprint(samples*field.Words(), " words of potentials"), fmt.Sprint(len(parts)))
	}
	record := make(core.Record, core.RecordWords(field.At+field.Bits))
	for sample := range slices.Chunk(parts, field.Words()) {
		field.Fill(record, sample)
		trace.Potentials = append(trace.Potentials, int32(record.Signed(field.At, field.Bits)))
	}
	return nil
}

// addWatched reports whether the index is that of a segment or a LIF soma.
func (s *CoreSession) addWatched(trace *spike.Trace, index int32) bool {
	if soma, found := slices.BinarySearch(s.image.Potentials.Indices, index); found {
		trace.Saturations = append(trace.Saturations, spike.At(s.ticks, int32(soma)))
		return true
	}
	segment, found := slices.BinarySearch(s.image.Plateaus.Indices, index)
	if found && s.job.Plateaus {
		trace.Edges = append(trace.Edges, spike.At(s.ticks, int32(segment)))
	}
	return found
}
