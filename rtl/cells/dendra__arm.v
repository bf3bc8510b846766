// Whether a node may fire in this tick. A soma neither retriggers nor spreads.

`default_nettype none

module dendra__arm (
    input  wire retrigger_i,
    input  wire spread_i,     // it has children, in a neuron whose plateaus spread
    input  wire running_i,
    input  wire supported_i,  // enough children are on
    input  wire held_i,       // an ancestor segment is running
    output wire armed_o
);

  wire enabled = spread_i ? running_i | (supported_i & ~held_i) : supported_i;

  assign armed_o = enabled & (retrigger_i | ~running_i);

endmodule

`default_nettype wire
