// A dendritic segment: the rule by which its counter may fire its plateau monoflop.

`default_nettype none

module dendra__segment #(
    parameter LENGTH    = 1,
    parameter RETRIGGER = 1'b1,
    parameter SPREAD    = 1'b0   // it has children, in a neuron whose plateaus spread
) (
    input  wire clk_i,
    input  wire rst_i,
    input  wire step_i,
    input  wire supported_i,  // enough children are on
    input  wire held_i,       // an ancestor segment is running
    input  wire shunt_i,
    output wire armed_o,      // enough drive would fire it, if stirred
    input  wire fire_i,       // it is armed and stirred, and its drive is at the threshold
    output wire hold_o,       // held_i of its children
    output wire rise_o,       // it fires and was not running
    output wire on_o,
    output wire plateau_o     // on_o of the last tick taken
);

  wire running;

  dendra__arm rule (
      .retrigger_i(RETRIGGER),
      .spread_i   (SPREAD),
      .running_i  (running),
      .supported_i(supported_i),
      .held_i     (held_i),
      .armed_o    (armed_o)
  );

  dendra__monoflop #(
      .LENGTH(LENGTH)
  ) plateau (
      .clk_i    (clk_i),
      .rst_i    (rst_i),
      .step_i   (step_i),
      .clear_i  (shunt_i),
      .fire_i   (fire_i),
      .running_o(running),
      .was_on_o (plateau_o)
  );

  assign hold_o = held_i | running;
  assign rise_o = fire_i & ~running;
  assign on_o   = fire_i | running;

endmodule

`default_nettype wire
