package synth

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/dendra-hw/dendra/internal/diag"
)

//go:embed boards
var boardFiles embed.FS

// BoardNames lists the built-in boards.
func BoardNames() (names []string) {
	files, _ := fs.ReadDir(boardFiles, "boards") // it is embedded
	for _, file := range files {
		names = append(names, strings.TrimSuffix(file.Name(), ".pcf"))
	}
	return names
}

// BuiltInBoard returns the file of a built-in board.
func BuiltInBoard(name string) (text []byte, found bool) {
	text, err := boardFiles.ReadFile("boards/" + name + ".pcf")
	return text, err == nil
}

// A Board is a part, its clock, and what its pins are for.
type Board struct {
	Part
	ClockHz int64
	Pins    []Pin
}

// A Pin joins a bit of a port to a pin of the package.
type Pin struct {
	Port     string `json:"port"`
	Bit      int    `json:"bit"`
	Pin      string `json:"pin"`
	Inverted bool   `json:"inverted,omitempty"` // the port was written with _ni or _no
	PullUp   bool   `json:"pull_up,omitempty"`

	indexed  bool // the bit was written
	optional bool // it is left out if the design has no such port
	at       diag.Problem
}

func (p Pin) problem(message, fix string) diag.Problem {
	p.at.Message, p.at.Fix = message, fix
	return p.at
}

// noPin stands for the pin of a port that is left idle on purpose.
const noPin = "NONE"

// The ports that every design has.
const (
	ClockPort = "clk_i"
	ResetPort = "rst_i"
)

// ReadBoard reads a board file, which messages call name. It is a PCF file with one more command, set_part.
func ReadBoard(data []byte, name string) (*Board, error) {
	b, err := readPCF(data, name)
	if err != nil {
		return nil, err
	}
	var problems diag.Problems
	lacks := func(missing bool, what, line string) {
		if missing {
			problems.Add(diag.Problem{File: name, Message: "the board has no " + what, Fix: fmt.Sprintf("add a line such as %q", line)})
		}
	}
	lacks(b.Device == "", "part", "set_part up5k sg48")
	lacks(b.ClockHz == 0, "clock rate", "set_frequency clk_i 12")
	lacks(!slices.ContainsFunc(b.Pins, func(p Pin) bool { return p.Port == ClockPort }), "clock pin", "set_io clk_i 35")
	for i := range b.Pins {
		b.Pins[i].optional = true // a board serves every interface
	}
	return b, problems.Err()
}

// With returns the board with the lines of a further file, which take over both their ports and their pins.
func (b *Board) With(data []byte, name string) (*Board, error) {
	more, err := readPCF(data, name)
	if err != nil {
		return nil, err
	}
	joined := &Board{Part: cmp.Or(more.Part, b.Part), ClockHz: cmp.Or(more.ClockHz, b.ClockHz)}
	for _, old := range b.Pins {
		i := slices.IndexFunc(more.Pins, func(p Pin) bool { return p.Pin == old.Pin && p.Pin != noPin })
		switch {
		case slices.ContainsFunc(more.Pins, func(p Pin) bool { return p.Port == old.Port && p.Bit == old.Bit }):
		case i < 0:
			joined.Pins = append(joined.Pins, old)
		case old.Port == ClockPort:
			return nil, diag.Problems{more.Pins[i].problem("pin "+old.Pin+" is the board's clock", "choose another pin")}
		}
	}
	joined.Pins = append(joined.Pins, more.Pins...)
	return joined, nil
}

// plainText returns a file as UTF-8 with line feeds, however an editor has saved it.
func plainText(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data) // it replaces what is not text
	return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
}

// mostPins is well above what any package has.
const mostPins = 1024

func readPCF(data []byte, name string) (*Board, error) {
	var b Board
	var problems diag.Problems
	for i, line := range strings.Split(string(plainText(data)), "\n") {
		code, _, _ := strings.Cut(line, "#")
		words := strings.Fields(code)
		if len(words) == 0 {
			continue
		}
		at := diag.Problem{File: name, Line: i + 1, Excerpt: line}
		switch words[0] {
		case "set_part":
			at.Message, at.Fix = b.setPart(words[1:])
		case "set_frequency":
			at.Message, at.Fix = b.setFrequency(words[1:])
		case "set_io":
			at.Message, at.Fix = b.setIO(words[1:], at)
		default:
			at.Message, at.Fix = "the line is no command", `write "set_io PORT PIN", "set_frequency clk_i MHZ" or "set_part DEVICE PACKAGE"`
		}
		if at.Message != "" {
			problems.Add(at)
		}
	}
	return &b, problems.Err()
}

