package spike

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dendra-hw/dendra/internal/diag"
)

// noLine is the line of a sensor event that the network leaves out.
const noLine = -1

// A fault is something wrong with a file. Whoever reads its format knows the place.
type fault struct{ message, fix string }

func (f *fault) Error() string { return f.message }

// inEvent returns the fault as that of an event, counted from 0, in a file without lines.
func (f *fault) inEvent(n int64) *fault {
	return &fault{fmt.Sprintf("event %d: %s", n, f.message), f.fix}
}

// An intake makes a recording of one file's times and places, whatever its format.
type intake struct {
	*Reader
	file     string
	clock    clock
	legend   Legend
	spikes   recorder
	borrowed map[string]int32 // without a network: the lines given to names so far
	numbered bool             // without a network: some line was given by its index
	leftOut  int64
	notes    []string
}

// expect prepares for a file's columns. Step is the length of the file's ticks, if it tells.
func (in *intake) expect(r roles, timeName string, step Period) *fault {
	in.legend = Legend{Tick: in.tick, Heading: InputHeading, Names: in.inputs}
	switch {
	case !in.hasNetwork && r.place == byAddress:
		return &fault{"addresses mean nothing without a sensor", "give --network"}
	case !in.hasNetwork:
		in.legend.Heading, in.legend.Pixels = r.heading, r.place == byPixel
	case r.place != byInput && in.sensor == nil:
		return &fault{"the file holds a sensor's events, and the network has no sensor", `say with a "sensor" key which pixels drive which inputs`}
	case r.place == byAddress && !in.sensor.HasAddress():
		return &fault{"the file holds addresses, and the network's sensor does not say what their bits mean", `give the sensor an "address" key`}
	}

	unit := cmp.Or(r.unit, in.Unit)
	switch {
	case unit == "":
		return &fault{
			fmt.Sprintf("the times in %q have no known unit", timeName),
			"give --time-unit (Brian2 saves s, and tonic us), or name them tick, time_s, time_ms or time_us",
		}
	case in.Unit != "" && in.Unit != unit:
		return &fault{fmt.Sprintf("the file's unit of time is %s, but --time-unit says %s", unit, in.Unit), "leave out --time-unit"}
	case unit == InTicks && (step == 0 || in.tick == 0):
		in.clock = clock{name: timeName, step: 1, tick: 1, whole: true}
		in.legend.Tick = cmp.Or(in.tick, step)
	case unit == InTicks:
		in.clock = clock{name: timeName, step: step, tick: in.tick, whole: true}
		if step != in.tick {
			in.notes = append(in.notes, fmt.Sprintf("the file has ticks of %v: its spikes keep their times, in ticks of %v", step, in.tick))
		}
	default:
		in.legend.Tick, in.legend.Timed = cmp.Or(in.tick, Microsecond.Period()), in.tick == 0
		in.clock = clock{name: timeName, step: powers[unit].Period(), tick: in.legend.Tick, unit: powers[unit]}
	}
	return nil
}

// lineOfText returns the line of an input's name, or of its index in decimal.
func (in *intake) lineOfText(text string) (int32, *fault) {
	if text != "" && text[0] > '9' {
		if line, ok := in.byName()[text]; ok {
			return line, nil
		} else if line, ok := in.borrowed[text]; ok {
			return line, nil
		}
	}
	if index, ok := shortDecimal(text, Picosecond); ok {
		return in.lineOfIndex(index)
	}
	index, exact, err := Period(1).Count(text, Picosecond)
	_, decimals, _ := strings.Cut(text, ".")
	switch {
	case err == nil && exact && (len(decimals) != 3 || index == 0): // 1.000 may be a thousand
		return in.lineOfIndex(index)
	case !errors.Is(err, ErrSyntax):
		return 0, in.noIndex(text)
	case !in.hasNetwork:
		return in.borrow(text)
	}
	if _, isGroup := in.byName()[text+".0"]; isGroup {
		return 0, &fault{fmt.Sprintf("%q is a group of inputs", text), fmt.Sprintf("give one row to each member that spikes, such as %q", text+".0")}
	}
	return 0, &fault{
		fmt.Sprintf("there is no input %.100q", text),
		diag.Suggest(text, slices.Values(in.inputs), "name an input of the network, or give its index"),
	}
}

var mixedLines = &fault{"the file gives some inputs by name and some by index", "give --network, which tells which is which"}

