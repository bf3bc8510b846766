// The noise of one ordinal, for the arbiters of all phases. It is worked out a tick ahead, so that the table and the
// multiplier lie outside the loop from spike to spike.

`default_nettype none

module dendra__jitter #(
    parameter [23:0] KEY        = 0,    // the scrambled ordinal
    parameter [12:0] OFFSET     = 0,
    parameter [15:0] FIRST_HEAT = 256,  // that of tick 0
    parameter        BITS       = 13    // enough for the hottest stage
) (
    input  wire            clk_i,
    input  wire            rst_i,
    input  wire            step_i,
    input  wire [   255:0] start_i,  // the generator in tick 0; as a constant it costs no logic
    input  wire [   255:0] state_i,  // the generator in the next tick
    input  wire [    15:0] heat_i,   // of the next tick
    output reg  [BITS-1:0] noise_o   // signed; of this tick
);

  function [15:0] top_of(input [63:0] word, input [5:0] rotation);
    reg [47:0] unused_rest;
    {top_of, unused_rest} = word << rotation | word >> (7'd64 - rotation);
  endfunction

  function [15:0] draw_from(input [255:0] state);
    draw_from = top_of(state[63:0], KEY[5:0]) ^ top_of(state[127:64], KEY[11:6]) ^
        top_of(state[191:128], KEY[17:12]) ^ top_of(state[255:192], KEY[23:18]);
  endfunction

  wire [15:0] first_draw = draw_from(start_i), next_draw = draw_from(state_i);
  wire [12:0] first_gumbel, next_gumbel;
  wire [22:0] first_noise, next_noise;
  wire        unused_signs = &{1'b0, first_noise, next_noise};

  dendra__gumbel first_shape (
      .draw_i  (first_draw),
      .gumbel_o(first_gumbel)
  );

  dendra__temper first_scale (
      .gumbel_i(first_gumbel),
      .offset_i(OFFSET),
      .heat_i  (FIRST_HEAT),
      .noise_o (first_noise)
  );

  dendra__gumbel next_shape (
      .draw_i  (next_draw),
      .gumbel_o(next_gumbel)
  );

  dendra__temper next_scale (
      .gumbel_i(next_gumbel),
      .offset_i(OFFSET),
      .heat_i  (heat_i),
      .noise_o (next_noise)
  );

  always @(posedge clk_i) begin
    if (rst_i) noise_o <= first_noise[BITS-1:0];
    else if (step_i) noise_o <= next_noise[BITS-1:0];
  end

endmodule

`default_nettype wire
