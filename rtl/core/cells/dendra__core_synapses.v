// The synapses of a neuron core. In each tick it walks the entries of the sources that are awake, one a clock, and
// tells the nodes of each pulse that starts or runs out.
//
// A source's entries are rows, by rising delay. A row's leader has its timing and its pulse's state. It is a synapse
// itself or, with a weight of 0, a header: then its target, plus 1, is the number of synapses that follow.

`default_nettype none

module dendra__core_synapses #(
    parameter SOURCES     = 32,
    parameter ENTRIES     = 32,
    parameter NODE_BITS   = 5,
    parameter WEIGHT_BITS = 2,
    parameter DELAY       = 1,
    parameter PULSE_BITS  = 1,
    parameter TIME_BITS   = 1,   // as many, but at least 1
    parameter CHANCES     = 0,
    parameter SHUNTS      = 0,
    parameter KICKS       = 0,   // some synapses have no pulse, as their nodes forget the drive by themselves
    parameter PLASTIC     = 0,   // some have their weights in dendra__core_plasticity
    parameter RECORD_BITS = 64
) (
    input  wire                       clk_i,
    input  wire                       rst_i,
    input  wire [$clog2(SOURCES)-5:0] last_word_i,
    input  wire                       store_i,
    input  wire [                4:0] table_i,
    input  wire [               23:0] index_i,
    input  wire [    RECORD_BITS-1:0] record_i,
    output reg  [    RECORD_BITS-1:0] record_o,
    input  wire                       wipe_i,       // for two clocks at each index_i
    input  wire                       wipe_half_i,  // the second of them
    input  wire [      TIME_BITS-1:0] now_i,
    input  wire                       spike_i,      // not during a walk
    input  wire [$clog2(SOURCES)-1:0] source_i,
    input  wire                       start_i,
    output wire                       done_o,
    output reg  [               23:0] ordinal_o,
    input  wire [               15:0] draw_i,
    output reg                        starts_o,
    output reg                        ends_o,
    output reg  [      NODE_BITS-1:0] target_o,
    output reg  [    WEIGHT_BITS-1:0] weight_o,
    output reg                        shunt_o,
    output reg                        kick_o,
    output reg                        plastic_o
);

  localparam [4:0] SOURCE_TABLE = 2, ENTRY_TABLE = 3, CHANCE_TABLE = 4, SPIKE_TABLE = 5, HISTORY_TABLE = 6;

  localparam SOURCE_BITS = $clog2(SOURCES), ENTRY_BITS = $clog2(ENTRIES);
  localparam DELAY_BITS = $clog2(DELAY), CHANCE_BITS = $clog2(CHANCES + 1), PULSES = PULSE_BITS > 0 ? 1 : 0;
  localparam PLANE_BITS = PULSE_BITS > 3 ? 3 : PULSE_BITS > 0 ? PULSE_BITS : 1;

  // An entry's fields. Those of no bits are left out, and read as one bit of 0.
  localparam WEIGHT_AT = NODE_BITS, LAST_AT = WEIGHT_AT + WEIGHT_BITS, SHUNT_AT = LAST_AT + 1;
  localparam KICK_AT = SHUNT_AT + SHUNTS, PLASTIC_AT = KICK_AT + KICKS * PULSES;
  localparam DELAY_AT = PLASTIC_AT + PLASTIC, CHANCE_AT = DELAY_AT + DELAY_BITS;
  localparam PULSE_AT = CHANCE_AT + CHANCE_BITS, END_AT = PULSE_AT + PULSE_BITS, ON_AT = END_AT + PULSE_BITS;
  localparam ENTRY_WIDTH = ON_AT + PULSES;
  localparam TAP_BITS = DELAY > 1 ? DELAY_BITS : 1;
  localparam CLASS_BITS = CHANCES > 0 ? CHANCE_BITS : 1;
  localparam SOURCE_WIDTH = 1 + ENTRY_BITS + (CHANCES > 0 ? ENTRY_BITS : 0);

  localparam [3:0] IDLE = 0, PICK = 1, OPEN = 2, LEAD = 3, FOLLOW = 4, WRITE = 5, READ = 6, CLOSE = 7;
  localparam [3:0] HASH = 8, ROTATE = 9, DRAW = 10, FINISH = DELAY > 1 ? CLOSE : PICK;

  reg [3:0] state_q, state_d;
  wire idle = state_q == IDLE;

  // The source: where its entries start, and its spikes in flight.

  wire ready, spiked, marks;
  wire [SOURCE_BITS-1:0] member;
  wire [PLANE_BITS-1:0] mark_plane;
  wire [SOURCE_WIDTH-1:0] source;
  reg [SOURCE_BITS-1:0] source_q;
  wire [SOURCE_BITS-1:0] chosen = spike_i ? source_i : idle ? index_i[SOURCE_BITS-1:0] : source_q;
  wire [SOURCE_BITS-1:0] looked_up = state_q == PICK ? member : index_i[SOURCE_BITS-1:0];
  wire looks_up = idle || state_q == PICK;
  wire wired = source[0];

  dendra__core_agenda #(
      .MEMBERS   (SOURCES),
      .PLANE_BITS(PLANE_BITS)
  ) agenda (
      .clk_i        (clk_i),
      .rst_i        (rst_i),
      .last_word_i  (last_word_i),
      .wipe_i       (wipe_i),
      .wipe_index_i (index_i[SOURCE_BITS+PLANE_BITS-5:0]),
      .mark_i       (marks),
      .mark_plane_i (mark_plane),
      .mark_member_i(chosen),
      .plane_i      (now_i[PLANE_BITS-1:0]),
      .seek_i       (state_q == PICK),
      .done_o       (done_o),
      .ready_o      (ready),
      .member_o     (member),
      .take_i       (state_q == PICK)
  );

  dendra__core_table #(
      .WIDTH(SOURCE_WIDTH),
      .DEPTH(SOURCES)
  ) sources (
      .clk_i        (clk_i),
      .write_i      (store_i && table_i == SOURCE_TABLE),
      .write_index_i(index_i[SOURCE_BITS-1:0]),
      .record_i     (record_i[SOURCE_WIDTH-1:0]),
      .read_i       (looks_up),
      .read_index_i (looked_up),
      .record_o     (source)
  );

  // A bit for even ticks and one for odd ones: the source spiked in the tick before.
  wire [SOURCE_BITS:0] spike_index = idle && !spike_i && !wipe_i ? index_i[SOURCE_BITS:0] :
      {chosen, wipe_i ? wipe_half_i : now_i[0] ^ spike_i};

  dendra__core_table #(
      .WIDTH(1),
      .DEPTH(2 * SOURCES)
  ) spikes (
      .clk_i        (clk_i),
      .write_i      (store_i && table_i == SPIKE_TABLE || wipe_i || spike_i || state_q == OPEN),
      .write_index_i(spike_index),
      .record_i     (store_i ? record_i[0] : spike_i),
      .read_i       (looks_up),
      .read_index_i (idle ? index_i[SOURCE_BITS:0] : {member, now_i[0]}),
      .record_o     (spiked)
  );

  wire [DELAY-1:0] recent;  // bit k: it spiked k + 1 ticks ago
  wire in_flight;
  reg [TAP_BITS-1:0] tap_q;  // of the last leader

  generate
    if (DELAY > 1) begin : delays
      wire [DELAY-2:0] older;
      wire [DELAY-2:0] kept = recent[DELAY-2:0] & ~({DELAY - 1{1'b1}} << tap_q);

      dendra__core_table #(
          .WIDTH(DELAY - 1),
          .DEPTH(SOURCES)
      ) history (
          .clk_i        (clk_i),
          .write_i      (store_i && table_i == HISTORY_TABLE || wipe_i || state_q == CLOSE),
          .write_index_i(chosen),
          .record_i     (wipe_i ? {DELAY - 1{1'b0}} : idle ? record_i[DELAY-2:0] : kept),
          .read_i       (looks_up),
          .read_index_i (looked_up),
          .record_o     (older)
      );

      assign recent    = {older, spiked};
      assign in_flight = |kept;
    end else begin : no_delays
      wire unused_tap = &{1'b0, tap_q};
      assign recent    = spiked;
      assign in_flight = 1'b0;
    end
  endgenerate

  // The entry on show, read as a leader.

  wire [ENTRY_WIDTH-1:0] stored;
  wire [ENTRY_WIDTH:0] entry = {1'b0, stored};
  wire [NODE_BITS-1:0] target = entry[NODE_BITS-1:0];
  wire [WEIGHT_BITS-1:0] weight = entry[WEIGHT_AT+:WEIGHT_BITS];
  wire last = entry[LAST_AT];
  wire kick = KICKS > 0 && (PULSES == 0 || entry[KICK_AT]);
  wire plastic = PLASTIC > 0 && entry[PLASTIC_AT];
  wire [TAP_BITS-1:0] tap = entry[DELAY_AT+:TAP_BITS] & {TAP_BITS{DELAY > 1}};
  wire [CLASS_BITS-1:0] chance_class = entry[CHANCE_AT+:CLASS_BITS] & {CLASS_BITS{CHANCES > 0}};
  wire [TIME_BITS-1:0] pulse = entry[PULSE_AT+:TIME_BITS], end_tick = entry[END_AT+:TIME_BITS];
  wire on = entry[ON_AT];

  wire header = weight == 0;
  wire ends = on && end_tick == now_i;
  wire tries = recent[tap] && (!on || ends);
  wire draws = tries && chance_class != 0;
  wire starts = tries && chance_class == 0;
  wire due = starts || ends;

  reg [ENTRY_BITS-1:0] shown_q, leader_index_q;
  reg [NODE_BITS-1:0] followers_q;  // after this one
  reg [END_AT-1:0] leader_q;
  reg [TIME_BITS-1:0] end_tick_q;
  reg started_q, ended_q, kicks_q;
  wire [ENTRY_BITS-1:0] after = shown_q + 1'b1;
  wire [ENTRY_BITS+NODE_BITS-1:0] last_follower = {{NODE_BITS{1'b0}}, after} + {{ENTRY_BITS{1'b0}}, target};
  wire was_last = leader_q[LAST_AT];

  wire [15:0] chance;
  wire passes = draw_i < chance;

  generate
    if (CHANCES > 0) begin : noise
      dendra__core_table #(
          .WIDTH(16),
          .DEPTH(CHANCES + 1)
      ) chances (
          .clk_i        (clk_i),
          .write_i      (store_i && table_i == CHANCE_TABLE),
          .write_index_i(index_i[CLASS_BITS-1:0]),
          .record_i     (record_i[15:0]),
          .read_i       (idle || state_q == LEAD),
          .read_index_i (idle ? index_i[CLASS_BITS-1:0] : chance_class),
          .record_o     (chance)
      );

      // A source's random synapses have consecutive ordinals.
      always @(posedge clk_i) begin
        if (state_q == OPEN) begin
          ordinal_o                 <= 24'd0;
          ordinal_o[ENTRY_BITS-1:0] <= source[1+ENTRY_BITS+:ENTRY_BITS];
        end else if (state_q == LEAD && chance_class != 0) begin
          ordinal_o[ENTRY_BITS-1:0] <= ordinal_o[ENTRY_BITS-1:0] + 1'b1;
        end
      end
    end else begin : no_noise
      assign chance = 16'd0;
      always @(posedge clk_i) ordinal_o <= 24'd0;
    end
  endgenerate

  always @* begin
    case (state_q)
      IDLE: state_d = start_i ? PICK : IDLE;
      PICK: state_d = ready ? OPEN : done_o ? IDLE : PICK;
      OPEN: state_d = wired ? LEAD : PICK;
      LEAD: state_d = draws ? HASH : due && header ? FOLLOW : due && !kick ? WRITE : last ? FINISH : header || due && plastic ? READ : LEAD;
      FOLLOW: state_d = followers_q != 0 ? FOLLOW : !kicks_q ? WRITE : was_last ? FINISH : LEAD;
      HASH: state_d = CHANCES > 0 ? ROTATE : IDLE;
      ROTATE: state_d = CHANCES > 0 ? DRAW : IDLE;
      DRAW: state_d = ended_q || passes && !kicks_q ? WRITE : was_last ? FINISH : READ;
      WRITE: state_d = was_last ? FINISH : READ;
      READ: state_d = LEAD;
      default: state_d = PICK;
    endcase
  end

  wire leads = state_q == LEAD, follows = state_q == FOLLOW, passed = state_q == DRAW && passes;

  always @(posedge clk_i) begin
    state_q  <= rst_i ? IDLE : state_d;
    starts_o <= !rst_i && (leads && starts && !header || follows && started_q || passed);
    ends_o   <= !rst_i && (leads && ends && !header || follows && ended_q);
    if (state_q == PICK) source_q <= member;
    if (leads || follows) {target_o, weight_o, shunt_o, kick_o, plastic_o} <= {target, weight, SHUNTS > 0 && entry[SHUNT_AT], kick, plastic};
    if (leads) begin
      {leader_index_q, leader_q, tap_q, kicks_q} <= {shown_q, entry[END_AT-1:0], tap, kick};
      {started_q, ended_q, end_tick_q} <= {starts, ends, now_i + pulse};
    end
    if (passed) started_q <= 1'b1;
    followers_q <= leads ? target : followers_q - 1'b1;
    if (state_q == OPEN) shown_q <= source[1+:ENTRY_BITS];
    else if (state_d == LEAD || state_d == FOLLOW) shown_q <= after;
    else if (leads && header) shown_q <= last_follower[ENTRY_BITS-1:0];
  end

  // The source wakes for the next tick if it has spikes in flight, and for the end of each pulse. A pulse that
  // outlasts the planes wakes it once a lap.
  assign marks = spike_i || state_q == CLOSE && in_flight || leads && on && !ends || state_q == WRITE && started_q;
  assign mark_plane = leads ? end_tick[PLANE_BITS-1:0] : state_q == WRITE ? end_tick_q[PLANE_BITS-1:0] : now_i[PLANE_BITS-1:0] + 1'b1;

  wire [ENTRY_WIDTH-1:0] rewritten;
  wire wipes = PULSES > 0 && wipe_i && wipe_half_i && {8'd0, index_i} < ENTRIES;

  generate
    if (PULSES > 0) begin : pulses
      assign rewritten = wipe_i ? {{PULSE_BITS + 1{1'b0}}, stored[END_AT-1:0]} : {started_q, end_tick_q, leader_q};
    end else begin : no_pulses
      wire unused_leader = &{1'b0, leader_q};
      assign rewritten = record_i[ENTRY_WIDTH-1:0];
    end
  endgenerate

  wire writes = PULSES > 0 && state_q == WRITE;

  dendra__core_store #(
      .WIDTH(ENTRY_WIDTH),
      .DEPTH(ENTRIES)
  ) entries (
      .clk_i   (clk_i),
      .enable_i(1'b1),
      .write_i (store_i && table_i == ENTRY_TABLE || wipes || writes),
      .index_i (idle ? index_i[ENTRY_BITS-1:0] : state_q == OPEN ? source[1+:ENTRY_BITS] : writes ? leader_index_q : after),
      .record_i(store_i ? record_i[ENTRY_WIDTH-1:0] : rewritten),
      .record_o(stored)
  );

  always @* begin
    record_o = {RECORD_BITS{1'b0}};
    case (table_i)
      SOURCE_TABLE: record_o[SOURCE_WIDTH-1:0] = source;
      ENTRY_TABLE: record_o[ENTRY_WIDTH-1:0] = stored;
      CHANCE_TABLE: record_o[15:0] = chance;
      SPIKE_TABLE: record_o[0] = spiked;
      HISTORY_TABLE: record_o[DELAY-1:0] = recent >> 1;
      default: ;
    endcase
  end

  wire unused = &{1'b0, record_i, last_follower};

endmodule

`default_nettype wire
