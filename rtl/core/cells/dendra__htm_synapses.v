// The synapses of an HTM core, and what it does with those of one segment. A synapse is read in one clock, its
// source's line is looked up in the next, and it is counted or rewritten in the third.
// A scan overlaps the three, and is busy for SYNAPSES + 2 clocks. Adapting does not, and is busy for 3 * SYNAPSES.

`default_nettype none

module dendra__htm_synapses #(
    parameter SEGMENTS     = 2,
    parameter SYNAPSES     = 1,  // on a segment
    parameter CELLS        = 1,
    parameter SEGMENT_BITS = 1,
    parameter LINE_BITS    = 1,
    parameter CELL_BITS    = 1,
    parameter COUNT_BITS   = 1
) (
    input  wire                           clk_i,
    input  wire                           rst_i,
    // The host's access, while it is not busy. A record is a line, a cell and a permanence, or 0 if it is free.
    input  wire                           store_i,
    input  wire                           fetch_i,
    input  wire [                   23:0] index_i,
    input  wire [LINE_BITS+CELL_BITS+7:0] record_i,
    output wire [LINE_BITS+CELL_BITS+7:0] record_o,
    // Strobes, while it is not busy. The inputs below hold from the next clock until it is done.
    input  wire                           scan_i,
    input  wire                           adapt_i,
    input  wire                           grow_i,       // after a scan: the offer takes the first free synapse
    output wire                           busy_o,
    input  wire [       SEGMENT_BITS-1:0] segment_i,
    input  wire [LINE_BITS+CELL_BITS-1:0] offer_i,
    input  wire [                    7:0] initial_i,
    input  wire [                    7:0] connected_i,
    input  wire [                    8:0] if_heard_i,   // what adapting adds, signed, if the source spiked
    input  wire [                    8:0] if_silent_i,
    output wire [          LINE_BITS-1:0] line_o,
    input  wire [              CELLS-1:0] fired_i,      // of the last clock's line
    // What the last scan found.
    output reg  [         COUNT_BITS-1:0] heard_o,      // synapses whose source spiked
    output reg  [         COUNT_BITS-1:0] drive_o,      // of those, the connected ones
    output reg                            free_o,       // a free synapse
    output reg                            known_o,      // a synapse from the offer
    output wire                           ripe_o        // a connected synapse, which may be the one that grows
);

  localparam WIDTH = LINE_BITS + CELL_BITS + 8;
  localparam DEPTH = SEGMENTS * SYNAPSES > 1 ? SEGMENTS * SYNAPSES : 2;
  localparam [CELLS-1:0] FIRST_CELL = 1;

  reg adapting_q, reading_q, looking_q, ending_q;
  reg [COUNT_BITS-1:0] at_q, looking_at_q, free_at_q;
  reg [CELL_BITS-1:0] cell_q;  // these three describe the synapse that ends
  reg used_q, connected_q;
  reg ripe_q;

  wire [LINE_BITS+CELL_BITS-1:0] source = record_o[WIDTH-1:8];
  wire [7:0] permanence = record_o[7:0];
  wire used = permanence != 8'd0;
  wire connected = permanence >= connected_i;
  wire heard = used_q && |(fired_i & FIRST_CELL << cell_q);
  wire last = {{32 - COUNT_BITS{1'b0}}, at_q} == SYNAPSES - 1;
  wire rewriting = adapting_q && ending_q;

  assign busy_o = reading_q || looking_q || ending_q;
  assign line_o = record_o[WIDTH-1-:LINE_BITS];
  assign ripe_o = ripe_q || grow_i && initial_i >= connected_i;

  // Both outcomes are worked out while the line is looked up.
  function [7:0] moved(input [7:0] from, input [8:0] change);
    reg [9:0] sum;
    begin
      sum   = {2'b00, from} + {change[8], change};
      moved = from == 8'd0 || sum[9] ? 8'd0 : sum[8] ? 8'hff : sum[7:0];
    end
  endfunction

  reg [7:0] if_heard_q, if_silent_q;
  wire kept = heard ? if_heard_q != 8'd0 : if_silent_q != 8'd0;
  wire [WIDTH-1:0] adapted = {kept ? source : {WIDTH - 8{1'b0}}, heard ? if_heard_q : if_silent_q};

  wire [31:0] own_index = {{32 - SEGMENT_BITS{1'b0}}, segment_i} * SYNAPSES + {{32 - COUNT_BITS{1'b0}}, busy_o ? at_q : free_at_q};
  wire [31:0] index = store_i || fetch_i ? {8'd0, index_i} : own_index;
  wire unused = &index[31:$clog2(DEPTH)];

  dendra__core_store #(
      .WIDTH(WIDTH),
      .DEPTH(DEPTH)
  ) synapses (
      .clk_i(clk_i),
      .enable_i(store_i || fetch_i || reading_q || rewriting || grow_i),
      .write_i (store_i || rewriting || grow_i),
      .index_i (index[$clog2(DEPTH)-1:0]),
      .record_i(store_i ? record_i : rewriting ? adapted : {offer_i, initial_i}),
      .record_o(record_o)
  );

  wire moving = adapting_q ? ending_q : reading_q;

  always @(posedge clk_i) begin
    if (rst_i) {reading_q, looking_q, ending_q} <= 3'b000;
    else {reading_q, looking_q, ending_q} <= {scan_i || adapt_i || moving && !last, reading_q, looking_q};
    if (reading_q) looking_at_q <= at_q;
    if (moving) at_q <= at_q + 1'b1;
    if (looking_q) begin
      {cell_q, used_q, connected_q} <= {source[CELL_BITS-1:0], used, connected};
      if (adapting_q) {if_heard_q, if_silent_q} <= {moved(permanence, if_heard_i), moved(permanence, if_silent_i)};
      if (connected) ripe_q <= 1'b1;
      if (used && source == offer_i) known_o <= 1'b1;
      if (!used && !free_o) {free_o, free_at_q} <= {1'b1, looking_at_q};
    end
    if (ending_q && heard) begin
      heard_o <= heard_o + 1'b1;
      if (connected_q) drive_o <= drive_o + 1'b1;
    end
    if (scan_i || adapt_i) begin
      adapting_q <= adapt_i;
      {at_q, heard_o, drive_o} <= {3 * COUNT_BITS{1'b0}};
      {free_o, known_o, ripe_q} <= 3'b000;
    end
  end

endmodule

`default_nettype wire
