package synth

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dendra-hw/dendra/rtl"
)

// ring has eight cells that Yosys must keep apart, and one block of RAM.
var ring = Circuit{Top: "ring", Files: []rtl.File{{Name: "ring.v", Text: []byte(`
(* keep_hierarchy *) module stage (input clk, input a, input b, output reg q);
  always @(posedge clk) q <= a ^ b;
endmodule
module ring (input clk, input a, input [7:0] address, output reg [7:0] word);
  wire [7:0] q;
  stage stages[7:0] (clk, {q[6:0], q[7]}, a, q);
  (* no_rw_check *) reg [7:0] words[0:255];
  always @(posedge clk) begin
    words[address] <= q;
    word <= words[q];
  end
endmodule`)}}}

func TestMeasure(t *testing.T) {
	netlist, err := ICE40.Map(t.Context(), ring)
	require.NoError(t, err)
	assert.Equal(t, map[string]int{"SB_DFF": 8, "SB_LUT4": 8, "SB_RAM40_4K": 1}, netlist.Cells)

	packed, err := netlist.Place(t.Context(), Placing{Part: HX8K, PackOnly: true})
	require.NoError(t, err)
	assert.InDelta(t, 9, packed.Cells.Used, 1, "nextpnr may add a cell for each constant")
	assert.Equal(t, Use{1, 32}, packed.RAM)
	assert.Zero(t, packed.MHz)

	placed, err := netlist.Place(t.Context(), Placing{Part: HX8K, Seed: 2, MHz: 5000})
	require.NoError(t, err)
	assert.Equal(t, packed.Cells, placed.Cells)
	assert.InDelta(t, 500, placed.MHz, 400)
	assert.NotEmpty(t, placed.CriticalPath)
	assert.Contains(t, string(placed.ASC), ".device 8k")
}
