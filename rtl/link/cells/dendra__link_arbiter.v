// Gives turns to the host (0), the sensor (1) and the divider (2), round and round among those that ask.

`default_nettype none

module dendra__link_arbiter (
    input  wire       clk_i,
    input  wire       rst_i,
    input  wire [2:0] asking_i,
    input  wire       served_i,  // the one whose turn it is
    output reg  [1:0] turn_o
);

  localparam [1:0] HOST = 2'd0, SENSOR = 2'd1, DIVIDER = 2'd2;

  wire waits = turn_o == HOST && asking_i[HOST] || turn_o == SENSOR && asking_i[SENSOR] ||
      turn_o == DIVIDER && asking_i[DIVIDER];

  always @(posedge clk_i) begin
    if (rst_i) begin
      turn_o <= HOST;
    end else if (served_i || !waits) begin
      if (turn_o != SENSOR && asking_i[SENSOR] && (turn_o == HOST || !asking_i[HOST])) turn_o <= SENSOR;
      else if (turn_o != DIVIDER && asking_i[DIVIDER]) turn_o <= DIVIDER;
      else if (asking_i[HOST]) turn_o <= HOST;
    end
  end

endmodule

`default_nettype wire
