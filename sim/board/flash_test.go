package board_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/compiler"
	emulink "github.com/dendra-hw/dendra/emu/link"
	"github.com/dendra-hw/dendra/hw/link"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/sim"
	"github.com/dendra-hw/dendra/sim/board"
	"github.com/dendra-hw/dendra/sim/board/boardtest"
)

// A rig is a core with a flash on a stream, which can be cut off at any clock.
type rig struct {
	*emulink.Machine
	t        *testing.T
	config   link.Config
	flash    *boardtest.Flash
	versions []sim.Job
	clocks   int
	cutAt    int   // 0 for never
	changing []int // the clocks in which the flash began to change
}

var errCut = errors.New("cut off")

func newRig(t *testing.T, power int) *rig {
	t.Helper()
	r := &rig{t: t, flash: boardtest.NewFlash(power)}
	for delay := range 3 {
		job := newJob(t, fmt.Sprintf("inputs: [{name: a, size: 32}]\nneurons: [{name: n, size: 2, synapses: [{from: a, delay: %d}]}]", 3-delay), compiler.Plain)
		job.Compiled = onCore(t, job, 0)
		job, err := job.Onto(append(r.versions, job)[0].Image.Shape)
		require.NoError(t, err)
		r.versions = append(r.versions, job)
	}
	r.config = sim.DefaultLink(link.AXIS, r.versions[0].Compiled)
	r.config.Core.Flash, r.config.ClockHz = true, 2_000_000
	var err error
	r.Machine, err = emulink.NewCore(r.config)
	require.NoError(t, err)
	return r
}

func (r *rig) Close() error { return nil }

func (r *rig) Exchange(commands []link.Word, _ link.Pace, log *link.Log) (time.Duration, error) {
	for r.Set(link.ReportReady, 1); len(log.Reports) == 0 || log.Reports[len(log.Reports)-1].Code() != link.Sync; r.Clock() {
		if r.clocks++; r.clocks == r.cutAt {
			return 0, errCut
		}
		if r.Set(link.CommandValid, 0); len(commands) > 0 && r.Get(link.CommandReady) != 0 {
			r.Set(link.CommandValid, 1)
			r.Set(link.CommandData, uint32(commands[0]))
			commands = commands[1:]
		}
		if r.Get(link.ReportValid) != 0 {
			log.Add(link.Word(r.Get(link.ReportData)), 0)
		}
		changing := r.flash.Changing()
		if r.flash.Serve(r.Machine); !changing && r.flash.Changing() {
			r.changing = append(r.changing, r.clocks)
		}
	}
	return 0, nil
}

func (r *rig) update(version, cutAt int) error {
	c := r.config
	c.Fabric = sim.Describe(r.versions[version].Compiled)
	image, err := link.FlashImage(c.Load(r.versions[version].Image), c.Constants()[link.Sealing])
	require.NoError(r.t, err)
	r.clocks, r.cutAt, r.changing = 0, cutAt, nil
	defer func() { r.cutAt = 0 }()
	return board.WriteFlash(r, image, func(int, int) {})
}

// boot resets the core, and returns the version that it then holds and is seen to run, or -1 if it holds none.
func (r *rig) boot() int {
	r.Set(link.Reset, 1)
	r.Clock()
	r.Set(link.Reset, 0)
	var log link.Log
	_, err := r.Exchange([]link.Word{
		link.Loaded.Word(), link.Fingerprint.Word(), link.Spike.Of(31), link.Step.Of(10), link.Sync.Of(0),
	}, link.Eager, &log)
	require.NoError(r.t, err)
	if log.Reports[0].Value() == 0 {
		return -1
	}
	version := slices.IndexFunc(r.versions, func(job sim.Job) bool {
		return uint32(sim.Describe(job.Compiled).Fingerprint)&link.MaxValue == log.Reports[1].Value()
	})
	got := link.Transcript{Fabric: r.config.Fabric}
	for _, w := range log.Reports {
		require.NoError(r.t, got.Add(w))
	}
	require.GreaterOrEqual(r.t, version, 0)
	require.Equal(r.t, []spike.Event{spike.At(int64(3-version), 0), spike.At(int64(3-version), 1)}, got.Spikes)
	return version
}

// The three updates fill the first slot, the second, and the first again.
func TestAnUpdateThatIsCutOffLeavesTheOldImageOrTheNew(t *testing.T) {
	r, dice := newRig(t, 22), rand.New(rand.NewPCG(1, 1))
	bitstream := r.flash.Bytes[:link.SlotAddress(0)]
	clear(bitstream)
	for version := range r.versions {
		require.Equal(t, version-1, r.boot())
		before := bytes.Clone(r.flash.Bytes)
		require.NoError(t, r.update(version, 0))
		after, length := bytes.Clone(r.flash.Bytes), r.clocks
		var cuts []int
		for _, start := range r.changing {
			cuts = append(cuts, start-1, start+1, start+20, start+700, start+1490, start+1510)
		}
		for range 20 {
			cuts = append(cuts, 1+dice.IntN(length))
		}
		outcomes := map[int]int{}
		for i, cut := range append(cuts, cuts...) {
			for slot := range link.Slots {
				copy(r.flash.Bytes[link.SlotAddress(slot):][:1<<16], before[link.SlotAddress(slot):])
			}
			r.boot()
			require.ErrorIs(t, r.update(version, cut), errCut)
			if i < len(cuts) { // else only the core is reset, and the flash goes on with its work
				r.flash.LosePower(dice)
			}
			booted := r.boot()
			require.Contains(t, []int{version - 1, version}, booted, "version %d, cut at clock %d", version, cut)
			if outcomes[booted]++; i%8 == 0 {
				require.NoError(t, r.update(version, 0))
				require.Equal(t, version, r.boot())
			}
		}
		assert.Len(t, outcomes, 2)
		t.Logf("version %d: booted versions after the cuts: %v", version, outcomes)
		assert.Equal(t, len(bitstream), bytes.Count(bitstream, []byte{0}))
		copy(r.flash.Bytes, after)
	}
	require.Equal(t, len(r.versions)-1, r.boot())
}

func TestAnImageWithAWrongBitOrForAnotherCoreIsNotBooted(t *testing.T) {
	r := newRig(t, 22)
	require.NoError(t, r.update(0, 0))
	slot := r.flash.Bytes[link.SlotAddress(0):][:link.SlotBytes]
	length := len(bytes.TrimRight(slot, "\xff"))
	for bit := 0; bit < 8*length; bit += 101 {
		slot[bit/8] ^= 1 << (bit % 8)
		require.Equal(t, -1, r.boot(), "bit %d", bit)
		slot[bit/8] ^= 1 << (bit % 8)
	}
	require.Equal(t, 0, r.boot())

	var err error
	r.config.ClockHz++
	r.Machine, err = emulink.NewCore(r.config)
	require.NoError(t, err)
	require.Equal(t, -1, r.boot())
}

func TestAFlashThatIsProtectedOrTooSmallIsLeftAsItWas(t *testing.T) {
	r := newRig(t, 22)
	require.NoError(t, r.update(0, 0))
	r.flash.Protected = true
	require.ErrorContains(t, r.update(1, 0), "does not keep what is written")
	require.Equal(t, 0, r.boot())

	small := newRig(t, 20)
	require.ErrorContains(t, small.update(0, 0), "no flash of 4 MiB")
	assert.Empty(t, small.changing)

	_, err := link.FlashImage(make([]link.Word, link.SlotBytes/4-1), 1)
	require.ErrorContains(t, err, "a slot of the flash holds")
}
