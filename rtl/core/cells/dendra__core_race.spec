// For any one candidate that may win: the winner has at least its score, and more unless the winner came no later.
// If it is the winner, then it may win and has beaten resting. Without resting, somebody wins.
// twin: score_i > best_q => score_i >= best_q

(* anyconst *) wire [INDEX_BITS-1:0] watched;
reg [INDEX_BITS:0] count;
reg signed [SCORE_BITS-1:0] its_score, rest_score;
reg cleared = 1'b0, came, able, rested;

always @(posedge clk_i) begin
  if (clear_i) {cleared, count, came, able, rested} <= {1'b1, 1'b0, first_i, 3'b000};
  else begin
    count <= count + member_i;
    if (member_i && count == watched) {came, able, its_score} <= {1'b1, enabled_i, score_i};
    if (rest_i) {rested, rest_score} <= {1'b1, score_i};
  end
end

always @* if (cleared) begin
  assume (!(member_i && (rest_i || count[INDEX_BITS])) && !(rested && (member_i || rest_i)));
  if (able && won_q) assert (best_q > its_score || best_q == its_score && winner_o <= watched);
  if (able && !won_q) assert (rested && rest_score >= its_score);
  if (won_q && winner_o == watched) assert (able && best_q == its_score);
  if (won_q && rested) assert (best_q > rest_score);

  // Invariants
  assert (index_q == count[INDEX_BITS-1:0] && (came || !able) && (!came || count > watched) && (!won_q || winner_o < count));
end
