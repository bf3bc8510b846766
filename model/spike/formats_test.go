package spike

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/internal/npy"
)

var (
	namedLines = Legend{Tick: tenthOfAMillisecond, Heading: InputHeading, Names: names}
	pixelLines = Legend{Tick: Microsecond.Period(), Timed: true, Heading: InputHeading, Pixels: true}
	// quarters has a line for each quarter of 34 by 34 pixels.
	quarters = &Sensor{X: Field{1, 6}, Y: Field{7, 6}, Polarity: Field{0, 1}, Width: 34, Height: 34, PoolX: 17, PoolY: 17, Keep: OnlyOn}
)

func encode(t testing.TB, file string, legend Legend, spikes []Event) []byte {
	var data bytes.Buffer
	format, gzipped := FormatOf(file)
	w, err := format.NewWriter(&data, gzipped, legend)
	require.NoError(t, err)
	defer w.Close()
	for part := range slices.Chunk(spikes, 5000) {
		require.NoError(t, w.Write(part))
	}
	require.NoError(t, w.Flush())
	return data.Bytes()
}

func spikesOf(r *Recording, err error) ([]Event, error) {
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return r.Spikes()
}

func decode(reader *Reader, file string, data []byte) ([]Event, error) {
	return spikesOf(reader.Read(bytes.NewReader(data), file))
}

func randomSpikes(n int, ticks int64, line func(*rand.Rand) int32) []Event {
	random := rand.New(rand.NewPCG(1, uint64(n)))
	spikes := make([]Event, n)
	for i := range spikes {
		spikes[i] = At(random.Int64N(ticks), line(random))
	}
	slices.Sort(spikes)
	return slices.Compact(spikes)
}

func anyName(r *rand.Rand) int32  { return r.Int32N(int32(len(names))) }
func anyPixel(r *rand.Rand) int32 { return pixelLine(r.Int64N(40), r.Int64N(40), r.Int64N(2)) }

func TestEveryFormatGivesBackWhatWasWritten(t *testing.T) {
	for _, size := range []struct {
		spikes int
		ticks  int64
	}{{0, 1}, {1, 1}, {100, MaxTicks}, {5 * blockEvents, 20_000}} {
		want := randomSpikes(size.spikes, size.ticks, anyName)
		for _, file := range []string{"a.csv", "a.csv.gz", "a.spk", "a.SPK.GZ", "a.npy", "a.npy.gz", "a.npz"} {
			data, reader := encode(t, file, namedLines, want), NewReader(tenthOfAMillisecond, names, nil)
			streamed, err := decode(reader, "standard input", data)
			require.NoError(t, err, file)
			assert.True(t, slices.Equal(want, streamed), file)

			path := filepath.Join(t.TempDir(), file)
			require.NoError(t, os.WriteFile(path, data, 0o666))
			stored, err := spikesOf(reader.ReadFile(path))
			require.NoError(t, err, file)
			assert.True(t, slices.Equal(want, stored), file)
		}
	}
}

func TestSensorEventsStayOrGoThroughTheSensor(t *testing.T) {
	events := randomSpikes(20_000, 300_000, anyPixel)
	var want []Event
	for _, e := range events {
		if x, y, on := pixelOf(e.Line()); on == 1 && x < 34 && y < 34 {
			want = append(want, At(e.Tick()/100, int32(y/17*2+x/17)))
		}
	}
	slices.Sort(want)
	want = slices.Compact(want)
	for _, file := range []string{"a.csv", "a.spk", "a.npy", "a.npz", "a.bin", "a.bin.gz"} {
		data := encode(t, file, pixelLines, events)
		kept, err := decode(WithoutNetwork(0), file, data)
		require.NoError(t, err, file)
		assert.True(t, slices.Equal(events, kept), file)
		mapped, err := decode(NewReader(tenthOfAMillisecond, names, quarters), file, data)
		require.NoError(t, err, file)
		assert.True(t, slices.Equal(want, mapped), file)
		_, err = decode(NewReader(1, names, nil), file, data)
		require.ErrorContains(t, err, "the network has no sensor", file)
	}
	got, err := decode(NewReader(1, names, quarters), "", fmt.Appendf(nil, "tick,address\n5,%#x\n6,2\n", 20<<7|3<<1|1))
	require.NoError(t, err)
	assert.Equal(t, []Event{At(5, 2)}, got)
}

