// Keeps a host's place in a core's tables, gathers its records from words, and cuts the core's into words.
// Table 31 is the label, which says what is loaded. Storing its last record ends a load, and any other begins one.
// A whole clock must pass between a change of place and the next command.

`default_nettype none

module dendra__link_tables #(
    parameter                 TABLES      = 1,
    parameter [24*TABLES-1:0] DEPTHS      = 24'd2,
    parameter                 INDEX_BITS  = 3,      // hold every depth, and the label's
    parameter                 RECORD_BITS = 1,
    parameter                 INPUT_BITS  = 1       // hold the number of inputs
) (
    input  wire                   clk_i,
    input  wire                   rst_i,
    input  wire                   write_i,        // carry out the TABLE, SEEK, PUT or STORE that code_i names
    input  wire [            1:0] code_i,
    input  wire [           23:0] value_i,
    output reg                    storing_o,      // the clock after a STORE
    output wire                   refused_o,
    output wire                   fetchable_o,
    input  wire                   fetch_i,
    output reg  [           23:0] part_o,         // that value_i names, two clocks after fetch_i
    input  wire                   advance_i,
    output wire                   labelled_o,     // a record of the label is stored
    output wire                   complete_o,     // and it is the last
    output reg  [           47:0] fingerprint_o,
    output reg  [           47:0] period_o,
    output wire [           23:0] inputs_o,
    output reg                    core_store_o,
    output reg                    core_fetch_o,
    output wire [            4:0] core_table_o,
    output wire [           23:0] core_index_o,
    output wire [RECORD_BITS-1:0] core_record_o,
    input  wire [RECORD_BITS-1:0] core_record_i
);

  localparam [1:0] TABLE = 2'd0, SEEK = 2'd1, STORE = 2'd3;
  localparam [5:0] LABEL = 6'd31, NOWHERE = 6'd32;
  localparam [INDEX_BITS:0] LABEL_DEPTH = 5;
  localparam PARTS = (RECORD_BITS + 23) / 24;
  localparam PART_BITS = PARTS > 1 ? $clog2(PARTS) : 1;

  // The top bit of each stands for all that are higher.
  reg [           5:0] table_q;
  reg [  INDEX_BITS:0] index_q;
  reg [  24*PARTS-1:0] record_q;
  reg [INPUT_BITS-1:0] inputs_q;
  reg                  exists_q;  // the place, as it was a clock ago
  reg                  moves_q;  // the STORE was within its table

  reg [INDEX_BITS:0] depth;
  integer i, j;
  always @* begin
    depth = table_q == LABEL ? LABEL_DEPTH : 0;
    for (i = 0; i < TABLES; i = i + 1) if (table_q == i[5:0]) depth = {1'b0, DEPTHS[24*i+:INDEX_BITS]};
  end

  wire chooses = write_i && code_i == TABLE;
  wire stores = write_i && code_i == STORE;
  wire [24*PARTS+23:0] shifted = {record_q, value_i};
  wire [24*PARTS+RECORD_BITS-1:0] fetched = {{(24 * PARTS) {1'b0}}, core_record_i};
  wire [INDEX_BITS+23:0] index = {24'd0, index_q[INDEX_BITS-1:0]};
  wire [INPUT_BITS+23:0] inputs = {24'd0, inputs_q};

  assign refused_o     = stores && !exists_q;
  assign fetchable_o   = exists_q && table_q != LABEL;
  assign labelled_o    = moves_q && table_q == LABEL;
  assign complete_o    = index_q[2];
  assign inputs_o      = inputs[23:0];
  assign core_table_o  = table_q[4:0];
  assign core_index_o  = index[23:0];
  assign core_record_o = record_q[RECORD_BITS-1:0];

  always @* begin
    part_o = fetched[23:0];
    for (j = 1; j < PARTS; j = j + 1) if (value_i[PART_BITS:1] == j[PART_BITS-1:0]) part_o = fetched[24*j+:24];
  end

  always @(posedge clk_i) begin : place
    exists_q     <= index_q < depth;
    storing_o    <= !rst_i && stores;
    moves_q      <= !rst_i && stores && exists_q;
    core_store_o <= !rst_i && stores && fetchable_o;
    core_fetch_o <= !rst_i && fetch_i && fetchable_o;

    if (rst_i) table_q <= NOWHERE;
    else if (chooses) table_q <= {|value_i[23:5], value_i[4:0]};

    if (rst_i || chooses) index_q <= 0;
    else if (write_i && code_i == SEEK) index_q <= {|(value_i >> INDEX_BITS), value_i[INDEX_BITS-1:0]};
    else if (moves_q || advance_i) index_q <= index_q + 1'b1;

    if (rst_i || chooses || storing_o) record_q <= 0;
    else if (write_i && code_i[1]) record_q <= shifted[24*PARTS-1:0];
  end

  always @(posedge clk_i) begin : label
    if (rst_i) begin
      {fingerprint_o, period_o, inputs_q} <= 0;
    end else if (labelled_o) begin
      case (index_q[2:0])
        3'd0: fingerprint_o[23:0] <= record_q[23:0];
        3'd1: fingerprint_o[47:24] <= record_q[23:0];
        3'd2: period_o[23:0] <= record_q[23:0];
        3'd3: period_o[47:24] <= record_q[23:0];
        default: inputs_q <= record_q[INPUT_BITS-1:0];
      endcase
    end
  end

  wire unused = &{1'b0, shifted, fetched, index, inputs};

endmodule

`default_nettype wire
