// Counts the ticks in which any LIF soma saturated, and stops at its largest value.

`default_nettype none

module dendra__link_saturations #(
    parameter SOMAS = 1
) (
    input  wire             clk_i,
    input  wire             rst_i,
    input  wire             tick_i,       // saturated_i shows a new tick
    input  wire [SOMAS-1:0] saturated_i,
    output reg  [     23:0] count_o
);

  always @(posedge clk_i) begin
    if (rst_i) count_o <= 24'd0;
    else if (tick_i && |saturated_i && !(&count_o)) count_o <= count_o + 24'd1;
  end

endmodule

`default_nettype wire
