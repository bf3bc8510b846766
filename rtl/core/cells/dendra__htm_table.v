// A table of an HTM core, which the host and the core's own walk share. It reads in every clock.

`default_nettype none

module dendra__htm_table #(
    parameter NUMBER      = 0,
    parameter WIDTH       = 1,
    parameter DEPTH       = 1,
    parameter INDEX_BITS  = 1,  // enough for the depth
    parameter RECORD_BITS = 1
) (
    input  wire                   clk_i,
    input  wire                   store_i,
    input  wire                   fetch_i,
    input  wire [            4:0] table_i,
    input  wire [           23:0] index_i,
    input  wire [RECORD_BITS-1:0] record_i,
    output reg  [RECORD_BITS-1:0] fetched_o,      // 0 unless table_i names it
    input  wire                   write_i,
    input  wire [ INDEX_BITS-1:0] write_index_i,
    input  wire [      WIDTH-1:0] written_i,
    input  wire [ INDEX_BITS-1:0] read_index_i,
    output wire [      WIDTH-1:0] record_o
);

  localparam RECORDS = DEPTH > 1 ? DEPTH : 2;
  localparam BITS = $clog2(RECORDS);

  wire named = table_i == NUMBER[4:0];
  wire unused = &{index_i, record_i, write_index_i, read_index_i};

  dendra__core_table #(
      .WIDTH(WIDTH),
      .DEPTH(RECORDS)
  ) ram (
      .clk_i(clk_i),
      .write_i      (store_i && named || write_i),
      .write_index_i(store_i ? index_i[BITS-1:0] : write_index_i[BITS-1:0]),
      .record_i     (store_i ? record_i[WIDTH-1:0] : written_i),
      .read_i       (1'b1),
      .read_index_i (fetch_i ? index_i[BITS-1:0] : read_index_i[BITS-1:0]),
      .record_o(record_o)
  );

  always @* begin
    fetched_o = {RECORD_BITS{1'b0}};
    if (named) fetched_o[WIDTH-1:0] = record_o;
  end

endmodule

`default_nettype wire
