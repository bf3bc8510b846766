// One that goes on asking keeps its turn until it is served, and waits for at most one turn of each other.
// It follows one arbitrary party.
// twin: (turn_o == HOST || !asking_i[HOST]) => 1'b1

(* anyconst *) wire [1:0] party;
reg [1:0] passed_over;
reg was_waiting;

wire has_turn = turn_o == party;
wire [2:0] distance = party >= turn_o ? party - turn_o : party + 3'd3 - turn_o;

always @(posedge clk_i) begin
  was_waiting <= !rst_i && has_turn && asking_i[party] && !served_i;
  passed_over <= rst_i || has_turn || !asking_i[party] ? 2'd0 : passed_over + (served_i || !asking_i[turn_o]);
end

always @* assume (party <= DIVIDER);

always @* if (was_reset) begin
  if (was_waiting) assert (has_turn);
  assert (turn_o <= DIVIDER && passed_over + distance <= 3'd2);
end
