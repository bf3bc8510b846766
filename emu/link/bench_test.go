package link_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
	emulink "github.com/dendra-hw/dendra/emu/link"
	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
	"github.com/dendra-hw/dendra/sim/board/boardtest"
)

const (
	plain = `
tick: 1us
defaults: {pulse: 2, plateau: 9, refractory: 2}
inputs: [{name: a, size: 5}]
neurons:
  - {name: each, size: 3, synapses: [{from: a, probability: 0.4}]}
  - {name: both, threshold: 2, synapses: [{from: a.1-4}], branches: [{name: first, synapses: [{from: a.0}]}]}
  - {name: last, synapses: [{from: a.4, delay: 3}]}`

	camera = `
tick: 1us
defaults: {pulse: 2, plateau: 9, refractory: 2}
inputs: [{name: spare}, {name: eye, size: 12}]
sensor: {input: eye, address: {x: 1-4, y: 6-8, polarity: 0}, crop: {x: 2-14, y: 1-7}, pool: {x: 5, y: 4}}
neurons:
  - {name: n, size: 2, threshold: 2, synapses: [{from: eye, probability: 0.7}]}
  - {name: corner, synapses: [{from: [spare, eye.0, eye.11]}]}`

	// Its segments fill more than a register, and its potentials go below zero, above 24 bits and into saturation.
	leaky = `
tick: 1us
defaults: {pulse: 2, plateau: 5}
inputs: [{name: a, size: 3}]
outputs: [wide, narrow]
neurons:
  - {name: wide, lif: {decay: 0.75, threshold: 4, scale: 8388608, decay_bits: 2}, synapses: [{from: a.0, weight: 3}, {from: a.1, weight: -2}]}
  - {name: narrow, lif: {threshold: 3, bits: 4, scale: 1}, synapses: [{from: a.2, weight: -6}, {from: a.0-1, weight: 2}]}
  - {name: tree, size: 25, threshold: 0, branches: [{name: s, synapses: [{from: a.2, probability: 0.5}]}]}`

	// Its address has all 32 bits, and it has more inputs and outputs than that.
	wide = `
tick: 1us
defaults: {pulse: 2, refractory: 2}
inputs: [{name: eye, size: 42}]
sensor: {input: eye, address: {x: 16-31, y: 0-9, polarity: 12}, crop: {x: 1000-65535}, pool: {x: 9221, y: 171}, polarity: "on"}
neurons: [{name: n, size: 33, synapses: [{from: eye.41}]}, {name: any, synapses: [{from: eye}]}]`
)

// A variant is a network behind an interface.
type variant struct {
	name, network string
	kind          link.Kind
	level         compiler.Level
	change        func(*link.Config)
}

func timed(hertz int64) func(*link.Config) {
	return func(c *link.Config) { c.Ticks, c.ClockHz = link.ClockTicks, hertz }
}

var variants = []variant{
	{"axis", plain, link.AXIS, compiler.Optimised, func(c *link.Config) { c.Depth = 4 }},
	{"axis_camera", camera, link.AXIS, compiler.Optimised, timed(20_700_000)},
	{"axis_wide", wide, link.AXIS, compiler.Optimised, timed(50_000_000)},
	{"apb", plain, link.APB, compiler.Plain, func(c *link.Config) { c.Depth, c.Stretch = 4, 1 }},
	{"apb_camera", camera, link.APB, compiler.Optimised, func(c *link.Config) { c.ClockHz, c.ActiveLow = 33_000_000, true }},
	{"uart", plain, link.UART, compiler.Optimised, func(c *link.Config) { c.Baud, c.Depth = 3_000_000, 16 }},
	{"uart_camera", camera, link.UART, compiler.Optimised, func(c *link.Config) { c.ClockHz, c.Baud, c.Depth = 400e6, 80e6, 32 }},
	{"axis_probe", leaky, link.AXIS, compiler.Optimised, func(c *link.Config) { c.Probed = true }},
	{"apb_probe", plain, link.APB, compiler.Plain, func(c *link.Config) { c.Probed = true }},
	{"aer", plain, link.AER, compiler.Optimised, func(c *link.Config) { c.Ticks = link.HostTicks }},
	{"aer_camera", camera, link.AER, compiler.Plain, func(c *link.Config) { c.Ticks, c.ActiveLow = link.HostTicks, true }},
	{"aer_timed", plain, link.AER, compiler.Optimised, timed(8_000_000)},
}