var (
	devices     = []string{"lp384", "lp1k", "lp4k", "lp8k", "hx1k", "hx4k", "hx8k", "up3k", "up5k", "u1k", "u2k", "u4k"}
	packageName = regexp.MustCompile(`^[a-z]+\d+[a-z]*$`)
	portBit     = regexp.MustCompile(`^(\w+?)(?:_(n?)([io]))?(?:\[(\d{1,7})\])?$`)
	pinName     = regexp.MustCompile(`^([A-Z]?\d{1,3}|` + noPin + `)$`)
)

func (b *Board) setPart(words []string) (message, fix string) {
	if b.Device != "" {
		return "the part is set twice", "remove one line"
	}
	if len(words) != 2 || !packageName.MatchString(strings.ToLower(words[1])) {
		return "set_part needs a device and a package", `write it as in "set_part up5k sg48"`
	}
	if b.Part = (Part{strings.ToLower(words[0]), strings.ToLower(words[1])}); !slices.Contains(devices, b.Device) {
		return fmt.Sprintf("there is no iCE40 device %q", words[0]), "choose among " + strings.Join(devices, ", ")
	}
	return "", ""
}

func (b *Board) setFrequency(words []string) (message, fix string) {
	const slowest, fastest = 0.001, 1000
	if b.ClockHz != 0 {
		return "the clock rate is set twice", "remove one line"
	}
	if len(words) == 2 && words[0] == ClockPort {
		if mhz, err := strconv.ParseFloat(words[1], 64); err == nil && mhz >= slowest && mhz <= fastest {
			b.ClockHz = int64(math.Round(mhz * 1e6))
			return "", ""
		}
	}
	return fmt.Sprintf("set_frequency needs clk_i and a number of MHz from %v to %v", slowest, fastest), `write it as in "set_frequency clk_i 12"`
}

func (b *Board) setIO(words []string, at diag.Problem) (message, fix string) {
	pin := Pin{at: at}
	for len(words) > 0 && strings.HasPrefix(words[0], "-") {
		switch {
		case words[0] == "-nowarn" || words[0] == "--warn-no-port":
			pin.optional, words = true, words[1:]
		case words[0] == "-pullup" && len(words) > 1 && (words[1] == "yes" || words[1] == "no"):
			pin.PullUp, words = words[1] == "yes", words[2:]
		default:
			return fmt.Sprintf("the option %q is unknown or incomplete", words[0]), `set_io takes "-nowarn" and "-pullup yes"`
		}
	}
	if len(words) != 2 || !portBit.MatchString(words[0]) || !pinName.MatchString(strings.ToUpper(words[1])) {
		return "set_io needs a port and a pin", `write it as in "set_io sensor_address_i[0] 4" or "set_io detect_o B5"`
	}
	parts := portBit.FindStringSubmatch(words[0])
	pin.Port, pin.Inverted = strings.TrimSuffix(parts[1]+"_"+parts[3], "_"), parts[2] != ""
	pin.Bit, _ = strconv.Atoi(parts[4]) // 0 if there is none
	pin.Pin, pin.indexed = strings.ToUpper(words[1]), parts[4] != ""
	if pin.Port == ClockPort && (pin.Inverted || pin.Pin == noPin) {
		return "the clock needs a pin, and cannot be inverted", `write it as in "set_io clk_i 35"`
	}
	for _, earlier := range b.Pins {
		if earlier.Pin == pin.Pin && pin.Pin != noPin {
			return fmt.Sprintf("pin %s is taken on line %d", pin.Pin, earlier.at.Line), "give each port a pin of its own"
		}
		if earlier.Port == pin.Port && earlier.Bit == pin.Bit {
			return fmt.Sprintf("%s has a pin on line %d", words[0], earlier.at.Line), "remove one line"
		}
	}
	if len(b.Pins) == mostPins {
		return fmt.Sprintf("the file has more than %d pins", mostPins), ""
	}
	b.Pins = append(b.Pins, pin)
	return "", ""
}

// HasFlash reports whether a pin selects an SPI flash.
func (b *Board) HasFlash() bool {
	return slices.ContainsFunc(b.Pins, func(p Pin) bool { return p.Port == "flash_select_o" && p.Pin != noPin })
}
