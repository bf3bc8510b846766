package link_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/internal/tool"
	"github.com/dendra-hw/dendra/rtl"
	rtllink "github.com/dendra-hw/dendra/rtl/link"
	"github.com/dendra-hw/dendra/sim"
)

const camera = `
inputs: [{name: stop}, {name: eye, size: 24}]
sensor: {input: eye, address: {x: 1-7, y: 8-14, polarity: 0}, crop: {x: 5-100, y: 0-63}, pool: {x: 24, y: 22}}
neurons: [{name: n, size: 3, synapses: [{from: eye, probability: 0.5}, {from: stop, delay: 200}]}]`

const leaky = `
inputs: [{name: a}]
neurons: [{name: n, size: 3, lif: {tau: 5ms}, synapses: [{from: a}], branches: [{name: s, synapses: [{from: a}]}]}]`

func wrap(t *testing.T, network, top string, kind link.Kind, change func(*link.Config)) *rtllink.Wrapped {
	t.Helper()
	d, err := dendra.Read([]byte(network), "net.yaml", compiler.Optimised)
	require.NoError(t, err)
	c := link.Default(kind, sim.Describe(d.Compiled))
	change(&c)
	fabric, err := rtl.Generate(d.Design, rtl.Options{Top: top, NoState: kind != link.APB && !c.NeedsState()})
	require.NoError(t, err)
	wrapped, err := rtllink.Wrap(fabric, c)
	require.NoError(t, err)
	return wrapped
}

func TestInterfacesAreLintClean(t *testing.T) {
	for i, variant := range []struct {
		network string
		change  func(*link.Config)
	}{
		{camera, func(*link.Config) {}},
		{camera, func(c *link.Config) { c.Ticks, c.Stretch, c.ActiveLow = link.HostTicks, 1, true }},
		{leaky, func(*link.Config) {}},
		{leaky + "\noutputs: []", func(c *link.Config) { c.Probed = c.Kind != link.AER }},
		{"neurons: [{name: n, threshold: 0}]\noutputs: []", func(c *link.Config) { c.Stretch = link.MaxStretch }},
		{"tick: 3600s\ninputs: [{name: a, size: 9000}]\nneurons: [{name: n, size: 4, synapses: [{from: a.0}]}]", func(c *link.Config) {
			c.Ticks, c.Stretch, c.Depth, c.ClockHz = link.ClockTicks, 0, link.MaxDepth, link.MaxClockHz
		}},
	} {
		for _, kind := range link.Kinds() {
			t.Run(fmt.Sprint(kind, i), func(t *testing.T) {
				t.Parallel()
				lint(t, wrap(t, variant.network, "t", kind, variant.change))
			})
		}
	}
}

func lint(t *testing.T, w *rtllink.Wrapped) {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, w.Save(dir, false))
	output, err := tool.Run(t.Context(), dir, "verilator", "--lint-only", "-Wall", "-f", rtl.FileList)
	require.NoError(t, err)
	require.NotContains(t, output, "%")
	output, err = tool.Run(t.Context(), dir, "iverilog", "-g2005", "-Wall", "-o", "out", "-f", rtl.FileList)
	require.NoError(t, err)
	require.Empty(t, output)
}

func TestCoresAreLintCleanBehindEachInterface(t *testing.T) {
	const memory = "inputs: [{name: x, size: 8}]\nneurons: [{name: m, htm: {proximal: x, cells: 2, synapses: 4, threshold: 2, match: 1}}]"
	for kind, network := range map[link.Kind]string{link.AXIS: leaky, link.APB: memory, link.UART: strings.Replace(camera, "200", "20", 1)} {
		t.Run(string(kind), func(t *testing.T) {
			t.Parallel()
			d, err := dendra.ReadFor([]byte(network), "net.yaml", compiler.Target{Hardware: compiler.Core})
			require.NoError(t, err)
			c := sim.DefaultLink(kind, d.Compiled)
			c.Core.Flash = kind != link.AXIS
			w, err := rtllink.Core(c, "t")
			require.NoError(t, err)
			lint(t, w)
		})
	}
}

func TestTheCHeaderAgreesWithTheEmulator(t *testing.T) {
	dir, program := t.TempDir(), `#include "t__apb.h"`+"\n"
	require.NoError(t, wrap(t, leaky, "t", link.APB, func(c *link.Config) { c.Probed = true }).Save(dir, false))
	at := func(r link.Register) int64 { return link.BusRegisters + 4*int64(r) }
	for name, value := range map[string]int64{
		"STATUS": link.BusStatus, "ENABLED": link.BusEnabled, "COMMAND": link.BusCommand, "REPORT": link.BusReport,
		"IDENTITY": at(link.Identity), "FINGERPRINT": at(link.Fingerprint), "MISSED": at(link.Missed), "REFUSED": at(link.Refused), "LOST": at(link.Lost),
		"HAS_REPORT": link.StatusReport, "HAS_ROOM": link.StatusRoom, "HAS_OVERFLOW": link.StatusOverflow, "NO_REPORT": int64(link.NoReport),
		"SPIKE": int64(link.Spike), "READ": int64(link.Read), "CONTROL": int64(link.Control), "SENSED": int64(link.Sensed), "SYNC": int64(link.Sync),
		"RESTART": int64(link.Restart), "TIMED": int64(link.Timed), "LISTENING": int64(link.Listening), "CAPTURING": int64(link.Capturing),
		"OVERFLOWED": int64(link.Overflowed), "WAS_RESET": int64(link.WasReset), "WORD(T_STEP, 7)": int64(link.Step.Of(7)), "INPUTS": 1, "OUTPUTS": 3,
		"WATCHING": int64(link.Watching), "SATURATIONS": int64(link.Saturations), "PLATEAUS(24)": int64(link.State + 1),
		"POTENTIAL(2)": int64(link.Probe{Segments: 3, Somas: 3}.Potential(2)),
	} {
		program += fmt.Sprintf("static_assert(T_%s == %d, \"\");\n", name, value)
	}
	require.NoError(t, os.WriteFile(filepath.Join(dir, "check.cpp"), []byte(program), 0o666))
	_, err := tool.Run(t.Context(), dir, "g++", "-Wall", "-Werror", "-fsyntax-only", "check.cpp")
	require.NoError(t, err)
}

func TestInterfacesOfSeveralTopsLiveInOneDesign(t *testing.T) {
	dir, files := t.TempDir(), []string(nil)
	for i, top := range []string{"a", "a_link", "b", "dendra"} {
		v := wrap(t, camera, top, link.Kinds()[i], func(*link.Config) {})
		require.NoError(t, v.Save(dir, false))
		files = append(files, strings.Fields(string(v.List().Text))...)
	}
	assert.Len(t, slices.Compact(slices.Sorted(slices.Values(files))), len(files))
	output, err := tool.Run(t.Context(), dir, "iverilog", append([]string{"-g2005", "-Wall", "-o", "out"}, files...)...)
	require.NoError(t, err)
	assert.Empty(t, output)
}
