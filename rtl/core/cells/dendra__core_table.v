// A table of a core, in RAM with one write port and one registered read port. Replace this file to use a macro.
// What is read while it is written is never used.

`default_nettype none

module dendra__core_table #(
    parameter WIDTH = 1,
    parameter DEPTH = 2
) (
    input  wire                     clk_i,
    input  wire                     write_i,
    input  wire [$clog2(DEPTH)-1:0] write_index_i,
    input  wire [        WIDTH-1:0] record_i,
    input  wire                     read_i,         // low: record_o holds
    input  wire [$clog2(DEPTH)-1:0] read_index_i,
    output reg  [        WIDTH-1:0] record_o
);

  (* no_rw_check *)
  reg [WIDTH-1:0] records_q[0:DEPTH-1];

  always @(posedge clk_i) begin
    if (write_i) records_q[write_index_i] <= record_i;
    if (read_i) record_o <= records_q[read_index_i];
  end

endmodule

`default_nettype wire
