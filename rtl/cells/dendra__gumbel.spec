// The draw lies within its step, counted from the nearer end, and the result is that step's entry with the draw's lowest
// bits, within the bounds from which widths are derived. A test compares the result for every draw with the model's.
// It has no state, so the proof is that the one output "broken" is never set.
// twin: distance[row+1-:3] => distance[row+2-:3]

wire [31:0] from_end = draw_i < 32768 ? draw_i : 65535 - draw_i;
wire [31:0] size = step[6:3] == 0 ? 1 : 1 << step[6:3] - 1;
wire [31:0] first = (step[6:3] == 0 ? step[2:0] : 8 + step[2:0]) * size;
wire signed [31:0] dither = draw_i % 32;

(* keep *) wire broken = step[7] != (draw_i >= 32768) || from_end < first || from_end >= first + size ||
    gumbel_o != entry + dither || gumbel_o < -631 || gumbel_o > 3017;
