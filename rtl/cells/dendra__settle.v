// What becomes of a LIF soma's potential once it has leaked and taken the input: a spike resets it, and what is left
// is cut to its range. The sums and comparisons are made outside, where their terms may be constants.

`default_nettype none

module dendra__settle #(
    parameter BITS = 2
) (
    input  wire            spike_i,
    input  wire            subtract_i,
    input  wire [BITS-1:0] rest_i,       // the sum, less what a spike subtracts
    input  wire            under_i,      // that is below low_i
    input  wire            too_high_i,   // or above high_i
    input  wire [BITS-1:0] reset_i,      // the potential after a spike that does not subtract
    input  wire [BITS-1:0] low_i,
    input  wire [BITS-1:0] high_i,
    input  wire            floored_i,    // a cut at low_i is no saturation
    output wire [BITS-1:0] potential_o,
    output wire            saturates_o
);

  wire resets = !subtract_i && spike_i;
  wire over = too_high_i && !resets;

  assign potential_o = resets ? reset_i : under_i ? low_i : over ? high_i : rest_i;
  assign saturates_o = over || under_i && !floored_i;

endmodule

`default_nettype wire
