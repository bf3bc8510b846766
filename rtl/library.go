package rtl

import (
	"embed"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

//go:embed cells
var library embed.FS

// LibraryPrefix starts the name of every library cell. The top's name takes its place. No top has two
// underscores in a row or one at its end, so the modules of different tops never collide.
const LibraryPrefix = "dendra" + separator

const separator = "__"

// A Cell is a library cell with the parameters that some instance gives it.
type Cell struct {
	Name       string
	Parameters [][2]string // name and value
}

func (c Cell) String() string {
	text := c.Name
	for _, p := range c.Parameters {
		text += " " + p[0] + "=" + strings.Join(strings.Fields(p[1]), "")
	}
	return text
}

// LibraryFile returns a file of the library: a cell's Verilog for the extension ".v", and its properties for
// ".spec".
func LibraryFile(cell, extension string) string {
	text, err := library.ReadFile("cells/" + LibraryPrefix + cell + extension)
	if err != nil {
		panic(err) // only this module's own code names cells
	}
	return string(text)
}

// Parts returns the cells that a cell instantiates.
func (c Cell) Parts() []Cell {
	switch c.Name {
	case "long_delay":
		return []Cell{{"ram", [][2]string{c.Parameters[0], {"DEPTH", c.Parameters[1][1]}}}}
	case "segment", "soma":
		return []Cell{{"monoflop", c.Parameters[:1]}}
	case "jitter":
		return []Cell{{Name: "gumbel"}, {Name: "temper"}}
	case "current":
		return c.arithmeticParts()
	case "membrane":
		return append(c.arithmeticParts(), c.comparison("THRESHOLD", -1), Cell{"monoflop", c.Parameters[len(c.Parameters)-1:]})
	}
	return nil
}

func (c Cell) arithmeticParts() []Cell {
	return []Cell{{"leak", [][2]string{c.Parameters[1], c.Parameters[2], c.Parameters[5]}}, c.comparison("LOW", -1), c.comparison("HIGH", 0)}
}

// comparison returns the cell that compares a sum with one of the parameters.
func (c Cell) comparison(level string, offset int) Cell {
	values := map[string]string{}
	for _, p := range c.Parameters {
		values[p[0]] = p[1]
	}
	whole := func(name string) int {
		value, _ := strconv.Atoi(values[name])
		return value
	}
	return Cell{"exceeds", [][2]string{
		{"BITS", strconv.Itoa(1 + max(whole("BITS"), whole("INPUT_BITS")))}, {"LEVEL", strconv.Itoa(whole(level) + offset)}, {"LEAN", values["LEAN"]},
	}}
}

// cell writes an instance of a library cell, and notes that the design needs it.
func (g *generator) cell(b *body, cell, name string, parameters, ports []link) {
	c := Cell{Name: cell}
	for _, p := range parameters {
		c.Parameters = append(c.Parameters, [2]string{p.name, p.value})
	}
	for _, used := range append(c.Parts(), c) {
		g.used[fmt.Sprint(used.Name, used.Parameters)] = used
	}
	b.instance(g.Top+separator+cell, name, parameters, ports)
}

// rules names the logic that a cell shares with the programmable core. The cell's specification covers it.
var rules = map[string]string{"segment": "arm", "membrane": "settle", "noise": "xoshiro"}

func (g *generator) cells() (cells []Cell, files []File) {
	add := func(name string) {
		text := strings.ReplaceAll(LibraryFile(name, ".v"), LibraryPrefix, g.Top+separator)
		files = append(files, Stamp(g.Top+separator+name+".v", "//", []byte(text)))
	}
	for _, key := range slices.Sorted(maps.Keys(g.used)) {
		c := g.used[key]
		if len(cells) == 0 || cells[len(cells)-1].Name != c.Name {
			if rule, shared := rules[c.Name]; shared {
				add(rule)
			}
			add(c.Name)
		}
		cells = append(cells, c)
	}
	return cells, files
}
