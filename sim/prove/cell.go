package prove

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dendra-hw/dendra/internal/tool"
	"github.com/dendra-hw/dendra/rtl"
	"github.com/dendra-hw/dendra/rtl/link"
)

// Cell returns the claim that a library cell, at its parameters, meets the specification in the file beside it.
func Cell(c rtl.Cell) Claim {
	return Claim{c.String(), func(ctx context.Context, patience time.Duration, twin bool) (Result, error) {
		sized, limit := affordable(c)
		text, err := specified(sized, twin)
		if err != nil {
			return Result{}, err
		}
		read := "read_verilog -formal cell.v; hierarchy -top " + rtl.LibraryPrefix + c.Name + "; proc\n"
		result, err := inWorkshop(ctx, patience, []rtl.File{{Name: "cell.v", Text: []byte(text)}}, func(w workshop) (Result, error) {
			if strings.Contains(text, "wire broken") {
				return w.neverBroken(read, !slices.Contains([]string{"leak", "temper", "arbiter"}, c.Name))
			}
			return w.induction(read)
		})
		if result.Outcome == Proved && limit != "" {
			result = Result{Bounded, limit}
		}
		return result, err
	}}
}

// affordable shortens a RAM that is too large to unroll into flip-flops, and says so.
func affordable(c rtl.Cell) (_ rtl.Cell, limit string) {
	const mostBits = 1 << 10
	value := func(i int) int {
		value, _ := strconv.Atoi(c.Parameters[i].Value)
		return value
	}
	var length, most int // the parameter that counts its words, and how many it may have
	switch c.Name {
	case "ram":
		length, most = 1, mostBits/value(0)
	case "core_agenda":
		length, most = 0, mostBits>>value(1)
	}
	if most == 0 || value(length) <= most {
		return c, ""
	}
	c.Parameters = slices.Clone(c.Parameters)
	c.Parameters[length].Value = strconv.Itoa(most)
	return c, "proved at " + c.Parameters[length].Name + "=" + c.Parameters[length].Value
}

// wasReset lets a specification say nothing of the time before the first reset.
const wasReset = "reg was_reset = 1'b0;\nalways @(posedge clk_i) if (rst_i) was_reset <= 1'b1;\n"

var twinLine = regexp.MustCompile(`// twin: (.*) => (.*)`)

// specified returns a cell's Verilog with its parameters set and its specification inside it, where that can see
// the cell's state, followed by the cells that it uses.
func specified(c rtl.Cell, twin bool) (string, error) {
	text, spec := link.LibraryFile(c.Name, ".v"), link.LibraryFile(c.Name, ".spec")
	if twin {
		fault := twinLine.FindStringSubmatch(spec)
		if fault == nil || !strings.Contains(text, fault[1]) {
			return "", fmt.Errorf("the specification of the cell %s names no fault that fits it", c.Name)
		}
		text = strings.Replace(text, fault[1], fault[2], 1)
	}
	for _, p := range c.Parameters {
		value := regexp.MustCompile(`(?m)^ *parameter\b.*\b` + p.Name + ` *= *(-?[\w']+)`).FindStringSubmatchIndex(text)
		if value == nil {
			return "", fmt.Errorf("the cell %s has no parameter %s", c.Name, p.Name)
		}
		text = text[:value[2]] + p.Value + text[value[3]:]
	}
	if strings.Contains(spec, "was_reset") {
		spec = wasReset + spec
	}
	text = strings.Replace(text, "endmodule", spec+"endmodule", 1)
	for _, part := range link.Parts(text) {
		if part == "ram" {
			text += link.LibraryFile(part, ".model")
		} else {
			text += link.LibraryFile(part, ".v")
		}
	}
	return text, nil
}

// induction proves a design's assertions for all time.
func (w workshop) induction(read string) (Result, error) {
	output, err := w.yosys(read + `flatten; memory -nordff; async2sync; opt -keepdc -fast; dffunmap
sat -tempinduct -prove-asserts -set-assumes -maxsteps 6`)
	switch {
	case err != nil:
		return Result{}, err
	case strings.Contains(output, "Induction step proven: SUCCESS"):
		return Result{Outcome: Proved}, nil
	case strings.Contains(output, "model found for base case: FAIL"):
		return Result{Outcome: Refuted}, nil
	case strings.Contains(output, "Reached maximum number of time steps"):
		return Result{Undecided, "induction does not close"}, nil
	}
	return Result{}, &tool.Error{Tool: "yosys", Cause: "gave no verdict"}
}

// neverBroken proves that the wire broken of a design without state is never set. Two ways of adding are hard for
// a SAT solver to match, but a threshold has a small decision diagram unless its weights are huge. Products and comparisons of sums have none.
func (w workshop) neverBroken(read string, tryDiagram bool) (Result, error) {
	if _, err := w.yosys(read + "delete -output; expose w:broken" + toGates); err != nil {
		return Result{}, err
	}
	attempts := []string{"collapse -B 3000000; strash; iprove", "iprove"}
	if !tryDiagram {
		attempts = attempts[1:]
	}
	for _, commands := range attempts {
		if outcome, _, err := w.abc(commands); outcome != Undecided || err != nil {
			return Result{Outcome: outcome}, err
		}
	}
	return Result{}, errTimeout
}
