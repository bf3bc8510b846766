// A LIF soma. Its potential leaks and takes the input; at the threshold it spikes and is reset, and then holds while
// it is refractory. What is left is cut to its range.

`default_nettype none

module dendra__membrane #(
    parameter               LENGTH     = 1,     // of the refractory period
    parameter               INPUT_BITS = 2,
    parameter               BITS       = 2,
    parameter        [30:0] DECAY      = 0,     // out of 2^30
    parameter signed [31:0] LOW        = -2,
    parameter signed [31:0] HIGH       = 1,
    parameter        [ 0:0] FLOORED    = 1'b0,  // a cut at LOW is no saturation
    parameter signed [31:0] THRESHOLD  = 1,     // above 0
    parameter signed [31:0] RESET      = 0,     // the potential after a spike, or with SUBTRACT what it takes off
    parameter        [ 0:0] SUBTRACT   = 1'b0,
    parameter        [ 0:0] LEAN       = 1'b0
) (
    input  wire                         clk_i,
    input  wire                         rst_i,
    input  wire                         step_i,
    input  wire                         supported_i,  // enough children are on
    input  wire signed [INPUT_BITS-1:0] input_i,
    input  wire                         saturates_i,  // the current does
    output wire                         spike_o,
    output reg signed  [      BITS-1:0] potential_o,  // after the last tick taken
    output reg                          saturated_o   // in that tick
);

  localparam WIDE = (BITS > INPUT_BITS ? BITS : INPUT_BITS) + 1;

  wire refractory, unused_was_on;
  wire signed [BITS-1:0] kept;

  dendra__monoflop #(
      .LENGTH(LENGTH)
  ) timer (
      .clk_i    (clk_i),
      .rst_i    (rst_i),
      .step_i   (step_i),
      .clear_i  (1'b0),
      .fire_i   (spike_o),
      .running_o(refractory),
      .was_on_o (unused_was_on)
  );

  dendra__leak #(
      .BITS (BITS),
      .DECAY(DECAY),
      .LEAN (LEAN)
  ) leak (
      .value_i(potential_o),
      .value_o(kept)
  );

  wire signed [WIDE-1:0] sum = {{WIDE - BITS{kept[BITS-1]}}, kept} + {{WIDE - INPUT_BITS{input_i[INPUT_BITS-1]}}, input_i};
  wire signed [WIDE-1:0] rest = SUBTRACT && spike_o ? sum - RESET[WIDE-1:0] : sum;
  wire [BITS-1:0] settled;
  wire reached, not_under, too_high, overflows;

  dendra__exceeds #(
      .BITS (WIDE),
      .LEVEL(THRESHOLD - 1),
      .LEAN (LEAN)
  ) threshold (
      .value_i  (sum),
      .exceeds_o(reached)
  );

  dendra__exceeds #(
      .BITS (WIDE),
      .LEVEL(LOW - 1),
      .LEAN (LEAN)
  ) low (
      .value_i  (sum),
      .exceeds_o(not_under)
  );

  dendra__exceeds #(
      .BITS (WIDE),
      .LEVEL(HIGH),
      .LEAN (LEAN)
  ) high (
      .value_i  (rest),
      .exceeds_o(too_high)
  );

  assign spike_o = reached && supported_i && !refractory;

  dendra__settle #(
      .BITS(BITS)
  ) rule (
      .spike_i    (spike_o),
      .subtract_i (SUBTRACT),
      .rest_i     (rest[BITS-1:0]),
      .under_i    (!not_under),
      .too_high_i (too_high),
      .reset_i    (RESET[BITS-1:0]),
      .low_i      (LOW[BITS-1:0]),
      .high_i     (HIGH[BITS-1:0]),
      .floored_i  (FLOORED),
      .potential_o(settled),
      .saturates_o(overflows)
  );

  always @(posedge clk_i) begin
    if (rst_i) begin
      potential_o <= {BITS{1'b0}};
      saturated_o <= 1'b0;
    end else if (step_i) begin
      if (!refractory) potential_o <= settled;
      saturated_o <= saturates_i || !refractory && overflows;
    end
  end

endmodule

`default_nettype wire
