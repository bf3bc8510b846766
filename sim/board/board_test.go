package board_test

import (
	"cmp"
	"context"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra"
	"github.com/dendra-hw/dendra/compiler"
	emulink "github.com/dendra-hw/dendra/emu/link"
	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
	"github.com/dendra-hw/dendra/sim/board"
	"github.com/dendra-hw/dendra/sim/board/boardtest"
)

const network = `
tick: 100us
defaults: {pulse: 2, refractory: 2}
inputs: [{name: eye, size: 32}]
sensor: {input: eye, address: {x: 0-2, y: 3-4}}
neurons:
  - {name: n, size: 10, synapses: [{from: eye, probability: 0.2}]}
  - name: leaky
    size: 2
    lif: {threshold: 3, bits: 4, scale: 1}
    synapses: [{from: eye.0-19, weight: 2, probability: 0.9}, {from: eye.20-31, weight: -5}]
    branches: [{name: s, plateau: 6, synapses: [{from: eye.0-9}]}]`

func newJob(t *testing.T, text string, level compiler.Level) sim.Job {
	t.Helper()
	d, err := dendra.Read([]byte(text), "net.yaml", level)
	require.NoError(t, err)
	var input []spike.Event
	for r, tick := rand.New(rand.NewPCG(1, 1)), int64(0); tick < 400; tick += 1 + r.Int64N(4) {
		input = append(input, spike.At(tick, r.Int32N(32)))
	}
	return sim.Job{Compiled: d.Compiled, Input: spike.NewRecording(input), Ticks: 500, Seed: d.Seed()}
}

// An emulation is an emulated board with a sensor, on a line that may be faulty.
type emulation struct {
	network    string // that it is built for; empty for the usual one
	change     func(*link.Config)
	level      compiler.Level
	toBoard    func(m *emulink.Machine, count int, b byte) []byte // what arrives in place of a byte
	toHost     func(count int, b byte) []byte
	eventEvery int              // clocks; 0 for no events
	core       bool             // with room for twice the network
	flash      *boardtest.Flash // of a core; nil for none
}

func (e emulation) start(t *testing.T) board.Board {
	t.Helper()
	job := newJob(t, cmp.Or(e.network, network), e.level)
	if e.core && job.Network.Memory == nil {
		job.Compiled = onCore(t, job, 1)
	}
	c := sim.DefaultLink(link.UART, job.Compiled)
	if c.Baud = 3_000_000; e.change != nil {
		e.change(&c)
	}
	var m *emulink.Machine
	var err error
	if e.core {
		c.Core.Flash = e.flash != nil
		m, err = emulink.NewCore(c)
	} else {
		m, err = emulink.New(job.Design, c)
	}
	require.NoError(t, err)
	wire, port := boardtest.Terminal(t)
	fromHost := make(chan byte, 1<<12)
	go func() {
		defer close(fromHost)
		for b := make([]byte, 1); ; fromHost <- b[0] {
			if _, err := wire.Read(b); err != nil {
				return
			}
		}
	}()
	go e.run(m, c.ClocksPerBit(), fromHost, wire)
	return board.Board{Port: port, Patience: time.Minute}
}

func (e emulation) run(m *emulink.Machine, bitClocks int, fromHost <-chan byte, wire *os.File) {
	var sending, heard []uint32 // a level for each clock
	var received, sent int
	for clock, r := 0, rand.New(rand.NewPCG(2, 2)); ; clock++ {
		if len(sending) == 0 {
			select {
			case b, open := <-fromHost:
				if !open {
					return
				}
				arriving := []byte{b}
				if received++; e.toBoard != nil {
					arriving = e.toBoard(m, received, b)
				}
				for i := range len(arriving) * 10 * bitClocks {
					bit := i / bitClocks
					sending = append(sending, (uint32(arriving[bit/10])<<1|1<<9)>>(bit%10)&1)
				}
			default:
			}
			sending = append(sending, 1)
		}
		m.Set(link.Receive, sending[0])
		if sending = sending[1:]; m.Get(link.SensorAcknowledge) != 0 {
			m.Set(link.SensorRequest, 0)
		} else if e.eventEvery > 0 && m.Get(link.SensorRequest) == 0 && r.IntN(e.eventEvery) == 0 {
			m.Set(link.SensorAddress, r.Uint32())
			m.Set(link.SensorRequest, 1)
		}
		if e.flash != nil {
			e.flash.Serve(m)
		}
		m.Clock()
		if level := m.Get(link.Transmit); len(heard) > 0 || level == 0 {
			heard = append(heard, level)
		}
		if len(heard) == 10*bitClocks {
			leaving := make([]byte, 1)
			for bit := range 8 {
				leaving[0] |= byte(heard[(bit+1)*bitClocks]) << bit
			}
			if heard = heard[:0]; e.toHost != nil && leaving[0] != link.Mark {
				sent++
				leaving = e.toHost(sent, leaving[0])
			}
			_, _ = wire.Write(leaving) // if this fails, so does reading
		}
	}
}

