package rtl

import (
	"embed"
	"fmt"
	"maps"
	"slices"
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
	Parameters []Binding
}

func (c Cell) String() string {
	text := c.Name
	for _, p := range c.Parameters {
		text += " " + p.Name + "=" + strings.Join(strings.Fields(p.Value), "")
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

// cell writes an instance of a library cell. The caller notes any cells inside that with uses.
func (g *generator) cell(b *body, cell, name string, parameters, ports []Binding) {
	g.uses(cell, parameters...)
	b.instance(g.Top+separator+cell, name, parameters, ports)
}

// uses notes that the design needs a cell's file, and its proof for some parameters.
func (g *generator) uses(cell string, parameters ...Binding) {
	g.used[fmt.Sprint(cell, parameters)] = Cell{cell, parameters}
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
