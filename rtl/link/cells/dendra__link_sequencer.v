// Drives the fabric from commands, a sensor's events and the divider's ticks, which take turns, and reports its
// spikes. Whatever cannot be reported yet holds everything up, so nothing is lost.
//
// A word is a code of four bits and a value of 24. A step takes two clocks, and a look at each output if any spiked.

`default_nettype none

module dendra__link_sequencer #(
    parameter       INPUTS      = 1,
    parameter       OUTPUTS     = 1,     // at least 1; a probe adds to them
    parameter       LINE_BITS   = 1,     // of an input's number
    parameter       LATENCY     = 0,
    parameter       REGISTERS   = 16,
    parameter [0:0] HAS_PROBE   = 1'b0,
    parameter [0:0] HAS_DIVIDER = 1'b0,
    parameter [0:0] HAS_SENSOR  = 1'b0
) (
    input  wire                                 clk_i,
    input  wire                                 rst_i,
    input  wire [                         27:0] command_i,
    input  wire                                 command_valid_i,
    output wire                                 command_ready_o,  // once it has been carried out
    output reg  [                         27:0] report_o,
    output reg                                  report_valid_o,
    input  wire                                 report_ready_i,
    input  wire [                LINE_BITS-1:0] event_i,
    input  wire                                 event_valid_i,
    output wire                                 event_ready_o,
    output reg                                  timed_o,          // the divider is to run
    output reg                                  watching_o,       // the probe is to add to spike_i
    input  wire                                 tick_due_i,
    output wire                                 tick_taken_o,
    input  wire [             24*REGISTERS-1:0] registers_i,
    input  wire                                 overflow_i,
    output wire                                 refused_o,
    output wire                                 idle_o,           // all steps are over and their spikes handed on
    output reg                                  restart_o,        // resets the fabric
    output reg                                  step_o,
    output reg  [(INPUTS > 1 ? INPUTS : 1)-1:0] spike_o,
    output reg                                  stepped_o,        // spike_i has just changed
    input  wire [                  OUTPUTS-1:0] spike_i
);

  localparam [3:0] SPIKE = 4'd0, STEP = 4'd1, READ = 4'd2, CONTROL = 4'd3, SENSED = 4'd4, SYNC = 4'd14;
  localparam [1:0] HOST = 2'd0, SENSOR = 2'd1, DIVIDER = 2'd2;
  localparam INDEX_BITS = OUTPUTS > 1 ? $clog2(OUTPUTS) : 1;
  localparam FILL_BITS = LATENCY > 0 ? $clog2(LATENCY + 1) : 1;
  localparam REGISTER_BITS = $clog2(REGISTERS);
  localparam [31:0] LINES = INPUTS, LAST = OUTPUTS - 1, FILL = LATENCY, READABLE = REGISTERS;

  reg listening_q, capturing_q;
  reg was_reset_q;  // and no CONTROL has come since
  reg                  scanning_q;  // spike_i has spikes, of which those before index_q are reported
  reg [INDEX_BITS-1:0] index_q;
  reg [ FILL_BITS-1:0] filling_q;  // steps until the fabric shows tick 0
  reg [          15:0] taken_q;  // steps of this command
  reg [          15:0] elapsed_q;  // ticks that are over and not yet reported

  // The fabric: whether it can take a spike or a step, and whether the time is up to date as well.
  wire filled = LATENCY == 0 || filling_q == 0;
  wire spiked = stepped_o && |spike_i;
  wire open = !step_o && !restart_o && !scanning_q && !spiked;
  wire settled = !step_o && !restart_o && !scanning_q && !stepped_o;

  // Who asks, and whose turn it is. A captured event's tick can be told only once the fabric is filled.
  wire [1:0] turn;
  wire sensor_asks = HAS_SENSOR && event_valid_i && listening_q && (filled || !capturing_q);
  wire divider_asks = HAS_DIVIDER && tick_due_i && timed_o;
  wire host = turn == HOST && command_valid_i;
  wire sensor = turn == SENSOR && sensor_asks;
  wire divider = turn == DIVIDER && divider_asks;

  // What they ask for
  wire [3:0] code = command_i[27:24];
  wire [23:0] value = command_i[23:0];
  wire [REGISTER_BITS-1:0] place = value[REGISTER_BITS-1:0];
  wire [LINE_BITS-1:0] line = HAS_SENSOR && turn == SENSOR ? event_i : value[LINE_BITS-1:0];
  wire exists = $signed({2'b00, line}) < $signed(LINES[LINE_BITS+1:0]);
  wire spikes = exists && (sensor || host && code == SPIKE && value >> LINE_BITS == 24'd0);
  wire steps = host && code == STEP && value[23:16] == 8'd0;
  wire reads = host && code == READ && value >> REGISTER_BITS == 24'd0 &&
      {1'b0, place} < READABLE[REGISTER_BITS:0];
  wire controls = host && code == CONTROL && value[23:5] == 19'd0 && (HAS_PROBE || !value[4]) &&
      (HAS_DIVIDER || !value[1]) && (HAS_SENSOR || value[3:2] == 2'd0);
  wire syncs = host && code == SYNC;
  wire captures = sensor && exists && capturing_q;
  wire answers = reads || controls || syncs || captures;

  // Reports. The time goes before any other, and before its counter can wrap.
  wire found = scanning_q && spike_i[index_q];
  wire has_news = found || settled && answers;
  wire behind = elapsed_q != 16'd0;
  wire tells_time = !report_valid_o && behind && (has_news || settled && elapsed_q[15]);
  wire tells_news = !report_valid_o && !behind && has_news;
  wire moves_on = scanning_q && (!found || tells_news);
  wire scan_ends = moves_on && index_q == LAST[INDEX_BITS-1:0];
  wire tick_ends = scan_ends || stepped_o && !spiked;

  wire all_taken = taken_q == value[15:0];
  wire starts = open && !elapsed_q[15] && (divider || steps && !all_taken);
  wire done = steps ? all_taken : answers ? settled && tells_news : open;

  assign command_ready_o = host && done;
  assign event_ready_o   = sensor && done;
  assign tick_taken_o    = divider && starts;
  assign refused_o       = (host || sensor) && open && !spikes && !steps && !answers;
  assign idle_o          = settled && !report_valid_o;

  dendra__link_arbiter arbiter (
      .clk_i   (clk_i),
      .rst_i   (rst_i),
      .asking_i({divider_asks, sensor_asks, command_valid_i}),
      .served_i(starts || (host || sensor) && done),
      .turn_o  (turn)
  );

  always @(posedge clk_i) begin : modes
    restart_o   <= !rst_i && controls && done && value[0];
    was_reset_q <= rst_i || was_reset_q && !(controls && done);
    if (rst_i) {watching_o, capturing_q, listening_q, timed_o} <= {2'b00, HAS_SENSOR, HAS_DIVIDER};
    else if (controls && done) {watching_o, capturing_q, listening_q, timed_o} <= value[4:1];
  end

  always @(posedge clk_i) begin : inputs
    if (rst_i || restart_o || step_o) spike_o <= 0;
    else if (spikes && done) spike_o <= spike_o | 1 << line;
  end

  always @(posedge clk_i) begin : time_keeping
    step_o     <= !rst_i && starts;
    stepped_o  <= !rst_i && step_o;
    scanning_q <= !rst_i && (spiked || scanning_q && !scan_ends);

    if (rst_i || scan_ends) index_q <= {INDEX_BITS{1'b0}};
    else if (moves_on) index_q <= index_q + 1'b1;

    if (rst_i || command_ready_o) taken_q <= 16'd0;
    else if (starts && steps) taken_q <= taken_q + 16'd1;

    if (rst_i || restart_o) filling_q <= FILL[FILL_BITS-1:0];
    else if (tick_ends && !filled) filling_q <= filling_q - 1'b1;

    if (rst_i || tells_time) elapsed_q <= 16'd0;
    else if (tick_ends && filled) elapsed_q <= elapsed_q + 16'd1;
  end

  always @(posedge clk_i) begin : reports
    report_valid_o <= !rst_i && (tells_time || tells_news || report_valid_o && !report_ready_i);
    if (rst_i) report_o <= 28'd0;
    else if (tells_time) report_o <= {STEP, 8'd0, elapsed_q};
    else if (tells_news) begin
      if (scanning_q) report_o <= {SPIKE, 24'd0} | {{(28 - INDEX_BITS) {1'b0}}, index_q};
      else if (captures) report_o <= {SENSED, 24'd0} | {{(28 - LINE_BITS) {1'b0}}, event_i};
      else if (code == READ) report_o <= {READ, registers_i[24*place+:24]};
      else if (code == SYNC) report_o <= {SYNC, 21'd0, was_reset_q, overflow_i, value[0]};
      else report_o <= {CONTROL, 19'd0, value[4:0]};
    end
  end

endmodule

`default_nettype wire
