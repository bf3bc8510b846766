//go:build linux

package main

import (
	"bufio"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"

	"github.com/dendra-hw/dendra/internal/npy"
)

// files are the contents of a job's files, by name. They are streamed, since some are large.
type files map[string]func(*bufio.Writer)

func (l *lab) write(all files) error {
	for name, fill := range all {
		file, err := os.Create(filepath.Join(l.dir, name))
		if err != nil {
			return err
		}
		w := bufio.NewWriter(file)
		fill(w)
		if err := errors.Join(w.Flush(), file.Close()); err != nil {
			return err
		}
	}
	return nil
}

func text(format string, args ...any) func(*bufio.Writer) {
	return func(w *bufio.Writer) { fmt.Fprintf(w, format, args...) }
}

func writeRow(w *bufio.Writer, values ...int) {
	row := w.AvailableBuffer()
	for _, value := range values {
		row = append(strconv.AppendInt(row, int64(value), 10), ',')
	}
	row[len(row)-1] = '\n'
	_, _ = w.Write(row) // Flush reports it
}

// poisson is a spike file in which each input spikes with some chance in each tick.
func poisson(ticks int, chance float64) func(*bufio.Writer) {
	return func(w *bufio.Writer) {
		r, rate := rand.New(rand.NewPCG(3, 4)), -math.Log1p(-chance)
		w.WriteString("tick,input\n")
		for slot := 0; slot < inputs*ticks; slot += 1 + int(r.ExpFloat64()/rate) {
			writeRow(w, slot/inputs, slot%inputs)
		}
	}
}

// A matrix joins each member to half of the inputs, at random.
type matrix struct {
	members int
	choices []int // of the values
}

func (m matrix) eachRow(take func(member int, values []int)) {
	wiring, r, values := rand.New(rand.NewPCG(1, 1)), rand.New(rand.NewPCG(2, uint64(len(m.choices)))), make([]int, inputs)
	for member := range m.members {
		for i := range values {
			values[i] = wiring.IntN(2) * m.choices[r.IntN(len(m.choices))]
		}
		take(member, values)
	}
}

func (m matrix) csv(w *bufio.Writer) { m.eachRow(func(_ int, values []int) { writeRow(w, values...) }) }

func (m matrix) npy(w *bufio.Writer) {
	header := npy.Header{Fields: []npy.Field{{Type: npy.Type{Kind: npy.Signed, Size: 1}}}, Shape: []int64{int64(m.members), inputs}}
	w.WriteString(string(header.AppendTo(nil)))
	m.eachRow(func(_ int, values []int) {
		for _, value := range values {
			_ = w.WriteByte(byte(value))
		}
	})
}

func (m matrix) edges(w *bufio.Writer) {
	w.WriteString("source,target,weight,delay\n")
	m.eachRow(func(member int, values []int) {
		for source, weight := range values {
			if weight != 0 {
				writeRow(w, source, member, weight, 1+(source*7+member)%20)
			}
		}
	})
}
