// Pulse monoflops of equal length, side by side, for three ticks or more. A spike starts one unless it is still on.
// Each counts its age, and a plane holds one bit of every count. The outputs are registers, which serve as the last
// tick of the delay.

`default_nettype none

module dendra__long_pulse #(
    parameter WIDTH  = 1,
    parameter LENGTH = 3
) (
    input  wire             clk_i,
    input  wire             rst_i,
    input  wire             step_i,
    input  wire [WIDTH-1:0] spike_i,  // a spike arrives in the next tick
    output reg  [WIDTH-1:0] start_o,  // the pulse starts in this tick
    output reg  [WIDTH-1:0] on_o,
    output reg  [WIDTH-1:0] end_o     // the pulse that started LENGTH ticks ago runs out
);

  localparam [31:0] RIPE = LENGTH - 2;  // the last age at which it stays on
  localparam BITS = $clog2(RIPE + 1);
  localparam [WIDTH-1:0] NONE = 0;

  reg  [BITS*WIDTH-1:0] ages_q;  // in one register, since Icarus pays for each process on each clock
  reg  [BITS*WIDTH-1:0] ages_d;
  reg  [     WIDTH-1:0] stays_on_q;
  wire [     WIDTH-1:0] start_d = spike_i & ~stays_on_q;

  // One process, and no XOR: Icarus takes these a word at a time, and the alternatives bit by bit.
  reg [WIDTH-1:0] bits, carry, ripe;
  integer plane;
  always @* begin
    carry = ~NONE;
    ripe  = ~NONE;
    for (plane = 0; plane < BITS; plane = plane + 1) begin
      bits = ages_q[plane*WIDTH+:WIDTH];
      ages_d[plane*WIDTH+:WIDTH] = stays_on_q & (bits | carry) & ~(bits & carry);
      carry = carry & bits;
      if (RIPE[plane]) ripe = ripe & bits;  // no lower age has all the ones of RIPE
    end
  end

  always @(posedge clk_i) begin
    if (rst_i) begin
      start_o    <= NONE;
      on_o       <= NONE;
      end_o      <= NONE;
      stays_on_q <= NONE;
      ages_q     <= {BITS{NONE}};
    end else if (step_i) begin
      start_o    <= start_d;
      on_o       <= spike_i | stays_on_q;
      end_o      <= on_o & ~stays_on_q;
      stays_on_q <= start_d | stays_on_q & ~ripe;
      ages_q     <= ages_d;
    end
  end

endmodule

`default_nettype wire
