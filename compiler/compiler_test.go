package compiler

import (
	"encoding/binary"
	"hash/crc32"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/emu"
	"github.com/dendra-hw/dendra/fixtures"
	"github.com/dendra-hw/dendra/hw"
	"github.com/dendra-hw/dendra/model"
	"github.com/dendra-hw/dendra/model/ref"
	"github.com/dendra-hw/dendra/model/spike"
	"github.com/dendra-hw/dendra/rtl"
)

// build compiles an ensemble of 10 somas with the given synapses from the inputs a.0 and a.1.
func build(t testing.TB, level Level, synapses string) *Compiled {
	t.Helper()
	flat, _, err := model.Load([]byte("inputs: [{name: a, size: 2}]\nneurons: [{name: n, size: 10, synapses: "+synapses+"}]"), "")
	require.NoError(t, err)
	compiled, err := Compile(flat, level)
	require.NoError(t, err)
	return compiled
}

func TestSharing(t *testing.T) {
	const synapses = "[{from: a}, {from: a}, {from: a, pulse: 2}, {from: a.0, probability: 0.5}]"
	plain, shared := build(t, Plain, synapses).Design, build(t, Optimised, synapses).Design
	assert.Equal(t, []int{70, 10, 70, 70}, []int{len(plain.Delays), len(plain.Gates), len(plain.Pulses), len(plain.Terms)})
	assert.Equal(t, []int{2, 10, 14, 50}, []int{len(shared.Delays), len(shared.Gates), len(shared.Pulses), len(shared.Terms)})
	assert.Equal(t, "a.1+1 pulse 2", shared.PulseName(1))
	assert.Equal(t, "a.0+1 gate 9 pulse 5", shared.PulseName(13))
}

func TestLongDelaysShareALineInRAM(t *testing.T) {
	stats := rtl.Estimate(build(t, Optimised, "[{from: a, delay: 5000}, {from: a, delay: 5003}, {from: a, delay: 9000}]").Design)
	assert.EqualValues(t, 2*(4999+3997), stats.RAMBits)
	assert.Less(t, stats.StateBits, int64(100))
}

func TestCountersHoldEveryDrive(t *testing.T) {
	counter := build(t, Optimised, "[{from: [a, a], weight: 2147483647}, {from: a, weight: -2147483646}]").Design.Nodes[0].Counter
	assert.Equal(t, hw.Counter{TermEnd: 6, Threshold: 1, Width: 34}, counter)
}

func TestTheCheckerNamesThePassThatBrokeTheDesign(t *testing.T) {
	narrow := pass{"narrow", Plain, func(d *hw.Design) { d.Nodes[3].Counter.Width-- }}
	network := build(t, Plain, "[{from: a}]").Network
	for _, more := range []int{0, mostCheckedSynapses} {
		network.Synapses = append(network.Synapses, slices.Repeat(network.Synapses[:1], more)...)
		network.Nodes[len(network.Nodes)-1].SynapseEnd += int32(more)
		_, err := compile(network, Plain, []pass{narrow, {"order-terms", Plain, orderTerms}})
		assert.EqualError(t, err, "the compiler pass narrow broke the design: the counter of node 3 could wrap")
	}
}

func resealed(data []byte) []byte {
	end := max(0, len(data)-4)
	return binary.BigEndian.AppendUint32(data[:end:end], crc32.Checksum(data[:end], crc32.MakeTable(crc32.Castagnoli)))
}

func TestDesignFiles(t *testing.T) {
	compiled := build(t, Optimised, "[{from: a, probability: 0.5}]")
	data, err := compiled.Encode()
	require.NoError(t, err)
	decoded, err := Decode(data)
	require.NoError(t, err)
	assert.Equal(t, compiled, decoded)

	for i := range data {
		_, err := Decode(data[:i])
		require.Error(t, err, "cut at %d", i)
		data[i] ^= 4
		_, err = Decode(data)
		require.Error(t, err, "flipped at %d", i)
		data[i] ^= 4
	}
	data[15]++
	_, err = Decode(resealed(data))
	assert.ErrorContains(t, err, "format version 2")
}

// Whatever passes the checks must be safe to run.
func FuzzDecode(f *testing.F) {
	data, err := build(f, Optimised, "[{from: a, probability: 0.5}, {from: n.0, delay: 30}]").Encode()
	require.NoError(f, err)
	f.Add(data)
	for _, name := range []string{"inhibition", "lif", "sampling"} {
		example, _ := fixtures.Find(name)
		flat, _, err := model.Load(example.Network, name)
		require.NoError(f, err)
		compiled, err := Compile(flat, Optimised)
		require.NoError(f, err)
		data, err = compiled.Encode()
		require.NoError(f, err)
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		compiled, err := Decode(resealed(data))
		if err != nil {
			return
		}
		ref.New(compiled.Network, 1).Step(nil)
		require.NoError(t, emu.New(compiled.Design, emu.Config{Engine: emu.BitSliced}).Run(spike.Batch{Until: 10}, new(spike.Trace)))
		_, err = rtl.Generate(compiled.Design, rtl.Options{})
		require.NoError(t, err)
	})
}
