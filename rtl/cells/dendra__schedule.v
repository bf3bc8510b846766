// The counters that all arbiters share: the phase, and the stage that sets the heat. The stage is one tick ahead, as the
// noise is.

`default_nettype none

module dendra__schedule #(
    parameter [         31:0] PERIOD = 1,
    parameter                 BITS   = 1,    // of the phase
    parameter [         31:0] TICKS  = 1,    // of each stage
    parameter [         31:0] STAGES = 1,
    parameter [16*STAGES-1:0] HEATS  = 256,  // that of stage 0 in the lowest bits
    parameter [          0:0] REPEAT = 1'b0
) (
    input  wire            clk_i,
    input  wire            rst_i,
    input  wire            step_i,
    output reg  [BITS-1:0] phase_o,  // of this tick
    output wire [    15:0] heat_o    // of the next tick
);

  localparam AGE_BITS = $clog2(TICKS + 1), STAGE_BITS = $clog2(STAGES + 1);
  localparam [31:0] LAST_PHASE = PERIOD - 1, LAST_AGE = TICKS - 1, LAST_STAGE = STAGES - 1;
  localparam [31:0] SECOND_AGE = 1 % TICKS, SECOND_STAGE = 1 / TICKS % STAGES;  // those of tick 1

  reg  [  AGE_BITS-1:0] age_q;
  reg  [STAGE_BITS-1:0] stage_q;
  wire                  stage_ends = age_q == LAST_AGE[AGE_BITS-1:0];

  always @(posedge clk_i) begin
    if (rst_i) begin
      phase_o <= {BITS{1'b0}};
      age_q   <= SECOND_AGE[AGE_BITS-1:0];
      stage_q <= SECOND_STAGE[STAGE_BITS-1:0];
    end else if (step_i) begin
      phase_o <= phase_o == LAST_PHASE[BITS-1:0] ? {BITS{1'b0}} : phase_o + 1'b1;
      age_q   <= stage_ends ? {AGE_BITS{1'b0}} : age_q + 1'b1;
      if (stage_ends && stage_q != LAST_STAGE[STAGE_BITS-1:0]) stage_q <= stage_q + 1'b1;
      else if (stage_ends && REPEAT) stage_q <= {STAGE_BITS{1'b0}};
    end
  end

  assign heat_o = STAGES == 1 ? HEATS[15:0] : HEATS[16*stage_q+:16];

endmodule

`default_nettype wire
