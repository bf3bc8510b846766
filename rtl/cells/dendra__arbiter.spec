// A member fires just if it is its turn, it is enabled, and it beats resting and each other enabled member, or ties
// with a later one.
// It has no state, so the proof is that the one output "broken" is never set.
// twin: spike_o = winner => spike_o = ~winner

reg [SIZE-1:0] expected;
reg signed [BITS-1:0] own, other;
integer m, n;

always @* begin
  for (m = 0; m < SIZE; m = m + 1) begin
    own = potential_i[m*BITS+:BITS] + noise_i[m*BITS+:BITS];
    expected[m] = turn_i && enabled_i[m] && (!RESTS || own > $signed(rest_i));
    for (n = 0; n < SIZE; n = n + 1) begin
      other = potential_i[n*BITS+:BITS] + noise_i[n*BITS+:BITS];
      if (enabled_i[n] && (n < m ? !(own > other) : n > m && other > own)) expected[m] = 1'b0;
    end
  end
end

(* keep *) wire broken = spike_o != expected;
