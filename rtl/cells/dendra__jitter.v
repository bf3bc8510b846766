// The noise of one ordinal, for the arbiters of all phases. It is worked out a tick ahead, so that the table and the
// multiplier lie outside the loop from spike to spike.

`default_nettype none

module dendra__jitter #(
    parameter [23:0] KEY    = 0,  // the scrambled ordinal
    parameter [12:0] OFFSET = 0,
    parameter        BITS   = 13  // enough for the hottest stage
) (
    input  wire            clk_i,
    input  wire            rst_i,
    input  wire            step_i,
    input  wire [   255:0] state_i,  // the generator, and
    input  wire [    15:0] heat_i,   // the heat, in the tick that follows this edge
    output reg  [BITS-1:0] noise_o   // signed; of this tick
);

  function [15:0] top_of(input [63:0] word, input [5:0] rotation);
    reg [47:0] unused_rest;
    {top_of, unused_rest} = word << rotation | word >> (7'd64 - rotation);
  endfunction

  wire [15:0] draw = top_of(state_i[63:0], KEY[5:0]) ^ top_of(state_i[127:64], KEY[11:6]) ^
      top_of(state_i[191:128], KEY[17:12]) ^ top_of(state_i[255:192], KEY[23:18]);
  wire [12:0] variate;
  wire [22:0] noise_d;
  wire        unused_signs = &{1'b0, noise_d};

  dendra__gumbel shape (
      .draw_i  (draw),
      .gumbel_o(variate)
  );

  dendra__temper scale (
      .gumbel_i(variate),
      .offset_i(OFFSET),
      .heat_i  (heat_i),
      .noise_o (noise_d)
  );

  always @(posedge clk_i) if (rst_i || step_i) noise_o <= noise_d[BITS-1:0];

endmodule

`default_nettype wire
