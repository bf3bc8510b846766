// The draw, stated here bit by bit, is that of the key, and a reset or a step shows what the two cells make of it.
// twin: KEY[11:6] => ~KEY[11:6]

reg [BITS-1:0] expected;

always @(posedge clk_i) expected <= rst_i || step_i ? noise_d : noise_o;

always @* if (was_reset) assert (noise_o == expected);

genvar place;
generate
  for (place = 0; place < 16; place = place + 1) begin : bits
    always @* assert (draw[place] == (state_i[(112+place-KEY%64)%64] ^ state_i[64+(112+place-KEY/64%64)%64] ^
        state_i[128+(112+place-KEY/4096%64)%64] ^ state_i[192+(112+place-KEY/262144)%64]));
  end
endgenerate
