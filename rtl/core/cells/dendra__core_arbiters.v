// The arbiters of a neuron core, which choose among sampling somas. They lie in the order of their phases, so a tick
// goes on where the last one stopped. One that holds no winner sends a candidate a clock down a pipeline:
//
//   0 ordinal, 3 draw and read the node, 4 heat the noise, 5 add the potential, 6 compare with the best so far.

`default_nettype none

module dendra__core_arbiters #(
    parameter ARBITERS     = 2,
    parameter NODE_BITS    = 5,
    parameter DRIVE_BITS   = 2,
    parameter LENGTH_BITS  = 1,
    parameter ORDINAL_BITS = 7,
    parameter PERIOD_BITS  = 1,
    parameter STAGE_BITS   = 0,  // 0: the temperature never changes
    parameter RECORD_BITS  = 64
) (
    input  wire                   clk_i,
    input  wire                   rst_i,
    input  wire                   store_i,
    input  wire [            4:0] table_i,
    input  wire [           23:0] index_i,
    input  wire [RECORD_BITS-1:0] record_i,
    output reg  [RECORD_BITS-1:0] record_o,
    input  wire                   wipe_i,
    input  wire                   start_i,
    output wire                   busy_o,
    output wire                   done_o,
    output reg  [           23:0] ordinal_o,
    input  wire [           15:0] draw_i,
    output wire [  NODE_BITS-1:0] node_o,
    input  wire [   DRIVE_BITS:0] potential_i,  // of that node, a clock later
    input  wire                   enabled_i,
    output wire                   spike_o,      // of the node on show
    input  wire                   taken_i
);

  localparam [4:0] ARBITER_TABLE = 15, TURN_TABLE = 16, SCHEDULE_TABLE = 17, CALENDAR_TABLE = 18, HEAT_TABLE = 19;

  localparam INDEX_BITS = $clog2(ARBITERS), COUNT_BITS = INDEX_BITS + 1, AGE_BITS = STAGE_BITS > 0 ? STAGE_BITS : 1;
  localparam ARBITER_WIDTH = 2 * NODE_BITS + ORDINAL_BITS + PERIOD_BITS + LENGTH_BITS + 14;
  localparam TURN_WIDTH = LENGTH_BITS + NODE_BITS, CALENDAR_WIDTH = COUNT_BITS + PERIOD_BITS + AGE_BITS + 8;
  localparam SCORE_BITS = (DRIVE_BITS > 22 ? DRIVE_BITS + 1 : 23) + 1;

  localparam [2:0] IDLE = 0, READ = 1, CHECK = 2, RACE = 3, FETCH = 4, SPIKE = 5;

  reg [2:0] state_q;

  // The schedule gives the end of each count in the calendar.
  reg [CALENDAR_WIDTH:0] schedule_q;
  wire [COUNT_BITS-1:0] arbiters;
  wire [PERIOD_BITS-1:0] last_phase;
  wire [AGE_BITS-1:0] last_age;
  wire [7:0] last_stage;
  wire repeats;
  assign {repeats, last_stage, last_age, last_phase, arbiters} = schedule_q;

  reg [COUNT_BITS-1:0] next_q;
  reg [PERIOD_BITS-1:0] phase_q;
  reg [AGE_BITS-1:0] age_q;  // of the stage
  reg [7:0] stage_q;

  wire [ARBITER_WIDTH-1:0] arbiter;
  wire [NODE_BITS-1:0] first, last;  // nodes
  wire [ORDINAL_BITS-1:0] ordinal;
  wire [PERIOD_BITS-1:0] phase;
  wire [LENGTH_BITS-1:0] hold;  // in turns, less 1
  wire [12:0] reluctance;
  wire rests;
  assign {rests, reluctance, hold, phase, ordinal, last, first} = arbiter;

  wire [TURN_WIDTH-1:0] turn;
  wire [LENGTH_BITS-1:0] left = turn[LENGTH_BITS-1:0];

  wire its_turn = state_q == CHECK && next_q != arbiters && phase == phase_q;
  wire holds = its_turn && left != 0;

  assign busy_o  = state_q != IDLE;
  assign done_o  = state_q == CHECK && !its_turn;
  assign spike_o = state_q == SPIKE;

  // The pipeline. Resting is the candidate after the last member.

  reg [NODE_BITS-1:0] issued_q, read_q;
  reg [6:0] member_q, rest_q;  // by stage: what it holds
  reg signed [12:0] gumbel_q;
  reg [22:0] noise_q;
  reg [DRIVE_BITS:0] potential_q;
  reg [SCORE_BITS-1:0] score_q;
  reg [1:0] enabled_q;
  wire [NODE_BITS-1:0] winner;
  wire [12:0] gumbel;
  wire [22:0] noise;
  wire [15:0] heat;

  wire won;
  wire finishes = state_q == RACE && member_q[5:0] == 0 && !rest_q[5];

  dendra__gumbel variate (
      .draw_i  (draw_i),
      .gumbel_o(gumbel)
  );

  dendra__temper temper (
      .gumbel_i(gumbel_q),
      .offset_i(reluctance & {13{rest_q[4]}}),
      .heat_i  (heat),
      .noise_o (noise)
  );

  dendra__core_race #(
      .INDEX_BITS(NODE_BITS),
      .SCORE_BITS(SCORE_BITS)
  ) race (
      .clk_i    (clk_i),
      .clear_i  (state_q != RACE),
      .first_i  (first),
      .member_i (member_q[6]),
      .enabled_i(enabled_q[1]),
      .rest_i   (rest_q[6]),
      .score_i  (score_q),
      .won_o    (won),
      .winner_o (winner)
  );

  always @(posedge clk_i) begin
    if (state_q == RACE) begin
      member_q                    <= {member_q[5:0], member_q[0] && issued_q != last};
      rest_q                      <= {rest_q[5:0], member_q[0] && issued_q == last && rests};
      issued_q                    <= issued_q + 1'b1;
      ordinal_o[ORDINAL_BITS-1:0] <= ordinal_o[ORDINAL_BITS-1:0] + 1'b1;
      if (member_q[3]) read_q <= read_q + 1'b1;
    end else begin
      {member_q, rest_q}          <= {7'd1, 7'd0};
      {issued_q, read_q}          <= {2{first}};
      ordinal_o                   <= 24'd0;
      ordinal_o[ORDINAL_BITS-1:0] <= ordinal;
    end
    gumbel_q <= gumbel;
    noise_q <= noise;
    potential_q <= member_q[4] ? potential_i : {DRIVE_BITS + 1{1'b0}};
    enabled_q <= {enabled_q[0], enabled_i};
    score_q <= {{SCORE_BITS - 23{noise_q[22]}}, noise_q} + {{SCORE_BITS - DRIVE_BITS - 1{potential_q[DRIVE_BITS]}}, potential_q};
  end

  assign node_o = state_q == RACE ? read_q : winner;

  wire moves_on = holds || finishes && !won || spike_o && taken_i;

  always @(posedge clk_i) begin
    if (rst_i || done_o) state_q <= IDLE;
    else if (start_i || moves_on) state_q <= READ;
    else if (state_q == READ || its_turn || finishes || state_q == FETCH) state_q <= state_q + 1'b1;

    if (store_i && table_i == SCHEDULE_TABLE) schedule_q <= record_i[CALENDAR_WIDTH:0];

    if (wipe_i) {stage_q, age_q, phase_q, next_q} <= {CALENDAR_WIDTH{1'b0}};
    else if (store_i && table_i == CALENDAR_TABLE) {stage_q, age_q, phase_q, next_q} <= record_i[CALENDAR_WIDTH-1:0];
    else if (moves_on) next_q <= next_q + 1'b1;
    else if (done_o) begin
      if (phase_q == last_phase) {phase_q, next_q} <= {PERIOD_BITS + COUNT_BITS{1'b0}};
      else phase_q <= phase_q + 1'b1;
      age_q <= age_q == last_age ? {AGE_BITS{1'b0}} : age_q + 1'b1;
      if (age_q == last_age) stage_q <= stage_q != last_stage ? stage_q + 1'b1 : repeats ? 8'd0 : stage_q;
    end
  end

  wire [INDEX_BITS-1:0] index = busy_o ? next_q[INDEX_BITS-1:0] : index_i[INDEX_BITS-1:0];
  wire reads = !busy_o || state_q == READ;

  dendra__core_table #(
      .WIDTH(ARBITER_WIDTH),
      .DEPTH(ARBITERS)
  ) constants (
      .clk_i        (clk_i),
      .write_i      (store_i && table_i == ARBITER_TABLE),
      .write_index_i(index),
      .record_i     (record_i[ARBITER_WIDTH-1:0]),
      .read_i       (reads),
      .read_index_i (index),
      .record_o     (arbiter)
  );

  dendra__core_table #(
      .WIDTH(TURN_WIDTH),
      .DEPTH(ARBITERS)
  ) turns (
      .clk_i        (clk_i),
      .write_i      (store_i && table_i == TURN_TABLE || wipe_i || holds || state_q == FETCH),
      .write_index_i(index),
      .record_i     (wipe_i ? {TURN_WIDTH{1'b0}} : !busy_o ? record_i[TURN_WIDTH-1:0] : state_q == FETCH ? {winner, hold} : turn - 1'b1),
      .read_i       (reads),
      .read_index_i (index),
      .record_o     (turn)
  );

  generate
    if (STAGE_BITS > 0) begin : annealed
      dendra__core_table #(
          .WIDTH(16),
          .DEPTH(256)
      ) heats (
          .clk_i        (clk_i),
          .write_i      (store_i && table_i == HEAT_TABLE),
          .write_index_i(index_i[7:0]),
          .record_i     (record_i[15:0]),
          .read_i       (1'b1),
          .read_index_i (busy_o ? stage_q : index_i[7:0]),
          .record_o     (heat)
      );
    end else begin : coldest
      assign heat = 16'h100;
    end
  endgenerate

  always @* begin
    record_o = {RECORD_BITS{1'b0}};
    case (table_i)
      ARBITER_TABLE: record_o[ARBITER_WIDTH-1:0] = arbiter;
      TURN_TABLE: record_o[TURN_WIDTH-1:0] = turn;
      SCHEDULE_TABLE: record_o[CALENDAR_WIDTH:0] = schedule_q;
      CALENDAR_TABLE: record_o[CALENDAR_WIDTH-1:0] = {stage_q, age_q, phase_q, next_q};
      HEAT_TABLE: record_o[15:0] = heat;
      default: ;
    endcase
  end

  wire unused = &{1'b0, index_i, record_i};

endmodule

`default_nettype wire