func variantNamed(name string) variant {
	return variants[slices.IndexFunc(variants, func(v variant) bool { return v.name == name })]
}

// A bench is a machine with random drivers around it.
type bench struct {
	*emulink.Machine
	*rand.Rand
	t        *testing.T
	compiled *compiler.Compiled
	config   link.Config
	moods    [link.Signals]float64
	flash    *boardtest.Flash // nil for none
	watch    func()           // sees the ports before each edge
}

func newBench(t *testing.T, v variant, seed uint64) *bench {
	t.Helper()
	target := compiler.Target{Level: v.level}
	if strings.HasPrefix(v.name, "core") {
		target.Hardware = compiler.Core
	}
	d, err := dendra.ReadFor([]byte(v.network), "net.yaml", target)
	require.NoError(t, err)
	b := &bench{t: t, Rand: rand.New(rand.NewPCG(seed, 1)), compiled: d.Compiled, watch: func() {}}
	b.config = sim.DefaultLink(v.kind, d.Compiled)
	b.config.Stretch = 5
	v.change(&b.config)
	if d.Image != nil {
		b.Machine, err = emulink.NewCore(b.config)
	} else {
		b.Machine, err = emulink.New(d.Design, b.config)
	}
	require.NoError(t, err)
	return b
}

// eager decides whether the driver of a signal acts now. Spells at full speed alternate with long stalls.
func (b *bench) eager(s link.Signal) bool {
	if b.moods[s] == 0 || b.IntN(50) == 0 {
		b.moods[s] = []float64{1, 1, 0.5, 0.02}[b.IntN(4)]
	}
	return b.Float64() < b.moods[s]
}

func (b *bench) set(s link.Signal, high bool) {
	if b.Set(s, 0); high {
		b.Set(s, 1)
	}
}

func (b *bench) clock(drivers ...driver) {
	for _, drive := range drivers {
		drive()
	}
	if b.flash != nil {
		b.flash.Serve(b.Machine)
	}
	b.watch()
	b.Clock()
}

func (b *bench) until(done func() bool, drivers ...driver) {
	b.t.Helper()
	for clocks := 0; !done(); clocks++ {
		if clocks > 1e6 {
			require.FailNow(b.t, "the interface hangs")
		}
		b.clock(drivers...)
	}
}

// reset takes one edge with rst_i high, and all other inputs at rest.
func (b *bench) reset() {
	for s := range link.Signals {
		b.Set(s, 0)
	}
	b.Set(link.Receive, 1)
	for _, s := range []link.Signal{link.SensorRequest, link.TickRequest, link.SpikeAcknowledge} {
		b.activate(s, false)
	}
	b.Set(link.Reset, 1)
	b.clock()
	b.Set(link.Reset, 0)
}

// converse sends commands and a Sync, and returns the reports up to that.
func (b *bench) converse(box *mailbox, commands []link.Word, drivers ...driver) (reports []link.Word) {
	b.t.Helper()
	box.out = append(slices.Clone(commands), link.Sync.Of(0))
	b.until(func() bool { return len(box.in) > 0 && box.in[len(box.in)-1].Code() == link.Sync }, drivers...)
	reports, box.in = box.in, nil
	return reports
}

func (b *bench) transcribe(reports []link.Word) link.Transcript {
	b.t.Helper()
	transcript := link.Transcript{Fabric: b.config.Fabric, Probe: b.config.Probe()}
	for _, w := range reports {
		require.NoError(b.t, transcript.Add(w))
	}
	return transcript
}

// expect compares output spikes with those of the reference's run, which it returns.
func (b *bench) expect(input []spike.Event, ticks int64, spikes []spike.Event) *sim.Vector {
	b.t.Helper()
	recording := spike.NewRecording(slices.Compact(slices.Sorted(slices.Values(input))))
	want, err := sim.Record(b.t.Context(), sim.Job{Compiled: b.compiled, Input: recording, Ticks: ticks, Seed: b.config.Fabric.Seed})
	require.NoError(b.t, err)
	require.NotEmpty(b.t, want.Spikes)
	require.Equal(b.t, want.Spikes, spikes)
	return want
}
