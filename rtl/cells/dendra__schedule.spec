// The phase counts the steps since a reset modulo PERIOD. The heat is that of the stage in which the next tick lies.
// twin: phase_o == LAST_PHASE => phase_o != LAST_PHASE

reg [31:0] phase, age, stage;  // of this tick
wire [31:0] next_age = age + 1 == TICKS ? 0 : age + 1;
wire [31:0] next_stage = next_age != 0 ? stage : stage + 1 < STAGES ? stage + 1 : REPEAT ? 0 : stage;

always @(posedge clk_i) begin
  if (rst_i) {phase, age, stage} <= 0;
  else if (step_i) {phase, age, stage} <= {phase + 1 == PERIOD ? 32'd0 : phase + 32'd1, next_age, next_stage};
end

wire [15:0] heat = HEATS >> 16 * next_stage;

always @* if (was_reset) begin
  assert (phase_o == phase && heat_o == heat);
  assert (phase < PERIOD && age < TICKS && stage < STAGES && age_q == next_age && stage_q == next_stage);  // the invariant
end
