// STDP in a neuron core. It stands between the synapses and the nodes, where it gives a plastic arrival its weight.
// After the nodes it sweeps the learners, the somas whose synapses learn, and walks the synapses of those that fired.
//
// Time passes in epochs of 2^WINDOW_BITS ticks. An arrival's stamp is of this epoch or of the one before: at the end
// of each, every learner is walked and older stamps are dropped, so that none can wrap.

`default_nettype none

module dendra__core_plasticity #(
    parameter NODES        = 32,
    parameter WEIGHT_BITS  = 2,   // more than PLASTIC_BITS, and enough to number the plastic synapses
    parameter PLASTIC      = 2,
    parameter LEARNERS     = 2,   // at most NODES
    parameter RULES        = 1,
    parameter PLASTIC_BITS = 1,   // of a weight that learns
    parameter STEP_BITS    = 1,   // at most as many
    parameter WINDOW_BITS  = 4,
    parameter RECORD_BITS  = 64
) (
    input  wire                     clk_i,
    input  wire                     rst_i,
    input  wire                     store_i,
    input  wire [              4:0] table_i,
    input  wire [             23:0] index_i,
    input  wire [  RECORD_BITS-1:0] record_i,
    output reg  [  RECORD_BITS-1:0] record_o,
    input  wire                     wipe_i,       // for two clocks at each index_i
    input  wire                     wipe_half_i,  // the second of them
    input  wire                     learn_i,
    // From the synapses. A plastic arrival has a learner as its target, its number as its weight, and a free clock after it.
    input  wire                     starts_i,
    input  wire                     plastic_i,
    input  wire [$clog2(NODES)-1:0] target_i,
    input  wire [  WEIGHT_BITS-1:0] weight_i,
    input  wire                     walked_i,
    // To the nodes
    output wire                     starts_o,
    output wire [$clog2(NODES)-1:0] target_o,
    output wire [  WEIGHT_BITS-1:0] weight_o,
    output reg                      walked_o,
    // From the nodes
    input  wire [$clog2(NODES)-1:0] node_i,
    input  wire                     decided_i,    // it is a LIF soma, at the end of its visit
    input  wire                     fires_i,
    input  wire                     start_i,      // all have had theirs
    output wire                     done_o
);

  localparam [4:0] LEARNER_TABLE = 11, CURVE_TABLE = 12, PLASTIC_TABLE = 13, RECENCY_TABLE = 14;

  localparam NODE_BITS = $clog2(NODES), SYNAPSE_BITS = $clog2(PLASTIC), LEARNER_BITS = $clog2(LEARNERS);
  localparam RULE_BITS = $clog2(RULES), CURVE_BITS = RULE_BITS + WINDOW_BITS;
  localparam LEARNER_WIDTH = NODE_BITS + SYNAPSE_BITS + PLASTIC_BITS + 2 + RULE_BITS;
  localparam PLASTIC_WIDTH = PLASTIC_BITS + WINDOW_BITS + 2, RECENCY_WIDTH = WINDOW_BITS + STEP_BITS;

  localparam [2:0] IDLE = 0, LOAD = 1, ASK = 2, READ = 3, LOOK = 4, WRITE = 5, KEEP = 6;

  reg [2:0] state_q, state_d;
  reg [WINDOW_BITS-1:0] now_q;
  reg [LEARNER_BITS-1:0] learner_q;
  reg [SYNAPSE_BITS:0] synapse_q;
  reg [PLASTIC_BITS:0] room_q;  // above the weight that is walked
  reg arrived_q, gains_q;
  wire idle = state_q == IDLE, arrives = starts_i && plastic_i;

  wire [LEARNER_WIDTH-1:0] learner;
  wire [NODE_BITS-1:0] soma;
  wire [SYNAPSE_BITS:0] synapse_end;  // its synapses start where the last learner's end
  wire [PLASTIC_BITS-1:0] most;
  wire [RULE_BITS:0] rule;
  wire last;
  assign {rule, last, most, synapse_end, soma} = {1'b0, learner};

  wire [RECENCY_WIDTH-1:0] recency;
  wire [WINDOW_BITS-1:0] age;  // of the soma's last spike; 0 once that is an epoch or more
  wire [STEP_BITS-1:0] loss;  // the curve's at that age
  assign {loss, age} = recency;

  wire [PLASTIC_WIDTH-1:0] synapse;
  wire [PLASTIC_BITS-1:0] weight;
  wire [WINDOW_BITS-1:0] stamp;
  wire stamped, old;  // it has had an arrival since the soma's last spike; in the epoch before
  assign {stamped, old, stamp, weight} = synapse;

  wire [STEP_BITS-1:0] curve_gain, curve_loss;
  wire fired;

  assign starts_o = starts_i && !plastic_i || arrived_q;
  assign target_o = arrived_q ? soma : target_i;
  assign weight_o = arrived_q ? {{WEIGHT_BITS - PLASTIC_BITS{1'b0}}, weight} : weight_i;

  function [PLASTIC_BITS:0] step(input applies, input [STEP_BITS-1:0] size);
    step = {{PLASTIC_BITS - STEP_BITS + 1{1'b0}}, size & {STEP_BITS{applies}}};
  endfunction

  wire [WINDOW_BITS:0] waited = {old, now_q} - {1'b0, stamp};
  wire [PLASTIC_BITS:0] lowered = {1'b0, weight} - step(learn_i && !stamped, loss);
  wire [PLASTIC_BITS:0] gain = step(gains_q, curve_gain);
  wire [PLASTIC_BITS-1:0] raised = $signed(gain) > $signed(room_q) ? most : weight + gain[PLASTIC_BITS-1:0];
  wire [PLASTIC_WIDTH-1:0] after_arrival = {2'b10, now_q, lowered[PLASTIC_BITS] ? {PLASTIC_BITS{1'b0}} : lowered[PLASTIC_BITS-1:0]};
  wire [PLASTIC_WIDTH-1:0] after_walk = {stamped && !old && !fired, 1'b1, stamp, raised};
  wire [WINDOW_BITS-1:0] next_age = fired ? {{WINDOW_BITS - 1{1'b0}}, 1'b1} : age == 0 ? age : age + 1'b1;

  wire walks = (fired || &now_q) && synapse_q != synapse_end;

  always @* begin
    case (state_q)
      IDLE: state_d = start_i ? LOAD : IDLE;
      READ: state_d = walks ? LOOK : KEEP;
      WRITE: state_d = READ;
      KEEP: state_d = last ? IDLE : LOAD;
      default: state_d = state_q + 1'b1;
    endcase
  end

  assign done_o = state_q == KEEP && last;

  always @(posedge clk_i) begin
    state_q   <= rst_i ? IDLE : state_d;
    arrived_q <= !rst_i && arrives;
    walked_o  <= !rst_i && walked_i;
    gains_q   <= learn_i && fired && stamped && !waited[WINDOW_BITS];
    room_q    <= {1'b0, most} - {1'b0, weight};
    if (wipe_i) now_q <= {WINDOW_BITS{1'b0}};
    else if (done_o) now_q <= now_q + 1'b1;
    if (idle) {learner_q, synapse_q} <= {{LEARNER_BITS + SYNAPSE_BITS{1'b0}}, 1'b1};  // no synapse has the number 0
    if (state_q == WRITE) synapse_q <= synapse_q + 1'b1;
    if (state_q == KEEP) {learner_q, synapse_q} <= {learner_q + 1'b1, synapse_end};
  end

  wire [LEARNER_BITS-1:0] chosen = arrives ? target_i[LEARNER_BITS-1:0] : idle ? index_i[LEARNER_BITS-1:0] : learner_q;
  wire [CURVE_BITS:0] point = {rule, state_q == READ ? next_age : waited[WINDOW_BITS-1:0]};

  dendra__core_table #(
      .WIDTH(LEARNER_WIDTH),
      .DEPTH(LEARNERS)
  ) learners (
      .clk_i        (clk_i),
      .write_i      (store_i && table_i == LEARNER_TABLE),
      .write_index_i(chosen),
      .record_i     (record_i[LEARNER_WIDTH-1:0]),
      .read_i       (1'b1),
      .read_index_i (chosen),
      .record_o     (learner)
  );

  dendra__core_table #(
      .WIDTH(RECENCY_WIDTH),
      .DEPTH(LEARNERS)
  ) recencies (
      .clk_i        (clk_i),
      .write_i      (store_i && table_i == RECENCY_TABLE || wipe_i || state_q == KEEP),
      .write_index_i(chosen),
      .record_i     (!idle ? {curve_loss, next_age} : wipe_i ? {RECENCY_WIDTH{1'b0}} : record_i[RECENCY_WIDTH-1:0]),
      .read_i       (1'b1),
      .read_index_i (chosen),
      .record_o     (recency)
  );

  dendra__core_table #(
      .WIDTH(2 * STEP_BITS),
      .DEPTH(RULES << WINDOW_BITS)
  ) curves (
      .clk_i        (clk_i),
      .write_i      (store_i && table_i == CURVE_TABLE),
      .write_index_i(index_i[CURVE_BITS-1:0]),
      .record_i     (record_i[2*STEP_BITS-1:0]),
      .read_i       (1'b1),
      .read_index_i (idle ? index_i[CURVE_BITS-1:0] : point[CURVE_BITS-1:0]),
      .record_o     ({curve_loss, curve_gain})
  );

  // A soma that fires is visited in the next tick too, so its bit here is always of this one.
  dendra__core_table #(
      .WIDTH(1),
      .DEPTH(NODES)
  ) spikes (
      .clk_i        (clk_i),
      .write_i      (decided_i || wipe_i),
      .write_index_i(node_i),
      .record_i     (fires_i && !wipe_i),
      .read_i       (!idle),
      .read_index_i (soma),
      .record_o     (fired)
  );

  wire wipes = wipe_i && wipe_half_i && {8'd0, index_i} < PLASTIC;

  dendra__core_store #(
      .WIDTH(PLASTIC_WIDTH),
      .DEPTH(PLASTIC)
  ) synapses (
      .clk_i   (clk_i),
      .enable_i(1'b1),
      .write_i (store_i && table_i == PLASTIC_TABLE || wipes || arrived_q || state_q == WRITE),
      .index_i (arrives || arrived_q ? weight_i[SYNAPSE_BITS-1:0] : idle ? index_i[SYNAPSE_BITS-1:0] : synapse_q[SYNAPSE_BITS-1:0]),
      .record_i(arrived_q ? after_arrival : !idle ? after_walk : wipe_i ? {{WINDOW_BITS + 2{1'b0}}, weight} : record_i[PLASTIC_WIDTH-1:0]),
      .record_o(synapse)
  );

  always @* begin
    record_o = {RECORD_BITS{1'b0}};
    case (table_i)
      LEARNER_TABLE: record_o[LEARNER_WIDTH-1:0] = learner;
      CURVE_TABLE: record_o[2*STEP_BITS-1:0] = {curve_loss, curve_gain};
      PLASTIC_TABLE: record_o[PLASTIC_WIDTH-1:0] = synapse;
      RECENCY_TABLE: record_o[RECENCY_WIDTH-1:0] = recency;
      default: ;
    endcase
  end

  wire unused = &{1'b0, record_i, point};

endmodule

`default_nettype wire
