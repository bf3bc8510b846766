// A step is one of xoshiro256, and a reset is one from start_i.
// twin: .state_i(start_i) => .state_i(state_o)

reg [63:0] a, b, c, d, t;
reg [255:0] expected;

always @* begin
  {d, c, b, a} = rst_i ? start_i : state_o;
  t = b << 17;
  c = c ^ a;
  d = d ^ b;
  b = b ^ c;
  a = a ^ d;
  c = c ^ t;
  d = d << 45 | d >> 19;
end

always @(posedge clk_i) expected <= rst_i || step_i ? {d, c, b, a} : state_o;

always @* if (was_reset) assert (state_o == expected);
