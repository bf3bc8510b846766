// However the reports stall, and whatever the commands: the core gets one strobe at a time, only while it is idle, and
// no spike or step until it is loaded and restarted; its modes hold while it is busy; each spike that is taken reaches
// it, and no other; each of its events is reported once; a report stays until it is taken; every tick is told, and
// before any later news.
// twin: offers_spike && started_q && exists => offers_spike && exists

reg [27:0] last_report, last_event, last_command;
reg [23:0] last_line;
reg [1:0] last_modes;
reg was_held, was_idle, was_begun, was_asked, was_writing, took_event, took_spike, tick_ended, restarted;
reg has_moved;  // the place in the tables
reg [16:0] untold;  // ticks, up to the last report that has been on show

wire fresh = report_valid_o && !was_held;
wire tells_ticks = fresh && report_o[27:24] == STEP;
wire tells_event = fresh && (report_o[27:24] == SPIKE || report_o[27:24] == WATCHED);
wire [16:0] still_untold = untold - (tells_ticks ? report_o[15:0] : 16'd0);
wire [2:0] strobes = core_spike_o + core_step_o + restart_o + storing_i + fetching_q[0] + fetching_q[1];

always @(posedge clk_i) begin
  {last_report, last_command, last_line} <= {report_o, command_i, line};
  last_event  <= {event_watched_i ? WATCHED : SPIKE, event_index_i};
  last_modes  <= {core_watch_o, core_learn_o};
  was_held    <= !clears && report_valid_o && !report_ready_i;
  was_idle    <= rst_i || core_idle_i;
  was_begun   <= !rst_i && (core_step_o || core_restart_o);
  was_asked   <= !rst_i && !clear_i && command_valid_i && !command_ready_o;
  was_writing <= !rst_i && write_o;
  took_event  <= !clears && event_valid_i && event_ready_o;
  took_spike  <= !rst_i && !refused_o && (command_ready_o && code == SPIKE || sensed_ready_o);
  has_moved   <= rst_i || write_o || advance_o || storing_i;
  tick_ended  <= stepped_o;
  restarted   <= !rst_i && !labelled_i && (restarted || core_restart_o);
  untold      <= clears ? 17'd0 : still_untold + stepped_o;
end

always @* if (was_reset) begin
  // As the core, the tables and the host promise
  if (was_idle) assume (core_idle_i == !was_begun);
  if (event_valid_i) assume (stepping_q && !core_idle_i);
  assume (storing_i <= was_writing && labelled_i <= storing_i);
  if (was_asked) assume (command_valid_i && command_i == last_command);

  assert (strobes <= core_idle_i);
  assert (write_o + fetch_o + advance_o + has_moved <= 3'd1);
  if (core_spike_o || core_step_o) assert (restarted);
  if (!was_idle) assert ({core_watch_o, core_learn_o} == last_modes);
  assert (core_spike_o == took_spike);
  if (core_spike_o) assert (core_input_o == last_line);
  assert (tells_event == took_event);
  if (took_event) assert (report_o == last_event);
  if (was_held) assert (report_valid_o && report_o == last_report);
  if (fresh && !tells_ticks) assert (untold <= tick_ended);
  assert (command_ready_o <= command_valid_i && sensed_ready_o <= sensed_valid_i && tick_taken_o <= tick_due_i);

  // Invariants
  assert (restarted == started_q && behind_q == (elapsed_q != 16'd0));
  if (fetching_q != 2'd0) assert (can_tell && !stepping_q);
  if (core_spike_o || core_step_o || restart_o || storing_i) assert (!stepping_q);
  assert (still_untold == elapsed_q && elapsed_q <= (core_step_o || stepping_q ? 16'h8000 : 16'h8001));
end
