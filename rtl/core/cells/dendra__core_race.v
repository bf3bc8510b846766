// The first of the best among candidates that come one at a time. Resting comes last, if at all, and wins a tie.

`default_nettype none

module dendra__core_race #(
    parameter INDEX_BITS = 1,
    parameter SCORE_BITS = 2
) (
    input  wire                         clk_i,
    input  wire                         clear_i,    // before the first candidate
    input  wire        [INDEX_BITS-1:0] first_i,    // its number; the others count on
    input  wire                         member_i,   // a candidate has this score
    input  wire                         enabled_i,  // and may win
    input  wire                         rest_i,     // or resting has
    input  wire signed [SCORE_BITS-1:0] score_i,
    output wire                         won_o,      // a candidate leads, this clock's included
    output reg         [INDEX_BITS-1:0] winner_o    // from the next clock on
);

  reg [INDEX_BITS-1:0] index_q;
  reg signed [SCORE_BITS-1:0] best_q;
  reg won_q;

  wire overtakes = member_i && enabled_i && (!won_q || score_i > best_q);

  assign won_o = overtakes || won_q && !(rest_i && score_i >= best_q);

  always @(posedge clk_i) begin
    won_q <= won_o && !clear_i;
    if (clear_i) index_q <= first_i;
    else if (member_i) index_q <= index_q + 1'b1;
    if (overtakes) {winner_o, best_q} <= {index_q, score_i};
  end

endmodule

`default_nettype wire
