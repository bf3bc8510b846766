// HTM sequence memory that learns on the chip. A step makes three passes: over the columns, to learn; over the lines,
// to fire; and over the segments, to predict. The lines are the columns and then the feedback inputs.
// The tables are read at the walk's next position, so that they show the records of its present one.

`default_nettype none

module dendra__htm_core #(
    parameter COLUMNS        = 1,
    parameter FIRST_COLUMN   = 0,  // among the inputs
    parameter FEEDBACK       = 0,
    parameter FIRST_FEEDBACK = 0,
    parameter CELLS          = 1,  // in a column
    parameter BASAL          = 1,  // segments on a cell
    parameter APICAL         = 0,
    parameter SYNAPSES       = 1,  // on a segment
    parameter RECORD_BITS    = 44
) (
    input  wire                   clk_i,
    input  wire                   rst_i,
    output wire                   idle_o,
    input  wire                   spike_i,
    input  wire [           23:0] input_i,
    input  wire                   step_i,
    input  wire                   restart_i,
    input  wire                   store_i,
    input  wire                   fetch_i,
    input  wire [            4:0] table_i,
    input  wire [           23:0] index_i,
    input  wire [RECORD_BITS-1:0] record_i,
    output reg  [RECORD_BITS-1:0] record_o,
    input  wire                   watch_i,
    input  wire                   learn_i,
    output reg                    event_valid_o,
    output reg                    event_watched_o,
    output reg  [           23:0] event_index_o,
    input  wire                   event_ready_i
);

  function integer index_bits(input integer count);
    index_bits = count > 1 ? $clog2(count) : 1;
  endfunction

  localparam LINES = COLUMNS + FEEDBACK, SLOTS = BASAL + APICAL, SEGMENTS = COLUMNS * CELLS * SLOTS;
  localparam LINE_BITS = index_bits(LINES), CELL_BITS = index_bits(CELLS), SLOT_BITS = index_bits(SLOTS);
  localparam SEGMENT_BITS = index_bits(SEGMENTS), OUTPUT_BITS = $clog2(COLUMNS * CELLS + 1);
  localparam COUNT_BITS = $clog2(SYNAPSES + 1), TEACHER_BITS = $clog2(LINES + 1);
  localparam SYNAPSE_BITS = LINE_BITS + CELL_BITS + 8, SETTING_BITS = 40 + 4 * COUNT_BITS, REGISTER_BITS = 32 + 2 * TEACHER_BITS;
  localparam SEED_TABLE = 0, SETTINGS_TABLE = 1, COLUMN_TABLE = 2, SEGMENT_TABLE = 3, SYNAPSE_TABLE = 4;
  localparam LINE_TABLE = 5, PREDICTION_TABLE = 6, PLATEAU_TABLE = 7, REGISTER_TABLE = 8;
  localparam [CELLS-1:0] NO_CELLS = 0, FIRST_CELL = 1;
  localparam [10:0] OLDEST = 2046;

  // Where the walk is, and what it does there.
  wire resting, seeding, wiping_line, wiping_segment, opening, rating, choosing, taught, punishing, firing, emitting, settling, counted;
  wire scan, adapt, grow, contest, apical, last_of_column, seeking, busy, matched;
  wire [LINE_BITS-1:0] line_q, line_d, cursor_q, cursor_d, source_line;
  wire [CELL_BITS-1:0] cell_q, best_cell;
  wire [SLOT_BITS-1:0] slot_q, best_slot;
  wire [SEGMENT_BITS-1:0] segment_q, segment_d;
  wire [CELLS-1:0] this_cell = FIRST_CELL << cell_q;
  wire at_column = {{32 - LINE_BITS{1'b0}}, line_q} < COLUMNS;

  // What the tables hold there.
  wire [15:0] seed;
  wire [CELLS-1:0] alive, shown, prediction, line_fired;
  wire [OUTPUT_BITS-1:0] first_output;
  wire [CELL_BITS-1:0] line_winner, winner;
  wire [10:0] age;
  wire active, ripe, plateau;

  reg [7:0] initial_q, connected_q, increment_q, decrement_q, punishment_q;
  reg [COUNT_BITS-1:0] basal_threshold_q, basal_match_q, apical_threshold_q, apical_match_q;
  reg [31:0] ties_q;
  reg [TEACHER_BITS-1:0] winners_q, feedback_q;  // how many lines of each kind fired while it learned
  reg proximal_q;  // some column has input

  // Firing.
  wire [CELLS-1:0] predicted = prediction & alive;
  wire burst = predicted == NO_CELLS;
  wire [CELLS-1:0] responding = burst ? alive : predicted;
  wire [CELLS-1:0] fired = !firing || !active ? NO_CELLS : at_column ? responding : FIRST_CELL;
  reg [CELLS-1:0] responding_q;
  reg [OUTPUT_BITS-1:0] output_q;
  wire responds = |(responding_q & this_cell), is_shown = |(shown & this_cell);

  // Predicting.
  wire [COUNT_BITS-1:0] heard, drive;
  wire on = counted && drive >= (apical ? apical_threshold_q : basal_threshold_q);
  reg [CELLS-1:0] basal_cells_q, apical_cells_q;  // of this column, those with a plateau so far
  wire [CELLS-1:0] basal_cells = basal_cells_q | (on && !apical ? this_cell : NO_CELLS);
  wire [CELLS-1:0] apical_cells = apical_cells_q | (on && apical ? this_cell : NO_CELLS);
  wire [CELLS-1:0] both = basal_cells & apical_cells;

  // An event is offered in the clock after the one that makes it, and the walk holds until it is taken.
  wire stalled = event_valid_o && !event_ready_i;
  assign idle_o = resting && !event_valid_o;

  always @(posedge clk_i) begin
    if (!stalled) begin
      event_valid_o   <= emitting && responds && is_shown || settling && watch_i && on != plateau;
      event_watched_o <= !emitting;
      event_index_o   <= emitting ? {{24 - OUTPUT_BITS{1'b0}}, output_q} : {{24 - SEGMENT_BITS{1'b0}}, segment_q};
    end
    if (rst_i) event_valid_o <= 1'b0;
  end

  // Learning.
  reg [LINE_BITS+CELL_BITS-1:0] offer_q;
  wire free, known, now_ripe;
  reg [TEACHER_BITS-1:0] teachers_q;  // these three lag by a clock, long before they are needed
  reg any_winner_q, any_feedback_q;
  wire wanting = free && {{32 - COUNT_BITS{1'b0}}, heard} < {{32 - TEACHER_BITS{1'b0}}, teachers_q};
  wire ageing = rating && (burst || apical) && age < OLDEST;
  localparam [8:0] ERASE = -9'd255;

  function [31:0] xorshift(input [31:0] state);
    reg [31:0] x;
    begin
      x = state ^ state << 13;
      x = x ^ x >> 17;
      xorshift = x ^ x << 5;
    end
  endfunction

  wire [31:0] input_column = {8'd0, input_i} - FIRST_COLUMN, input_feedback = {8'd0, input_i} - FIRST_FEEDBACK;
  wire is_proximal = input_column < COLUMNS;
  wire is_feedback = FEEDBACK > 0 && input_feedback < (FEEDBACK > 0 ? FEEDBACK : 1);
  wire [LINE_BITS-1:0] input_line = is_proximal ? input_column[LINE_BITS-1:0] : input_feedback[LINE_BITS-1:0] + COLUMNS[LINE_BITS-1:0];

  wire [SETTING_BITS-1:0] settings = {
    apical_match_q, apical_threshold_q, basal_match_q, basal_threshold_q, punishment_q, decrement_q, increment_q, connected_q, initial_q
  };
  wire counting = firing && learn_i && fired != NO_CELLS;
  wire recounting = firing && line_q == {LINE_BITS{1'b0}};
  localparam [TEACHER_BITS-1:0] NONE = 0, ONE = 1;

  always @(posedge clk_i) begin
    if (store_i && table_i == SETTINGS_TABLE) begin
      {apical_match_q, apical_threshold_q, basal_match_q, basal_threshold_q, punishment_q, decrement_q, increment_q, connected_q, initial_q} <=
          record_i[SETTING_BITS-1:0];
    end
    if (store_i && table_i == REGISTER_TABLE) {feedback_q, winners_q, ties_q} <= record_i[REGISTER_BITS-1:0];
    if (seeding) {feedback_q, winners_q, ties_q[15:0]} <= {NONE, NONE, seed | 16'd1};
    if (wiping_line) ties_q[31:16] <= seed;
    if (opening) ties_q <= xorshift(ties_q);
    if (opening || firing) responding_q <= responding;
    if (firing) begin
      winners_q  <= (recounting ? NONE : winners_q) + (counting && at_column ? ONE : NONE);
      feedback_q <= (recounting ? NONE : feedback_q) + (counting && !at_column ? ONE : NONE);
      output_q   <= first_output;
    end
    if (emitting && is_shown) output_q <= output_q + 1'b1;
    if (seeding || firing) proximal_q <= 1'b0;
    if (spike_i && is_proximal) proximal_q <= 1'b1;
    {teachers_q, any_winner_q, any_feedback_q} <= {apical ? feedback_q : winners_q, winners_q != NONE, feedback_q != NONE};
    if (seeking) offer_q <= {cursor_q, line_winner};
    if (settling) {basal_cells_q, apical_cells_q} <= {basal_cells, apical_cells};
    if (firing || settling && last_of_column) {basal_cells_q, apical_cells_q} <= {NO_CELLS, NO_CELLS};
  end

  dendra__htm_walk #(
      .COLUMNS(COLUMNS), .FEEDBACK(FEEDBACK), .CELLS(CELLS), .BASAL(BASAL), .APICAL(APICAL),
      .LINE_BITS(LINE_BITS), .CELL_BITS(CELL_BITS), .SLOT_BITS(SLOT_BITS), .SEGMENT_BITS(SEGMENT_BITS)
  ) walk (
      .clk_i(clk_i), .rst_i(rst_i), .idle_o(resting), .step_i(step_i), .restart_i(restart_i),
      .learn_i(learn_i && proximal_q), .hold_i(stalled), .busy_i(busy),
      .active_i(active), .living_i(alive != NO_CELLS), .predicted_i(!burst),
      .responds_i(responds), .alive_i(|(alive & this_cell)), .ripe_i(ripe), .plateau_i(plateau),
      .winners_i(any_winner_q), .feedback_i(any_feedback_q), .best_cell_i(best_cell), .best_slot_i(best_slot),
      .wanting_i(wanting), .known_i(known), .teacher_i(line_fired != NO_CELLS),
      .line_o(line_q), .next_line_o(line_d), .cell_o(cell_q), .slot_o(slot_q), .segment_o(segment_q), .next_segment_o(segment_d),
      .cursor_o(cursor_q), .next_cursor_o(cursor_d), .apical_o(apical), .last_of_column_o(last_of_column),
      .seeding_o(seeding), .wiping_line_o(wiping_line), .wiping_segment_o(wiping_segment),
      .opening_o(opening), .contest_o(contest), .rating_o(rating), .choosing_o(choosing), .seeking_o(seeking),
      .taught_o(taught), .punishing_o(punishing), .firing_o(firing), .emitting_o(emitting), .settling_o(settling), .counted_o(counted),
      .scan_o(scan), .adapt_o(adapt), .grow_o(grow)
  );

  dendra__htm_choice #(
      .CELL_BITS(CELL_BITS), .SLOT_BITS(SLOT_BITS), .COUNT_BITS(COUNT_BITS)
  ) choice (
      .clk_i(clk_i), .open_i(contest), .shuffle_i(ties_q[CELL_BITS-1:0]), .match_i(apical ? apical_match_q : basal_match_q),
      .enter_i(rating), .cell_i(cell_q), .slot_i(slot_q), .plateau_i(plateau), .heard_i(heard), .age_i(age),
      .cell_o(best_cell), .slot_o(best_slot), .matched_o(matched)
  );

  wire [SYNAPSE_BITS-1:0] synapse;

  dendra__htm_synapses #(
      .SEGMENTS(SEGMENTS), .SYNAPSES(SYNAPSES), .CELLS(CELLS),
      .SEGMENT_BITS(SEGMENT_BITS), .LINE_BITS(LINE_BITS), .CELL_BITS(CELL_BITS), .COUNT_BITS(COUNT_BITS)
  ) synapses (
      .clk_i(clk_i), .rst_i(rst_i), .store_i(store_i && table_i == SYNAPSE_TABLE), .fetch_i(fetch_i && table_i == SYNAPSE_TABLE),
      .index_i(index_i), .record_i(record_i[SYNAPSE_BITS-1:0]), .record_o(synapse),
      .scan_i(scan), .adapt_i(adapt), .grow_i(grow), .busy_o(busy), .segment_i(segment_q), .offer_i(offer_q),
      .initial_i(initial_q), .connected_i(connected_q),
      .if_heard_i (punishing ? -{1'b0, punishment_q} : matched ? {1'b0, increment_q} : ERASE),
      .if_silent_i(punishing ? 9'd0 : matched ? -{1'b0, decrement_q} : ERASE),
      .line_o(source_line), .fired_i(line_fired),
      .heard_o(heard), .drive_o(drive), .free_o(free), .known_o(known), .ripe_o(now_ripe)
  );

  // The input for the next step, and the winners that learning leaves for firing.
  dendra__core_table #(
      .WIDTH(1 + CELL_BITS), .DEPTH(LINES > 1 ? LINES : 2)
  ) pending (
      .clk_i(clk_i),
      .write_i(spike_i && (is_proximal || is_feedback) || choosing || firing || wiping_line), .write_index_i(spike_i ? input_line : line_q),
      .record_i({spike_i || choosing, choosing ? best_cell : {CELL_BITS{1'b0}}}),
      .read_i(1'b1), .read_index_i(line_d), .record_o({active, winner})
  );

  wire [RECORD_BITS-1:0] of_seed, of_columns, of_segments, of_lines, of_predictions, of_plateaus;

  always @* begin
    record_o = of_seed | of_columns | of_segments | of_lines | of_predictions | of_plateaus;
    if (table_i == SETTINGS_TABLE) record_o[SETTING_BITS-1:0] = settings;
    if (table_i == SYNAPSE_TABLE) record_o[SYNAPSE_BITS-1:0] = synapse;
    if (table_i == REGISTER_TABLE) record_o[REGISTER_BITS-1:0] = {feedback_q, winners_q, ties_q};
  end

  dendra__htm_table #(
      .NUMBER(SEED_TABLE), .WIDTH(16), .DEPTH(16), .INDEX_BITS(4), .RECORD_BITS(RECORD_BITS)
  ) seeds (
      .clk_i(clk_i), .store_i(store_i), .fetch_i(fetch_i), .table_i(table_i), .index_i(index_i), .record_i(record_i), .fetched_o(of_seed),
      .write_i(1'b0), .write_index_i(4'd0), .written_i(16'd0),
      .read_index_i({3'd0, !idle_o}), .record_o(seed)
  );

  dendra__htm_table #(
      .NUMBER(COLUMN_TABLE), .WIDTH(OUTPUT_BITS + 2 * CELLS), .DEPTH(COLUMNS), .INDEX_BITS(LINE_BITS), .RECORD_BITS(RECORD_BITS)
  ) columns (
      .clk_i(clk_i), .store_i(store_i), .fetch_i(fetch_i), .table_i(table_i), .index_i(index_i), .record_i(record_i), .fetched_o(of_columns),
      .write_i(1'b0), .write_index_i(line_q), .written_i(record_i[OUTPUT_BITS+2*CELLS-1:0]),
      .read_index_i(line_d), .record_o({first_output, shown, alive})
  );

  dendra__htm_table #(
      .NUMBER(SEGMENT_TABLE), .WIDTH(12), .DEPTH(SEGMENTS), .INDEX_BITS(SEGMENT_BITS), .RECORD_BITS(RECORD_BITS)
  ) segments (
      .clk_i(clk_i), .store_i(store_i), .fetch_i(fetch_i), .table_i(table_i), .index_i(index_i), .record_i(record_i), .fetched_o(of_segments),
      .write_i(ageing || taught), .write_index_i(segment_q), .written_i(rating ? {ripe, age + 11'd1} : {now_ripe, punishing ? age : 11'd0}),
      .read_index_i(segment_d), .record_o({ripe, age})
  );

  dendra__htm_table #(
      .NUMBER(LINE_TABLE), .WIDTH(CELL_BITS + CELLS), .DEPTH(LINES), .INDEX_BITS(LINE_BITS), .RECORD_BITS(RECORD_BITS)
  ) lines (
      .clk_i(clk_i), .store_i(store_i), .fetch_i(fetch_i), .table_i(table_i), .index_i(index_i), .record_i(record_i), .fetched_o(of_lines),
      .write_i(firing || wiping_line), .write_index_i(line_q), .written_i({firing ? winner : {CELL_BITS{1'b0}}, fired}),
      .read_index_i(busy ? source_line : cursor_d), .record_o({line_winner, line_fired})
  );

  dendra__htm_table #(
      .NUMBER(PREDICTION_TABLE), .WIDTH(CELLS), .DEPTH(COLUMNS), .INDEX_BITS(LINE_BITS), .RECORD_BITS(RECORD_BITS)
  ) predictions (
      .clk_i(clk_i), .store_i(store_i), .fetch_i(fetch_i), .table_i(table_i), .index_i(index_i), .record_i(record_i), .fetched_o(of_predictions),
      .write_i(settling && last_of_column || wiping_segment), .write_index_i(line_q),
      .written_i(wiping_segment ? NO_CELLS : both != NO_CELLS ? both : basal_cells),
      .read_index_i(line_d), .record_o(prediction)
  );

  dendra__htm_table #(
      .NUMBER(PLATEAU_TABLE), .WIDTH(1), .DEPTH(SEGMENTS), .INDEX_BITS(SEGMENT_BITS), .RECORD_BITS(RECORD_BITS)
  ) plateaus (
      .clk_i(clk_i), .store_i(store_i), .fetch_i(fetch_i), .table_i(table_i), .index_i(index_i), .record_i(record_i), .fetched_o(of_plateaus),
      .write_i(settling || wiping_segment), .write_index_i(segment_q), .written_i(on),
      .read_index_i(segment_d), .record_o(plateau)
  );

endmodule

`default_nettype wire
