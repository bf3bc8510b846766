// A Gumbel variate with an offset, times the heat, rounded down. Where the heat is constant, so is the multiplier's
// shape, and at the lowest heat it is only wiring.

`default_nettype none

module dendra__temper (
    input  wire signed [12:0] gumbel_i,
    input  wire        [12:0] offset_i,
    input  wire        [15:0] heat_i,    // with 8 fraction bits
    output wire signed [22:0] noise_o
);

  wire signed [14:0] raised = {{2{gumbel_i[12]}}, gumbel_i} + {2'd0, offset_i};
  wire signed [16:0] heat = {1'b0, heat_i};
  wire signed [30:0] product = raised * heat;
  wire unused_fraction = &{1'b0, product[7:0]};

  assign noise_o = product[30:8];

endmodule

`default_nettype wire
