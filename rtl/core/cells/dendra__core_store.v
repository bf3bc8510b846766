// A large table of a core, in RAM with a single port. Replace this file to use a macro.
// What it shows after a write is never used.

`default_nettype none

module dendra__core_store #(
    parameter WIDTH = 1,
    parameter DEPTH = 2
) (
    input  wire                     clk_i,
    input  wire                     enable_i,  // low: no write, and record_o holds
    input  wire                     write_i,
    input  wire [$clog2(DEPTH)-1:0] index_i,
    input  wire [        WIDTH-1:0] record_i,
    output reg  [        WIDTH-1:0] record_o
);

  reg [WIDTH-1:0] records_q[0:DEPTH-1];

  always @(posedge clk_i) begin
    if (enable_i) begin
      if (write_i) records_q[index_i] <= record_i;
      else record_o <= records_q[index_i];
    end
  end

endmodule

`default_nettype wire