func TestABoardAgreesWithTheReferenceSessionAfterSession(t *testing.T) {
	for name, e := range map[string]emulation{
		"a busy sensor":     {level: compiler.Optimised, eventEvery: 10},
		"the smallest FIFO": {level: compiler.Plain, change: func(c *link.Config) { c.Depth, c.Ticks = link.MinSerialDepth, link.HostTicks }},
		"the largest FIFO":  {change: func(c *link.Config) { c.Depth = link.MaxDepth }},
	} {
		t.Run(name, func(t *testing.T) {
			b, job := e.start(t), newJob(t, network, compiler.Optimised)
			for _, job.Ticks = range []int64{500, 3 * link.MaxSteps} {
				report, err := sim.Verify(t.Context(), job, sim.Reference{}, b)
				require.NoError(t, err)
				assert.Equal(t, sim.Agree, report.Verdict)
				assert.Greater(t, report.Spikes, int64(100))
			}
		})
	}
}

func TestAProbeShowsEveryPlateauPotentialAndSaturation(t *testing.T) {
	for every, level := range map[int64]compiler.Level{1: compiler.Plain, 7: compiler.Optimised} {
		b := emulation{level: level, change: func(c *link.Config) { c.Probed = true }}.start(t)
		job := newJob(t, network, compiler.Optimised)
		job.SampleEvery = every
		report, err := sim.Verify(t.Context(), job, sim.Reference{}, b)
		require.NoError(t, err)
		assert.Equal(t, sim.Agree, report.Verdict, report.Difference)
		assert.Positive(t, min(report.Plateaus, report.Potentials, report.Saturations))
	}
}

func TestWithoutAProbeSaturationIsCounted(t *testing.T) {
	job := newJob(t, network, compiler.Optimised)
	job.Saturations = true
	ticks := map[int64]bool{}
	note := func(_ int64, trace *spike.Trace) error {
		for _, e := range trace.Saturations {
			ticks[e.Tick()] = true
		}
		return nil
	}
	_, err := sim.Run(t.Context(), job, sim.Reference{}, note)
	require.NoError(t, err)
	require.NotEmpty(t, ticks)
	stats, err := sim.Run(t.Context(), job, emulation{level: compiler.Optimised}.start(t), note)
	require.NoError(t, err)
	assert.EqualValues(t, len(ticks), stats.SaturatedTicks)
}

func TestWithoutAProbeStateIsRefused(t *testing.T) {
	b, job := emulation{}.start(t), newJob(t, network, compiler.Optimised)
	for job.SampleEvery = range int64(2) {
		job.Plateaus = job.SampleEvery == 0
		require.ErrorIs(t, run(t.Context(), job, b), sim.ErrNoState)
	}
}

func run(ctx context.Context, job sim.Job, b board.Board) error {
	_, err := sim.Run(ctx, job, b, func(int64, *spike.Trace) error { return nil })
	return err
}

func TestABoardMustHoldTheDesign(t *testing.T) {
	b := emulation{}.start(t)
	other := newJob(t, strings.Replace(network, "refractory: 2", "refractory: 3", 1), compiler.Optimised)
	require.ErrorContains(t, run(t.Context(), other, b), "holds another network")
	reseeded := newJob(t, network, compiler.Optimised)
	reseeded.Seed = 1<<63 + 1
	require.ErrorContains(t, run(t.Context(), reseeded, b), "with the seed 1, not 9223372036854775809")
}

func TestAFaultyLineNeverGivesAResult(t *testing.T) {
	const at = 200 // bytes into the run
	once := func(change func(byte) []byte) func(int, byte) []byte {
		return func(count int, b byte) []byte {
			if count == at {
				return change(b)
			}
			return []byte{b}
		}
	}
	flipped, dropped := once(func(b byte) []byte { return []byte{b ^ 1} }), once(func(byte) []byte { return nil })
	inward := func(f func(int, byte) []byte) func(*emulink.Machine, int, byte) []byte {
		return func(_ *emulink.Machine, count int, b byte) []byte { return f(count, b) }
	}
	for _, c := range []struct {
		emulation
		want string
	}{
		{emulation{toHost: flipped}, "sent a frame that fails its checksum"},
		{emulation{toHost: dropped}, "sent a frame that fails its checksum"},
		{emulation{toBoard: inward(flipped)}, "got a frame that fails its checksum"},
		{emulation{toBoard: inward(dropped)}, "got a frame that fails its checksum"},
	} {
		b, job := c.start(t), newJob(t, network, compiler.Optimised)
		err := run(t.Context(), job, b)
		require.ErrorContains(t, err, c.want)
		require.ErrorAs(t, err, new(*sim.ToolError))
		require.NoError(t, run(t.Context(), job, b), "the next session starts afresh")
	}
}

