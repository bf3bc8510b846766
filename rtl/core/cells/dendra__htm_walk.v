// The order in which an HTM core visits its lines, cells and segments, and what it does at each.
// Each state takes one clock, after waiting for the synapses if they are busy.

`default_nettype none

module dendra__htm_walk #(
    parameter COLUMNS      = 1,
    parameter FEEDBACK     = 0,
    parameter CELLS        = 1,
    parameter BASAL        = 1,
    parameter APICAL       = 0,
    parameter LINE_BITS    = 1,
    parameter CELL_BITS    = 1,
    parameter SLOT_BITS    = 1,
    parameter SEGMENT_BITS = 1
) (
    input  wire                    clk_i,
    input  wire                    rst_i,
    output wire                    idle_o,
    input  wire                    step_i,
    input  wire                    restart_i,
    input  wire                    learn_i,           // this step learns
    input  wire                    hold_i,            // an event waits
    input  wire                    busy_i,            // the synapses are
    // What is so at the present position.
    input  wire                    active_i,          // the line has input
    input  wire                    living_i,          // the column has a living cell
    input  wire                    predicted_i,       // and a predicted one
    input  wire                    responds_i,        // the cell fires on input
    input  wire                    alive_i,
    input  wire                    ripe_i,            // the segment has a connected synapse
    input  wire                    plateau_i,
    input  wire                    winners_i,         // the last tick left cells to learn from
    input  wire                    feedback_i,        // and feedback
    input  wire [   CELL_BITS-1:0] best_cell_i,
    input  wire [   SLOT_BITS-1:0] best_slot_i,
    input  wire                    wanting_i,         // the segment has room for a synapse, and need of one
    input  wire                    known_i,           // it has the one on offer
    input  wire                    teacher_i,         // the line at the cursor fired
    // The position.
    output reg  [   LINE_BITS-1:0] line_o,
    output reg  [   LINE_BITS-1:0] next_line_o,
    output reg  [   CELL_BITS-1:0] cell_o,
    output reg  [   SLOT_BITS-1:0] slot_o,
    output reg  [SEGMENT_BITS-1:0] segment_o,
    output reg  [SEGMENT_BITS-1:0] next_segment_o,
    output reg  [   LINE_BITS-1:0] cursor_o,          // the line that a growing segment looks at
    output wire [   LINE_BITS-1:0] next_cursor_o,
    output wire                    apical_o,
    output wire                    last_of_column_o,
    // What is done there in this clock.
    output wire                    seeding_o,
    output wire                    wiping_line_o,
    output wire                    wiping_segment_o,
    output wire                    opening_o,         // a column starts to learn
    output wire                    contest_o,         // segments start to compete
    output wire                    rating_o,          // this one does
    output wire                    choosing_o,        // the best is known
    output wire                    seeking_o,
    output wire                    taught_o,          // the segment's synapses are final
    output reg                     punishing_o,       // the column was predicted wrongly; a level
    output wire                    firing_o,
    output wire                    emitting_o,
    output wire                    settling_o,        // the segment's plateau is decided
    output wire                    counted_o,         // by a scan
    output wire                    scan_o,
    output wire                    adapt_o,
    output wire                    grow_o
);

  localparam [3:0]
      IDLE = 0, SEED = 1, WIPE_LINES = 2, WIPE_SEGMENTS = 3,
      SELECT  = 4,   // has this column anything to learn?
      SURVEY  = 5,   // scan this segment, if it competes
      RATE    = 6,
      CHOOSE  = 7,   // go to the best, and adapt it
      BLAME   = 8,   // adapt this segment, if it predicted
      ADAPTED = 9,
      OFFER   = 10,  // after a scan: grow the synapse on offer, and go on if more are wanted
      SEEK    = 11,  // the next line that fired
      LEAVE   = 12,
      FIRE    = 13,
      EMIT    = 14,  // this cell's spike
      PREDICT = 15;

  localparam LINES = COLUMNS + FEEDBACK, SLOTS = BASAL + APICAL;
  localparam [LINE_BITS-1:0] FIRST_LINE = 0, FIRST_FEEDBACK = COLUMNS[LINE_BITS-1:0];

  reg [3:0] state_q, state_d;
  reg [CELL_BITS-1:0] cell_d;
  reg [SLOT_BITS-1:0] slot_d;
  reg [LINE_BITS-1:0] partner_q;  // the feedback line from which this column's apical segments seek
  reg offered_q, round_q;  // a teacher is on offer; the cursor has come round
  reg scanned_q;  // in PREDICT: this segment's scan has started

  function [31:0] of_line(input [LINE_BITS-1:0] line);
    of_line = {{32 - LINE_BITS{1'b0}}, line};
  endfunction

  // The line after one, going round the columns or the feedback.
  function [LINE_BITS-1:0] following(input [LINE_BITS-1:0] line);
    following = of_line(line) == COLUMNS - 1 ? FIRST_LINE : of_line(line) == LINES - 1 ? FIRST_FEEDBACK : line + 1'b1;
  endfunction

  wire [31:0] slot = {{32 - SLOT_BITS{1'b0}}, slot_o};
  wire last_line = of_line(line_o) == LINES - 1, last_column = of_line(line_o) == COLUMNS - 1;
  wire last_cell = {{32 - CELL_BITS{1'b0}}, cell_o} == CELLS - 1;
  wire last_basal = slot == BASAL - 1, last_slot = slot == SLOTS - 1;
  wire [LINE_BITS-1:0] origin = apical_o ? partner_q : line_o;

  assign apical_o = APICAL > 0 && slot >= BASAL;
  assign last_of_column_o = last_cell && last_slot;

  wire selecting = state_q == SELECT, surveying = state_q == SURVEY, blaming = state_q == BLAME;
  wire adapted = state_q == ADAPTED && !busy_i, offering = state_q == OFFER && !busy_i;
  wire predicting = state_q == PREDICT && !busy_i && !hold_i;
  wire competes = apical_o || responds_i;
  wire teachable = apical_o || winners_i;
  wire wrong = plateau_i && alive_i;
  wire growing = offering && !punishing_o && wanting_i;
  wire found = seeking_o && (teacher_i || cursor_o == origin);
  wire counting = predicting && !scanned_q && ripe_i && alive_i;
  wire zone_done = choosing_o && !teachable || taught_o && !punishing_o;
  wire turning_apical = APICAL > 0 && zone_done && !apical_o && feedback_i;
  wire leaving = state_q == LEAVE || selecting && !(active_i ? living_i : predicted_i);
  wire emits = firing_o && active_i && of_line(line_o) < COLUMNS && living_i;

  assign idle_o = state_q == IDLE;
  assign seeding_o = state_q == SEED;
  assign wiping_line_o = state_q == WIPE_LINES;
  assign wiping_segment_o = state_q == WIPE_SEGMENTS;
  assign opening_o = selecting && active_i && living_i;
  assign contest_o = selecting || turning_apical;
  assign rating_o = state_q == RATE && !busy_i;
  assign choosing_o = state_q == CHOOSE;
  assign seeking_o = state_q == SEEK;
  assign taught_o = offering && (!growing || round_q);
  assign firing_o = state_q == FIRE && !hold_i;
  assign emitting_o = state_q == EMIT && !hold_i;
  assign settling_o = predicting && !counting;
  assign counted_o = scanned_q;
  assign scan_o = surveying && competes || adapted || found || counting;
  assign adapt_o = choosing_o && teachable || blaming && wrong;
  assign grow_o = growing && offered_q && !known_i;
  assign next_cursor_o = adapted ? origin : growing || seeking_o && !found ? following(cursor_o) : cursor_o;

  // The ways to move on.
  wire past_rival = surveying && !competes || rating_o;
  wire past_blamed = blaming && !wrong || taught_o && punishing_o;
  wire past_segment = wiping_segment_o || settling_o;
  wire past_line = wiping_line_o || firing_o && !emits || emitting_o && last_cell;
  wire last_rival = apical_o ? last_slot : last_basal && last_cell;

  always @* begin
    {state_d, next_line_o, cell_d, slot_d} = {state_q, line_o, cell_o, slot_o};
    case (state_q)
      IDLE: state_d = restart_i ? SEED : !step_i ? IDLE : learn_i ? SELECT : FIRE;
      SEED: state_d = WIPE_LINES;
      SELECT: state_d = active_i ? SURVEY : BLAME;
      SURVEY: state_d = RATE;
      CHOOSE: {state_d, cell_d, slot_d} = {ADAPTED, best_cell_i, best_slot_i};
      BLAME: state_d = ADAPTED;
      ADAPTED: if (adapted) state_d = OFFER;
      OFFER: if (offering) state_d = SEEK;
      SEEK: if (found) state_d = OFFER;
      FIRE: if (firing_o) state_d = EMIT;
      default: ;
    endcase
    if (past_rival || past_blamed) begin
      if (last_rival) state_d = past_rival ? CHOOSE : LEAVE;
      else if (last_basal) {state_d, cell_d, slot_d} = {past_rival ? SURVEY : BLAME, cell_o + 1'b1, {SLOT_BITS{1'b0}}};
      else {state_d, slot_d} = {past_rival ? SURVEY : BLAME, slot_o + 1'b1};
    end
    if (zone_done) state_d = LEAVE;
    if (turning_apical) {state_d, slot_d} = {SURVEY, BASAL[SLOT_BITS-1:0]};
    if (leaving) begin
      {state_d, next_line_o} = last_column ? {FIRE, FIRST_LINE} : {SELECT, line_o + 1'b1};
      {cell_d, slot_d} = {CELL_BITS + SLOT_BITS{1'b0}};
    end
    if (emitting_o) cell_d = last_cell ? {CELL_BITS{1'b0}} : cell_o + 1'b1;
    if (past_line) begin
      next_line_o = last_line ? FIRST_LINE : line_o + 1'b1;
      if (wiping_line_o) state_d = last_line ? WIPE_SEGMENTS : WIPE_LINES;
      else state_d = last_line ? PREDICT : FIRE;
    end
    if (past_segment) begin
      slot_d = last_slot ? {SLOT_BITS{1'b0}} : slot_o + 1'b1;
      if (last_slot) cell_d = last_cell ? {CELL_BITS{1'b0}} : cell_o + 1'b1;
      if (last_of_column_o) {state_d, next_line_o} = last_column ? {IDLE, FIRST_LINE} : {state_q, line_o + 1'b1};
    end
  end

  // The segment's number is kept beside the position, so that no arithmetic follows a decision.
  wire [31:0] column_start = of_line(line_o) * (CELLS * SLOTS);
  wire [31:0] winner_start = column_start + {{32 - CELL_BITS{1'b0}}, best_cell_i} * SLOTS;
  wire [31:0] chosen = winner_start + {{32 - SLOT_BITS{1'b0}}, best_slot_i}, first_apical = winner_start + BASAL;
  wire [31:0] onward = {{32 - SEGMENT_BITS{1'b0}}, segment_o} + (last_basal && state_q != PREDICT && !wiping_segment_o ? 1 + APICAL : 1);
  wire unused = &{column_start, chosen, first_apical, onward};

  always @* begin
    next_segment_o = past_rival || past_blamed || past_segment ? onward[SEGMENT_BITS-1:0] : segment_o;
    if (choosing_o) next_segment_o = chosen[SEGMENT_BITS-1:0];
    if (turning_apical) next_segment_o = first_apical[SEGMENT_BITS-1:0];
    if (selecting) next_segment_o = column_start[SEGMENT_BITS-1:0];
    if (state_q == FIRE || seeding_o) next_segment_o = {SEGMENT_BITS{1'b0}};
  end

  always @(posedge clk_i) begin
    {state_q, line_o, cell_o, slot_o} <= {state_d, next_line_o, cell_d, slot_d};
    {segment_o, cursor_o} <= {next_segment_o, next_cursor_o};
    if (selecting) punishing_o <= !active_i;
    if (idle_o) partner_q <= FIRST_FEEDBACK;
    if (leaving) partner_q <= following(partner_q);
    if (adapted) {offered_q, round_q} <= 2'b00;
    if (seeking_o) {offered_q, round_q} <= {teacher_i, cursor_o == origin};
    if (counting) scanned_q <= 1'b1;
    if (idle_o || past_segment) scanned_q <= 1'b0;
    if (rst_i) {state_q, line_o, cell_o, slot_o} <= {IDLE, {LINE_BITS + CELL_BITS + SLOT_BITS{1'b0}}};
  end

endmodule

`default_nettype wire
