// Makes exactly ticks_i ticks in ticks_i + rewind_i clocks, as evenly as whole clocks allow. Up to 15 ticks wait to
// be taken.

`default_nettype none

module dendra__link_divider #(
    parameter        BITS  = 4,
    parameter [63:0] START = 64'd0  // the wait for the first tick
) (
    input  wire            clk_i,
    input  wire            rst_i,
    input  wire [BITS-1:0] ticks_i,
    input  wire [BITS-1:0] rewind_i,
    output wire            due_o,
    input  wire            take_i,
    output wire            missed_o   // a tick finds no room to wait
);

  reg  [BITS:0] left_q;  // signed, in units of 1 / ticks_i clocks
  reg  [   3:0] owed_q;
  wire          ticks = left_q[BITS];

  assign due_o    = owed_q != 4'd0;
  assign missed_o = ticks && !take_i && &owed_q;

  always @(posedge clk_i) begin
    if (rst_i) begin
      left_q <= START[BITS:0];
      owed_q <= 4'd0;
    end else begin
      left_q <= left_q + (ticks ? {1'b0, rewind_i} : ~{1'b0, ticks_i}) + {{BITS{1'b0}}, !ticks};
      if (ticks != take_i && !missed_o) owed_q <= owed_q + {{3{take_i}}, 1'b1};
    end
  end

endmodule

`default_nettype wire
