package main

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/dendra-hw/dendra/rtl"
	"github.com/dendra-hw/dendra/sim"
	"github.com/dendra-hw/dendra/sim/wave"
)

const defaultFailures = "dendra-failures"

// newEvidenceFolder makes a folder of its own for one failure, so that no earlier one is overwritten.
func newEvidenceFolder(parent, name string) (string, error) {
	if err := os.MkdirAll(parent, 0o777); err != nil {
		return "", err
	}
	for n := 1; ; n++ {
		dir := filepath.Join(parent, name)
		if n > 1 {
			dir += "-" + strconv.Itoa(n)
		}
		if err := os.Mkdir(dir, 0o777); !errors.Is(err, fs.ErrExist) {
			return dir, err
		}
	}
}

const waveformName = "difference.vcd"

// saveEvidence writes a failure's waveform, the command that repeats it, and any further files.
func saveEvidence(dir string, report *sim.Report, command string, files ...rtl.File) error {
	var waveform bytes.Buffer
	save, err := report.WriteWaveform(&waveform, waveformName)
	if err != nil {
		return err
	}
	return rtl.SaveFiles(dir, append(files,
		rtl.File{Name: waveformName, Text: waveform.Bytes()}, rtl.File{Name: wave.SavePath(waveformName), Text: save},
		rtl.File{Name: "repeat.sh", Text: []byte(command + "\n")},
	), true)
}
