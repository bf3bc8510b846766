// Who is awake in this tick and the next few: a plane of bits for each tick, in words of 16 members. A sweep hands
// out the members of one plane in ascending order, and leaves it clear. It spends a clock on loading each word.
// During a sweep, its own plane may be marked only in words that it has loaded. No word may be loaded within two
// clocks after it was marked, wiped or loaded.

`default_nettype none

module dendra__core_agenda #(
    parameter MEMBERS    = 32,  // a multiple of 16
    parameter PLANE_BITS = 1
) (
    input  wire                                  clk_i,
    input  wire                                  rst_i,
    input  wire [           $clog2(MEMBERS)-5:0] last_word_i,   // of those in use
    input  wire                                  wipe_i,        // wake all of a word in plane 0, or none in another
    input  wire [$clog2(MEMBERS)+PLANE_BITS-5:0] wipe_index_i,  // the word, then the plane
    input  wire                                  mark_i,        // not while a word is loaded
    input  wire [                PLANE_BITS-1:0] mark_plane_i,
    input  wire [           $clog2(MEMBERS)-1:0] mark_member_i,
    input  wire [                PLANE_BITS-1:0] plane_i,       // the one to sweep
    input  wire                                  seek_i,        // unless a member is ready, load the next word
    output wire                                  done_o,        // there is none
    output wire                                  ready_o,
    output wire [           $clog2(MEMBERS)-1:0] member_o,
    input  wire                                  take_i
);

  localparam WORD_BITS = $clog2(MEMBERS) - 4;

  (* no_rw_check *)
  reg [15:0] words_q[0:(MEMBERS/16<<PLANE_BITS)-1];
  reg [15:0] ahead_q;  // the word next_q
  reg [15:0] left_q;  // of the word word_q
  reg [WORD_BITS-1:0] word_q, next_q;
  reg ended_q;

  wire loads = seek_i && !ready_o && !ended_q;
  wire [WORD_BITS-1:0] next_d = !loads ? next_q : next_q == last_word_i ? {WORD_BITS{1'b0}} : next_q + 1'b1;
  wire [15:0] later = left_q & (left_q - 1'b1);
  wire [15:0] first = left_q & ~later;

  assign ready_o  = |left_q;
  assign done_o   = seek_i && !ready_o && ended_q;
  assign member_o = {word_q, |(first & 16'hff00), |(first & 16'hf0f0), |(first & 16'hcccc), |(first & 16'haaaa)};

  always @(posedge clk_i) begin
    if (rst_i) begin
      left_q  <= 16'd0;
      next_q  <= {WORD_BITS{1'b0}};
      ended_q <= 1'b0;
    end else begin
      next_q <= next_d;
      if (loads) left_q <= ahead_q;
      else if (take_i) left_q <= later;
      if (loads || done_o) ended_q <= loads && next_q == last_word_i;
    end
    if (loads) word_q <= next_q;
  end

  // Every write comes a clock late, which keeps its cause and the RAM out of one path.
  reg [WORD_BITS+PLANE_BITS-1:0] index_q;
  reg [3:0] lane_q;
  reg whole_q, marks_q, awake_q;

  always @(posedge clk_i) begin
    index_q <= wipe_i ? wipe_index_i : loads ? {next_q, plane_i} : {mark_member_i[4+:WORD_BITS], mark_plane_i};
    awake_q <= wipe_i ? wipe_index_i[PLANE_BITS-1:0] == 0 : !loads;
    {whole_q, marks_q, lane_q} <= {wipe_i || loads, mark_i, mark_member_i[3:0]};
  end

  genvar b;
  generate
    for (b = 0; b < 16; b = b + 1) begin : lane
      always @(posedge clk_i) if (whole_q || marks_q && lane_q == b) words_q[index_q][b] <= awake_q;
    end
  endgenerate

  always @(posedge clk_i) ahead_q <= words_q[{next_d, plane_i}];

endmodule

`default_nettype wire
