// What becomes of a LIF soma's potential once it has leaked and taken the input: a spike resets it, and what is left
// is cut to its range. The comparisons are made outside, where their levels may be constants.

`default_nettype none

module dendra__settle #(
    parameter WIDE = 3,
    parameter BITS = 2   // fewer
) (
    input  wire [WIDE-1:0] sum_i,
    input  wire            spike_i,
    input  wire            subtract_i,
    input  wire [WIDE-1:0] reset_i,      // the potential after a spike, or with subtract_i what it takes off
    input  wire [BITS-1:0] low_i,
    input  wire [BITS-1:0] high_i,
    input  wire            floored_i,    // a cut at low_i is no saturation
    input  wire            under_i,      // sum_i is below low_i
    output wire [WIDE-1:0] rest_o,
    input  wire            too_high_i,   // rest_o is above high_i
    output wire [BITS-1:0] potential_o,
    output wire            saturates_o
);

  wire resets = !subtract_i && spike_i;
  wire over = too_high_i && !resets;

  assign rest_o      = subtract_i && spike_i ? sum_i - reset_i : sum_i;
  assign potential_o = resets ? reset_i[BITS-1:0] : under_i ? low_i : over ? high_i : rest_o[BITS-1:0];
  assign saturates_o = over || under_i && !floored_i;

endmodule

`default_nettype wire
