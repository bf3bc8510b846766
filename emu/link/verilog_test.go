package link_test

import (
	"bytes"
	"fmt"
	"math/bits"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"text/template"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/internal/tool"
	"github.com/dendra-hw/dendra/rtl"
	rtllink "github.com/dendra-hw/dendra/rtl/link"
	"github.com/dendra-hw/dendra/sim"
)

// A recording is a row of bits for each clock, with the emulator's level on every port but the clock.
type recording struct {
	Name, Top string
	Ports     []link.Port
	Bits      int
	rows      bytes.Buffer
}

func record(b *bench, name string) *recording {
	r := &recording{Name: name, Ports: b.config.Ports()[1:]}
	for _, p := range r.Ports {
		r.Bits += p.Bits
	}
	b.watch = func() {
		for _, p := range r.Ports {
			value := b.Get(p.Signal)
			for bit := p.Bits - 1; bit >= 0; bit-- {
				if value>>bit&1 != 0 || p.Signal == link.DetectEach && b.Detects(bit) {
					r.rows.WriteByte('1')
				} else {
					r.rows.WriteByte('0')
				}
			}
		}
		r.rows.WriteByte('\n')
	}
	return r
}

func (r *recording) clocks() int { return r.rows.Len() / (r.Bits + 1) }

// anyWord is mostly a command that makes sense.
func anyWord(b *bench) link.Word {
	code := []link.Code{link.Spike, link.Spike, link.Spike, link.Step, link.Step, link.Read, link.Control, link.Sync}[b.IntN(8)]
	if b.config.Core != nil && b.IntN(4) == 0 { // all but Table, since garbage in a core has no defined effect
		return []link.Code{link.Flash, link.Fetch, link.Seek, link.Put, link.Store, link.Watched}[b.IntN(6)].Of(b.Uint32N(2048) >> b.IntN(11))
	}
	switch roll := b.IntN(20); {
	case roll == 0:
		return link.Word(b.Uint32() >> b.IntN(9))
	case roll == 1:
		return code.Of(1<<(16+b.IntN(8)) | b.Uint32N(4))
	case code == link.Control && roll < 11:
		return b.config.Features().Word()
	default:
		return code.Of(b.Uint32N(34) >> b.IntN(3))
	}
}

// wild drives an interface against the rules too: with noise, damaged frames, floods, marks and resets.
func wild(b *bench, clocks int) {
	var out, in []byte
	line := serialLine(b, &out, &in)
	for range clocks {
		for _, p := range b.config.Ports() {
			if p.Input && p.Bits == 1 && b.eager(p.Signal) || p.Bits > 1 {
				b.Set(p.Signal, b.Uint32())
			}
		}
		b.set(link.Reset, b.IntN(clocks/2) == 0)
		b.Set(link.CommandData, uint32(anyWord(b)))
		b.Set(link.BusWriteData, uint32(anyWord(b)))
		if b.IntN(4) > 0 {
			b.Set(link.BusAddress, 4*b.Uint32N(4))
		}
		if b.config.Kind == link.UART {
			if len(out) == 0 {
				out = anyBytes(b)
			}
			if line(); b.IntN(500) == 0 {
				b.Set(link.Receive, ^b.Get(link.Receive))
			}
		}
		b.clock()
	}
}

func anyBytes(b *bench) (frame []byte) {
	if b.IntN(6) == 0 {
		return bytes.Repeat([]byte{link.Mark}, 2+b.IntN(3))
	}
	for range b.IntN(12) {
		frame = link.AppendWord(frame, anyWord(b))
	}
	if frame = link.Seal(frame, 0); b.IntN(4) == 0 {
		frame[b.IntN(len(frame))] ^= 1 << bits.Len(b.UintN(128))
	}
	return frame
}

// The Verilog gets the inputs that the emulator got, and must give its outputs. Icarus is slow and sees unknown
// values, so it takes only the start of each recording.
func TestTheVerilogEqualsTheEmulatorOnEveryPortAndClock(t *testing.T) {
	var recordings []*recording
	var files []rtl.File
	dir, few, all := t.TempDir(), map[string]int{}, map[string]int{}
	for i, v := range variants {
		b := newBench(t, v, uint64(i))
		r := record(b, v.name)
		orderly(b, 20)
		wild(b, 2000)
		few[v.name] = r.clocks()
		orderly(b, 200)
		for _, m := range mishaps {
			if m.variant == v.name {
				suffer(b, m)
			}
		}
		if wild(b, 50_000); v.name == "axis" {
			b.reset()
			play(b, 20, link.MaxSteps)
		}
		all[v.name] = r.clocks()
		require.NoError(t, os.WriteFile(filepath.Join(dir, v.name+".rows"), r.rows.Bytes(), 0o666))

		fabric, err := rtl.Generate(b.compiled.Design, rtl.Options{Top: v.name, NoState: !b.config.NeedsState()})
		require.NoError(t, err)
		wrapped, err := rtllink.Wrap(fabric, b.config)
		require.NoError(t, err)
		r.Top, recordings, files = wrapped.Top, append(recordings, r), append(files, wrapped.Modules...)
	}
	for i, v := range coreVariants {
		b := newBench(t, v, uint64(i))
		r := record(b, v.name)
		useCore(b, 4)
		wild(b, 1000)
		few[v.name] = min(r.clocks(), 10_000)
		for range 4 {
			useCore(b, 40)
			wild(b, 10_000)
		}
		if v.name == "core_axis" {
			useCore(b, 1)
			outlastCounters(b)
		}
		all[v.name] = r.clocks()
		require.NoError(t, os.WriteFile(filepath.Join(dir, v.name+".rows"), r.rows.Bytes(), 0o666))
		wrapped, err := rtllink.Core(b.config, v.name)
		require.NoError(t, err)
		r.Top, recordings, files = wrapped.Top, append(recordings, r), append(files, wrapped.Modules...)
	}
	var text bytes.Buffer
	require.NoError(t, template.Must(template.ParseFiles("testdata/replay.v")).Execute(&text, recordings))
	files = append(files, rtl.File{Name: "replay.v", Text: text.Bytes()})

	replay := func(t *testing.T, clocks map[string]int, program string, args ...string) {
		var want []string
		for name, n := range clocks {
			args, want = append(args, fmt.Sprintf("+%s=%d", name, n)), append(want, fmt.Sprintf("%s agrees for %d clocks", name, n))
		}
		output, err := tool.Run(t.Context(), dir, program, args...)
		require.NoError(t, err)
		assert.ElementsMatch(t, want, strings.Split(strings.TrimSpace(output), "\n"))
		t.Log(output)
	}
	t.Run("icarus", func(t *testing.T) {
		require.NoError(t, rtl.SaveFiles(dir, files, true))
		list := (&rtl.Verilog{Modules: files}).List()
		_, err := tool.Run(t.Context(), dir, "iverilog", append([]string{"-g2005", "-o", "replay", "-s", "clocked"}, strings.Fields(string(list.Text))...)...)
		require.NoError(t, err)
		replay(t, few, "vvp", "-n", "replay")
	})
	t.Run("verilator", func(t *testing.T) {
		main, err := os.ReadFile("testdata/replay.cpp")
		require.NoError(t, err)
		program, err := sim.Verilate(t.Context(), main, "replay", files)
		require.NoError(t, err)
		replay(t, all, program)
	})
}
