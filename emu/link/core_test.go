package link_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/compiler"
	emulink "github.com/dendra-hw/dendra/emu/link"
	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
	"github.com/dendra-hw/dendra/sim/board/boardtest"
	"github.com/dendra-hw/dendra/sim/random"
)

func withFlash(c *link.Config) { c.Core.Flash, c.ClockHz = true, 2_000_000 }

const slowCamera = `
tick: 100us
defaults: {pulse: 2, plateau: 9, refractory: 2}
inputs: [{name: spare}, {name: eye, size: 12}]
sensor: {input: eye, address: {x: 1-4, y: 6-8, polarity: 0}, crop: {x: 2-14, y: 1-7}, pool: {x: 5, y: 4}}
neurons: [{name: n, size: 3, threshold: 2, synapses: [{from: eye}]}]`

var coreVariants = []variant{
	{name: "core_axis", network: plain, kind: link.AXIS, change: func(c *link.Config) { c.Depth = 4 }},
	{name: "core_apb_camera", network: slowCamera, kind: link.APB, change: timed(1_234_567)},
	{name: "core_uart_flash", network: slowCamera, kind: link.UART, change: func(c *link.Config) {
		withFlash(c)
		c.Baud, c.Depth, c.Ticks = 500_000, 32, link.HostTicks
	}},
}

func TestACoresShellLosesNothingUnderRandomStalls(t *testing.T) {
	for _, v := range coreVariants {
		t.Run(v.name, func(t *testing.T) {
			for seed := range uint64(3) {
				useCore(newBench(t, v, seed), 60)
			}
		})
	}
}

// useCore loads or boots a core after a reset, and uses it by the rules for about so many ticks in each of its modes.
func useCore(b *bench, ticks int64) {
	box, image := new(mailbox), b.compiled.Image
	ask := func(commands ...link.Word) []link.Word { return b.converse(box, commands, host(b, box)) }
	load := b.config.Load(image)
	if b.config.Core.Flash {
		boot(b, load)
	} else {
		b.reset()
		require.Equal(b.t, []link.Word{link.Read.Of(0), link.Read.Of(2), link.Sync.Of(uint32(link.Overflowed | link.WasReset))},
			ask(link.Spike.Of(0), link.Step.Of(1), link.Loaded.Word(), link.Refused.Word()))
		ask(load...)
	}
	label := ask(link.Restart.Word(), link.Loaded.Word(), link.Fingerprint.Word(), link.Inputs.Word(), link.FirstParameter.Word())
	require.Equal(b.t, []link.Word{
		link.Restart.Word(), link.Read.Of(1), link.Read.Of(uint32(b.config.Fabric.Fingerprint & link.MaxValue)),
		link.Read.Of(uint32(image.Inputs)), link.Read.Of(uint32(image.Shape.Parameters[0].Value)), link.Sync.Of(0),
	}, label)

	input := append(bursts(b, ticks), spike.At(ticks, 0), spike.At(ticks, 1), spike.At(ticks, 2), spike.At(ticks, 4))
	got := b.transcribe(ask(link.AppendCommands(nil, 0, spike.Batch{Spikes: input, Until: ticks + 5})...))
	require.Equal(b.t, ticks+5, got.Ticks)
	b.expect(input, ticks+5, slices.Sorted(slices.Values(got.Spikes)))

	if b.config.Ticks == link.ClockTicks {
		captureOnCore(b, max(ticks, 10))
	}
	readBack(b, ask)
}

// boot puts an image into the second slot of a new flash, behind a damaged one, and resets.
func boot(b *bench, load []link.Word) {
	b.flash = boardtest.NewFlash(22)
	for slot, words := range [][]link.Word{load[:4], load} {
		image, err := link.FlashImage(words, b.config.Constants()[link.Sealing]+uint32(1-slot))
		require.NoError(b.t, err)
		copy(b.flash.Bytes[link.SlotAddress(slot):], image)
	}
	b.reset()
	box := new(mailbox)
	require.Equal(b.t, []link.Word{link.Flash.Of(0), link.Flash.Of(0xff), link.Flash.Of(0xef)},
		b.converse(box, []link.Word{link.Flash.Of(link.FlashCheck), link.Flash.Of(0x9f), link.Flash.Of(link.FlashRelease)}, host(b, box))[:3])
}