// borrow gives lines to names in the order in which they appear.
func (in *intake) borrow(name string) (int32, *fault) {
	if line, ok := in.borrowed[name]; ok {
		return line, nil
	}
	first, _ := utf8.DecodeRuneInString(name)
	switch {
	case first != '_' && !unicode.IsLetter(first) || !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl):
		return 0, &fault{fmt.Sprintf("%.100q is neither a name nor an index", name), "start a name with a letter or _, and save the file as UTF-8"}
	case in.numbered:
		return 0, mixedLines
	case len(in.borrowed) == MaxLines:
		return 0, &fault{fmt.Sprintf("the file has more than %d names", MaxLines), ""}
	case in.borrowed == nil:
		in.borrowed = map[string]int32{}
	}
	line, name := int32(len(in.borrowed)), strings.Clone(name)
	in.borrowed[name], in.legend.Names, in.legend.Borrowed = line, append(in.legend.Names, name), true
	return line, nil
}

func (in *intake) lineOfIndex(index int64) (int32, *fault) {
	switch {
	case index < 0 || index >= in.lines:
		return 0, in.noIndex(fmt.Sprint(index))
	case in.borrowed != nil:
		return 0, mixedLines
	}
	in.numbered = true
	return int32(index), nil
}

func (in *intake) noIndex(index string) *fault {
	fix := fmt.Sprintf("the network has %d inputs, numbered from 0", in.lines)
	if !in.hasNetwork {
		fix = fmt.Sprintf("give a whole number from 0 to %d", in.lines-1)
	}
	return &fault{fmt.Sprintf("there is no input number %.100s", index), fix}
}

// A nameList is the list of names in which a file's indices count. Only the names in use must be the network's.
type nameList struct {
	names []string
	lines []int32 // noLine until known
}

// listOf returns the list for a file's names. Without a network their order is kept.
func (in *intake) listOf(names []string) (*nameList, *fault) {
	list := &nameList{names, slices.Repeat([]int32{noLine}, len(names))}
	for i := 0; i < len(names) && !in.hasNetwork; i++ {
		if _, bad := in.borrow(names[i]); bad != nil {
			return nil, bad
		}
	}
	return list, nil
}

func (in *intake) lineInList(list *nameList, index int64) (line int32, bad *fault) {
	if index < 0 || index >= int64(len(list.names)) {
		return 0, &fault{fmt.Sprintf("the index %d lies outside the file's %d names", index, len(list.names)), ""}
	}
	if list.lines[index] == noLine {
		list.lines[index], bad = in.lineOfText(list.names[index])
	}
	return list.lines[index], bad
}

// lineOfPixel returns the line of a sensor's event, or noLine.
func (in *intake) lineOfPixel(x, y, polarity int64) (int32, *fault) {
	width, height := int64(1<<CoordinateBits), int64(1<<CoordinateBits)
	if !in.hasNetwork {
		width, height = 1<<xBits, 1<<yBits
	}
	switch {
	case x < 0 || y < 0 || x >= width || y >= height:
		return 0, &fault{fmt.Sprintf("the pixel at x %d, y %d lies outside %d by %d", x, y, width, height), "count pixels from 0"}
	case polarity < -1 || polarity > 1:
		return 0, &fault{fmt.Sprintf("the polarity is %d", polarity), "give 1 for on, and 0 or -1 for off"}
	case !in.hasNetwork:
		return pixelLine(x, y, max(polarity, 0)), nil
	}
	return in.ifKept(in.sensor.Line(int32(x), int32(y), polarity > 0)), nil
}

// lineOfAddress is lineOfPixel for an address on the wire.
func (in *intake) lineOfAddress(address int64) (int32, *fault) {
	if address < 0 || address > math.MaxUint32 {
		return 0, &fault{fmt.Sprintf("the address %d does not fit %d bits", address, AddressBits), ""}
	}
	return in.ifKept(in.sensor.LineAt(uint32(address))), nil
}

func (in *intake) ifKept(line int32, kept bool) int32 {
	if !kept {
		in.leftOut++
		return noLine
	}
	return line
}

func (in *intake) finish() (*Recording, error) {
	recording, err := in.spikes.finish()
	if err != nil {
		return nil, err
	}
	if in.leftOut > 0 {
		in.notes = append(in.notes, fmt.Sprintf("the sensor's crop and polarity leave out %d of %d events",
			in.leftOut, in.leftOut+recording.Len()+recording.Merged))
	}
	recording.Legend, recording.Notes = in.legend, in.notes
	return recording, nil
}
