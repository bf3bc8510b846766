// Package trials plays a labelled set of recordings into a design, each from a reset. docs/scoring.md describes
// the manifest that lists them.
package trials

import (
	"bytes"
	"cmp"
	"path/filepath"
	"strings"

	"github.com/dendra-hw/dendra/internal/diag"
	"github.com/dendra-hw/dendra/internal/table"
	"github.com/dendra-hw/dendra/model/spike"
)

// A Manifest lists trials.
type Manifest struct {
	File   string
	Trials []Trial
}

// A Trial is a recording, or a part of one, with its label. Its times are ticks of the recording.
type Trial struct {
	Number int    // counted from 1 in the whole manifest
	Line   int    // of the manifest
	File   string // as the manifest writes it
	Label  string
	Start  int64
	End    int64 // exclusive; 0 if the manifest does not say
	Onset  int64 // when an answer is first due; at least Start
}

// Path returns where a trial's recording is. Paths count from the manifest's folder, and may be written for Windows.
func (m *Manifest) Path(t *Trial) string {
	path := filepath.FromSlash(strings.ReplaceAll(t.File, `\`, "/"))
	if filepath.IsAbs(path) {
		return path
	}
	folder, _ := filepath.Split(m.File)
	return folder + path
}

// Problem returns a problem with a trial.
func (m *Manifest) Problem(t *Trial, message, fix string) diag.Problem {
	return diag.Problem{File: m.File, Line: t.Line, Message: message, Fix: fix}
}

// ReadManifest reads the contents of the manifest at a path, for a network with the given tick.
func ReadManifest(data []byte, path string, tick spike.Period) (*Manifest, error) {
	rows, err := table.Open(bytes.NewReader(data), path, table.Options{Expect: []string{"file", "label"}})
	if err != nil {
		return nil, err
	}
	file, err := firstColumn(rows, "file", "path", "filename", "recording", "input")
	if err != nil {
		return nil, err
	}
	label, err := firstColumn(rows, "label", "class")
	if err != nil {
		return nil, err
	}
	start, startErr := findTime(rows, tick, "start", "begin")
	end, endErr := findTime(rows, tick, "end", "stop")
	onset, onsetErr := findTime(rows, tick, "onset")
	if err := cmp.Or(startErr, endErr, onsetErr); err != nil {
		return nil, err
	}
	if length, _ := findTime(rows, tick, "duration"); length.period != 0 && start.period != 0 && end.period == 0 {
		return nil, rows.HeaderError("the trials have a start and a duration, but no end", "add a column such as end_ms")
	}
	m := &Manifest{File: path, Trials: make([]Trial, 0, min(bytes.Count(data, []byte("\n")), len(data)/8))}
	for rows.Next() {
		t := Trial{Number: len(m.Trials) + 1, Line: rows.Line(), File: rows.Text(file), Label: rows.Text(label)}
		t.Start = start.read(rows, 0)
		t.End, t.Onset = end.read(rows, -1), onset.read(rows, t.Start)
		switch {
		case t.File == "":
			rows.Fail("the row names no file", "give the path of a recording")
		case 0 <= t.End && t.End <= t.Start:
			rows.Fail("the trial does not end after it starts", "make it at least one tick long")
		case t.Onset < t.Start || 0 <= t.End && t.End <= t.Onset:
			rows.Fail("the onset lies outside the trial", "count it from the start of the recording")
		}
		t.End = max(t.End, 0)
		m.Trials = append(m.Trials, t)
	}
	if err := rows.Err(); err != nil {
		return nil, err
	}
	if len(m.Trials) == 0 {
		return nil, rows.HeaderError("the manifest lists no trials", "add a row for each recording")
	}
	return m, nil
}

// firstColumn returns the column with the first of some names that the header has.
func firstColumn(rows *table.Reader, names ...string) (int, error) {
	for _, name := range names {
		if len(rows.Find(name)) > 0 {
			return rows.Column(name)
		}
	}
	return rows.Column(names[0])
}