// captureOnCore runs in real time at the loaded period, from a sensor.
func captureOnCore(b *bench, ticks int64) {
	addresses, lines := sensorEvents(b, 4*ticks)
	box, mode := new(mailbox), (link.Restart | link.Timed | link.Listening | link.Capturing).Word()
	drive := host(b, box)
	b.converse(box, []link.Word{mode}, drive)
	feed := sensor(b, &addresses)
	b.until(func() bool { return len(addresses) == 0 }, drive, feed)
	for range 1000 {
		b.clock(drive, feed)
	}
	got := b.transcribe(b.converse(box, []link.Word{link.Mode(0).Word()}, drive))
	require.Len(b.t, got.Sensed, len(lines))
	b.expect(got.Sensed, got.Ticks, slices.Sorted(slices.Values(got.Spikes)))
}

// readBack fetches the end of each table that was loaded, goes past it, and leaves the host in no table.
func readBack(b *bench, ask func(...link.Word) []link.Word) {
	ask(link.Restart.Word())
	var refusals uint32
	for number, t := range b.compiled.Image.Tables {
		if t.Len() == 0 {
			continue
		}
		whole, last := link.Field{Bits: t.Width}, int32(t.Len()-1)
		reports := ask(append(whole.AppendFetches(nil, uint8(number), []int32{last}),
			link.Seek.Of(uint32(t.Depth)), link.Fetch.Of(1), link.Seek.Of(1<<23), link.Store.Of(1))...)
		record := slices.Clone(t.At(0))
		clear(record)
		whole.Fill(record, reports[:len(reports)-1])
		require.Equal(b.t, t.At(int(last)), record, t.Name)
		refusals += 2
	}
	require.Equal(b.t, link.Read.Of(refusals+2),
		ask(link.Table.Of(link.Label), link.Fetch.Of(0), link.Table.Of(32), link.Store.Of(0), link.Refused.Word())[0])
}

// outlastCounters takes the longest step, in which the time must be told unasked.
func outlastCounters(b *bench) {
	box := new(mailbox)
	reports := b.converse(box, []link.Word{link.Restart.Word(), link.Step.Of(1<<15 + 100)}, host(b, box))
	require.Len(b.t, reports, 4)
	require.EqualValues(b.t, 1<<15+100, b.transcribe(reports).Ticks)
}

func TestACoreTicksAtThePeriodOfEachNetworkThatIsLoaded(t *testing.T) {
	const hertz, clocks = 1_234_567, 100_000
	b, box := newBench(t, variant{name: "core", network: plain, kind: link.AXIS, change: timed(hertz)}, 1), new(mailbox)
	drive := host(b, box)
	for tick, want := range map[spike.Period]float64{100e6: clocks / 123.4567, 2e9: clocks / 2469.134, 1e6: 0} {
		b.config.Fabric.Tick = tick
		b.converse(box, append(b.config.Load(b.compiled.Image), (link.Restart|link.Timed).Word()), drive)
		for range clocks {
			b.clock(drive)
		}
		got := b.transcribe(b.converse(box, []link.Word{link.Mode(0).Word()}, drive))
		assert.InDelta(t, want, got.Ticks, min(want, 2), "a tick of %v", tick)
	}
}

