// The choice among sampling somas. In its turn it fires the enabled member whose potential and noise add up to the most,
// and the first among equals. A knock-out tournament finds it.

`default_nettype none

module dendra__arbiter #(
    parameter       SIZE  = 1,
    parameter       BITS  = 14,   // of each signed word; enough for the sums
    parameter [0:0] RESTS = 1'b0  // none fires unless it beats rest_i
) (
    input  wire                 turn_i,
    input  wire [     SIZE-1:0] enabled_i,
    input  wire [SIZE*BITS-1:0] potential_i,  // that of member 0 in the lowest bits
    input  wire [SIZE*BITS-1:0] noise_i,
    input  wire [     BITS-1:0] rest_i,
    output reg  [     SIZE-1:0] spike_o
);

  localparam INDEX = $clog2(SIZE + 1);

  // The winner of each match moves to the place of the first of the two.
  function [SIZE-1:0] winner(input [SIZE-1:0] enabled, input [SIZE*BITS-1:0] potentials, noises, input [BITS-1:0] rest);
    reg [      SIZE-1:0] present;
    reg [ SIZE*BITS-1:0] score;
    reg [SIZE*INDEX-1:0] member;
    reg                  fires;
    integer i, apart;
    begin
      present = enabled;
      for (i = 0; i < SIZE; i = i + 1) begin
        score[i*BITS+:BITS]    = potentials[i*BITS+:BITS] + noises[i*BITS+:BITS];
        member[i*INDEX+:INDEX] = i[INDEX-1:0];
      end
      for (apart = 1; apart < SIZE; apart = 2 * apart) begin
        for (i = 0; i + apart < SIZE; i = i + 2 * apart) begin
          if (present[i+apart] && (!present[i] || $signed(score[(i+apart)*BITS+:BITS]) > $signed(score[i*BITS+:BITS]))) begin
            present[i]             = 1'b1;
            score[i*BITS+:BITS]    = score[(i+apart)*BITS+:BITS];
            member[i*INDEX+:INDEX] = member[(i+apart)*INDEX+:INDEX];
          end
        end
      end
      fires = present[0] && (!RESTS || $signed(score[BITS-1:0]) > $signed(rest));
      for (i = 0; i < SIZE; i = i + 1) winner[i] = fires && member[INDEX-1:0] == i[INDEX-1:0];
    end
  endfunction

  always @* begin
    spike_o = 0;
    if (turn_i) spike_o = winner(enabled_i, potential_i, noise_i, rest_i);
  end

endmodule

`default_nettype wire
