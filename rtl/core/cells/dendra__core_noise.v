// The noise of a core: its seed table, the xoshiro256 state of this tick, and a pipeline that gives the draw of any
// ordinal three clocks later.

`default_nettype none

module dendra__core_noise (
    input  wire        clk_i,
    input  wire        store_i,
    input  wire [ 3:0] index_i,    // of the word to store or fetch
    input  wire [15:0] record_i,
    output wire [15:0] record_o,
    input  wire        reseed_i,   // while index_i counts up, to end at 15
    input  wire        step_i,
    input  wire [23:0] ordinal_i,
    output reg  [15:0] draw_o
);

  reg [255:0] state_q;
  reg seeding_q;
  wire [255:0] moved;

  dendra__core_table #(
      .WIDTH(16),
      .DEPTH(16)
  ) seed (
      .clk_i        (clk_i),
      .write_i      (store_i),
      .write_index_i(index_i),
      .record_i     (record_i),
      .read_i       (1'b1),
      .read_index_i (index_i),
      .record_o     (record_o)
  );

  dendra__xoshiro generator (
      .state_i(state_q),
      .state_o(moved)
  );

  always @(posedge clk_i) begin
    seeding_q <= reseed_i;
    if (seeding_q) state_q <= {record_o, state_q[255:16]};
    else if (step_i) state_q <= moved;
  end

  function [23:0] mixed(input [23:0] x);
    mixed = x ^ (x >> 12);
  endfunction

  // The top 16 bits of a word rotated left.
  function [15:0] window(input [63:0] word, input [5:0] places);
    reg [78:0] ring;
    begin
      ring   = {word, word[63:49]};
      window = ring[{1'b0, ~places}+:16];
    end
  endfunction

  reg [23:0] half_q, key_q;

  always @(posedge clk_i) begin
    half_q <= mixed(ordinal_i * 24'h9e3779);
    key_q <= mixed(half_q * 24'h85ebcb);
    draw_o <= window(state_q[63:0], key_q[5:0]) ^ window(state_q[127:64], key_q[11:6]) ^
        window(state_q[191:128], key_q[17:12]) ^ window(state_q[255:192], key_q[23:18]);
  end

endmodule

`default_nettype wire
