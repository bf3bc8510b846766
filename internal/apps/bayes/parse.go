package bayes

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/dendra-hw/dendra/internal/apps/factor"
)

// A block is a probability block as it is written.
type block struct {
	names []token // the variable, then its parents
	rows  []row
}

// A row is a statement of a block, which starts with "(", "table" or "default".
type row struct {
	start   token
	values  list
	numbers []float64
}

// A list is names between brackets. Where it has commas, a name may be several words.
type list struct {
	words, phrases []token
}

// of returns the names of a list that should have n.
func (l list) of(n int) []token {
	if len(l.phrases) == 1 && n != 1 {
		return l.words
	}
	return l.phrases
}

type parser struct {
	scanner
	variables []factor.Variable
	declared  []token        // each variable's name
	numbers   map[string]int // of the variables
	blocks    []block
}

// Read reads a file in the Bayesian Interchange Format, which messages call file.
func Read(source io.Reader, file string) (*Network, error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(source, encoding.BOMOverride(transform.Nop)), MaxBytes+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	} else if len(data) > MaxBytes {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", file, MaxBytes>>20)
	}
	p := parser{numbers: map[string]int{}}
	p.file, p.text = file, strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	if err := p.refuseOtherFormats(); err != nil {
		return nil, err
	}
	p.parse()
	if len(p.problems) > 0 {
		return nil, p.problems
	}
	tables := p.tables()
	if len(p.problems) > 0 {
		return nil, p.problems
	}
	return &Network{p.variables, tables}, nil
}

func (p *parser) refuseOtherFormats() error {
	switch {
	case strings.HasPrefix(p.text, "\x1f\x8b"):
		return fmt.Errorf("%s is compressed: unpack it with gunzip", p.file)
	case strings.HasPrefix(strings.TrimSpace(p.text), "<"):
		return fmt.Errorf("%s is XML: save the network as plain BIF, not XMLBIF", p.file)
	case strings.Contains(p.text, "\x00"):
		return fmt.Errorf("%s is not a text file: save the network as BIF in UTF-8", p.file)
	}
	return nil
}

func (p *parser) parse() {
	for p.take(); p.next.kind != end; {
		switch {
		case p.accept("network"):
			for p.next.isName() {
				p.take()
			}
			p.body(func() { p.unexpected(`"property" or "}"`) })
		case p.accept("variable"):
			p.variable()
		case p.accept("probability"):
			p.probability()
		default:
			p.unexpected(`"network", "variable" or "probability"`)
		}
	}
	if len(p.variables) == 0 {
		p.fail(0, "the file declares no variable", "")
	}
}

// body reads statements between braces, and passes over properties.
func (p *parser) body(statement func()) {
	p.expect("{")
	for !p.halted && !p.accept("}") {
		if !p.skipProperty() && !p.accept(";") {
			statement()
		}
	}
	p.accept(";")
}

func (p *parser) name() token {
	if !p.next.isName() || p.next.text == "" {
		p.unexpected("a name")
	} else if !utf8.ValidString(p.next.text) || strings.ContainsFunc(p.next.text, unicode.IsControl) {
		p.halt(p.next.at, fmt.Sprintf("%s is not plain UTF-8 text", p.next), "save the file as UTF-8")
	}
	return p.take()
}

// list reads names up to a closing mark.
func (p *parser) list(closing string) (l list) {
	for !p.halted && !p.accept(closing) {
		var words []string
		first := p.next
		for more := true; more; more = p.next.isName() {
			name := p.name()
			if l.words, words = append(l.words, name), append(words, name.text); len(l.words) > 16*MaxValues {
				p.halt(name.at, fmt.Sprintf("the list is longer than the limit of %d values", MaxValues), "")
			}
		}
		first.text = strings.Join(words, " ")
		l.phrases = append(l.phrases, first)
		if !p.next.is(closing) && !p.accept(",") {
			p.unexpected(fmt.Sprintf(`"," or %q`, closing))
		}
	}
	return l
}

func (p *parser) variable() {
	name := p.name()
	if first, again := p.numbers[name.text]; again {
		p.fail(name.at, fmt.Sprintf("%s is already declared on line %d", name, p.line(p.declared[first].at)), "")
	} else if len(p.variables) == MaxVariables {
		p.halt(name.at, fmt.Sprintf("there are more variables than the limit of %d", MaxVariables), "")
	}
	variable := factor.Variable{Name: name.text}
	p.body(func() {
		if variable.Values != nil || !p.accept("type") {
			p.unexpected(`one "type", "property" or "}"`)
		}
		variable.Values = p.values(name)
	})
	if variable.Values == nil {
		p.fail(name.at, fmt.Sprintf("%s has no values", name), "give it a line such as: type discrete [ 2 ] { yes, no };")
	}
	p.numbers[name.text] = len(p.variables)
	p.variables, p.declared = append(p.variables, variable), append(p.declared, name)
}

func (p *parser) values(variable token) (values []string) {
	if !p.accept("discrete") {
		p.halt(p.next.at, fmt.Sprintf("%s has the type %s", variable, p.next), "only discrete variables can be sampled")
	}
	p.expect("[")
	size := p.take()
	n, err := strconv.Atoi(size.text)
	if err != nil || n < 1 || n > MaxValues {
		p.halt(size.at, fmt.Sprintf("the number of values is %s, and must be from 1 to %d", size, MaxValues), "")
	}
	p.expect("]")
	p.expect("{")
	for _, value := range p.list("}").of(n) {
		if slices.Contains(values, value.text) {
			p.fail(value.at, fmt.Sprintf("%s has the value %s twice", variable, value), "")
		}
		values = append(values, value.text)
	}
	if len(values) != n {
		p.fail(size.at, fmt.Sprintf("%s is to have %d values, and lists %d", variable, n, len(values)), "")
	}
	return values
}

func (p *parser) probability() {
	p.expect("(")
	b := block{names: []token{p.name()}}
	p.accept("|")
	for !p.halted && !p.accept(")") {
		if b.names = append(b.names, p.name()); len(b.names) > 1+MaxParents {
			p.halt(b.names[0].at, fmt.Sprintf("%s has more parents than the limit of %d", b.names[0], MaxParents), "")
		}
		p.accept(",")
	}
	p.body(func() {
		r := row{start: p.next}
		if p.accept("(") {
			r.values = p.list(")")
		} else if !p.accept("table") && !p.accept("default") {
			p.unexpected(`"(", "table", "default", "property" or "}"`)
		}
		r.numbers = p.probabilities()
		b.rows = append(b.rows, r)
	})
	p.blocks = append(p.blocks, b)
}

func (p *parser) probabilities() (numbers []float64) {
	for !p.halted && !p.accept(";") && !p.next.is("}") {
		number, err := strconv.ParseFloat(p.next.text, 64)
		if err != nil || strings.ContainsAny(p.next.text, "_xXnN") {
			p.unexpected(`a probability or ";"`)
		} else if number < 0 || number > 1 {
			p.fail(p.next.at, fmt.Sprintf("%s is not a probability", p.next), "write a number from 0 to 1, with a decimal point")
		}
		numbers = append(numbers, number)
		p.take()
		p.accept(",")
	}
	return numbers
}
