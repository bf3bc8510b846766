// A programmable core for plateau, LIF and sampling neurons. The network lies in tables. A step walks the synapses of
// the sources that are awake, visits the nodes that are, and gives the arbiters their turns. A part whose parameter
// is 0 is left out.

`default_nettype none

module dendra__neuron_core #(
    parameter SOURCES        = 32,  // inputs and neurons; like the next, a multiple of 16
    parameter NODES          = 32,
    parameter ENTRIES        = 32,  // synapses and headers
    parameter WEIGHT_BITS    = 2,
    parameter DRIVE_BITS     = 2,
    parameter THRESHOLD_BITS = 2,
    parameter DELAY          = 1,   // the longest that needs no relay
    parameter PULSE_BITS     = 1,
    parameter LENGTH_BITS    = 1,   // of plateaus and refractory periods
    parameter CHILD_BITS     = 1,
    parameter SEGMENTS       = 0,
    parameter SHUNTS         = 0,
    parameter SPREAD         = 0,
    parameter CHANCES        = 0,   // different probabilities
    parameter POTENTIAL_BITS = 0,
    parameter INPUT_BITS     = 0,
    parameter DECAY_BITS     = 0,
    parameter CURRENTS       = 0,
    parameter SHIFT_BITS     = 0,
    parameter ARBITERS       = 0,
    parameter PERIOD_BITS    = 0,
    parameter STAGE_BITS     = 0,
    parameter PLASTIC        = 0,   // synapses that learn, and one more
    parameter LEARNERS       = 0,   // their somas
    parameter RULES          = 0,
    parameter PLASTIC_BITS   = 0,
    parameter STEP_BITS      = 0,
    parameter WINDOW_BITS    = 0,
    parameter RECORD_BITS    = 64   // of the widest table
) (
    input  wire                   clk_i,
    input  wire                   rst_i,
    output wire                   idle_o,           // one of the strobes may be high
    input  wire                   spike_i,          // input_i spikes in the next step
    input  wire [           23:0] input_i,
    input  wire                   step_i,
    input  wire                   restart_i,
    input  wire                   store_i,
    input  wire                   fetch_i,          // record_o shows it in the next clock
    input  wire [            4:0] table_i,
    input  wire [           23:0] index_i,
    input  wire [RECORD_BITS-1:0] record_i,
    output wire [RECORD_BITS-1:0] record_o,
    input  wire                   watch_i,
    input  wire                   learn_i,
    output wire                   event_valid_o,
    output wire                   event_watched_o,  // a plateau changed or a soma saturated; else an output spiked
    output reg  [           23:0] event_index_o,
    input  wire                   event_ready_i
);

  localparam [4:0] SEED_TABLE = 0, SETTINGS_TABLE = 1;

  localparam SOURCE_BITS = $clog2(SOURCES), NODE_BITS = $clog2(NODES);
  localparam INDEX_BITS = $clog2(ENTRIES > SOURCES && ENTRIES > NODES ? ENTRIES : SOURCES > NODES ? SOURCES : NODES);
  localparam SETTINGS_WIDTH = 2 * SOURCE_BITS + 2 * NODE_BITS + INDEX_BITS - 11;
  localparam TIME_BITS = PULSE_BITS > 0 ? PULSE_BITS : 1;

  // How much of the core the network uses. A word is 16 records.
  reg [SETTINGS_WIDTH-1:0] settings_q;
  wire [SOURCE_BITS-1:0] inputs;
  wire [NODE_BITS:0] outputs;
  wire [SOURCE_BITS-5:0] last_source_word;
  wire [NODE_BITS-5:0] last_node_word;
  wire [INDEX_BITS-5:0] last_wiped_word;
  assign {last_wiped_word, last_node_word, last_source_word, outputs, inputs} = settings_q;

  reg stepping_q, wiping_q;
  reg [INDEX_BITS:0] wipe_q;  // two clocks for each index
  reg [TIME_BITS-1:0] now_q;
  reg [23:0] index;
  wire walked, delivered, visited, arbitrating, arbitrated, stepped;
  wire [NODE_BITS-1:0] candidate;

  assign idle_o = !stepping_q && !wiping_q;

  always @(posedge clk_i) begin
    stepping_q <= !rst_i && (step_i || stepping_q && !stepped);
    wiping_q   <= !rst_i && (restart_i || wiping_q && wipe_q != {last_wiped_word, 5'd31});
    wipe_q     <= wiping_q ? wipe_q + 1'b1 : {INDEX_BITS + 1{1'b0}};
    if (wiping_q) now_q <= {TIME_BITS{1'b0}};
    else if (stepped) now_q <= now_q + 1'b1;
    if (store_i && table_i == SETTINGS_TABLE) settings_q <= record_i[SETTINGS_WIDTH-1:0];
  end

  always @* begin
    index = index_i;
    if (wiping_q) begin
      index                 = 24'd0;
      index[INDEX_BITS-1:0] = wipe_q[INDEX_BITS:1];
    end
  end

  wire entry_starts, starts, ends, shunt, kick, plastic, soma_spikes, winner_spikes;
  wire [NODE_BITS-1:0] entry_target, target, subject, link;
  wire [WEIGHT_BITS-1:0] entry_weight, weight;
  wire [23:0] synapse_ordinal, arbiter_ordinal;
  wire [15:0] draw, seed;
  wire [RECORD_BITS-1:0] synapse_record, node_record, membrane_record, arbiter_record, plastic_record;

  // The outputs are the first neurons.
  wire spikes = soma_spikes || winner_spikes;
  wire [NODE_BITS-1:0] event_index = arbitrating ? link : subject;
  wire taken = event_ready_i || !event_valid_o;

  assign event_valid_o = event_watched_o || spikes && {1'b0, event_index} < outputs;

  always @* begin
    event_index_o                = 24'd0;
    event_index_o[NODE_BITS-1:0] = event_index;
  end

  dendra__core_synapses #(
      .SOURCES    (SOURCES),
      .ENTRIES    (ENTRIES),
      .NODE_BITS  (NODE_BITS),
      .WEIGHT_BITS(WEIGHT_BITS),
      .DELAY      (DELAY),
      .PULSE_BITS (PULSE_BITS),
      .TIME_BITS  (TIME_BITS),
      .CHANCES    (CHANCES),
      .SHUNTS     (SHUNTS),
      .KICKS      (POTENTIAL_BITS > 0 ? 1 : 0),
      .PLASTIC    (PLASTIC > 0 ? 1 : 0),
      .RECORD_BITS(RECORD_BITS)
  ) synapses (
      .clk_i      (clk_i),
      .rst_i      (rst_i),
      .last_word_i(last_source_word),
      .store_i    (store_i),
      .table_i    (table_i),
      .index_i    (index),
      .record_i   (record_i),
      .record_o   (synapse_record),
      .wipe_i     (wiping_q),
      .wipe_half_i(wipe_q[0]),
      .now_i      (now_q),
      .spike_i    (spike_i || spikes),
      .source_i   (stepping_q ? inputs + event_index_o[SOURCE_BITS-1:0] : input_i[SOURCE_BITS-1:0]),
      .start_i    (step_i),
      .done_o     (walked),
      .ordinal_o  (synapse_ordinal),
      .draw_i     (draw),
      .starts_o   (entry_starts),
      .ends_o     (ends),
      .target_o   (entry_target),
      .weight_o   (entry_weight),
      .shunt_o    (shunt),
      .kick_o     (kick),
      .plastic_o  (plastic)
  );

  wire read, leaks, running, armed, decided, fires, saturates, restless;
  wire [NODE_BITS-1:0] read_index, write_index;
  wire [DRIVE_BITS-1:0] drive;
  wire [DRIVE_BITS:0] excess;

  dendra__core_nodes #(
      .NODES         (NODES),
      .WEIGHT_BITS   (WEIGHT_BITS),
      .DRIVE_BITS    (DRIVE_BITS),
      .THRESHOLD_BITS(THRESHOLD_BITS),
      .LENGTH_BITS   (LENGTH_BITS),
      .CHILD_BITS    (CHILD_BITS),
      .SEGMENTS      (SEGMENTS),
      .SPREAD        (SPREAD),
      .MEMBRANES     (POTENTIAL_BITS),
      .ARBITERS      (ARBITERS),
      .RECORD_BITS   (RECORD_BITS)
  ) nodes (
      .clk_i        (clk_i),
      .rst_i        (rst_i),
      .last_word_i  (last_node_word),
      .store_i      (store_i),
      .table_i      (table_i),
      .index_i      (arbitrating ? candidate : index[NODE_BITS-1:0]),
      .record_i     (record_i),
      .record_o     (node_record),
      .wipe_i       (wiping_q),
      .odd_i        (now_q[0]),
      .starts_i     (starts),
      .ends_i       (ends),
      .target_i     (target),
      .weight_i     (weight),
      .shunt_i      (shunt),
      .kick_i       (kick),
      .start_i      (delivered),
      .done_o       (visited),
      .read_o       (read),
      .read_index_o (read_index),
      .write_index_o(write_index),
      .leaks_o      (leaks),
      .drive_o      (drive),
      .excess_o     (excess),
      .link_o       (link),
      .running_o    (running),
      .armed_o      (armed),
      .decided_i    (decided),
      .fires_i      (fires),
      .notable_i    (saturates),
      .restless_i   (restless),
      .watch_i      (watch_i),
      .spike_o      (soma_spikes),
      .note_o       (event_watched_o),
      .subject_o    (subject),
      .taken_i      (taken)
  );

  generate
    if (POTENTIAL_BITS > 0) begin : leaky
      dendra__core_membranes #(
          .NODES      (NODES),
          .DRIVE_BITS (DRIVE_BITS),
          .BITS       (POTENTIAL_BITS),
          .INPUT_BITS (INPUT_BITS),
          .DECAY_BITS (DECAY_BITS),
          .CURRENTS   (CURRENTS),
          .SHIFT_BITS (SHIFT_BITS),
          .RECORD_BITS(RECORD_BITS)
      ) membranes (
          .clk_i        (clk_i),
          .store_i      (store_i),
          .table_i      (table_i),
          .record_i     (record_i),
          .record_o     (membrane_record),
          .wipe_i       (wiping_q),
          .read_i       (read),
          .read_index_i (read_index),
          .write_index_i(write_index),
          .visit_i      (leaks),
          .drive_i      (drive),
          .running_i    (running),
          .armed_i      (armed),
          .done_o       (decided),
          .fires_o      (fires),
          .saturates_o  (saturates),
          .restless_o   (restless)
      );
    end else begin : not_leaky
      wire unused_visit = &{1'b0, read, read_index, write_index, leaks, drive, running, armed};
      assign membrane_record = {RECORD_BITS{1'b0}};
      assign {decided, fires, saturates, restless} = 4'b1000;
    end

    if (PLASTIC > 0) begin : learning
      dendra__core_plasticity #(
          .NODES       (NODES),
          .WEIGHT_BITS (WEIGHT_BITS),
          .PLASTIC     (PLASTIC),
          .LEARNERS    (LEARNERS),
          .RULES       (RULES),
          .PLASTIC_BITS(PLASTIC_BITS),
          .STEP_BITS   (STEP_BITS),
          .WINDOW_BITS (WINDOW_BITS),
          .RECORD_BITS (RECORD_BITS)
      ) plasticity (
          .clk_i      (clk_i),
          .rst_i      (rst_i),
          .store_i    (store_i),
          .table_i    (table_i),
          .index_i    (index),
          .record_i   (record_i),
          .record_o   (plastic_record),
          .wipe_i     (wiping_q),
          .wipe_half_i(wipe_q[0]),
          .learn_i    (learn_i),
          .starts_i   (entry_starts),
          .plastic_i  (plastic),
          .target_i   (entry_target),
          .weight_i   (entry_weight),
          .walked_i   (walked),
          .starts_o   (starts),
          .target_o   (target),
          .weight_o   (weight),
          .walked_o   (delivered),
          .node_i     (write_index),
          .decided_i  (decided),
          .fires_i    (fires),
          .start_i    (arbitrated),
          .done_o     (stepped)
      );
    end else begin : not_learning
      wire unused_learning = &{1'b0, plastic, learn_i};
      assign plastic_record = {RECORD_BITS{1'b0}};
      assign {starts, target, weight, delivered, stepped} = {entry_starts, entry_target, entry_weight, walked, arbitrated};
    end

    if (ARBITERS > 0) begin : sampling
      dendra__core_arbiters #(
          .ARBITERS    (ARBITERS),
          .NODE_BITS   (NODE_BITS),
          .DRIVE_BITS  (DRIVE_BITS),
          .LENGTH_BITS (LENGTH_BITS),
          .ORDINAL_BITS(INDEX_BITS < 22 ? INDEX_BITS + 2 : 24),
          .PERIOD_BITS (PERIOD_BITS),
          .STAGE_BITS  (STAGE_BITS),
          .RECORD_BITS (RECORD_BITS)
      ) sampler (
          .clk_i      (clk_i),
          .rst_i      (rst_i),
          .store_i    (store_i),
          .table_i    (table_i),
          .index_i    (index),
          .record_i   (record_i),
          .record_o   (arbiter_record),
          .wipe_i     (wiping_q),
          .start_i    (visited),
          .busy_o     (arbitrating),
          .done_o     (arbitrated),
          .ordinal_o  (arbiter_ordinal),
          .draw_i     (draw),
          .node_o     (candidate),
          .potential_i(excess),
          .enabled_i  (armed),
          .spike_o    (winner_spikes),
          .taken_i    (taken)
      );
    end else begin : not_sampling
      wire unused_excess = &{1'b0, excess};
      assign arbitrated = visited;
      assign {arbiter_record, arbiter_ordinal, candidate, arbitrating, winner_spikes} = {RECORD_BITS + NODE_BITS + 26{1'b0}};
    end

    if (CHANCES > 0 || ARBITERS > 0) begin : noisy
      dendra__core_noise noise (
          .clk_i    (clk_i),
          .store_i  (store_i && table_i == SEED_TABLE),
          .index_i  (wiping_q ? wipe_q[3:0] : index_i[3:0]),
          .record_i (record_i[15:0]),
          .record_o (seed),
          .reseed_i (wiping_q),
          .step_i   (stepped),
          .ordinal_i(arbitrating ? arbiter_ordinal : synapse_ordinal),
          .draw_o   (draw)
      );
    end else begin : certain
      wire unused_ordinal = &{1'b0, synapse_ordinal, arbiter_ordinal};
      assign {seed, draw} = 32'd0;
    end
  endgenerate

  reg [RECORD_BITS-1:0] own_record;

  always @* begin
    own_record = {RECORD_BITS{1'b0}};
    if (table_i == SEED_TABLE) own_record[15:0] = seed;
    if (table_i == SETTINGS_TABLE) own_record[SETTINGS_WIDTH-1:0] = settings_q;
  end

  assign record_o = own_record | synapse_record | node_record | membrane_record | arbiter_record | plastic_record;

  // The tables read whenever the core is idle.
  wire unused = &{1'b0, input_i, fetch_i};

endmodule

`default_nettype wire
