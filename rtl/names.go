package rtl

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A namer turns users' names into stems of identifiers that differ from each other, even where case is ignored.
// Every identifier is a stem with a suffix, so none is a keyword; and no suffix ends another, so none collide.
type namer map[string]int

// longestStem keeps identifiers and file names within what every tool takes.
const longestStem = 48

func (taken namer) stem(name string) string {
	words := strings.FieldsFunc(strings.Map(dropAccent, norm.NFKD.String(name)), func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	base := strings.Join(words, "_")
	if base == "" || unicode.IsDigit(rune(base[0])) {
		base = "n" + base
	}
	base = strings.TrimRight(base[:min(len(base), longestStem)], "_")
	for stem := base; ; stem = base + "_v" + strconv.Itoa(taken[strings.ToLower(base)]) {
		if taken[strings.ToLower(stem)] == 0 {
			taken[strings.ToLower(stem)] = 1
			return stem
		}
		taken[strings.ToLower(base)]++
	}
}

func dropAccent(r rune) rune {
	if unicode.Is(unicode.Mn, r) {
		return -1
	}
	return r
}

var commentMarks = strings.NewReplacer("*/", `*\x2f`, "/*", `\x2f*`)

// Quote makes a user's name safe in a comment: ASCII, on one line, and never a directive to a tool.
func Quote(name string) string { return commentMarks.Replace(strconv.QuoteToASCII(name)) }

var (
	legalTop = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+)*$`)
	// Some tools confuse a module with a port, wire or instance of the same name inside it.
	innerName = regexp.MustCompile(`^(clk_i|rst_i|step_i|spike_i|seed_i|spike_o|plateau_o|potential_o|saturated_o|SEED|unused|noise_state|` +
		`noise_source|noise_start|noise_first|rota_\w+|(adder|delay|jitter|pulse|output|plateau|potential|saturated)\d+(_\w+)?|` +
		`\w+_(neuron|fires|plateaus|on|rise|potential|saturated|enabled|turn|running|timer|arbiter|drive\d*(_adder)?|(halve|tally)\d+(_out)?))$`)
)

const longestTop = 64

func checkTop(top string) error {
	switch {
	case !legalTop.MatchString(top) || len(top) > longestTop:
		return fmt.Errorf("%q cannot name the top module: use up to %d letters, digits and single underscores, such as %q",
			top, longestTop, namer{}.stem(top)+"_top")
	case slices.Contains(strings.Fields(keywords), top):
		return fmt.Errorf("%q cannot name the top module, since Verilog tools reserve it: try %q", top, top+"_top")
	case innerName.MatchString(top):
		return fmt.Errorf("%q cannot name the top module, since it may name something inside: try %q", top, "top_"+top+"_top")
	}
	return nil
}

// keywords are those of Verilog and SystemVerilog, since many tools read every file as the latter, and the
// names that Icarus and Verilator keep for themselves.
const keywords = `accept_on alias always always_comb always_ff always_latch and assert assign assume automatic before
begin bind bins binsof bit bool break buf bufif0 bufif1 byte case casex casez cell chandle checker class clocking cmos
config const constraint context continue cover covergroup coverpoint cross deassign default defparam design disable
dist do edge else end endcase endchecker endclass endclocking endconfig endfunction endgenerate endgroup endinterface
endmodule endpackage endprimitive endprogram endproperty endsequence endspecify endtable endtask enum event eventually
expect export extends extern final first_match for force foreach forever fork forkjoin function generate genvar global
highz0 highz1 if iff ifnone ignore_bins illegal_bins implements implies import incdir include initial inout input
inside instance int integer interconnect interface intersect join join_any join_none large let liblist library local
localparam logic longint macromodule mailbox matches medium modport module nand negedge nettype new nexttime nmos nor
noshowcancelled not notif0 notif1 null or output package packed parameter pmos posedge primitive priority process
program property protected pull0 pull1 pulldown pullup pulsestyle_ondetect pulsestyle_onevent pure rand randc randcase
randsequence rcmos real realtime ref reg reject_on release repeat restrict return rnmos rpmos rtran rtranif0 rtranif1
s_always s_eventually s_nexttime s_until s_until_with scalared semaphore sequence shortint shortreal showcancelled
signed small soft solve specify specparam static std string strong strong0 strong1 struct super supply0 supply1
sync_accept_on sync_reject_on table tagged task this throughout time timeprecision timeunit TOP tran tranif0 tranif1
tri tri0 tri1 triand trior trireg type typedef union unique unique0 unsigned until until_with untyped use uwire var
vectored virtual void wait wait_order wand weak weak0 weak1 while wildcard wire with within wone wor wreal xnor xor`