func TestAResetBetweenFramesIsNoticed(t *testing.T) {
	pressed := make(chan struct{}, 1)
	b := emulation{change: func(c *link.Config) { c.Ticks = link.HostTicks }, toBoard: func(m *emulink.Machine, _ int, b byte) []byte {
		if len(pressed) > 0 {
			<-pressed
			for level := range uint32(2) {
				m.Set(link.Reset, 1-level)
				for range 4 {
					m.Clock()
				}
			}
		}
		return []byte{b}
	}}.start(t)
	session, err := b.Start(t.Context(), newJob(t, network, compiler.Optimised))
	require.NoError(t, err)
	defer session.Close()
	pressed <- struct{}{}
	_, err = session.Run(spike.Batch{Until: 10}, new(spike.Trace))
	require.ErrorContains(t, err, "was reset")
}

func TestWhatIsNoBoardIsGivenUpOn(t *testing.T) {
	job := newJob(t, network, compiler.Optimised)
	file := filepath.Join(t.TempDir(), "notes.txt")
	require.NoError(t, os.WriteFile(file, []byte("mine"), 0o666))
	_, silent := boardtest.Terminal(t)
	wire, babbling := boardtest.Terminal(t)
	go func() {
		for err := error(nil); err == nil && t.Context().Err() == nil; time.Sleep(time.Millisecond) {
			_, err = wire.WriteString("$GPGGA,123519,4807.038,N\r\n")
		}
	}()
	for port, want := range map[string]string{
		file + "2": "there is no such port", file: "Invalid serial port",
		silent: "does not answer at 1000000 baud within 100ms", babbling: "does not answer",
	} {
		err := run(t.Context(), job, board.Board{Port: port, Patience: 100 * time.Millisecond})
		require.ErrorContains(t, err, want)
		require.ErrorAs(t, err, new(*sim.ToolError))
	}
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	assert.Equal(t, "mine", string(text))

	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	require.ErrorIs(t, run(ctx, job, board.Board{Port: silent, Patience: -1}), context.DeadlineExceeded)
}

func TestABoardThatFallsSilentIsGivenUpOn(t *testing.T) {
	b := emulation{toHost: func(count int, b byte) []byte { return []byte{b}[:min(1, 200/count)] }}.start(t)
	b.Patience = time.Second
	require.ErrorContains(t, run(t.Context(), newJob(t, network, compiler.Optimised), b), "has not answered for 1s")
}

// replay captures, and checks that the reference makes the same outputs of the captured inputs.
func replay(ctx context.Context, t *testing.T, b board.Board, ticks int64, each func(inputs int)) (sim.Stats, error) {
	t.Helper()
	job := newJob(t, network, compiler.Optimised)
	job.Ticks = ticks
	var inputs, outputs []spike.Event
	stats, err := b.Capture(ctx, job, func(in, out []spike.Event) error {
		inputs, outputs = append(inputs, in...), append(outputs, out...)
		each(len(inputs))
		return nil
	})
	require.NoError(t, spike.Batch{Spikes: inputs, Until: stats.Ticks}.Check(0, 32))
	job.Input, job.Ticks = spike.NewRecording(slices.Clone(inputs)), stats.Ticks
	want, recordErr := sim.Record(t.Context(), job)
	require.NoError(t, recordErr)
	require.NotEmpty(t, want.Spikes)
	require.Equal(t, want.Spikes, outputs)
	return stats, err
}

func TestACaptureReplaysExactly(t *testing.T) {
	stats, err := replay(t.Context(), t, emulation{level: compiler.Optimised, eventEvery: 600}.start(t), 300, func(int) {})
	require.NoError(t, err)
	assert.Equal(t, int64(300), stats.Ticks)
}

func TestAnInterruptedCaptureKeepsWhatItHas(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := replay(ctx, t, emulation{eventEvery: 600}.start(t), spike.MaxTicks, func(inputs int) {
		if inputs > 100 {
			cancel()
		}
	})
	require.ErrorIs(t, err, context.Canceled)
}

func TestACaptureReportsMissedTicksAndStillReplays(t *testing.T) {
	b := emulation{eventEvery: 10, change: func(c *link.Config) { c.ClockHz, c.Baud = 400_000, 100_000 }}.start(t)
	_, err := replay(t.Context(), t, b, 300, func(int) {})
	require.ErrorContains(t, err, "missed 255 or more of its clock's ticks")
}

func TestACaptureNeedsASensorAndADivider(t *testing.T) {
	b := emulation{change: func(c *link.Config) { c.Ticks = link.HostTicks }}.start(t)
	_, err := b.Capture(t.Context(), newJob(t, network, compiler.Optimised), nil)
	require.ErrorContains(t, err, "takes its ticks from the host")
	_, err = b.Capture(t.Context(), newJob(t, strings.Replace(network, "sensor:", "#", 1), compiler.Optimised), nil)
	require.ErrorContains(t, err, "nothing to capture")
}