// Converse must give what a host gets that takes every clock.
func TestSkippingClocksChangesNone(t *testing.T) {
	for seed := range uint64(24) {
		b := newBench(t, variant{name: "core", network: []string{plain, leaky, wide}[seed%3], kind: link.AXIS, change: func(*link.Config) {}}, seed)
		image, pace := b.compiled.Image, link.Pace(seed/3%2)
		config := sim.CoreLink(image)
		config.Depth <<= seed / 6
		slow, err := emulink.NewCore(config)
		require.NoError(t, err)
		quick, err := emulink.NewCore(config)
		require.NoError(t, err)
		commands := append(b.config.Load(image), link.Table.Of(30), (link.Restart | link.Watching).Word())
		for range 5 {
			for range 300 {
				commands = append(commands, anyWord(b), link.Spike.Of(b.Uint32N(uint32(image.Inputs))))
				if b.IntN(8) == 0 {
					commands = link.Field{Bits: 1 + b.Int32N(60)}.AppendFetches(commands, uint8(b.IntN(len(image.Tables))), []int32{0, 1, 3, 15, 16})
					commands = append(commands, link.Table.Of(30))
				}
			}
			commands = append(slices.DeleteFunc(commands, func(w link.Word) bool { return w.Code() == link.Sync }), link.Sync.Of(0))
			var log link.Log
			require.NoError(t, quick.Converse(t.Context(), commands, pace, &log))
			require.Equal(t, everyClock(slow, commands, pace), log, "seed %d", seed)
			commands = []link.Word{link.Table.Of(30), link.Watching.Word()}
		}
	}
}

func TestSkippingSilencesChangesNoClockAndNoState(t *testing.T) {
	for number := range uint64(18) {
		example := []func(uint64) random.Case{random.New, random.Learning, random.Memory}[number%3](number)
		network, _, err := example.Network.Elaborate()
		require.NoError(t, err)
		compiled, err := compiler.Target{Hardware: compiler.Core}.Compile(network)
		require.NoError(t, err)
		image, config := compiled.Image, sim.CoreLink(compiled.Image)
		config.Fabric = sim.Describe(compiled)
		commands := append(config.Load(image), (link.Restart | link.Watching).Word())
		early, _ := spike.Split(example.Spikes, 20)
		for _, silence := range []uint32{1500, 777} {
			commands = append(link.AppendCommands(commands, 0, spike.Batch{Spikes: early, Until: 20}), link.Step.Of(silence))
		}
		if number == 0 { // past the time that may go untold
			commands = append(commands, link.Step.Of(1<<15+100))
		}
		for table, records := range image.Tables {
			for index := range min(records.Depth, 20) {
				commands = link.Field{Bits: records.Width}.AppendFetches(commands, uint8(table), []int32{index})
			}
		}
		commands = append(commands, link.Sync.Of(0))

		slow, err := emulink.NewCore(sim.CoreLink(image))
		require.NoError(t, err)
		quick, err := emulink.NewCore(sim.CoreLink(image))
		require.NoError(t, err)
		var log link.Log
		pace := link.Pace(number / 3 % 2)
		require.NoError(t, quick.Converse(t.Context(), commands, pace, &log))
		require.Equal(t, everyClock(slow, commands, pace), log, "case %d", number)
	}
}

func everyClock(m *emulink.Machine, commands []link.Word, pace link.Pace) (log link.Log) {
	level := map[bool]uint32{true: 1}
	for clock, offering := int64(0), false; len(log.Reports) == 0 || log.Reports[len(log.Reports)-1].Code() != link.Sync; clock++ {
		if offering = len(commands) > 0 && (offering || pace.Offers(clock)); offering {
			m.Set(link.CommandData, uint32(commands[0]))
		}
		m.Set(link.CommandValid, level[offering])
		m.Set(link.ReportReady, level[pace.Takes(clock)])
		if offering && m.Get(link.CommandReady) != 0 {
			commands, offering = commands[1:], false
		}
		if m.Get(link.ReportValid)&m.Get(link.ReportReady) != 0 {
			log.Add(link.Word(m.Get(link.ReportData)), clock)
		}
		m.Clock()
	}
	return log
}
