// Each draw, stated here bit by bit, is that of the key, and a reset or a step shows what the cells make of it.
// twin: KEY[11:6] => ~KEY[11:6]

reg [BITS-1:0] expected;

always @(posedge clk_i) expected <= rst_i ? first_noise : step_i ? next_noise : noise_o;

always @* if (was_reset) assert (noise_o == expected);

function drawn(input [255:0] s, input integer place);
  drawn = s[(112+place-KEY%64)%64] ^ s[64+(112+place-KEY/64%64)%64] ^
      s[128+(112+place-KEY/4096%64)%64] ^ s[192+(112+place-KEY/262144)%64];
endfunction

genvar b;
generate
  for (b = 0; b < 16; b = b + 1) begin : bits
    always @* assert (first_draw[b] == drawn(start_i, b) && next_draw[b] == drawn(state_i, b));
  end
endgenerate
