// Keeps the best of the segments that compete to learn. One with a plateau comes first, and then one that matches.
// Among those the one that heard most wins, and among the rest the oldest. Ties go to the lower slot, then by chance.

`default_nettype none

module dendra__htm_choice #(
    parameter CELL_BITS  = 1,
    parameter SLOT_BITS  = 1,
    parameter COUNT_BITS = 1
) (
    input  wire                  clk_i,
    input  wire                  open_i,     // a new contest starts
    input  wire [ CELL_BITS-1:0] shuffle_i,  // holds from its first entry on
    input  wire [COUNT_BITS-1:0] match_i,
    input  wire                  enter_i,    // the segment below competes
    input  wire [ CELL_BITS-1:0] cell_i,
    input  wire [ SLOT_BITS-1:0] slot_i,
    input  wire                  plateau_i,
    input  wire [COUNT_BITS-1:0] heard_i,
    input  wire [          10:0] age_i,
    output wire [ CELL_BITS-1:0] cell_o,
    output wire [ SLOT_BITS-1:0] slot_o,
    output wire                  matched_o
);

  localparam RANK_BITS = 13 + SLOT_BITS + CELL_BITS;

  reg [RANK_BITS-1:0] best_q;

  wire matched = heard_i >= match_i;
  wire [10:0] merit = matched ? {{11 - COUNT_BITS{1'b0}}, heard_i} : age_i;
  wire [RANK_BITS-1:0] rank = {plateau_i, matched, merit, ~slot_i, cell_i ^ shuffle_i};

  assign cell_o    = best_q[CELL_BITS-1:0] ^ shuffle_i;
  assign slot_o    = ~best_q[CELL_BITS+:SLOT_BITS];
  assign matched_o = best_q[RANK_BITS-2];

  always @(posedge clk_i) begin
    if (open_i) best_q <= {RANK_BITS{1'b0}};
    else if (enter_i && rank > best_q) best_q <= rank;
  end

endmodule

`default_nettype wire