func TestNMNISTBitsAndOverflowRows(t *testing.T) {
	got, err := decode(WithoutNetwork(0), "a.bin", []byte{7, 15, 0x81, 2, 3, 0, 240, 0, 0, 0, 33, 0, 1, 2, 3})
	require.NoError(t, err)
	assert.Equal(t, []Event{At(0x010203, pixelLine(7, 15, 1)), At(0x010203+8192, pixelLine(33, 0, 0))}, got)
}

func TestNamesAndTimesSurviveAnotherNetwork(t *testing.T) {
	for _, file := range []string{"a.spk", "a.npz"} {
		data := encode(t, file, namedLines, []Event{At(19, 1), At(19, 2), At(20, 1)})
		got, err := decode(NewReader(Millisecond.Period(), []string{"stop", "a.1"}, nil), file, data)
		require.NoError(t, err)
		assert.Equal(t, []Event{At(1, 0), At(1, 1), At(2, 1)}, got)
		_, err = decode(NewReader(Millisecond.Period(), []string{"a.1"}, nil), file, data)
		assert.ErrorContains(t, err, file+`: event 1: there is no input "stop"`)
	}
}

func TestRowsInAnyOrderGiveOneRecording(t *testing.T) {
	want := randomSpikes(4*blockEvents, 30_000, anyName)
	late := slices.Concat(want[1:], want[:1], want[5:6])
	withinTicks := slices.Concat(want, want[9:10])
	slices.Reverse(withinTicks)
	slices.SortStableFunc(withinTicks, func(a, b Event) int { return int(a.Tick() - b.Tick()) })
	for _, rows := range [][]Event{late, withinTicks} {
		r, err := NewReader(1, names, nil).Read(bytes.NewReader(encode(t, "a.npy", namedLines, rows)), "")
		require.NoError(t, err)
		assert.EqualValues(t, 1, r.Merged)
		assert.Equal(t, want[len(want)-1].Tick()+1, r.End)
		got, err := spikesOf(r, nil)
		require.NoError(t, err)
		assert.True(t, slices.Equal(want, got))
	}
}

func TestNoCutOrChangedByteGoesUnnoticed(t *testing.T) {
	want, reader := randomSpikes(30, 1000, anyName), NewReader(tenthOfAMillisecond, names, nil)
	for _, file := range []string{"a.spk", "a.csv.gz", "a.npy.gz", "a.npz"} {
		data := encode(t, file, namedLines, want)
		for at := range data {
			_, err := decode(reader, file, data[:at])
			require.Error(t, err, "%s cut at %d", file, at)
			changed := slices.Clone(data)
			changed[at] ^= 4
			if got, err := decode(reader, file, changed); err == nil {
				require.NotEqual(t, "a.spk", file, "byte %d", at)
				require.Equal(t, want, got, "%s, byte %d", file, at)
			}
		}
	}
}

func TestLyingLengthsAndBombsAreRefused(t *testing.T) {
	records := npy.Header{Shape: []int64{1 << 50}, Fields: []npy.Field{
		{Name: "tick", Type: npy.Type{Kind: npy.Signed, Size: 8}}, {Name: "input", Type: npy.Type{Kind: npy.Signed, Size: 8}},
	}}.AppendTo(nil)
	zeros := make([]byte, 24<<20)
	var gzipped, zipped bytes.Buffer
	packer, err := gzip.NewWriterLevel(&gzipped, gzip.BestSpeed)
	require.NoError(t, err)
	archive := zip.NewWriter(&zipped)
	member, err := archive.Create("events.npy")
	require.NoError(t, err)
	_, err = io.MultiWriter(packer, member).Write(append(records, zeros...))
	require.NoError(t, errors.Join(err, packer.Close(), archive.Close()))

	empty := encode(t, "a.spk", namedLines, nil)
	for want, data := range map[string][]byte{
		"holds less than its header promises":  records,
		"claims to be 4294967295 bytes":        []byte(npy.Magic + "\x02\x00\xff\xff\xff\xff"),
		"a block's length or checksum":         append(slices.Clone(empty[:bytes.LastIndexByte(empty, 0xc4)]), "\xc6\xff\xff\xff\xff"...),
		"cut short":                            append(slices.Clone(empty[:containerHead]), "\xdd\xff\xff\xff\xff"...),
		"more bytes follow":                    slices.Concat(empty, empty),
		"a: the file unpacks to more than 100": gzipped.Bytes(),
		`"events.npy": the file unpacks`:       zipped.Bytes(),
	} {
		_, err := decode(NewReader(1, names, nil), "a", data)
		require.ErrorContains(t, err, want)
	}
	_, err = decode(WithoutNetwork(0), "a.bin", []byte(strings.Repeat("tick,input\n3,1\n", 9)))
	assert.ErrorContains(t, err, "time runs back")
}

