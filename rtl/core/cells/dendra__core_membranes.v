// The LIF somas of a neuron core. One multiplier serves all: a visit takes three clocks, or four with a current.

`default_nettype none

module dendra__core_membranes #(
    parameter NODES       = 32,
    parameter DRIVE_BITS  = 2,
    parameter BITS        = 3,   // of a potential
    parameter INPUT_BITS  = 3,   // at least as many
    parameter DECAY_BITS  = 0,
    parameter CURRENTS    = 0,
    parameter SHIFT_BITS  = 0,
    parameter RECORD_BITS = 64
) (
    input  wire                     clk_i,
    input  wire                     store_i,
    input  wire [              4:0] table_i,
    input  wire [  RECORD_BITS-1:0] record_i,
    output reg  [  RECORD_BITS-1:0] record_o,
    input  wire                     wipe_i,
    input  wire                     read_i,
    input  wire [$clog2(NODES)-1:0] read_index_i,
    input  wire [$clog2(NODES)-1:0] write_index_i,
    input  wire                     visit_i,        // to the node last read, until done_o
    input  wire [   DRIVE_BITS-1:0] drive_i,
    input  wire                     running_i,
    input  wire                     armed_i,
    output wire                     done_o,
    output wire                     fires_o,
    output wire                     saturates_o,
    output wire                     restless_o      // the next tick may not find it at rest
);

  localparam [4:0] MEMBRANE_TABLE = 9, POTENTIAL_TABLE = 10;

  localparam RESET_AT = BITS, LOW_AT = 2 * BITS, TOP_AT = 3 * BITS, FLAGS_AT = TOP_AT + 5, BIAS_AT = FLAGS_AT + 3;
  localparam DECAY_AT = BIAS_AT + INPUT_BITS, CURRENT_DECAY_AT = DECAY_AT + DECAY_BITS + 1;
  localparam SHIFT_AT = CURRENT_DECAY_AT + CURRENTS * (DECAY_BITS + 1), WIDTH = SHIFT_AT + SHIFT_BITS;
  localparam STATE_WIDTH = (1 + CURRENTS) * BITS, WIDE = INPUT_BITS + 1;

  localparam [1:0] LEAK = 0, CURRENT = 1, ADD = 2, SETTLE = 3;

  wire [WIDTH-1:0] stored;
  wire [WIDTH+31:0] membrane = {32'd0, stored};
  wire [BITS-1:0] threshold = membrane[BITS-1:0], reset = membrane[RESET_AT+:BITS], low = membrane[LOW_AT+:BITS];
  wire silent = membrane[FLAGS_AT], subtract = membrane[FLAGS_AT+1], floored = membrane[FLAGS_AT+2];
  wire [INPUT_BITS-1:0] bias = membrane[BIAS_AT+:INPUT_BITS];
  wire [DECAY_BITS:0] decay = membrane[DECAY_AT+:DECAY_BITS+1], current_decay = membrane[CURRENT_DECAY_AT+:DECAY_BITS+1];
  wire [4:0] shift = membrane[SHIFT_AT+:5];
  wire has_current = CURRENTS > 0 && current_decay != 0;

  wire [STATE_WIDTH-1:0] state;
  wire [BITS-1:0] potential = state[BITS-1:0], current = state[STATE_WIDTH-1-:BITS];

  reg [1:0] phase_q;
  reg [BITS-1:0] kept_q, high_q;
  reg [INPUT_BITS-1:0] input_q;
  reg [WIDE-1:0] sum_q, spent_q;
  reg armed_q, reached_q, under_q, current_cut_q, stirred_q;

  function [WIDE-1:0] widened(input [BITS-1:0] value);
    widened = {{WIDE - BITS{value[BITS-1]}}, value};
  endfunction

  // Whether a value has a bit above the highest potential's that differs from its sign.
  function outside(input [WIDE-1:0] value, input [BITS-1:0] highest);
    outside = |((value ^ {WIDE{value[WIDE-1]}}) & ~widened(highest));
  endfunction

  wire leaks_current = has_current && phase_q == LEAK;
  wire signed [BITS-1:0] leaking = leaks_current ? current : potential;
  wire signed [DECAY_BITS+1:0] factor = {1'b0, leaks_current ? current_decay : decay};
  wire signed [BITS+DECAY_BITS+1:0] product = leaking * factor;
  wire [INPUT_BITS+DRIVE_BITS-1:0] drive = {{INPUT_BITS{drive_i[DRIVE_BITS-1]}}, drive_i};
  wire [WIDE-1:0] sum = widened(kept_q) + {input_q[INPUT_BITS-1], input_q};
  wire [WIDE-1:0] new_current = outside(sum, high_q) ? widened(high_q) ^ {WIDE{sum[WIDE-1]}} : sum;

  always @(posedge clk_i) begin
    phase_q   <= !visit_i ? LEAK : phase_q == LEAK && !has_current ? ADD : phase_q + 1'b1;
    kept_q    <= product[DECAY_BITS+:BITS];
    high_q    <= ~({BITS{1'b1}} << membrane[TOP_AT+:5]);
    sum_q     <= sum;
    spent_q   <= sum - widened(reset);
    armed_q   <= armed_i;
    under_q   <= $signed(sum) < $signed(widened(low));
    reached_q <= !silent && $signed(sum) >= $signed({{WIDE - BITS{1'b0}}, threshold});
    stirred_q <= drive_i != 0 || has_current && input_q[BITS-1:0] != current;
    if (phase_q == LEAK) {input_q, current_cut_q} <= {(drive[INPUT_BITS-1:0] << shift) + bias, 1'b0};
    if (CURRENTS > 0 && phase_q == CURRENT) {input_q, current_cut_q} <= {new_current[INPUT_BITS-1:0], outside(sum, high_q)};
  end

  wire [WIDE-1:0] rest = fires_o && subtract ? spent_q : sum_q;
  wire [BITS-1:0] settled;
  wire potential_cut;

  dendra__settle #(
      .BITS(BITS)
  ) rule (
      .spike_i    (fires_o),
      .subtract_i (subtract),
      .rest_i     (rest[BITS-1:0]),
      .under_i    (under_q),
      .too_high_i (!rest[WIDE-1] && outside(rest, high_q)),
      .reset_i    (reset),
      .low_i      (low),
      .high_i     (high_q),
      .floored_i  (floored),
      .potential_o(settled),
      .saturates_o(potential_cut)
  );

  assign done_o      = phase_q == SETTLE;
  assign fires_o     = reached_q && armed_q;
  assign saturates_o = current_cut_q || potential_cut && !running_i;
  assign restless_o  = stirred_q || reached_q || current_cut_q || sum_q != widened(potential);

  wire [2*BITS-1:0] new_state = {input_q[BITS-1:0] & {BITS{has_current}}, running_i ? potential : settled};

  dendra__core_table #(
      .WIDTH(WIDTH),
      .DEPTH(NODES)
  ) membranes (
      .clk_i        (clk_i),
      .write_i      (store_i && table_i == MEMBRANE_TABLE),
      .write_index_i(write_index_i),
      .record_i     (record_i[WIDTH-1:0]),
      .read_i       (read_i),
      .read_index_i (read_index_i),
      .record_o     (stored)
  );

  dendra__core_table #(
      .WIDTH(STATE_WIDTH),
      .DEPTH(NODES)
  ) potentials (
      .clk_i        (clk_i),
      .write_i      (store_i && table_i == POTENTIAL_TABLE || wipe_i || visit_i && done_o),
      .write_index_i(write_index_i),
      .record_i     (done_o ? new_state[STATE_WIDTH-1:0] : wipe_i ? {STATE_WIDTH{1'b0}} : record_i[STATE_WIDTH-1:0]),
      .read_i       (read_i),
      .read_index_i (read_index_i),
      .record_o     (state)
  );

  always @* begin
    record_o = {RECORD_BITS{1'b0}};
    if (table_i == MEMBRANE_TABLE) record_o[WIDTH-1:0] = stored;
    if (table_i == POTENTIAL_TABLE) record_o[STATE_WIDTH-1:0] = state;
  end

  wire unused = &{1'b0, record_i, membrane, product, drive, new_current, new_state};

endmodule

`default_nettype wire
