// Drives a programmable core from commands, a sensor's events and the divider's ticks, which take turns, and reports
// its events. Whatever cannot be reported yet holds everything up, so nothing is lost.
//
// A spike takes one clock. Every other command is first decoded for a clock, which may pass while the core is busy.
// Each strobe comes from a register, so a step takes two clocks more than the core is busy for.

`default_nettype none

module dendra__link_shell #(
    parameter       PARTS       = 1,     // words of the widest record
    parameter       INPUT_BITS  = 1,     // hold the number of inputs
    parameter       REGISTERS   = 16,
    parameter [0:0] HAS_FLASH   = 1'b0,
    parameter [0:0] HAS_DIVIDER = 1'b0,
    parameter [0:0] HAS_SENSOR  = 1'b0
) (
    input  wire                    clk_i,
    input  wire                    rst_i,
    input  wire                    clear_i,          // a reset that keeps the network, and lets its step end
    input  wire                    booting_i,
    input  wire                    booted_i,         // in the last clock of that, if the image was sound
    input  wire [            27:0] command_i,
    input  wire                    command_valid_i,
    output wire                    command_ready_o,  // once it has been carried out
    output reg  [            27:0] report_o,         // unknown unless valid
    output reg                     report_valid_o,
    input  wire                    report_ready_i,
    input  wire [            23:0] sensed_i,
    input  wire                    sensed_valid_i,
    output wire                    sensed_ready_o,
    output wire                    ticking_o,        // the divider is to run
    input  wire                    tick_due_i,
    output wire                    tick_taken_o,
    input  wire [24*REGISTERS-1:0] registers_i,
    input  wire                    overflow_i,
    output wire                    refused_o,
    output reg                     loaded_o,
    output reg                     restart_o,
    output wire                    stepped_o,        // a step has just ended
    output reg                     spiked_o,         // and some output spiked in it

    // The flash
    output reg        flash_asked_o,
    input  wire       flash_answered_i,
    input  wire [7:0] flash_answer_i,

    // The tables
    output wire        write_o,
    input  wire        storing_i,
    input  wire        fetchable_i,
    output wire        fetch_o,
    input  wire [23:0] part_i,
    output wire        advance_o,
    input  wire        labelled_i,
    input  wire        complete_i,
    input  wire [23:0] inputs_i,

    // The core
    input  wire        core_idle_i,
    output reg         core_spike_o,
    output reg  [23:0] core_input_o,
    output reg         core_step_o,
    output wire        core_restart_o,
    output reg         core_watch_o,
    output reg         core_learn_o,
    input  wire        event_valid_i,
    input  wire        event_watched_i,
    input  wire [23:0] event_index_i,
    output wire        event_ready_o
);

  localparam [3:0] SPIKE = 4'd0, STEP = 4'd1, READ = 4'd2, CONTROL = 4'd3, SENSED = 4'd4, WATCHED = 4'd5;
  localparam [3:0] FLASH = 4'd6, FETCH = 4'd7, SYNC = 4'd14;
  localparam [1:0] HOST = 2'd0, SENSOR = 2'd1, DIVIDER = 2'd2;
  localparam REGISTER_BITS = $clog2(REGISTERS), PART_BITS = $clog2(PARTS + 1);
  localparam [31:0] READABLE = REGISTERS, FETCHABLE = PARTS;

  reg timed_q, listening_q, capturing_q;
  reg        was_reset_q;  // and no CONTROL has come since
  reg        clearing_q;  // until the core is idle; its events go unreported
  reg        started_q;  // the core has been restarted since it was loaded
  reg        stepping_q;
  reg [ 1:0] fetching_q;  // one-hot: the core reads, or shows the record
  reg [15:0] taken_q;  // steps of this command
  reg [15:0] elapsed_q;  // ticks that are over and not yet reported
  reg        behind_q;  // there are some

  // The host's command, from the clock after it came. One that is none of these is refused.
  reg decoded_q, steps_q, reads_q, controls_q, fetches_q, writes_q, syncs_q;
  reg all_taken_q;

  // The core: whether it can take a command, and whether the time is up to date as well.
  wire clears = rst_i || clearing_q;
  wire quiet = core_idle_i && !core_step_o && !restart_o;
  wire cleared = clearing_q && !clear_i && quiet && !storing_i;
  wire open = quiet && !clearing_q && !storing_i && fetching_q == 2'd0;
  wire settled = open && !stepping_q;

  // Who asks, and whose turn it is
  wire [1:0] turn;
  wire sensor_asks = HAS_SENSOR && sensed_valid_i && listening_q && started_q;
  wire divider_asks = HAS_DIVIDER && tick_due_i && timed_q && started_q;
  wire host = turn == HOST && command_valid_i && !clearing_q;
  wire sensor = turn == SENSOR && sensor_asks;
  wire divider = turn == DIVIDER && divider_asks;

  // What they ask for
  wire [3:0] code = command_i[27:24];
  wire [23:0] value = command_i[23:0];
  wire [REGISTER_BITS-1:0] place = value[REGISTER_BITS-1:0];
  wire [23:0] line = HAS_SENSOR && turn == SENSOR ? sensed_i : value;
  wire exists = line >> INPUT_BITS == 24'd0 && line[INPUT_BITS-1:0] < inputs_i[INPUT_BITS-1:0];
  wire offers_spike = sensor || host && code == SPIKE;
  wire spikes = offers_spike && started_q && exists;
  wire steps = host && steps_q && started_q;
  wire fetches = host && fetches_q;
  wire captures = sensor && capturing_q;
  wire answers = host && (reads_q || controls_q || syncs_q || flash_asked_o && flash_answered_i) || captures;

  // Reports. The time goes before any other, and before its counter can wrap.
  wire can_tell = !report_valid_o && !behind_q;
  wire fetched = fetches && fetching_q[1];
  wire tells_time = !report_valid_o && behind_q && (event_valid_i || settled && (answers || fetches || elapsed_q[15]));
  wire tells_news = can_tell && (event_valid_i || settled && answers) || fetched && fetchable_i;

  wire starts = open && !elapsed_q[15] && (divider || steps && !all_taken_q);
  wire is_plain = offers_spike && !captures ||
      host && decoded_q && !steps && !reads_q && !controls_q && !syncs_q && !fetches_q && !flash_asked_o;
  wire done = steps && all_taken_q || fetched || answers && settled && can_tell || is_plain && open;
  wire controlled = host && controls_q && settled && can_tell;

  reg [23:0] register;
  integer i;
  always @* begin
    register = 24'd0;
    for (i = 0; i < REGISTERS; i = i + 1) if (place == i[REGISTER_BITS-1:0]) register = register | registers_i[24*i+:24];
  end

  assign command_ready_o = host && done;
  assign sensed_ready_o = sensor && done;
  assign event_ready_o = can_tell;
  assign tick_taken_o = divider && starts;
  assign ticking_o = timed_q && started_q && !clearing_q && !restart_o && (core_idle_i || stepping_q);
  assign stepped_o = stepping_q && core_idle_i;
  assign write_o = host && writes_q && open;
  assign fetch_o = fetches && settled && can_tell;
  assign advance_o = fetched && fetchable_i && value[0];
  assign core_restart_o = restart_o && loaded_o;
  assign refused_o = done && (offers_spike ? !spikes : is_plain && !writes_q) || fetched && !fetchable_i;

  dendra__link_arbiter arbiter (
      .clk_i   (clk_i),
      .rst_i   (clears),
      .asking_i({divider_asks, sensor_asks, command_valid_i}),
      .served_i(starts || done),
      .turn_o  (turn)
  );

  always @(posedge clk_i) begin : decoding
    decoded_q <= 1'b1;
    steps_q <= code == STEP && value[23:16] == 8'd0;
    reads_q <= code == READ && value >> REGISTER_BITS == 24'd0 && {1'b0, place} < READABLE[REGISTER_BITS:0];
    controls_q <= code == CONTROL && value[23:6] == 18'd0 && (HAS_DIVIDER || !value[1]) && (HAS_SENSOR || value[3:2] == 2'd0);
    flash_asked_o <= HAS_FLASH && code == FLASH && value[23:10] == 14'd0;
    fetches_q <= code == FETCH && value >> PART_BITS + 1 == 24'd0 && value[PART_BITS:1] < FETCHABLE[PART_BITS-1:0];
    writes_q <= code[3:2] == 2'b10;
    syncs_q <= code == SYNC;
    all_taken_q <= taken_q == value[15:0];
    if (clears || !command_valid_i || command_ready_o || storing_i) begin
      {decoded_q, steps_q, reads_q, controls_q, flash_asked_o, fetches_q, writes_q, syncs_q} <= 8'd0;
    end
  end

  always @(posedge clk_i) begin : modes
    clearing_q  <= rst_i || clear_i || booted_i || clearing_q && !cleared;
    restart_o   <= !rst_i && (cleared || controlled && value[0]);
    was_reset_q <= clears || was_reset_q && !controlled;
    if (rst_i || cleared) {core_learn_o, core_watch_o, capturing_q, listening_q, timed_q} <= {3'b100, HAS_SENSOR, HAS_DIVIDER};
    else if (controlled) {core_learn_o, core_watch_o, capturing_q, listening_q, timed_q} <= {!value[5], value[4:1]};
  end

  always @(posedge clk_i) begin : loading
    started_q <= !rst_i && !labelled_i && (started_q || core_restart_o);
    if (rst_i) loaded_o <= 1'b0;
    else if (booting_i) loaded_o <= booted_i;
    else if (labelled_i) loaded_o <= complete_i;
  end

  always @(posedge clk_i) begin : strobes
    core_spike_o <= !rst_i && spikes && done;
    core_step_o  <= !rst_i && starts;
    fetching_q   <= clears ? 2'd0 : {fetching_q[0], fetch_o};
    core_input_o <= offers_spike && !rst_i ? line : 24'd0;
  end

  always @(posedge clk_i) begin : time_keeping
    stepping_q <= !rst_i && (core_step_o || stepping_q && !core_idle_i);
    spiked_o   <= !rst_i && !core_step_o && (spiked_o || event_valid_i && !event_watched_i);

    if (clears || command_ready_o) taken_q <= 16'd0;
    else if (starts && steps) taken_q <= taken_q + 16'd1;

    if (clears || tells_time) {behind_q, elapsed_q} <= 17'd0;
    else if (stepped_o) {behind_q, elapsed_q} <= {1'b1, elapsed_q + 16'd1};
  end

  always @(posedge clk_i) begin : reports
    report_valid_o <= !clears && (tells_time || tells_news || report_valid_o && !report_ready_i);
    if (!report_valid_o) begin
      if (behind_q) report_o <= {STEP, 8'd0, elapsed_q};
      else if (stepping_q) report_o <= {event_watched_i ? WATCHED : SPIKE, event_index_i};
      else if (HAS_SENSOR && turn == SENSOR) report_o <= {SENSED, sensed_i};
      else if (fetches_q) report_o <= {FETCH, part_i};
      else if (reads_q) report_o <= {READ, register};
      else if (syncs_q) report_o <= {SYNC, 21'd0, was_reset_q, overflow_i, value[0]};
      else if (flash_asked_o) report_o <= {FLASH, 16'd0, flash_answer_i};
      else report_o <= {CONTROL, 18'd0, value[5:0]};
    end
  end

  wire unused = &{1'b0, inputs_i};

endmodule

`default_nettype wire