func TestDecimalTimesAreExactButWarnOfRounding(t *testing.T) {
	r, err := NewReader(Millisecond.Period(), names, nil).Read(strings.NewReader("time_s,input\n8.999999999999999320e-03,0\n"), "")
	require.NoError(t, err)
	assert.EqualValues(t, 9, r.End)
	require.Len(t, r.Notes, 1)
	assert.Contains(t, r.Notes[0], "rounding error")
}

func FuzzAnyFile(f *testing.F) {
	for _, file := range []string{"a.spk", "a.csv.gz", "a.npy", "a.npz"} {
		f.Add(encode(f, file, namedLines, randomSpikes(5, 100, anyName)), false)
		f.Add(encode(f, file, pixelLines, randomSpikes(5, 100, anyPixel)), false)
	}
	f.Add(encode(f, "a.bin", pixelLines, randomSpikes(5, 100, anyPixel)), true)
	f.Fuzz(func(t *testing.T, data []byte, isNMNIST bool) {
		file := map[bool]string{true: "a.bin"}[isNMNIST]
		if spikes, err := decode(NewReader(tenthOfAMillisecond, names, quarters), file, data); err == nil {
			require.NoError(t, Batch{Spikes: spikes, Until: MaxTicks}.Check(0, len(names)))
		}
		r, err := WithoutNetwork(0).Read(bytes.NewReader(data), file)
		want, err := spikesOf(r, err)
		if err == nil {
			got, err := decode(WithoutNetwork(0), "", encode(t, "a.spk", r.Legend, want))
			require.NoError(t, err)
			assert.Equal(t, want, got)
		}
	})
}

// FuzzBlock gets past the checksum, which hides the blocks from FuzzAnyFile.
func FuzzBlock(f *testing.F) {
	f.Add([]byte{2, 1, 5, 6})
	f.Fuzz(func(t *testing.T, block []byte) {
		var data bytes.Buffer
		e, err := newBinaryEncoder(&data, namedLines)
		require.NoError(t, err)
		require.NoError(t, errors.Join(e.writeBlock(block), e.finish()))
		if spikes, err := decode(NewReader(tenthOfAMillisecond, names, nil), "", data.Bytes()); err == nil {
			require.NoError(t, Batch{Spikes: spikes, Until: MaxTicks}.Check(0, len(names)))
		}
	})
}

// inSeconds returns an archive of spikes as Brian2 has them: indices, and floating-point times.
func inSeconds(t testing.TB, tick Period, spikes []Event) []byte {
	header := func(kind npy.Kind, size int) []byte {
		return npy.Header{Fields: []npy.Field{{Type: npy.Type{Kind: kind, Size: size}}}, Shape: []int64{int64(len(spikes))}}.AppendTo(nil)
	}
	times, indices := header(npy.Float, 8), header(npy.Signed, 4)
	for _, e := range spikes {
		times = binary.LittleEndian.AppendUint64(times, math.Float64bits(float64(e.Tick())*float64(tick)/float64(Second.Period())))
		indices = binary.LittleEndian.AppendUint32(indices, uint32(e.Line()))
	}
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	_, timesErr := addMember(archive, "time_s", times)
	_, indicesErr := addMember(archive, "i", indices)
	require.NoError(t, errors.Join(timesErr, indicesErr, archive.Close()))
	return data.Bytes()
}

func BenchmarkRead(b *testing.B) {
	legend := Legend{Tick: tenthOfAMillisecond, Heading: InputHeading}
	for i := range 1000 {
		legend.Names = append(legend.Names, fmt.Sprint("in.", i))
	}
	reader := NewReader(legend.Tick, legend.Names, nil)
	for _, size := range []int{30, 3_000_000} {
		spikes := randomSpikes(size, int64(size/5), func(r *rand.Rand) int32 { return r.Int32N(1000) })
		for _, file := range []string{"a.csv", "a.csv.gz", "a.spk", "a.npy", "a.npz", "a.seconds.npz"} {
			b.Run(fmt.Sprint(size, file[1:]), func(b *testing.B) {
				path, data := filepath.Join(b.TempDir(), file), encode(b, file, legend, spikes)
				if strings.Contains(file, "seconds") {
					data = inSeconds(b, legend.Tick, spikes)
				}
				require.NoError(b, os.WriteFile(path, data, 0o666))
				for b.Loop() {
					r, err := reader.ReadFile(path)
					if err != nil || r.Close() != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(len(spikes)*b.N)/b.Elapsed().Seconds()/1e6, "Mspikes/s")
			})
		}
	}
}
