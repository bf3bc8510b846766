// The xoshiro256 generator that all noise gates share. It is one tick ahead, as the gates are.

`default_nettype none

module dendra__noise (
    input  wire         clk_i,
    input  wire         rst_i,
    input  wire         step_i,
    input  wire [255:0] start_i,  // the state of tick 0
    output reg  [255:0] state_o   // the state of the next tick; word i in bits 64*i and up
);

  wire [255:0] first, next;

  dendra__xoshiro from_start (
      .state_i(start_i),
      .state_o(first)
  );

  dendra__xoshiro from_now (
      .state_i(state_o),
      .state_o(next)
  );

  always @(posedge clk_i) begin
    if (rst_i) state_o <= first;
    else if (step_i) state_o <= next;
  end

endmodule

`default_nettype wire
