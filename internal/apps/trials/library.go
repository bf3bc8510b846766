package trials

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/dendra-hw/dendra/internal/diag"
	"github.com/dendra-hw/dendra/model/spike"
)

// A Library reads the recordings of a manifest when they are needed, and keeps those that will be needed again.
type Library struct {
	*Manifest
	reader  *spike.Reader
	shelves []*shelf     // by trial
	room    atomic.Int64 // for how many more spikes of recordings that only a later pass needs

	Merged    atomic.Int64           // rows that fell on the same input and tick as another
	Note      atomic.Pointer[string] // the reader's first remark on any file
	Cut       atomic.Bool            // some recording went on after a plan's Ticks
	Saturated atomic.Bool            // the reference or the emulator has cut some LIF state to its width
}

// A shelf is the place of one recording.
type shelf struct {
	sync.Mutex
	spikes     []spike.Event
	trials     int
	read, kept bool
}

// NewLibrary returns a library whose trials will be played so many times.
func NewLibrary(m *Manifest, reader *spike.Reader, passes int) *Library {
	const mostKept = 1 << 26
	l := &Library{Manifest: m, reader: reader, shelves: make([]*shelf, len(m.Trials))}
	if passes > 1 {
		l.room.Store(mostKept)
	}
	byFile := make(map[string]*shelf, len(m.Trials))
	for i, t := range m.Trials {
		s := byFile[t.File]
		if s == nil {
			s = new(shelf)
			byFile[t.File] = s
		}
		s.trials++
		l.shelves[i] = s
	}
	return l
}

// Input returns the spikes within a trial, in ticks of its recording. They must not be written to.
func (l *Library) Input(trial int) ([]spike.Event, error) {
	spikes, err := l.spikes(trial)
	return between(spikes, l.Trials[trial].Start, cmp.Or(l.Trials[trial].End, spike.MaxTicks)), err
}

// Part returns a library of some of the trials, which shares the recordings that are kept.
func (l *Library) Part(trials []int) *Library {
	part := &Library{Manifest: &Manifest{File: l.File}, reader: l.reader}
	for _, trial := range trials {
		part.Trials, part.shelves = append(part.Trials, l.Trials[trial]), append(part.shelves, l.shelves[trial])
	}
	return part
}

// spikes returns a trial's whole recording, which must not be written to.
func (l *Library) spikes(trial int) ([]spike.Event, error) {
	s, t := l.shelves[trial], &l.Trials[trial]
	s.Lock()
	defer s.Unlock()
	if s.kept {
		return s.spikes, nil
	}
	recording, err := l.read(l.Path(t))
	if bad, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, diag.Problems{l.Problem(t, fmt.Sprintf("cannot read %s: %v", bad.Path, bad.Err), "paths count from the manifest's folder")}
	} else if err != nil {
		return nil, err
	}
	defer recording.Close()
	if !s.read {
		s.read = true
		l.Merged.Add(recording.Merged)
		for _, note := range recording.Notes {
			l.Note.CompareAndSwap(nil, new(t.File+": "+note))
		}
	}
	spikes, err := recording.Spikes()
	if err == nil && (s.trials > 1 || l.room.Add(-recording.Len()) > 0) {
		s.spikes, s.kept = spikes, true
	}
	return spikes, err
}

func (l *Library) read(path string) (*spike.Recording, error) {
	// Without O_NONBLOCK, Go sets and clears that flag, which costs more than reading a short trial.
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return l.reader.Read(file, path)
}

// between returns the spikes from one tick up to another.
func between(spikes []spike.Event, start, end int64) []spike.Event {
	first, _ := slices.BinarySearch(spikes, spike.At(start, 0))
	within, _ := spike.Split(spikes[first:], end)
	return within
}
