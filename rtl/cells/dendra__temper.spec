// The factors are the true sum and the heat, and the result is their product, which 31 bits hold, less a remainder that is
// not negative and below 1.
// It has no state, so the proof is that the one output "broken" is never set.
// twin: product[30:8] => product[29:7]

wire signed [31:0] true_sum = gumbel_i + $signed({1'b0, offset_i});
wire signed [30:0] true_product = raised * heat;
wire signed [31:0] remainder = true_product - (noise_o <<< 8);

(* keep *) wire broken = raised != true_sum || true_sum >= 1 << 14 || heat != heat_i || remainder < 0 || remainder >= 256;
