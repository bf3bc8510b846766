// The nodes of a neuron core. A pipeline adds a synapse's weight to its node's drive in each clock. Then the nodes
// that are awake get a visit, children before their parent. A node is awake while it is on or its drive is at the
// threshold. One that sleeps may be left stirred, since whatever wakes it stirs it too.

`default_nettype none

module dendra__core_nodes #(
    parameter NODES          = 32,
    parameter WEIGHT_BITS    = 2,
    parameter DRIVE_BITS     = 2,   // at least as many as a weight and a threshold
    parameter THRESHOLD_BITS = 2,
    parameter LENGTH_BITS    = 1,
    parameter CHILD_BITS     = 1,
    parameter SEGMENTS       = 0,
    parameter SPREAD         = 0,
    parameter MEMBRANES      = 0,
    parameter ARBITERS       = 0,
    parameter RECORD_BITS    = 64
) (
    input  wire                     clk_i,
    input  wire                     rst_i,
    input  wire [$clog2(NODES)-5:0] last_word_i,
    input  wire                     store_i,
    input  wire [              4:0] table_i,
    input  wire [$clog2(NODES)-1:0] index_i,
    input  wire [  RECORD_BITS-1:0] record_i,
    output reg  [  RECORD_BITS-1:0] record_o,
    input  wire                     wipe_i,
    input  wire                     odd_i,            // the tick is
    // From the synapses
    input  wire                     starts_i,
    input  wire                     ends_i,
    input  wire [$clog2(NODES)-1:0] target_i,
    input  wire [  WEIGHT_BITS-1:0] weight_i,
    input  wire                     shunt_i,
    input  wire                     kick_i,
    input  wire                     start_i,          // they are done
    output wire                     done_o,
    // To the somas that have a rule of their own, and tables beside these
    output wire                     read_o,
    output wire [$clog2(NODES)-1:0] read_index_o,
    output wire [$clog2(NODES)-1:0] write_index_o,
    output wire                     leaks_o,          // a LIF soma has its visit, until decided_i
    output wire [   DRIVE_BITS-1:0] drive_o,
    output wire [     DRIVE_BITS:0] excess_o,         // over the threshold
    output wire [$clog2(NODES)-1:0] link_o,
    output wire                     running_o,
    output wire                     armed_o,
    input  wire                     decided_i,
    input  wire                     fires_i,
    input  wire                     notable_i,
    input  wire                     restless_i,
    // What happens
    input  wire                     watch_i,
    output wire                     spike_o,
    output wire                     note_o,
    output wire [$clog2(NODES)-1:0] subject_o,        // the neuron that spikes, or the node that is watched
    input  wire                     taken_i
);

  localparam [4:0] NODE_TABLE = 7, STATE_TABLE = 8;
  localparam [1:0] SEGMENT = 1, LEAKY = 2, SAMPLING = 3;

  localparam NODE_BITS = $clog2(NODES);
  localparam NODE_WIDTH = 4 + NODE_BITS + CHILD_BITS + LENGTH_BITS + THRESHOLD_BITS;
  localparam STATE_WIDTH = 2 + CHILD_BITS + LENGTH_BITS + DRIVE_BITS;

  localparam [3:0] IDLE = 0, ADD = 1, MARK = 2, WAKE = 3, READ = 4, PICK = 5, VISIT = 6, CLIMB = 7, NOTE = 8, SPIKE = 9;
  localparam [3:0] TELL = 10, TOLD = 11, RESUME = 12;

  reg [3:0] state_q, state_d;
  reg [NODE_BITS-1:0] node_q;  // whose state is written

  wire [NODE_WIDTH-1:0] node;
  wire [THRESHOLD_BITS-1:0] threshold;
  wire [LENGTH_BITS-1:0] length;  // less 1
  wire [CHILD_BITS-1:0] need;
  wire [1:0] kind;
  wire retrigger, spreads;
  assign {threshold, length, need, link_o, spreads, retrigger, kind} = node;  // a link is to the parent, or the neuron

  wire [STATE_WIDTH-1:0] state;
  wire [LENGTH_BITS-1:0] left;  // of its monoflop, after the last visit
  wire [CHILD_BITS-1:0] children;  // that are on
  wire stirred, was_on;
  assign {drive_o, left, children, stirred, was_on} = state;

  function [DRIVE_BITS:0] excess(input [DRIVE_BITS-1:0] drive, input [THRESHOLD_BITS-1:0] level);
    excess = {drive[DRIVE_BITS-1], drive} - {{DRIVE_BITS - THRESHOLD_BITS + 1{level[THRESHOLD_BITS-1]}}, level};
  endfunction

  assign excess_o = excess(drive_o, threshold);

  // A visit

  reg climbed_q, held_q;
  wire visit = state_q == VISIT, segment = SEGMENTS > 0 && kind == SEGMENT, leaky = MEMBRANES > 0 && kind == LEAKY;
  wire sampling = ARBITERS > 0 && kind == SAMPLING;  // its arbiter reads its drive, so it never needs to wake
  wire excited = !excess_o[DRIVE_BITS] && !sampling;
  wire fires = leaky ? fires_i : armed_o && excited && (stirred || !segment);
  wire on = fires || running_o;

  assign running_o = left != 0;
  assign leaks_o   = visit && leaky;

  dendra__arm arm (
      .retrigger_i(retrigger),
      .spread_i   (SPREAD > 0 && spreads),
      .running_i  (running_o),
      .supported_i(children >= need),
      .held_i     (held_q),
      .armed_o    (armed_o)
  );

  // Only a segment that would start a plateau needs to know whether an ancestor runs.
  wire climbs = SPREAD > 0 && spreads && !climbed_q && !running_o && armed_o && excited && stirred;
  wire at_top = !segment || running_o;
  wire decided = visit && (!leaky || decided_i);
  wire settles = decided && !climbs;
  wire spikes = fires && !segment;
  wire tells = segment && (on != was_on || fires && !running_o);
  wire notes = watch_i && (leaky ? notable_i : segment && on != was_on);

  reg [NODE_BITS-1:0] link_q;
  reg spikes_q, tells_q, rises_q;
  reg [1:0] turn_q;  // what the parent's count of children gains: 1, 0 or -1

  assign spike_o   = state_q == SPIKE;
  assign note_o    = state_q == NOTE;
  assign subject_o = note_o ? node_q : link_q;

  wire ready;
  wire [NODE_BITS-1:0] member;
  wire proceeds = settles && !spikes && !tells && !notes || note_o && taken_i && !spikes_q && !tells_q ||
      spike_o && taken_i || state_q == RESUME || state_q == PICK;

  always @* begin
    case (state_q)
      IDLE: state_d = start_i ? ADD : IDLE;
      ADD: state_d = MARK;  // these four let the last synapse through to the agenda
      MARK: state_d = WAKE;
      WAKE: state_d = READ;
      READ: state_d = PICK;
      VISIT: state_d = !decided ? VISIT : climbs ? CLIMB : notes ? NOTE : spikes ? SPIKE : TELL;
      CLIMB: state_d = at_top ? VISIT : CLIMB;
      NOTE: state_d = !taken_i ? NOTE : spikes_q ? SPIKE : TELL;
      TELL: state_d = TOLD;
      TOLD: state_d = RESUME;
      default: state_d = state_q;
    endcase
    if (proceeds) state_d = ready ? VISIT : done_o ? IDLE : PICK;
  end

  // A synapse's pulse: read, add and write, then mark.

  wire pulses = starts_i || ends_i;
  wire negative = weight_i[WEIGHT_BITS-1];
  wire [DRIVE_BITS:0] weight = {{DRIVE_BITS - WEIGHT_BITS + 1{negative}}, weight_i};
  reg [DRIVE_BITS-1:0] delta_q;
  reg [THRESHOLD_BITS-1:0] threshold_q;
  reg [STATE_WIDTH-1:0] written_q;
  reg [NODE_BITS-1:0] added_node_q;
  reg adds_q, added_q, forwards_q, stirs_q, shunts_q, kicks_q, kicked_q;

  always @(posedge clk_i) begin
    state_q    <= rst_i ? IDLE : state_d;
    adds_q     <= !rst_i && pulses;
    added_q    <= !rst_i && adds_q && !sampling;
    forwards_q <= pulses && adds_q && target_i == node_q;
    delta_q    <= starts_i == ends_i ? {DRIVE_BITS{1'b0}} : starts_i ? weight[DRIVE_BITS-1:0] : -weight[DRIVE_BITS-1:0];
    stirs_q    <= starts_i && !negative || ends_i && negative || state_q == TELL && rises_q;
    shunts_q   <= starts_i && shunt_i;
    {kicks_q, kicked_q, added_node_q, threshold_q} <= {kick_i, kicks_q, node_q, threshold};

    if (pulses) node_q <= target_i;
    else if (proceeds) node_q <= member;
    else if (state_q == TELL) node_q <= link_q;
    {climbed_q, held_q} <= {state_q == CLIMB, state_q == CLIMB && segment};
    if (visit) {link_q, spikes_q, tells_q, rises_q, turn_q} <= {link_o, spikes, tells, !running_o && fires, was_on && !on, was_on != on};
  end

  // The one write of a clock serves a pulse, a visit, or a child's news.

  wire [DRIVE_BITS-1:0] old_drive;
  wire [LENGTH_BITS-1:0] old_left;
  wire [CHILD_BITS-1:0] old_children;
  wire old_stirred, old_on;
  assign {old_drive, old_left, old_children, old_stirred, old_on} = forwards_q ? written_q : state;

  wire told = SEGMENTS > 0 && state_q == TOLD;
  wire [CHILD_BITS+1:0] turn = {{CHILD_BITS{turn_q[1]}}, turn_q} & {CHILD_BITS + 2{told}};
  wire [STATE_WIDTH-1:0] written = {
    leaks_o ? {DRIVE_BITS{1'b0}} : old_drive + delta_q,
    visit && fires ? length : shunts_q ? {LENGTH_BITS{1'b0}} : visit && running_o ? left - 1'b1 : old_left,
    old_children + turn[CHILD_BITS-1:0],
    !visit && (old_stirred || stirs_q),
    visit ? on : old_on
  };

  always @(posedge clk_i) written_q <= written;

  wire hosted = state_q == IDLE && !adds_q;
  wire follows_link = visit && climbs || state_q == CLIMB && !at_top;

  assign read_o = !visit || decided;
  assign read_index_o = pulses ? target_i : state_q == IDLE ? index_i : follows_link ? link_o :
      state_q == CLIMB ? node_q : state_q == TELL ? link_q : member;
  assign write_index_o = hosted ? index_i : node_q;

  dendra__core_table #(
      .WIDTH(NODE_WIDTH),
      .DEPTH(NODES)
  ) nodes (
      .clk_i        (clk_i),
      .write_i      (store_i && table_i == NODE_TABLE),
      .write_index_i(index_i),
      .record_i     (record_i[NODE_WIDTH-1:0]),
      .read_i       (read_o),
      .read_index_i (read_index_o),
      .record_o     (node)
  );

  dendra__core_table #(
      .WIDTH(STATE_WIDTH),
      .DEPTH(NODES)
  ) states (
      .clk_i        (clk_i),
      .write_i      (store_i && table_i == STATE_TABLE || wipe_i || adds_q || settles || told),
      .write_index_i(write_index_o),
      .record_i     (!hosted ? written : wipe_i ? {STATE_WIDTH{1'b0}} : record_i[STATE_WIDTH-1:0]),
      .read_i       (read_o),
      .read_index_i (read_index_o),
      .record_o     (state)
  );

  wire [DRIVE_BITS:0] new_excess = excess(written_q[STATE_WIDTH-1-:DRIVE_BITS], threshold_q);
  wire wakes = added_q && (kicked_q || !new_excess[DRIVE_BITS]);
  wire stays = settles && (on || (leaky ? restless_i : excited));

  dendra__core_agenda #(
      .MEMBERS   (NODES),
      .PLANE_BITS(1)
  ) agenda (
      .clk_i        (clk_i),
      .rst_i        (rst_i),
      .last_word_i  (last_word_i),
      .wipe_i       (wipe_i),
      .wipe_index_i (index_i[NODE_BITS-4:0]),
      .mark_i       (wakes || stays),
      .mark_plane_i (odd_i ^ visit),
      .mark_member_i(visit ? node_q : added_node_q),
      .plane_i      (odd_i),
      .seek_i       (state_q == PICK),
      .done_o       (done_o),
      .ready_o      (ready),
      .member_o     (member),
      .take_i       (proceeds)
  );

  always @* begin
    record_o = {RECORD_BITS{1'b0}};
    if (table_i == NODE_TABLE) record_o[NODE_WIDTH-1:0] = node;
    if (table_i == STATE_TABLE) record_o[STATE_WIDTH-1:0] = state;
  end

  wire unused = &{1'b0, record_i, weight, turn, new_excess};

endmodule

`default_nettype wire
